import { hooksIn } from "../../src/agents/claude/hooks/entries.ts";
import { dropsOf } from "../../src/agents/claude/settings/drop.ts";
import { fieldsOf, itemsOf, valueOf } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import { meantData } from "../../src/syntax/json-faults.ts";
import { salvageJson } from "../../src/syntax/json.ts";
import type { MemoryFiles } from "../../src/repo/memory.ts";
import { uniqueBy } from "../../src/support/collections.ts";
import { count, listOf } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";
import { safetyOfEnabling } from "../safety/powers.ts";

export default defineRule({
  id: "settings-dropped",
  severity: "error",
  summary: "Claude Code discards a whole settings file",
  explanation: `A comment, a trailing comma, one value of the wrong type or out of range, or a malformed \`PreToolUse\`
or \`PermissionRequest\` hook makes Claude Code go on without the file: its deny rules and guard hooks are gone, and a
run without a terminal shows no warning. The finding counts what is lost.

Unknown keys, numbers in \`env\` and a byte order mark are fine. If a newer client takes a value that this release
rejects, add its key to \`claude.keys\` in agents-lint.config.json.`,
  fix: {
    safety: "safe",
    summary: `Removes trailing commas, if that makes the file valid JSON. That is unsafe unless the file only restricts, since its
allow rules, hooks and environment would take effect.`,
  },
  examples: () => {
    const settings = (comma: string): MemoryFiles => ({
      ".claude/settings.json": `{\n  "permissions": { "deny": ["Read(./.env)"] }${comma}\n}\n`,
    });
    return { bad: settings(","), good: settings("") };
  },
  *check({ setup, settings }) {
    for (const { document } of setup.settings) {
      const drops = dropsOf(document).filter(({ keys }) => !keys.some((key) => settings.newer.keys.includes(key)));
      for (const { at, cause, reason, help, edits } of uniqueBy(drops, (drop) => drop.cause)) {
        const related = drops
          .filter((other) => other.cause === cause && other.at !== at)
          .map((other) => ({ at: other.at, message: "the same here" }));
        yield {
          at,
          subject: cause,
          amount: related.length,
          message: `Claude Code discards this whole file${losses(document)}: ${reason}`,
          help,
          related,
          edits,
          safety: edits && safetyOfEnabling(fieldsOf(meantData(document))),
        };
      }
    }
  },
});

function losses(document: Document): string {
  const data = document.parsed(salvageJson);
  const rules = itemsOf(valueOf(valueOf(data, "permissions"), "deny")).length;
  const hooks = hooksIn(valueOf(data, "hooks")).length;
  const lost = [rules && count(rules, "deny rule"), hooks && count(hooks, "hook")].filter((part) => part !== 0);
  return lost.length ? `, with ${listOf(lost)}` : "";
}
