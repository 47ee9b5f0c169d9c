import { listEntryOf } from "../../src/agents/claude/definitions/catalogue.ts";
import { frontMatterOf } from "../../src/syntax/front-matter.ts";
import { isListed, listedText } from "../../src/agents/claude/definitions/skills.ts";
import { MAX_LISTED_DESCRIPTION } from "../../src/agents/claude/tables.ts";
import { fieldOf } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import type { Span } from "../../src/syntax/span.ts";
import { groupBy } from "../../src/support/collections.ts";
import { count, formatNumber, listOf } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { skillWith } from "../examples.ts";
import { limitOption } from "../options.ts";

export default defineRule({
  id: "description-budget",
  severity: "warning",
  severityVaries: "A list that is too long only because of its commands is advice.",
  summary: "The descriptions of subagents and skills take too much of every conversation",
  explanation: `Each subagent's and skill's description is sent at every start. Claude Code itself warns when those of
the subagents pass 15,000 tokens. It cuts a skill's description and \`when_to_use\` together at 1,536 characters, and
gives the whole list of skills about 1% of the context window: with many skills, descriptions are left out and the model
stops choosing them.

Each \`.claude\` folder and each plugin has its own total, which is counted as in \`agents-lint context\`. Commands are
in the same list as skills, so they count as skills. A skill with \`disable-model-invocation: true\` or with \`paths:\`
is not listed at the start, and is not counted.`,
  options: {
    subagentTokens: limitOption("The most estimated tokens in all subagents' descriptions.", 15_000),
    skills: limitOption("The most skills and commands that are listed to the model.", 20),
  },
  examples: () => ({
    bad: skillWith(`description: ${"Releases the shop. ".repeat(90).trim()}`),
    good: skillWith("description: Releases the shop"),
  }),
  alsoSilencedAt: "file",
  *check({ claude, optionsFor, tokensOf }) {
    for (const { kind, document } of claude.definitions)
      if (kind !== "subagent" && isListed(document)) yield* cutShort(document);

    const listed = claude.definitions
      .map((definition) => ({ ...definition, tokens: tokensOf(listEntryOf(definition)) }))
      .filter(({ tokens }) => tokens > 0);
    const lists = groupBy(listed, ({ kind, owner, inPlugin }) => `${kind === "subagent"} ${inPlugin} ${owner}`);
    for (const list of lists.values()) {
      const first = list.find(({ kind }) => kind !== "command") ?? list[0];
      if (!first) continue;
      const { subagentTokens, skills } = optionsFor(first.file);
      const tokens = list.reduce((sum, entry) => sum + entry.tokens, 0);
      const cost = count(tokens, "estimated token");
      const related = list
        .toSorted((a, b) => b.tokens - a.tokens)
        .slice(0, 3)
        .map((entry) => ({ at: placeOf(entry.document), message: count(entry.tokens, "estimated token") }));
      const place = { at: placeOf(first.document), related };
      if (first.kind === "subagent" && tokens > subagentTokens) {
        yield {
          ...place,
          subject: "all subagents",
          amount: tokens,
          message: `The descriptions of ${count(list.length, "subagent")} take ${cost} at every start, over the limit of ${formatNumber(subagentTokens)}`,
          help: "In each description, say only when to use the subagent. Move anything else below the front matter.",
        };
      } else if (first.kind !== "subagent" && list.length > skills) {
        const kinds = [...groupBy(list, ({ kind }) => kind)].map(([kind, alike]) => count(alike.length, kind));
        yield {
          ...place,
          subject: "all skills",
          // People mostly type commands themselves, so it matters less if the model overlooks one.
          severity: list.filter(({ kind }) => kind === "skill").length > skills ? undefined : "advice",
          amount: list.length,
          message: `${listOf(kinds)} are listed at every start (${cost}), and with more than ${skills} the model may not get every description`,
          help: "Add `disable-model-invocation: true` to those that only people invoke. If a skill concerns only some files, give it `paths:`.",
        };
      }
    }
  },
});

function placeOf(document: Document): Span {
  return fieldOf(frontMatterOf(document)?.data, "description")?.keySpan ?? document.line(1);
}

function cutShort(document: Document): Problem[] {
  const { length } = listedText(document);
  if (length <= MAX_LISTED_DESCRIPTION) return [];
  const message = `The model gets only the first ${formatNumber(MAX_LISTED_DESCRIPTION)} of this description's ${formatNumber(length)} characters`;
  return [
    {
      at: placeOf(document),
      subject: "cut",
      amount: length,
      message,
      help: "Start the description with when to use it, and move the rest below the front matter.",
    },
  ];
}
