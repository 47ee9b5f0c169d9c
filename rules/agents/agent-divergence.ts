import { codex } from "../../src/agents/codex/agent.ts";
import { idleImportsOf } from "../../src/context/idle-imports.ts";
import { startOf } from "../../src/syntax/span.ts";
import { driftedCopies, type Copy } from "../../src/context/copies.ts";
import { nameOf } from "../../src/support/paths.ts";
import { count, listOf } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";
import { idleImports } from "./shared-problems.ts";

export default defineRule({
  id: "agent-divergence",
  severity: "warning",
  summary: "The project's agents get different instructions by accident",
  explanation: `A team that keeps a copy of its instructions for each agent soon edits only one. The rule compares the
main files of a folder, such as AGENTS.md and GEMINI.md, and rules that have the same name. Two files count as copies if
they share 60% of the longer one's lines. It reports the lines that only one of them has. Wrapping, markup, headings,
comments, and lines or sections that name an agent may differ.

It also reports an \`@path\` import in AGENTS.md that Claude Code or Gemini CLI expands and Codex does not, unless its line
links the file or tells the agent to read it.`,
  examples: () => {
    const shared = `- Prices are in cents.\n- Ids are strings.\n- Dates are in UTC.\n`;
    return {
      bad: { "AGENTS.md": `${shared}- Refunds need a reason.\n`, "GEMINI.md": shared },
      good: { "AGENTS.md": `${shared}- Refunds need a reason.\n`, "GEMINI.md": "@AGENTS.md\n" },
    };
  },
  alsoSilencedAt: "file",
  *check(project) {
    for (const { imports, expanders } of idleImportsOf(project, codex)) {
      const others = listOf(expanders.map((agent) => agent.title));
      if (others)
        yield* idleImports(
          imports,
          (targets) => `Only ${others} ${expanders.length > 1 ? "get" : "gets"} ${targets}: Codex expands no imports`,
        );
    }
    for (const { original, copy } of driftedCopies(project.graph)) {
      const share = ({ own, agent }: Copy): string[] =>
        own.length ? [`${count(own.length, "line")} only for ${agent.title}`] : [];
      yield {
        at: copy.own[0] ?? startOf(copy.file),
        subject: nameOf(original.file),
        amount: original.own.length + copy.own.length,
        message: `This copy of ${original.file} has drifted from it, with ${listOf([...share(copy), ...share(original)])}`,
        help: "Make the two files say the same. For main files such as AGENTS.md, `agents-lint unify` merges them into one.",
        related: [
          ...original.own.slice(0, 5).map((at) => ({ at, message: `not in ${copy.file}` })),
          ...copy.own.slice(1, 5).map((at) => ({ at, message: `not in ${original.file}` })),
        ],
        involves: [original.file],
      };
    }
  },
});
