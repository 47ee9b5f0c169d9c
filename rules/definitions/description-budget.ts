import * as v from "valibot";
import { frontMatterOf } from "../../src/syntax/front-matter.ts";
import { scopeOf } from "../../src/agents/claude/scope/scope.ts";
import { isListed, listedText, textUnder } from "../../src/agents/claude/definitions/skills.ts";
import { dropOf } from "../../src/agents/claude/definitions/subagents.ts";
import { MAX_LISTED_DESCRIPTION } from "../../src/agents/claude/tables.ts";
import { fieldOf } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import type { Span } from "../../src/syntax/span.ts";
import { groupBy } from "../../src/support/collections.ts";
import { count, formatNumber } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { skillWith } from "../examples.ts";

const limit = (description: string, value: number): v.OptionalSchema<v.GenericSchema<number>, number> =>
  v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.description(description)), value);

export default defineRule({
  id: "description-budget",
  severity: "warning",
  summary: "The descriptions of subagents and skills take too much of every conversation",
  explanation: `Each subagent's and skill's description is sent at every start. Claude Code itself warns when those of the
subagents pass 15,000 tokens. It cuts a skill's, with its \`when_to_use\`, at 1,536 characters, and gives the whole list
of skills about 1% of the context window: with many skills, descriptions are left out and the model stops choosing them.

The totals are taken for each \`.claude\` folder and each plugin. A skill with \`disable-model-invocation: true\` or with
\`paths:\` is not listed at the start, and is not counted.`,
  options: {
    subagentTokens: limit("The most estimated tokens in all subagents' descriptions.", 15_000),
    skills: limit("The most skills that are listed to the model.", 20),
  },
  examples: () => ({
    bad: skillWith(`description: ${"Releases the shop. ".repeat(90).trim()}`),
    good: skillWith("description: Releases the shop"),
  }),
  alsoSilencedAt: "file",
  *check({ claude, optionsFor, tokensOf }) {
    const largest = (documents: Document[]): Problem["related"] =>
      documents
        .map((document) => ({ at: placeOf(document), tokens: tokensOf(listedText(document)) }))
        .sort((a, b) => b.tokens - a.tokens)
        .slice(0, 3)
        .map(({ at, tokens }) => ({ at, message: count(tokens, "estimated token") }));

    for (const group of groupBy(
      claude.definitions,
      ({ kind, owner, inPlugin }) => `${kind} ${inPlugin} ${owner}`,
    ).values()) {
      const kind = group[0]?.kind;
      const listed = group
        .map(({ document }) => document)
        .filter((document) => (kind === "subagent" ? !dropOf(document) : isListed(document)));
      if (kind !== "subagent") yield* listed.flatMap(cutShort);
      const counted = kind === "skill" ? listed.filter((document) => !scopeOf(document)) : listed;
      const [first] = counted;
      if (!first || kind === "command") continue;
      const { subagentTokens, skills } = optionsFor(first.path);
      const tokens = counted.reduce((sum, document) => sum + tokensOf(textUnder(document, "description")), 0);
      if (kind === "skill" ? counted.length <= skills : tokens <= subagentTokens) continue;
      yield {
        at: placeOf(first),
        subject: `all ${kind}s`,
        related: largest(counted),
        ...(kind === "skill"
          ? {
              amount: counted.length,
              message: `${formatNumber(counted.length)} skills are listed at every start (${count(tokens, "estimated token")}), and past ${skills} they crowd each other out`,
              help: "Give those that only people invoke `disable-model-invocation: true`, and those for one folder `paths:`.",
            }
          : {
              amount: tokens,
              message: `The descriptions of ${count(counted.length, "subagent")} take ${count(tokens, "estimated token")} at every start, over the limit of ${formatNumber(subagentTokens)}`,
              help: "Keep in each description only when to use the subagent, and move the examples into its text.",
            }),
      };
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
      help: "Say first when to use it, and move the rest into its text.",
    },
  ];
}
