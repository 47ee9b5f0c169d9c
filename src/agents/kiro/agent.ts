// Kiro, as its documentation describes it. Its clients need an account, so they have not been recorded.
// https://kiro.dev/docs/steering/
import { resolve } from "../../repo/resolve.ts";
import { uniqueBy } from "../../support/collections.ts";
import { isMarkdown } from "../../support/paths.ts";
import type { Agent, AgentModel, Workspace } from "../common/agent.ts";
import { foldersOf, SHARED_FILES } from "../common/discovery.ts";
import { wholeFileAt } from "../common/loads.ts";
import { rulesWithModes, type ModeFormat } from "../common/modes.ts";
import { referencesOf, type Reference } from "./references.ts";
import { KIRO_SETUP } from "./setup.ts";

export interface KiroModel extends AgentModel {
  references: readonly Reference[];
}

export const INCLUSION: ModeFormat = {
  key: "inclusion",
  values: { always: "always", fileMatch: "globs", auto: "described", manual: "manual" },
  fallback: "always",
  globsKey: "fileMatchPattern",
};

export const kiro: Agent<KiroModel> = {
  id: "kiro",
  title: "Kiro",
  mainFiles: ["AGENTS.md"],
  // Its specifications in .kiro/specs are plans of work, and not instructions.
  folders: [".kiro/steering", ".kiro/skills", ".kiro/agents", ".kiro/hooks"],
  files: [/\.kiro(\/(?!specs\/).*)?/, ...SHARED_FILES],
  signs: /^\.kiro\/((steering|skills|agents|hooks)(\/|$)|settings\/mcp\.json$)/,
  opens: /^(AGENTS\.md|\.kiro\/steering(\/(.+\.md|[^.]+))?|\.kiro\/settings\/mcp\.json)$/,
  isUnconfirmed: true,
  budgetHelp:
    "Shorten the largest files, or move text that only some tasks need into a steering file with `inclusion: fileMatch` or `inclusion: auto`.",
  bridge: { ownFile: { path: ".kiro/steering/kiro.md", header: "" } },
  setup: KIRO_SETUP,
  load,
};

function load(workspace: Workspace): KiroModel {
  const { discovery, snapshot, open, loadOf } = workspace;
  const own = [
    ...discovery.matching(/^AGENTS\.md$/).flatMap((file) => wholeFileAt(workspace, file)),
    ...foldersOf(discovery.matching(/^\.kiro(\/steering(\/|$)|$)/)).flatMap((folder) =>
      rulesWithModes(workspace, folder, ".kiro/steering", INCLUSION),
    ),
  ];
  const references = own.filter(({ kind }) => kind === "rule").flatMap((rule) => referencesOf(snapshot, rule));
  const known = new Set(own.map(({ document }) => document.path));
  // The documentation does not say when a referenced file is sent, so it counts as one that the agent is told to read.
  const details = references.flatMap(({ path, parent }) => {
    const { kind, path: file } = resolve(snapshot, path);
    if (kind !== "file" || !isMarkdown(file) || known.has(file)) return [];
    return loadOf(open(file), { kind: "detail", when: "told-to-read", folder: parent.folder, parent });
  });
  return { references, loads: [...own, ...uniqueBy(details, ({ document }) => document)] };
}
