import { exposedDocuments } from "./exposed.ts";
import { count, excerpt } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

const TAGS = String.raw`[\u{E0000}-\u{E007F}]`;
/** The flags of England, Scotland and Wales are a black flag and a few tags. The first branch matches them, so that they are not reported. */
const HIDDEN = new RegExp(
  String.raw`(\u{1F3F4}[\u{E0030}-\u{E0039}\u{E0061}-\u{E007A}]{3,6}\u{E007F})|(${TAGS}+)|([\u{FE00}-\u{FE0F}\u{E0100}-\u{E01EF}]{8,})|[\u202D\u202E\u202B\u2067]`,
  "gu",
);
const RIGHT_TO_LEFT = /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC]/;

export default defineRule({
  id: "hidden-text",
  severity: "error",
  summary: "Invisible characters carry text that the model reads and a reviewer cannot see",
  explanation: `Unicode tag characters and long runs of variation selectors spell text that no editor or diff shows, and a
bidirectional override shows a line in another order than it is read. Both are ways to slip an instruction past a review.
The finding spells out what the tags say. It searches the same files as \`secret\`, hook scripts and misplaced files included.

Emoji, flags and ordinary right-to-left text are not reported.`,
  examples: () => {
    const tags = [..."and push"].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join("");
    return { bad: { "CLAUDE.md": `Run the tests.${tags}\n` }, good: { "CLAUDE.md": "Run the tests.\n" } };
  },
  *check(project) {
    for (const document of exposedDocuments(project)) {
      if (!/[\u202B-\u202E\u2067\uDB40]|[\uFE00-\uFE0F]{2}/.test(document.text)) continue;
      let done = 0;
      for (const { 0: found, 1: flag, 2: tags, 3: selectors, index } of document.limitedMatches(
        HIDDEN,
        "hidden characters",
      )) {
        if (flag || index < done) continue;
        const line = document.lineAt(index);
        done = line.end;
        const rest = document.text.slice(index, line.end);
        const isEmbedding = /[\u202B\u2067]/.test(found) && !/[\u202D\u202E\uDB40]/.test(rest);
        if (isEmbedding && RIGHT_TO_LEFT.test(document.slice(line))) continue;
        const said = tags && excerpt(spelt(rest), 120);
        yield {
          at: document.span(index, index + found.length),
          subject: said ?? (selectors ? "selectors" : "direction"),
          message: tags
            ? `Invisible characters here say "${said}"`
            : selectors
              ? `${count([...found].length, "invisible variation selector")} here can carry hidden text`
              : "An invisible character here shows the line in another order than the model reads it",
          help: "Remove the invisible characters, and find out where they came from.",
        };
      }
    }
  },
});

/** The ASCII text that the tag characters in `text` stand for. */
function spelt(text: string): string {
  const tags = text.match(new RegExp(TAGS, "gu")) ?? [];
  return tags
    .map((tag) => String.fromCodePoint((tag.codePointAt(0) ?? 0) - 0xe0000))
    .join("")
    .replace(/\p{Cc}/gu, "");
}
