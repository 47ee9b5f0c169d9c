import { uniqueBy } from "../../src/support/collections.ts";
import { isMarkdown } from "../../src/support/paths.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "import-cycle",
  severity: "warning",
  summary: "An import leads back to a file that imports this one",
  explanation: `Claude Code loads each file once, so the import that closes a cycle does nothing. Usually two files,
such as CLAUDE.md and AGENTS.md, each import the other.`,
  examples: () => ({
    bad: { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Prices are in cents.\n\n@CLAUDE.md\n" },
    good: { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Prices are in cents.\n" },
  }),
  *check({ claude }) {
    const closing = claude.imports.filter(
      ({ outcome, mention, from }) => outcome === "cycle" && mention.within !== "code" && isMarkdown(from.file),
    );
    const cycles = closing.map((entry) => {
      const start = entry.from.chain.findIndex((hop) => hop.from.file === entry.target);
      return { ...entry, hops: start < 0 ? [] : entry.from.chain.slice(start) };
    });
    // Entered from another side, the same cycle closes at another import.
    const members = ({ from, hops }: (typeof cycles)[number]): string =>
      [from, ...hops.map((hop) => hop.from)]
        .map(({ file }) => file)
        .sort()
        .join("\0");
    for (const { mention, written, target, hops } of uniqueBy(cycles, members)) {
      yield {
        at: mention.span,
        subject: written,
        message: hops.length
          ? `This import does nothing: ${target} already imports this file, directly or through others`
          : "This import does nothing: the file imports itself",
        help: "Remove the `@`, or the line.",
        related: hops.map((hop) => ({ at: hop.mention.span, message: `imports ${hop.target}` })),
      };
    }
  },
});
