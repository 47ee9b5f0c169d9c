import * as v from "valibot";
import { startOf } from "../../src/documents/span.ts";
import { count, formatNumber } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "startup-budget",
  severity: "warning",
  summary: "More than 10,000 estimated tokens of instructions load at every start",
  explanation: `Short files can still add up: the CLAUDE files, their imports and every rule without \`paths:\` are all sent
before the first message of each conversation. The finding stands on the first file that a client launched at the root
loads, and names the most expensive ones. \`agents-lint context\` lists them all.`,
  options: {
    maxTokens: v.optional(
      v.pipe(
        v.number(),
        v.integer(),
        v.minValue(1),
        v.description("The most estimated tokens that may load at start."),
      ),
      10_000,
    ),
  },
  examples: () => {
    const schema = "CREATE TABLE orders (id bigint, total_cents bigint);\n".repeat(900);
    return {
      bad: { "CLAUDE.md": "@db/schema.sql\n", "db/schema.sql": schema },
      good: { "CLAUDE.md": "The tables are in db/schema.sql.\n", "db/schema.sql": schema },
    };
  },
  alsoSilencedAt: "file",
  *check({ claude, optionsFor, tokensOf }) {
    const costs = claude.startup.flatMap(({ file, memory }) =>
      memory ? [{ file, tokens: tokensOf(memory.text) }] : [],
    );
    const total = costs.reduce((sum, { tokens }) => sum + tokens, 0);
    const [first] = costs;
    if (!first) return;
    const { maxTokens } = optionsFor(first.file);
    if (total <= maxTokens) return;
    const dearest = costs.length > 1 ? costs.toSorted((a, b) => b.tokens - a.tokens).slice(0, 3) : [];
    yield {
      at: startOf(first.file),
      subject: "",
      amount: total,
      involves: costs.map(({ file }) => file),
      message: `${formatNumber(total)} estimated tokens in ${count(costs.length, "file")} load at every start; the budget is ${formatNumber(maxTokens)}`,
      help: "Give rules `paths:`, and name a large file instead of importing it.",
      related: dearest.map(({ file, tokens }) => ({
        at: startOf(file),
        message: `${formatNumber(tokens)} estimated tokens`,
      })),
    };
  },
});
