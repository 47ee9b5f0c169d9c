// Small projects for the rules' examples.
import type { MemoryFiles } from "../src/repo/memory.ts";

export function reviewerWith(yaml: string): MemoryFiles {
  return { ".claude/agents/reviewer.md": `---\nname: reviewer\n${yaml}\n---\nReview the diff.\n` };
}

export function skillWith(yaml: string, body = "Run make release.\n"): MemoryFiles {
  return { ".claude/skills/release/SKILL.md": `---\n${yaml}\n---\n${body}` };
}

export function jsonAt(path: string, value: unknown): MemoryFiles {
  // What holds nothing nested goes on one line.
  const text = JSON.stringify(value, undefined, 2).replace(/\{[^{}[\]]*\}|\[[^{}[\]]*\]/g, (inner) =>
    inner.replace(/\s*\n\s*/g, " "),
  );
  return { [path]: `${text}\n` };
}

export function guardWith(matcher: string, handler: object): MemoryFiles {
  return jsonAt(".claude/settings.json", {
    hooks: { PreToolUse: [{ matcher, hooks: [{ type: "command", ...handler }] }] },
  });
}
