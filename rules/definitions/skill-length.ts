import { frontMatterOf } from "../../src/syntax/front-matter.ts";
import { count, formatNumber } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";
import { skillWith } from "../examples.ts";
import { limitOption } from "../options.ts";

export default defineRule({
  id: "skill-length",
  severity: "advice",
  summary: "A SKILL.md has more than 500 lines",
  explanation: `All of a SKILL.md enters the conversation when the skill is used, and stays there. The files beside it are
opened only when needed, so reference material and long examples belong in those. Front matter is not counted.`,
  options: {
    max: limitOption("The most lines in a skill.", 500),
  },
  examples: () => ({
    bad: skillWith("description: Releases the shop", "- Another detail.\n".repeat(520)),
    good: skillWith("description: Releases the shop", "Run make release. The flags are in flags.md.\n"),
  }),
  alsoSilencedAt: "file",
  *check({ claude, optionsFor }) {
    for (const { kind, file, document } of claude.definitions) {
      if (kind !== "skill") continue;
      const { max } = optionsFor(file);
      if (document.text.split("\n", max + 1).length <= max) continue;
      const first = document.positionAt(frontMatterOf(document)?.bodyStart ?? 0).line;
      const lines = document.positionAt(document.text.trimEnd().length).line - first + 1;
      if (lines <= max) continue;
      yield {
        at: document.line(first + max),
        subject: "",
        amount: lines,
        message: `This skill has ${count(lines, "line")}, ${formatNumber(lines - max)} over the limit of ${formatNumber(max)}`,
        help: "Move reference material into files beside it, and say when to read each.",
      };
    }
  },
});
