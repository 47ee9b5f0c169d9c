import { isTemplate } from "../../src/agents/claude/definitions/definitions.ts";
import { injectedCommandsOf } from "../../src/agents/claude/definitions/injected-commands.ts";
import { countLeading } from "../../src/support/collections.ts";
import { count, excerpt } from "../../src/support/wording.ts";
import { markdownOf } from "../../src/syntax/body.ts";
import type { Document } from "../../src/syntax/document.ts";
import type { Span } from "../../src/syntax/span.ts";
import { defineRule } from "../define-rule.ts";
import { skillWith } from "../examples.ts";

/** `command`, `your-command-here`, `<cmd>`, `...`. */
const PLACEHOLDER =
  /^([\w-]+[-_ ])?(command|cmd|comando)([-_][\w-]+| here)?$|^(\.\.\.|…|<[\w -]+>|\[[a-z-]+( [a-z]+)*\])$/i;
const SHOWS_EXAMPLE = /\b(examples?|syntax|like this|e\.g\.|ejemplos?|sintaxis|así)(?!\w)/i;

export default defineRule({
  id: "accidental-command",
  severity: "warning",
  summary: "Claude Code runs a command that a skill only shows as an example",
  explanation: `When a skill or a command is used, Claude Code first runs each command that stands in backticks after \`!\`,
even inside a code block or a comment. If one fails, the skill does not load at all.

The rule reports such a command if it is a placeholder, stands between double backticks or in an HTML comment, or lies in a
code block that shows a skill's file or is introduced as an example. Any other command is assumed to be intended.`,
  examples: () => {
    const showing = (example: string): ReturnType<typeof skillWith> =>
      skillWith("description: Writes skills", `The syntax is:\n\n~~~md\nBranch: ${example}\n~~~\n`);
    return { bad: showing("!`git branch`"), good: showing("\\!`git branch`") };
  },
  *check({ claude }) {
    for (const definition of claude.definitions) {
      const { kind, document } = definition;
      if (kind === "subagent" || isTemplate(definition)) continue;
      const [first, ...others] = injectedCommandsOf(document).filter(
        ({ command, span }) => PLACEHOLDER.test(command) || isOnlyShown(document, span),
      );
      if (!first) continue;
      const more = others.length ? ` (and ${count(others.length, "more example")})` : "";
      yield {
        at: first.span,
        subject: "",
        amount: others.length,
        message: `Claude Code runs \`${excerpt(first.command, 50)}\` whenever this ${kind} is used, although it looks like an example${more}`,
        help: "Put a backslash before the `!`, or move the example to a file that this one links to.",
        related: others.map(({ span }) => ({ at: span, message: "this runs too" })),
      };
    }
  },
});

function isOnlyShown(document: Document, { start, end }: Span): boolean {
  if (document.text.startsWith(" ``", end) && document.text.slice(Math.max(start - 200, 0), start).includes("`` "))
    return true;
  const { blocks } = markdownOf(document);
  const index = countLeading(blocks, ({ span }) => span.start <= start) - 1;
  const [before, block] = [blocks[index - 1], blocks[index]];
  // A block that is opened with `!` is the command itself.
  if (!block || block.span.start === start) return false;
  const opening = document.text.slice(block.span.start, Math.min(block.span.end, block.span.start + 500));
  if (block.kind === "html") return opening.startsWith("<!--");
  const showsSkill = /^---\r?\n(.*\r?\n){0,3}(description|allowed-tools|name):/m.test(opening);
  return (
    block.kind === "code" &&
    (showsSkill || (before?.kind !== "code" && SHOWS_EXAMPLE.test(before?.text.slice(-200) ?? "")))
  );
}
