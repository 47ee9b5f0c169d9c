import type { Document } from "../../src/syntax/document.ts";
import type { Edit } from "../../src/syntax/span.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule, type UnusedDirective } from "../define-rule.ts";
import { safetyOfRemoving } from "../safety/powers.ts";

export default defineRule({
  id: "unused-suppression",
  severity: "warning",
  summary: "A disable comment silences nothing",
  explanation: `A comment that outlives its finding will hide the next real one. A comment for a rule that the
configuration turns off is left alone. One that names no existing rule is reported with the nearest id.`,
  fix: {
    safety: "safe",
    summary: "Removes the comment, or the one rule from it. A misspelt id is left for you to correct.",
  },
  examples: () => ({
    bad: {
      "CLAUDE.md": "<!-- agents-lint-disable-next-line import-missing -->\n@docs/style.md\n",
      "docs/style.md": "Ids are strings.\n",
    },
    good: {
      "CLAUDE.md": "<!-- agents-lint-disable-next-line import-missing -- the build writes it -->\n@docs/api.md\n",
    },
  }),
  runsLast: true,
  *check({ unusedDirectives, open }) {
    for (const unused of unusedDirectives) {
      const { directive, rule, instead } = unused;
      const place = { at: rule?.span ?? directive.span, subject: rule?.id ?? "" };
      if (rule && instead) {
        yield {
          ...place,
          message: `This comment silences nothing: there is no rule ${excerpt(rule.id)}`,
          help: `Did you mean ${instead}?`,
        };
      } else {
        const document = open(directive.span.file);
        const message = `This comment silences nothing: there is no ${rule ? `${rule.id} ` : ""}finding for it`;
        yield {
          ...place,
          message,
          help: "Remove it.",
          edits: [removal(document, unused)],
          safety: safetyOfRemoving(document, directive.span),
        };
      }
    }
  },
});

function removal(document: Document, { directive: { span, rules }, rule }: UnusedDirective): Edit {
  const index = rule ? rules.indexOf(rule) : 0;
  const [before, after] = [rules[index - 1], rules[index + 1]];
  // Neighbours' removals overlap on purpose, so that the last rule of a comment takes the comment with it.
  if (rule && (before || after)) {
    const list = document.span(rules[0]?.span.start ?? 0, rules.at(-1)?.span.end ?? 0);
    const cut = after ? [rule.span.start, after.span.start] : [before?.span.end, rule.span.end];
    return { ...list, text: document.text.slice(list.start, cut[0]) + document.text.slice(cut[1], list.end) };
  }
  const lines = document.span(
    document.lineAt(span.start).start,
    document.wholeLine(document.positionAt(span.end).line).end,
  );
  return { ...(document.slice(lines).trim() === document.slice(span).trim() ? lines : span), text: "" };
}
