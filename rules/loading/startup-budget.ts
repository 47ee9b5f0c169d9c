import * as v from "valibot";
import { AGENT_TITLES, type Agent } from "../../src/agents/names.ts";
import { startOf } from "../../src/syntax/span.ts";
import type { Project } from "../../src/context/project.ts";
import { uniqueBy } from "../../src/support/collections.ts";
import { count, formatNumber } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

const HELP = {
  claude: "Give rules `paths:`, and name a large file instead of importing it.",
  gemini: "Move what concerns one folder into a GEMINI.md there, and name a large file instead of importing it.",
  cursor: "Give rules `globs` or a `description` in place of `alwaysApply: true`.",
  copilot: "Give files in .github/instructions a narrower `applyTo`.",
};

export default defineRule({
  id: "startup-budget",
  severity: "warning",
  summary: "More than 10,000 estimated tokens of instructions load at every start",
  explanation: `Short files can still add up: the CLAUDE files, their imports and every rule without \`paths:\` are all sent
before the first message of each conversation. The finding stands on the first file that a client launched at the root
loads, and names the most expensive ones. \`agents-lint context\` lists them all.

Gemini CLI, Cursor and Copilot each have the same budget for what they load themselves.`,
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
  *check(project) {
    const { optionsFor, tokensOf } = project;
    const reported = new Set<string>();
    for (const [agent, sent] of startupsOf(project)) {
      const costs = sent.map(({ file, text }) => ({ file, tokens: tokensOf(text) }));
      const total = costs.reduce((sum, { tokens }) => sum + tokens, 0);
      const dearest = costs.toSorted((a, b) => b.tokens - a.tokens).slice(0, 3);
      const [first] = costs;
      if (!first) continue;
      const { maxTokens } = optionsFor(first.file);
      // A large file that several agents load is one thing to mend.
      if (total <= maxTokens || reported.has(dearest[0]?.file ?? "")) continue;
      for (const { file } of costs) reported.add(file);
      const isClaude = agent === "claude";
      yield {
        at: startOf(first.file),
        subject: isClaude ? "" : agent,
        amount: total,
        involves: costs.map(({ file }) => file),
        message: `${formatNumber(total)} estimated tokens in ${count(costs.length, "file")} load at every start${isClaude ? "" : ` of ${AGENT_TITLES[agent]}`}; the budget is ${formatNumber(maxTokens)}`,
        help: HELP[agent],
        related: (costs.length > 1 ? dearest : []).map(({ file, tokens }) => ({
          at: startOf(file),
          message: `${formatNumber(tokens)} estimated tokens`,
        })),
      };
    }
  },
});

/** Codex has a lower limit of its own, which `codex-budget` reports. */
function startupsOf({ claude, agents }: Project): [keyof typeof HELP, { file: string; text: string }[]][] {
  const sentTo = (wanted: Agent): { file: string; text: string }[] =>
    agents.deliveries
      .filter(({ agent, folder, when }) => agent === wanted && !folder && when === "always")
      .map(({ document, start }) => ({ file: document.path, text: document.text.slice(start).trim() }));
  return [
    ["claude", claude.startup.flatMap(({ file, memory }) => (memory ? [{ file, text: memory.text }] : []))],
    ["gemini", sentTo("gemini")],
    ["cursor", uniqueBy(sentTo("cursor"), ({ file }) => file)],
    ["copilot", uniqueBy(sentTo("copilot"), ({ file }) => file)],
  ];
}
