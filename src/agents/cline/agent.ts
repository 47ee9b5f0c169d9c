// Cline. Its CLI is recorded in test/conformance/cases/cline. What only its editor extension does follows the documentation.
// https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/docs/customization/cline-rules.mdx
import { childOf, nameOf, withoutExtension } from "../../support/paths.ts";
import { startOf } from "../../syntax/span.ts";
import type { Agent, AgentModel, Load, Workspace } from "../common/agent.ts";
import { foldersOf, SHARED_FILES } from "../common/discovery.ts";
import { globsOf, matchesEverything } from "../common/globs.ts";
import { headerOf } from "../common/header.ts";
import { loadAt } from "../common/loads.ts";
import { MemoryFile } from "../common/memory-file.ts";
import type { Power } from "../common/powers.ts";
import { scriptPower } from "../common/programs.ts";
import { scopeOfFolder } from "../common/setup/powers.ts";
import { skillLoads, withoutClaudeSkills, type Skill } from "../common/skills.ts";
import { clineContext, startupOf } from "./context.ts";
import { clineRulesIn, clineSkillsIn, filesAmongRules, RULE_NAME, whyUnsent, type ClineRule } from "./rules.ts";

export interface ClineModel extends AgentModel {
  rules: readonly ClineRule[];
  /** The rules in subfolders, which the CLI does not read. */
  buried: readonly Load[];
  skills: readonly Skill[];
}

const OWN_FILES = /^\.clinerules(\/|$)|^\.cline\/(rules|skills|workflows|hooks)(\/|$)/;
// https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/sdk/packages/core/src/hooks/hook-file-config.ts
const HOOK =
  /^\.cline(rules)?\/hooks\/(Task(Start|Resume|Cancel|Complete|Error)|(Pre|Post)ToolUse|UserPromptSubmit|PreCompact|SessionShutdown)(\.((ba|z)?sh|[cm]?[jt]s|py|ps1))?$/i;

export const cline: Agent<ClineModel> = {
  id: "cline",
  title: "Cline",
  mainFiles: ["AGENTS.md", ".clinerules"],
  folders: [".clinerules", ".cline"],
  files: [/\.cline(rules)?(\/.*)?/, /\.cline[-_]?rules?(\.md)?/, ...SHARED_FILES],
  signs: OWN_FILES,
  opens: /^(AGENTS\.md|(\.clinerules|\.cline\/rules)(\/[^/]+\.(md|markdown|txt))?)$/,
  budgetHelp:
    "Shorten the largest files, or move text that only some tasks need into skills. Adding `paths` to a rule does not help in the CLI, which sends every rule.",
  bridge: { ownFile: { path: ".cline/rules/cline.md", header: "" } },
  setup: [{ kind: "command", paths: [".clinerules/workflows/*.md", ".cline/workflows/*.md"], syntax: "front-matter" }],
  load,
  context: clineContext,
};

function load(workspace: Workspace): ClineModel {
  const { discovery } = workspace;
  const folders = foldersOf(discovery.matching(OWN_FILES));
  const rules = folders.flatMap((folder) => clineRulesIn(workspace, folder));
  const found = new Set(rules.map(({ path }) => path));
  const buried = folders.flatMap((folder) =>
    filesAmongRules(workspace, folder)
      .filter((path) => RULE_NAME.test(path) && !found.has(path))
      .flatMap((path) => loadAt(workspace, path, { kind: "detail", when: "told-to-read", folder })),
  );
  const skills = folders.flatMap((folder) => clineSkillsIn(workspace, folder));
  const hooks = discovery
    .matching(HOOK)
    .flatMap(({ path, folder }) => loadAt(workspace, path, { kind: "script", when: "on-event", folder }));
  return {
    rules,
    buried,
    skills,
    loads: [
      ...rules.flatMap((rule) => ruleLoad(workspace, rule)),
      ...buried,
      ...skillLoads(workspace, withoutClaudeSkills(workspace, skills)),
      ...hooks,
    ],
    startup: () => ({ startup: startupOf(rules.filter(({ folder }) => !folder)) }),
    powers: () => hooks.flatMap(hookPowers),
  };
}

/** Only the editor extension heeds `paths`, so such a rule is only sure to load for those files. */
function ruleLoad({ loadOf }: Workspace, rule: ClineRule): Load[] {
  const { folder, path, document, definition } = rule;
  if (!document || !definition) return [];
  const isMain = path === childOf(folder, "AGENTS.md");
  const globs = isMain ? undefined : globsOf(document, headerOf(document).fields.get("paths"), folder);
  // A rule that is left out has a load too, so that its text is linted.
  const when = whyUnsent(rule) ? "on-request" : globs && !matchesEverything(globs) ? globs : "always";
  const sent = new MemoryFile(document, [definition.body]);
  return [loadOf(document, { path, folder, kind: isMain ? "instructions" : "rule", when, sent })];
}

/** A hook is a script that is named after its event. It stops an action by answering with `cancel`. */
function hookPowers({ document, path, folder }: Load): Power[] {
  const [name, scope] = [withoutExtension(nameOf(path)), scopeOfFolder(folder)];
  const restricts = /^PreToolUse$/i.test(name) && document.text.includes("cancel");
  return [
    { kind: "hook", name, value: path, matcher: "*", at: startOf(document.path), restricts, scope },
    { ...scriptPower(document), scope },
  ];
}
