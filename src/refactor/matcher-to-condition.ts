// The fix for a permission rule, such as `Bash(git push*)`, that stands where a hook's matcher belongs.
import type { Hook } from "../agents/claude/hooks/entries.ts";
import { conditionMismatch } from "../agents/claude/hooks/matchers.ts";
import { TOOL_EVENTS, TOOLS } from "../agents/claude/tables.ts";
import { fieldOf, itemsOf, stringOf, valueOf } from "../syntax/data.ts";
import type { Document } from "../syntax/document.ts";
import type { Edit } from "../syntax/span.ts";
import { assignIn, type Assignment } from "./json-edits.ts";

/** One tool with one pattern. A bar, a backslash or `.*` shows that a regular expression was meant. */
const ONE_RULE = /^(\w+)\((?!.*\.\*)[^()|\\^$]+\)$/;

/**
 * Leaves the tool's name in the matcher, and gives the rule to each hook of the group as its `if`. Undefined if the
 * matcher is not one valid rule, if a hook has an `if` already, or if the hooks are not written in JSON.
 */
export function matcherToCondition(document: Document, { event, group }: Hook): Edit[] | undefined {
  const rule = stringOf(valueOf(group, "matcher")) ?? "";
  const tool = ONE_RULE.exec(rule)?.[1];
  if (!tool || !TOOLS.includes(tool) || !TOOL_EVENTS.includes(event.key) || !document.path.endsWith(".json"))
    return undefined;
  const handlers = itemsOf(valueOf(group, "hooks"));
  if (conditionMismatch(event.key, tool, rule) || handlers.some((each) => each.kind !== "map" || fieldOf(each, "if")))
    return undefined;
  const conditions = handlers.map((_, index): Assignment => [["hooks", index, "if"], rule]);
  const edit = assignIn(document, group, [[["matcher"], tool], ...conditions]);
  return edit && [edit];
}
