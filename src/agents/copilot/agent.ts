// GitHub Copilot. Its CLI is recorded in test/conformance/cases/copilot, and VS Code and github.com follow their documentation.
// https://github.com/github/docs/blob/16e1b807677ca9ebc06465b36d5a58e67a01e929/content/copilot/how-tos/copilot-cli/customize-copilot/add-custom-instructions.md
// https://github.com/microsoft/vscode-docs/blob/07a3a3616976b7f25e8a996e10abbe648b18088d/docs/copilot/customization/custom-instructions.md
import { uniqueBy } from "../../support/collections.ts";
import { documentAt } from "../../syntax/document-cache.ts";
import { childOf, isPersonal, isWithin, nameOf, relativePath } from "../../support/paths.ts";
import type { Agent, AgentModel, Load, Workspace } from "../common/agent.ts";
import { foldersOf, SHARED_FILES } from "../common/discovery.ts";
import { matchesEverything } from "../common/globs.ts";
import { originOf, rulesIn } from "../common/loads.ts";
import { contextFileOf, copilotContext } from "./context.ts";
import { alone, withImports, type Loaded, type Sent } from "./imports.ts";
import { MAIN_FILE, RULE_SUFFIX, RULES_FOLDER } from "./names.ts";
import { scopeOf } from "./scope.ts";
import { COPILOT_SETUP, SETUP_FILES, SETUP_FOLDERS, SETUP_SIGNS } from "./setup.ts";

const OWN_FILES = /^\.github\/(copilot-instructions\.md$|instructions(\/|$))/;

interface CopilotModel extends AgentModel {
  /** Each `.github/copilot-instructions.md`, and an AGENTS.md that is there for Copilot, with their imports. */
  mainFiles: readonly Sent[];
}

export const copilot: Agent<CopilotModel> = {
  id: "copilot",
  title: "Copilot",
  mainFiles: [MAIN_FILE],
  folders: [RULES_FOLDER, ...SETUP_FOLDERS],
  files: [
    /\.github\/instructions?(\/.*)?/,
    /\.github\/[^/]+\.instructions\.md/,
    /(\.\w+\/)?copilot[-_.]instructions?\.md/,
    SETUP_FILES,
    ...SHARED_FILES,
  ],
  signs: OWN_FILES,
  opens: /^\.github\/(copilot-instructions\.md|instructions(\/(.+\.instructions\.md|[^.]+))?)$/,
  budgetHelp:
    "Shorten the largest files, or move text that concerns only some files into .github/instructions, with an `applyTo` for those files.",
  // Only its CLI expands imports, and not all of its clients read AGENTS.md, so its main file becomes a link.
  bridge: { ownFile: { path: `${RULES_FOLDER}/copilot${RULE_SUFFIX}`, header: '---\napplyTo: "**"\n---\n\n' } },
  detect: ({ discovery }) => discovery.matching(SETUP_SIGNS).length > 0,
  load,
  setup: COPILOT_SETUP,
  context: copilotContext,
  mayAlsoLoad: (load) =>
    load.agent.id === "claude"
      ? load.when === "always" && !isPersonal(originOf(load).path)
      : load.kind === "instructions" && /^(AGENTS|GEMINI)\.md$/.test(nameOf(load.path)),
};

/** The files that are written for Copilot. `context` also lists those of other agents that its CLI reads. */
function load(workspace: Workspace): CopilotModel {
  const { discovery, uses } = workspace;
  // An AGENTS.md that is there for another agent may repeat Copilot's files on purpose, so `mayAlsoLoad` covers it.
  const agentsFiles = uses("codex") || uses("cursor") ? [] : discovery.matching(/^AGENTS\.md$/);
  const folders = foldersOf(discovery.matching(OWN_FILES));
  const places = [...agentsFiles, ...folders.map((folder) => ({ path: childOf(folder, MAIN_FILE), folder }))];
  const mainFiles = places.flatMap(({ path, folder }) => {
    const document = documentAt(workspace, path);
    return document ? [{ folder, sent: withImports(workspace, path, document) }] : [];
  });
  const loads = [
    ...mainFiles.flatMap(({ folder, sent }) => loadsOf(workspace, folder, sent)),
    ...folders.flatMap((folder) => ownRules(workspace, folder)),
  ];
  const atStart = uniqueBy(
    loads.filter(({ when, folder }) => when === "always" && !folder),
    ({ document }) => document,
  );
  return {
    loads,
    mainFiles: mainFiles.map(({ sent }) => sent),
    startup: () => ({ startup: atStart.map(({ path, document }) => contextFileOf(alone(path, document)[0])) }),
  };
}

function loadsOf({ loadOf }: Workspace, folder: string, sent: Sent): Load[] {
  const loads = new Map<Loaded | undefined, Load>();
  for (const entry of sent) {
    const { document, path, importer } = entry;
    loads.set(
      entry,
      loadOf(document, { path, folder, kind: importer ? "import" : "instructions", parent: loads.get(importer) }),
    );
  }
  return [...loads.values()];
}

/** A file without patterns counts as one on request, as in VS Code, although the CLI always sends it. */
function ownRules(workspace: Workspace, folder: string): Load[] {
  return rulesIn(workspace, folder, { folder: RULES_FOLDER, suffix: RULE_SUFFIX, key: "applyTo" }).map((rule) => {
    const { globs } = scopeOf(rule.document);
    if (!globs) return rule;
    if (matchesEverything(globs) || globs.patterns.some(({ written }) => written === "*"))
      return { ...rule, when: "always" };
    // An editor that is opened in a nested folder starts the patterns there.
    const matches = (path: string): boolean =>
      globs.matches(path) || (isWithin(folder, path) && globs.matches(relativePath(folder, path)));
    return { ...rule, when: folder ? { ...globs, matches } : globs };
  });
}
