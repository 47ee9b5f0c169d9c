import { lostAgentsFiles } from "../../src/agents/claude/instructions/agents-md.ts";
import { startOf } from "../../src/syntax/span.ts";
import { childOf, folderOf } from "../../src/support/paths.ts";
import { count, listOf } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "nested-agents-md",
  severity: "warning",
  severityVaries:
    "It is advice when the instructions that load at start name each of the files, so that the agent can open them.",
  summary: "A CLAUDE.md at the root turns off the AGENTS.md files in subfolders",
  explanation: `Claude Code loads a nested AGENTS.md only in a project that has no CLAUDE file at its root. A root CLAUDE.md
that holds just \`@AGENTS.md\`, or is a link to it, turns them all off too. A CLAUDE.md with \`@AGENTS.md\` beside a
nested file brings that one back.

Files in hidden folders, such as \`.codex/AGENTS.md\`, are taken to be for another agent.`,
  fix: { safety: "unsafe", summary: "Creates the one-line CLAUDE.md beside each nested file." },
  examples: () => {
    const files = { "CLAUDE.md": "Prices are in cents.\n", "api/AGENTS.md": "Handlers validate their input.\n" };
    return { bad: files, good: { ...files, "api/CLAUDE.md": "@AGENTS.md\n" } };
  },
  alsoSilencedAt: "file",
  *check({ claude, snapshot }) {
    const shadow = claude.root.claudeFiles.find(({ memory }) => memory);
    if (!shadow?.memory) return;
    const lost = claude.folders
      .filter(({ folder, claudeFiles }) => !claudeFiles.length && !/(^|\/)\./.test(folder))
      .flatMap((load) => lostAgentsFiles(claude, load))
      .map(({ origin }) => origin.path);
    if (!lost.length) return;

    const text = `@AGENTS.md${shadow.memory.document.lineEnd}`;
    const siblings = lost.map((path) => childOf(folderOf(path), "CLAUDE.md")).filter((path) => !snapshot.entry(path));
    const isNamed = (path: string): boolean => claude.startup.some(({ memory }) => memory?.text.includes(path));
    yield {
      severity: lost.every(isNamed) ? "advice" : "warning",
      at: startOf(shadow.file),
      subject: "",
      amount: lost.length,
      message: `Because ${shadow.origin.path} exists, Claude Code never loads ${count(lost.length, "nested AGENTS.md file")}: ${listOf(lost)}`,
      help: "Put a CLAUDE.md with the one line @AGENTS.md beside each nested file.",
      related: lost.map((path) => ({ at: startOf(path), message: "not loaded" })),
      edits: siblings.map((path) => ({ ...startOf(path), text })),
    };
  },
});
