// OpenCode, as recorded in test/conformance/cases/opencode.
// https://github.com/anomalyco/opencode
import { uniqueBy } from "../../support/collections.ts";
import { chainTo, isMarkdown } from "../../support/paths.ts";
import type { Agent, AgentModel, Workspace } from "../common/agent.ts";
import { foldersOf, SHARED_FILES } from "../common/discovery.ts";
import { loadAt, wholeFileAt } from "../common/loads.ts";
import { scriptPower } from "../common/programs.ts";
import type { SetupFile } from "../common/setup/format.ts";
import { scopeOfFolder } from "../common/setup/powers.ts";
import { skillLoads, withoutClaudeSkills, type Skill } from "../common/skills.ts";
import { configsOn, fileReferencesIn } from "./config.ts";
import { contextFilesOf, opencodeContext, startupPaths } from "./context.ts";
import { entriesOf, MAIN_NAMES, mainFilesOn, type Entry } from "./instructions.ts";
import { AGENT, COMMAND, CONFIG } from "./setup.ts";
import { opencodeSkillsIn } from "./skills.ts";

export interface OpencodeModel extends AgentModel {
  configs: readonly SetupFile[];
  listed: readonly Entry[];
  skills: readonly Skill[];
}

const OWN_FILES = /^(\.opencode\/)?opencode\.jsonc?$|^\.opencode($|\/(agent|command|skill|plugin)s?(\/|$))/;

export const opencode: Agent<OpencodeModel> = {
  id: "opencode",
  title: "OpenCode",
  mainFiles: ["AGENTS.md"],
  folders: [".opencode"],
  files: [/\.opencode(\/(?!node_modules\/).*)?/, /opencode\.jsonc?/, ...SHARED_FILES],
  signs: OWN_FILES,
  opens: /^(AGENTS\.md|(\.opencode\/)?opencode\.jsonc?|\.opencode\/(agent|command|skill)s?(\/(.+\.md|[^.]+))?)$/,
  budgetHelp:
    "Shorten the largest files. Keep text that only some tasks need in files that opencode.json does not list under `instructions`, and say in AGENTS.md when to read each.",
  setup: [CONFIG, AGENT, COMMAND],
  load,
  context: opencodeContext,
};

function load(workspace: Workspace): OpencodeModel {
  const { discovery, snapshot } = workspace;
  const launchFolders = foldersOf(discovery.matching(OWN_FILES));
  const configs = launchFolders.flatMap((folder) => configsOn(workspace, [folder]));
  const entries = configs.flatMap((config) => entriesOf(snapshot, chainTo(config.folder), config));
  const skills = uniqueBy(
    launchFolders.flatMap((folder) => opencodeSkillsIn(workspace, folder, configs)),
    ({ file }) => file,
  );
  const named = foldersOf(discovery.named(MAIN_NAMES)).flatMap((folder) =>
    mainFilesOn(snapshot, [folder]).flatMap((path) => wholeFileAt(workspace, { path, folder })),
  );
  // What `instructions` adds may be data, so only Markdown counts as a rule.
  const added = entries.flatMap(({ paths = [], config: { folder } }) =>
    paths.flatMap((path) => wholeFileAt(workspace, { path, folder }, isMarkdown(path) ? "rule" : "import")),
  );
  const prompts = configs.flatMap((config) =>
    fileReferencesIn(config)
      .filter(({ key }) => key === "prompt" || key === "template")
      .flatMap(({ key, path }) =>
        loadAt(workspace, path, {
          kind: key === "prompt" ? "subagent" : "command",
          when: "on-request",
          folder: config.folder,
        }),
      ),
  );
  const plugins = discovery
    .matching(/^\.opencode\/plugins?\/[^/]+\.[jt]s$/)
    .flatMap(({ path, folder }) => loadAt(workspace, path, { kind: "script", when: "on-event", folder }));
  return {
    configs,
    listed: entries,
    skills,
    loads: [
      ...uniqueBy([...named, ...added], ({ path }) => path),
      ...prompts,
      ...skillLoads(workspace, withoutClaudeSkills(workspace, skills)),
      ...plugins,
    ],
    startup: () => ({ startup: contextFilesOf(workspace, startupPaths(workspace, [""], configsOn(workspace, [""]))) }),
    powers: () => plugins.map(({ document, folder }) => ({ ...scriptPower(document), scope: scopeOfFolder(folder) })),
  };
}
