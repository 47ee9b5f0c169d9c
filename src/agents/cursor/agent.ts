// Cursor, as its documentation describes it. The client itself has not been recorded.
// https://cursor.com/docs/rules
import type { Agent } from "../common/agent.ts";
import { foldersOf, SHARED_FILES } from "../common/discovery.ts";
import type { Header } from "../common/header.ts";
import { rulesIn, wholeFileAt, type RuleFormat } from "../common/loads.ts";
import { CURSOR_SETUP } from "./setup.ts";

const RULES: RuleFormat = { folder: ".cursor/rules", suffix: ".mdc", key: "globs", isAlways: appliesAlways };

export const cursor: Agent = {
  id: "cursor",
  title: "Cursor",
  mainFiles: ["AGENTS.md", ".cursorrules"],
  folders: [".cursor"],
  files: [/\.cursor(\/.*)?/, /\.cursor[-_]?rules(\.mdc?)?/, ...SHARED_FILES],
  signs: /^\.cursor(rules$|\/|$)/,
  opens: /^(AGENTS\.md|\.cursorrules|\.cursor\/rules(\/(.+\.mdc|[^.]+))?)$/,
  budgetHelp:
    "Shorten the largest files, or move text that only some tasks need into a rule that has `globs` or a `description`, and no `alwaysApply: true`.",
  setup: CURSOR_SETUP,
  load: (workspace) => ({
    loads: [
      ...wholeFileAt(workspace, { path: ".cursorrules", folder: "" }, "rule"),
      ...workspace.discovery.matching(/^AGENTS\.md$/).flatMap((file) => wholeFileAt(workspace, file)),
      ...foldersOf(workspace.discovery.matching(/^\.cursor(\/rules(\/|$)|$)/)).flatMap((folder) =>
        rulesIn(workspace, folder, RULES),
      ),
    ],
  }),
};

export function appliesAlways({ fields }: Header): boolean {
  return fields.get("alwaysApply")?.items[0]?.text.toLowerCase() === "true";
}
