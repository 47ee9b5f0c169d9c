import { stemOf } from "../../src/agents/paths.ts";
import { globsOf, matchesEverything } from "../../src/agents/common/globs.ts";
import { headerOf } from "../../src/agents/common/header.ts";
import { misplacedSkills, type Misplacement } from "../../src/context/misplaced.ts";
import type { Load } from "../../src/agents/common/agent.ts";
import { appliesAlways, cursor } from "../../src/agents/cursor/agent.ts";
import { startOf } from "../../src/syntax/span.ts";
import { lazy } from "../../src/support/collections.ts";
import { nameOf } from "../../src/support/paths.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { setupProblems } from "./setup-problems.ts";
import { globProblems, keyInPlaceOf, MOVE_FIX, unreadFiles } from "./shared-problems.ts";

const RULE_NAME = /(?<![\p{L}\d_.-])[\p{L}\d_.-]+\.mdc|@[\p{L}\d_-]+(?![\p{L}\d_-]|\.mdc)/gu;

const MISPLACEMENTS: readonly Misplacement[] = [
  {
    pattern: /^(\.cursor\/rules\/.+?)(?:\.mdc)?\.(?:md|MD|MDC|mdx|markdown|txt)$/,
    instead: "$1.mdc",
    reason: "only names that end in .mdc are read there",
  },
  {
    pattern: /^\.cursor\/(?:rule\/|Rules\/)?([^/]+\.mdc)$/,
    instead: ".cursor/rules/$1",
    reason: "rules are read from .cursor/rules",
  },
  {
    pattern: /^\.cursor(?:[-_]rules(?:\.mdc?)?|rules\.mdc?)$/,
    instead: ".cursor/rules/project.mdc",
    reason: "it does not look for this name",
  },
  {
    pattern: /^\.cursor\/hooks\/hooks\.json$/,
    instead: ".cursor/hooks.json",
    reason: "it looks for hooks one folder up",
  },
  {
    pattern: /^\.cursor\/(\.mcp|mcp[-_]?(servers|config))\.json$/i,
    instead: ".cursor/mcp.json",
    reason: "it does not look for this name",
  },
  ...misplacedSkills("\\.cursor/skills"),
];

export default defineRule({
  id: "cursor-rule",
  severity: "warning",
  summary: "A Cursor rule never loads, or not when its author meant, or Cursor's set-up does not work",
  explanation: `Cursor reads the \`.mdc\` files in \`.cursor/rules\`. One with \`alwaysApply: true\` always loads;
otherwise \`globs\` attach it to files; otherwise the agent may pick it by its \`description\`. Reported:

- a \`.md\` file there, and a \`.mdc\` file elsewhere in \`.cursor\`;
- \`globs\` that have no effect, because \`alwaysApply\` is true;
- another agent's key, such as \`paths\`, and a rule with none of the three keys;
- \`*.ts\`, which matches in the top folder only, where most such files lie deeper; and \`globs\` that match no file;
- a hook, MCP server, permission, subagent or skill that [does not work](../agent-setup.md).

A rule without the three keys is taken to be meant for @-mentions if another instruction names it, or if it has the
empty \`description\` and \`globs\` that Cursor's editor writes. This rule follows Cursor's documentation. It has not
been checked against the real client.`,
  fix: MOVE_FIX,
  examples: () => {
    const rule = "---\nalwaysApply: true\n---\nHandlers validate their input.\n";
    return { bad: { ".cursor/rules/api.md": rule }, good: { ".cursor/rules/api.mdc": rule } };
  },
  alsoSilencedAt: "file",
  *check(project) {
    yield* unreadFiles(project, cursor, MISPLACEMENTS);
    yield* setupProblems(project, cursor);
    const mentioned = lazy(
      () => new Set(project.graph.instructions.flatMap(({ memory }) => memory.text.match(RULE_NAME) ?? [])),
    );
    for (const rule of project.graph.instructionsOf(cursor)) {
      if (!rule.path.endsWith(".mdc") || !rule.document.isUtf8) continue;
      yield* rule.when === "on-request"
        ? unattached(rule, mentioned)
        : [...idleGlobs(rule), ...globProblems(project, rule)];
    }
  },
});

function idleGlobs({ document, folder }: Load): Problem[] {
  const header = headerOf(document);
  const field = header.fields.get("globs");
  const globs = globsOf(document, field, folder);
  if (!field || !globs || !appliesAlways(header) || matchesEverything(globs)) return [];
  if (globs.patterns.some(({ written }) => /^\*(\.\*)?$/.test(written))) return [];
  const message = "`globs` has no effect beside `alwaysApply: true`: Cursor sends this rule with every request";
  return [{ at: field.keySpan, subject: "globs", message, help: "Set `alwaysApply: false`, or remove `globs`." }];
}

function unattached({ document, path }: Load, mentioned: () => ReadonlySet<string>): Problem[] {
  const header = headerOf(document);
  const { fields, isUnclosed } = header;
  const wrongKey =
    keyInPlaceOf(header, "globs", ["paths", "applyTo", "files"]) ??
    (fields.has("alwaysApply") ? undefined : keyInPlaceOf(header, "alwaysApply", ["always"]));
  if (wrongKey) return [wrongKey];
  if (fields.get("description")?.items.length || (fields.has("description") && fields.has("globs"))) return [];
  const isNamed = [nameOf(path), `@${stemOf(path)}`].some((name) => mentioned().has(name));
  if (isNamed || !document.text.trim()) return [];
  const reason = isUnclosed
    ? "its front matter is never closed"
    : "it has no `alwaysApply: true`, `globs` or `description`";
  return [
    {
      at: startOf(document.path),
      subject: "manual",
      message: `Cursor loads this rule only when someone @-mentions it: ${reason}`,
      help: isUnclosed
        ? "Close the front matter with a line of `---`."
        : "Add one of these three keys to its front matter.",
    },
  ];
}
