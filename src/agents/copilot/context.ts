// The answer to `agents-lint context` for Copilot. It is that of Copilot CLI, the one client that is recorded.
import { findBelow, resolve } from "../../repo/resolve.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { cached, compareText, uniqueBy } from "../../support/collections.ts";
import { chainTo, childOf, folderOf, isWithin, joinPath, nameOf, relativePath } from "../../support/paths.ts";
import { documentAt, type Sources } from "../../syntax/document-cache.ts";
import { countLines, type Context, type ContextFile, type ContextRequest, type Skipped } from "../common/context.ts";
import { looksLikeFile } from "../common/mentions.ts";
import { alone, MAX_HOPS, withImports, type Failure, type Loaded, type Sent } from "./imports.ts";
import { MAIN_FILE, RULE_SUFFIX, RULES_FOLDER } from "./names.ts";
import { loadsAtStart, scopeOf } from "./scope.ts";

const SHARED_NAMES = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"];
/** `.claude/CLAUDE.md` loads only below the launch folder. */
const NAMES_ON_READ = [MAIN_FILE, "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md"];
const RULE_FOLDERS = [
  { folder: RULES_FOLDER, suffix: RULE_SUFFIX },
  { folder: ".claude/rules", suffix: ".md" },
];
const REASONS: Record<Failure["outcome"], string> = {
  "too-deep": `imported more than ${MAX_HOPS} hops deep`,
  missing: "imported, but there is no such file",
  outside: "imported from outside the repository",
};

export function copilotContext(sources: Sources, { launchFolder, read, survey }: ContextRequest): Context {
  const chain = chainTo(launchFolder);
  const mainFiles = [[MAIN_FILE], SHARED_NAMES].flatMap((names) =>
    chain.flatMap((folder) => mainFilesIn(sources, folder, names)),
  );
  const distinct = uniqueBy(mainFiles, (sent) => JSON.stringify(sent.map(({ document }) => document.text)));
  const rulesByFolder = new Map<string, Sent[]>();
  const rulesOf = (folder: string): Sent[] => cached(rulesByFolder, folder, () => rulesIn(sources, folder));
  const wanted = (folder: string): Sent[] => rulesOf(folder).filter(([{ document }]) => !scopeOf(document).isExcluded);
  const startup = [...distinct, ...chain.flatMap(wanted).filter(([{ document }]) => loadsAtStart(scopeOf(document)))];

  const done = new Set(startup.map(([{ path }]) => path));
  const isNew = ([{ path }]: Sent): boolean => !done.has(path) && !!done.add(path);
  const foldersBelow = (file: string): string[] => chainTo(folderOf(file)).slice(chain.length).reverse();
  const ownFiles = (folder: string): Sent[] =>
    uniqueBy(mainFilesIn(sources, folder, NAMES_ON_READ), ([{ document }]) => document);
  const readFile = (file: string): Sent[] => {
    const applies = ([{ document }]: Sent): boolean => scopeOf(document).globs?.matches(file) ?? true;
    const nested = foldersBelow(file).flatMap((folder) => [...ownFiles(folder), ...wanted(folder).filter(applies)]);
    return isWithin(launchFolder, file) ? [...chain.flatMap(wanted).filter(applies), ...nested].filter(isNew) : [];
  };
  const onRead = read.flatMap(readFile);

  const nested = survey
    ? foldersWithFiles(sources.snapshot).filter((each) => isWithin(launchFolder, each) && each !== launchFolder)
    : [];
  const onDemand = [...chain.flatMap(wanted), ...nested.flatMap((folder) => [...ownFiles(folder), ...wanted(folder)])];
  const sent = new Set([...startup, ...onRead].flat().map(({ document }) => document.path));
  const skipped: Skipped[] = [
    ...mainFiles.map(([{ document }]) => ({
      file: document.path,
      reason: "Copilot CLI has the same text from another file",
    })),
    ...[...rulesByFolder.values()]
      .flat()
      .flatMap(([{ path, document }]) =>
        scopeOf(document).isExcluded ? { file: path, reason: "its `excludeAgent` keeps it from Copilot CLI" } : [],
      ),
    ...[...startup, ...onRead]
      .flat()
      .flatMap(({ failures }) => failures.filter(({ written }) => looksLikeFile(written)))
      .map(({ path, outcome }) => ({ file: path, reason: REASONS[outcome] })),
  ];
  const later = (list: Sent[]): ContextFile[] =>
    list.flat().map((loaded) => ({ ...contextFileOf(loaded), trigger: triggerOf(loaded, launchFolder) }));
  return {
    startup: startup.flat().map(contextFileOf),
    onRead: later(onRead),
    onDemand: later(onDemand.filter(isNew)),
    skipped: uniqueBy(skipped, ({ file }) => file).filter(({ file }) => !sent.has(file)),
    agents: [],
    commands: [],
    uncounted: ["the descriptions of rules and skills", "your own files"],
    note: "This is what Copilot CLI loads. VS Code and github.com differ: see docs/agents.md in the manual of agents-lint.",
  };
}

