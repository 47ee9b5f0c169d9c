import type { Agent } from "../../src/agents/common/agent.ts";
import { startupCosts, type StartupCost } from "../../src/agents/common/context.ts";
import { startOf } from "../../src/syntax/span.ts";
import { count, formatNumber, listOf } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";
import { limitOption } from "../options.ts";
import { helpWith } from "./shortening.ts";

const SHORTEN_DESCRIPTIONS =
  "Most of it is the descriptions of skills, commands or subagents. Shorten them, and remove those that nobody uses.";

export default defineRule({
  id: "startup-budget",
  severity: "warning",
  summary: "More than 10,000 estimated tokens of instructions load at every start",
  explanation: `Short files can still add up: the CLAUDE files, their imports, every rule without \`paths:\` and the
descriptions of skills, commands and subagents are all sent before the first message of each conversation. The figure is
the one that \`agents-lint context\` gives for a launch at the root. The finding points at the first file that loads, and
names the most expensive ones. The help says what \`agents-lint slim\` would do about it.

Every other agent has the same budget for what it loads itself, except Codex, whose own limit \`codex-budget\` checks.`,
  options: {
    maxTokens: limitOption("The most estimated tokens that may load at start.", 10_000),
  },
  examples: () => {
    const schema = "CREATE TABLE orders (id bigint, total_cents bigint);\n".repeat(900);
    return {
      bad: { "CLAUDE.md": "@db/schema.sql\n", "db/schema.sql": schema },
      good: { "CLAUDE.md": "The tables are in db/schema.sql.\n", "db/schema.sql": schema },
    };
  },
  alsoSilencedAt: "file",
  *check(project) {
    const { graph, optionsFor, settings } = project;
    const reported = new Set<string>();
    for (const agent of graph.agents.filter(({ budgetHelp }) => budgetHelp)) {
      const costs = startupCosts(graph.startupOf(agent), settings.bytesPerToken);
      const [first] = costs;
      if (!first) continue;
      const { maxTokens } = optionsFor(first.file);
      const largest = costs.toSorted((a, b) => b.tokens - a.tokens).slice(0, 3);
      // A large file that several agents load is one thing to mend.
      if (totalOf(costs) <= maxTokens || reported.has(largest[0]?.file ?? "")) continue;
      for (const { file } of costs) reported.add(file);
      yield {
        at: startOf(first.file),
        subject: agent.isDefault ? "" : agent.id,
        amount: totalOf(costs),
        involves: costs.map(({ file }) => file),
        message: describe(agent, costs, maxTokens),
        ...(isMostlyDescriptions(costs)
          ? { help: SHORTEN_DESCRIPTIONS }
          : helpWith(project, { unit: "tokens", agent, max: maxTokens }, agent.budgetHelp ?? "")),
        related: (costs.length > 1 ? largest : []).map(({ file, tokens, isDescription }) => ({
          at: startOf(file),
          message: `${formatNumber(tokens)} estimated tokens${isDescription ? " in its description" : ""}`,
        })),
      };
    }
  },
});

function totalOf(costs: readonly StartupCost[]): number {
  return costs.reduce((sum, { tokens }) => sum + tokens, 0);
}

function describe(agent: Agent, costs: readonly StartupCost[], maxTokens: number): string {
  const descriptions = costs.filter(({ isDescription }) => isDescription);
  const files = costs.length - descriptions.length;
  const parts = [
    ...(files ? [count(files, "file")] : []),
    ...(descriptions.length ? [count(descriptions.length, "description")] : []),
  ];
  const start = agent.isDefault ? "every start" : `every start of ${agent.title}`;
  return `${formatNumber(totalOf(costs))} estimated tokens in ${listOf(parts)} load at ${start}; the budget is ${formatNumber(maxTokens)}`;
}

function isMostlyDescriptions(costs: readonly StartupCost[]): boolean {
  return totalOf(costs.filter(({ isDescription }) => isDescription)) * 2 > totalOf(costs);
}
