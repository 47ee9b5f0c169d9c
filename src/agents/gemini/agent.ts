// Gemini CLI, as recorded in test/conformance/cases/gemini.
// https://github.com/google-gemini/gemini-cli
import { uniqueBy } from "../../support/collections.ts";
import { folderOf, isWithin, joinPath, relativePath } from "../../support/paths.ts";
import type { Agent, AgentModel, Load, Workspace } from "../common/agent.ts";
import { foldersOf, SHARED_FILES } from "../common/discovery.ts";
import { skillLoads, type Skill } from "../common/skills.ts";
import { contextFilesOf, geminiContext } from "./context.ts";
import type { Import, Loaded } from "./imports.ts";
import { Session, type ContextLoad } from "./session.ts";
import { DEFAULT_NAME } from "./settings.ts";
import { GEMINI_SETUP } from "./setup.ts";
import { geminiSkillsIn } from "./skills.ts";

/** What one session has in context for work in one folder. */
export interface Visit {
  session: Session;
  folder: string;
  loads: ContextLoad[];
}

export interface GeminiModel extends AgentModel {
  /** One for the root, and then one for each folder with settings of its own. */
  sessions: readonly Session[];
  visits: readonly Visit[];
  imports: readonly Import[];
  skills: readonly Skill[];
}

export const gemini: Agent<GeminiModel> = {
  id: "gemini",
  title: "Gemini CLI",
  mainFiles: [DEFAULT_NAME],
  folders: [".gemini", ".agents/skills"],
  files: [/\.gemini(\/.*|ignore)?/, /\.?gemini([._-](local|over+ides?))?\.md/, ...SHARED_FILES],
  signs: /^(GEMINI\.md$|\.geminiignore$|\.gemini\/(settings\.json$|(skills|commands|agents)(\/|$)))/,
  opens: /^(GEMINI\.md|\.gemini\/settings\.json|\.(gemini|agents)\/skills(\/[^/.]+(\/SKILL\.md)?)?)$/,
  budgetHelp:
    "Shorten the largest files, or move text about one folder into a GEMINI.md there. If a large file is imported, remove the `@` before its path.",
  bridge: { importOf: (file, source) => `@${relativePath(folderOf(file), source)}` },
  load,
  setup: GEMINI_SETUP,
  context: geminiContext,
};

function load(workspace: Workspace): GeminiModel {
  const { discovery, open } = workspace;
  const launchFolders = foldersOf(discovery.matching(/^\.gemini\/settings\.json$/));
  const sessions = launchFolders.map((folder) => new Session(workspace, folder));
  const names = sessions.flatMap(({ settings }) => settings.names.map((name) => joinPath("", name)));
  const folders = foldersOf([
    ...discovery.matching(/^(GEMINI\.md|\.gemini\/settings\.json)$/),
    ...discovery.named([...new Set(names)].filter((name) => name !== DEFAULT_NAME)),
  ]);
  const visits = sessions.flatMap((session) =>
    folders
      .filter((folder) => isWithin(session.launchFolder, folder))
      .map((folder) => ({ session, folder, loads: session.loadsFor(folder) })),
  );
  const linted = new Set(folders);
  const files = uniqueBy(
    visits.flatMap(({ loads }) => loads).filter(({ folder }) => linted.has(folder)),
    ({ path }) => path,
  );
  const skills = foldersOf(discovery.matching(/^\.gemini\/(skills\/|settings\.json$)/)).flatMap((folder) =>
    geminiSkillsIn(workspace, folder),
  );
  const blankFiles = files.filter(({ loaded }) => !loaded.length).map(({ file }) => open(file));
  return {
    sessions,
    visits,
    skills,
    imports: files.flatMap(({ loaded }) => loaded.flatMap(({ imports }) => imports)),
    loads: [...files.flatMap((file) => loadsOf(workspace, file)), ...skillLoads(workspace, skills)],
    documents: [...blankFiles, ...sessions.flatMap(({ settings }) => settings.document ?? [])],
    // A failed import names its absolute path. The root is left out, so that each checkout gets the same figure.
    startup: () => ({ startup: sessions.slice(0, 1).flatMap((root) => contextFilesOf(root, root.startup, "")) }),
  };
}

function loadsOf({ loadOf }: Workspace, { folder, loaded }: ContextLoad): Load[] {
  const loads = new Map<Loaded | undefined, Load>();
  for (const entry of loaded) {
    const { document, path, importer } = entry;
    const kind = importer ? "import" : "instructions";
    if (document) loads.set(entry, loadOf(document, { path, folder, kind, parent: loads.get(importer) }));
  }
  return [...loads.values()];
}