export function contextFileOf({ path, document, importer, hops }: Loaded): ContextFile {
  return {
    file: document.path,
    via: importer ? "import" : viaOf({ path, document }),
    link: path === document.path ? undefined : path,
    importedBy: importer?.document.path,
    hops,
    lines: countLines(document.text),
    text: document.text.trim(),
  };
}

function viaOf({ path, document }: Pick<Loaded, "path" | "document">): ContextFile["via"] {
  if (ownerOfRule(path) !== undefined) return loadsAtStart(scopeOf(document)) ? "rule" : "scoped-rule";
  return nameOf(path) === "AGENTS.md" ? "agents-md" : "instructions";
}

function triggerOf({ path, document, importer }: Loaded, launchFolder: string): string | undefined {
  if (importer) return undefined;
  const owner = ownerOfRule(path);
  const folder = owner ?? folderOf(path).replace(/\/\.(github|claude)$/, "");
  const file = isWithin(folder, launchFolder) ? "a file" : `a file in ${folder}/`;
  const globs = owner === undefined ? undefined : scopeOf(document).globs;
  return globs ? `${file} matching ${globs.patterns.map(({ written }) => written).join(", ")}` : file;
}

/** The folder that a rule is for. Undefined if the path is not a rule's. */
function ownerOfRule(path: string): string | undefined {
  const at = path.search(/(^|\/)(\.github\/instructions|\.claude\/rules)\//);
  return at < 0 ? undefined : path.slice(0, at);
}

/** Letter case does not matter to the client, but the exact name wins. GEMINI.md is sent without its imports. */
function mainFilesIn(sources: Sources, folder: string, names: readonly string[]): Sent[] {
  const { snapshot } = sources;
  return names.flatMap((name) => {
    const exact = childOf(folder, name);
    const parent = resolve(snapshot, folderOf(exact));
    const siblings = parent.kind === "folder" ? snapshot.list(parent.path) : [];
    const found = siblings.includes(nameOf(name))
      ? nameOf(name)
      : siblings.find((each) => each.toLowerCase() === nameOf(name).toLowerCase());
    const path = found && childOf(folderOf(exact), found);
    const document = path && documentAt(sources, path);
    if (!path || !document) return [];
    return [name === "GEMINI.md" ? alone(path, document) : withImports(sources, path, document)];
  });
}

/** Below the folder of rules the client enters neither a hidden folder nor a linked one. */
function rulesIn({ snapshot, open }: Sources, owner: string): Sent[] {
  return RULE_FOLDERS.flatMap(({ folder, suffix }) => {
    const top = childOf(owner, folder);
    const isEntered = (path: string): boolean => {
      const below = relativePath(top, folderOf(path));
      return (
        !/(^|\/)\./.test(below) &&
        resolve(snapshot, folderOf(path)).path === joinPath(resolve(snapshot, top).path, below)
      );
    };
    return findBelow(snapshot, top)
      .filter(({ path, target }) => target.kind === "file" && path.toLowerCase().endsWith(suffix) && isEntered(path))
      .sort((a, b) => compareText(a.path, b.path))
      .map(({ path, target }) => alone(path, open(target.path)));
  });
}

/** The folders that have a file for the client, each before those below it. */
function foldersWithFiles(snapshot: Snapshot): string[] {
  const own =
    /\/(\.github\/(copilot-instructions\.md$|instructions\/.*)|\.claude\/(CLAUDE\.md$|rules\/.*)|(AGENTS|CLAUDE|GEMINI)\.md$)/i;
  return [...new Set(snapshot.find(own).map((path) => path.slice(0, path.search(own))))].sort();
}
