import { VAGUE_OBJECTS } from "../../src/prose/data/meanings.ts";
import { anyHas, has, meaningsOf } from "../../src/prose/lexicon.ts";
import { termsOf } from "../../src/prose/terms.ts";
import { uniqueBy } from "../../src/support/collections.ts";
import { defineRule } from "../define-rule.ts";
import { quote, wordingOf } from "./conflict-problem.ts";

export default defineRule({
  id: "vague-instruction",
  severity: "advice",
  summary: "An instruction asks for nothing that could be checked",
  explanation: `"Format code properly" and "follow best practices" change nothing in what the agent does, and they thin
out the instructions that would. The rule reports a short order whose only demand is a word such as "properly" or
"clean", unless its paragraph or a list below it says what is meant.`,
  examples: () => ({
    bad: { "CLAUDE.md": "- Format code properly.\n" },
    good: { "CLAUDE.md": "- Format with `npm run format`.\n" },
  }),
  *check({ directions, tokensOf }) {
    const general = new Set(meaningsOf(VAGUE_OBJECTS));
    const vague = directions.all().filter(({ claim: { polarity, words, sentence, remarks, label } }) => {
      if (polarity !== "do" || !sentence.isAlone || sentence.text.length > 80 || /[`:(]/.test(sentence.text))
        return false;
      const says = termsOf(words.filter((word) => !has(word, "vague")));
      return anyHas(words, "vague") && [...says, ...remarks, ...label].every((term) => general.has(term));
    });
    for (const { claim } of uniqueBy(vague, ({ claim: { sentence } }) => sentence)) {
      yield {
        at: claim.sentence.span,
        subject: wordingOf(claim.sentence.text),
        message: `${quote(claim.sentence)} asks for nothing that could be checked`,
        help: `Name the command, limit or example that you mean, or have a hook run the tool. Removing the line saves ${tokensOf(claim.sentence.text)} estimated tokens.`,
      };
    }
  },
});
