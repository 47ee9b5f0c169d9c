// GitHub Copilot, as its documentation describes it. The client itself has not been recorded.
// https://github.com/github/docs/blob/16e1b807677ca9ebc06465b36d5a58e67a01e929/content/copilot/how-tos/copilot-cli/customize-copilot/add-custom-instructions.md
// https://github.com/microsoft/vscode-docs/blob/07a3a3616976b7f25e8a996e10abbe648b18088d/docs/copilot/customization/custom-instructions.md
import { childOf, isPersonal, nameOf } from "../../support/paths.ts";
import type { Agent } from "../common/agent.ts";
import { foldersOf, SHARED_FILES } from "../common/discovery.ts";
import { originOf, rulesIn, wholeFileAt } from "../common/loads.ts";

export const MAIN_FILE = ".github/copilot-instructions.md";
export const RULES_FOLDER = ".github/instructions";
export const RULE_SUFFIX = ".instructions.md";
const OWN_FILES = /^\.github\/(copilot-instructions\.md$|instructions(\/|$))/;

export const copilot: Agent = {
  id: "copilot",
  title: "Copilot",
  mainFiles: [MAIN_FILE],
  folders: [RULES_FOLDER],
  files: [
    /\.github\/instructions?(\/.*)?/,
    /\.github\/[^/]+\.instructions\.md/,
    /(\.\w+\/)?copilot[-_.]instructions?\.md/,
    ...SHARED_FILES,
  ],
  signs: OWN_FILES,
  opens: /^\.github\/(copilot-instructions\.md|instructions(\/(.+\.instructions\.md|[^.]+))?)$/,
  budgetHelp: "Give files in .github/instructions a narrower `applyTo`.",
  // Only its CLI expands imports, and not all of its clients read AGENTS.md, so its main file becomes a link.
  bridge: { ownFile: { path: `${RULES_FOLDER}/copilot${RULE_SUFFIX}`, header: '---\napplyTo: "**"\n---\n\n' } },
  load(workspace) {
    const { discovery, uses } = workspace;
    // An AGENTS.md that is there for another agent may repeat Copilot's files on purpose, so `mayAlsoLoad` covers it.
    const agentsFiles = uses("codex") || uses("cursor") ? [] : discovery.matching(/^AGENTS\.md$/);
    const own = foldersOf(discovery.matching(OWN_FILES)).flatMap((folder) => [
      ...wholeFileAt(workspace, { path: childOf(folder, MAIN_FILE), folder }),
      ...rulesIn(workspace, folder, { folder: RULES_FOLDER, suffix: RULE_SUFFIX, key: "applyTo" }),
    ]);
    return { loads: [...agentsFiles.flatMap((file) => wholeFileAt(workspace, file)), ...own] };
  },
  mayAlsoLoad: (load) =>
    load.agent.id === "claude"
      ? load.when === "always" && !isPersonal(originOf(load).path)
      : load.kind === "instructions" && /^(AGENTS|GEMINI)\.md$/.test(nameOf(load.path)),
};
