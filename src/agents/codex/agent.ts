// Codex CLI, as recorded in test/conformance/cases/codex.
// https://github.com/openai/codex
import { uniqueBy } from "../../support/collections.ts";
import type { Agent, AgentModel, Workspace } from "../common/agent.ts";
import { foldersOf, SHARED_FILES } from "../common/discovery.ts";
import { wholeFileAt } from "../common/loads.ts";
import { skillLoads, type Skill } from "../common/skills.ts";
import { DEFAULT_NAMES } from "./config.ts";
import { codexContext, startupOf } from "./context.ts";
import { launchIn, type Launch } from "./launch.ts";
import { CODEX_SETUP } from "./setup.ts";
import { codexSkillsIn } from "./skills.ts";

export interface CodexModel extends AgentModel {
  /** One for the root, and one for each folder with instructions or a configuration. */
  launches: readonly Launch[];
  skills: readonly Skill[];
}

const AGENTS_FILE = /^AGENTS(\.override)?\.md$/;

/** It has no `budgetHelp`, because `codex-budget` reports the client's own lower limit. */
export const codex: Agent<CodexModel> = {
  id: "codex",
  title: "Codex",
  mainFiles: ["AGENTS.md"],
  folders: [".codex", ".agents/skills"],
  files: [/\.codex(\/.*)?/, /\.?codex([._-](local|over+ides?))?\.md/, ...SHARED_FILES],
  signs: /^\.codex(\/(?!AGENTS\.md)|$)/,
  opens: /^(AGENTS(\.override)?\.md|\.codex\/config\.toml|\.(codex|agents)\/skills(\/[^/.]+(\/SKILL\.md)?)?)$/,
  detect: ({ discovery, uses }) =>
    discovery.matching(AGENTS_FILE).length > 0 ||
    (discovery.matching(/^\.agents\/skills\//).length > 0 && !uses("gemini")),
  load,
  setup: CODEX_SETUP,
  context: codexContext,
};

function load(workspace: Workspace): CodexModel {
  const { discovery } = workspace;
  const configured = discovery.matching(/^\.codex\/config\.toml$/);
  const fallbacks = configured.flatMap(({ folder }) => launchIn(workspace, folder).config.names);
  const folders = foldersOf([
    ...configured,
    ...discovery.matching(AGENTS_FILE),
    ...discovery.named(fallbacks.filter((name) => !DEFAULT_NAMES.includes(name))),
  ]);
  const launches = folders.map((folder) => launchIn(workspace, folder));
  const linted = new Set(folders);
  const chosen = launches.flatMap(({ picks }) => picks).filter(({ folder }) => linted.has(folder));
  const prompts = launches.flatMap(({ folder, config: { promptPath: path } }) => (path ? { folder, path } : []));
  const files = uniqueBy([...prompts, ...chosen], ({ path }) => path);
  const skills = foldersOf(discovery.matching(/^\.(agents|codex)(\/skills(\/|$)|$)/)).flatMap((folder) =>
    codexSkillsIn(workspace, folder),
  );
  return {
    launches,
    skills,
    loads: [...files.flatMap((file) => wholeFileAt(workspace, file)), ...skillLoads(workspace, skills)],
    documents: launches.flatMap(({ config }) => config.documents),
    startup: () => ({ startup: startupOf(workspace, launchIn(workspace, "")) }),
  };
}
