import type { MemoryFile } from "../../src/agents/common/memory-file.ts";
import { markdownOf } from "../../src/syntax/body.ts";
import { IMPORT, importedPath } from "../../src/agents/common/mentions.ts";
import type { Block } from "../../src/syntax/markdown.ts";
import { resolve } from "../../src/repo/resolve.ts";
import type { Snapshot } from "../../src/repo/snapshot.ts";
import { folderOf, isMarkdown, joinPath } from "../../src/support/paths.ts";
import { count } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";

export default defineRule({
  id: "swallowed-text",
  severity: "error",
  summary: "A leading `---` drops instructions, or an unclosed fence or comment hides an import",
  explanation: `Claude Code takes a \`---\` on the first line for the start of front matter, and drops everything up to the next
\`---\`, even if that is prose between two horizontal rules. A code fence or comment that is never closed runs to the end
of the file, and no import inside it is followed.`,
  examples: () => ({
    bad: { "CLAUDE.md": "---\n\n# Shop\n\nPrices are in cents.\n\n---\n\nDates carry their zone.\n" },
    good: { "CLAUDE.md": "# Shop\n\nPrices are in cents.\n\n---\n\nDates carry their zone.\n" },
  }),
  *check({ claude, snapshot }) {
    for (const memory of claude.memoryFiles.filter(({ document }) => isMarkdown(document.path))) {
      yield* droppedProse(memory);
      yield* hiddenImports(memory, snapshot);
    }
  },
});

function* droppedProse({ document, frontMatter }: MemoryFile): Iterable<Problem> {
  if (!frontMatter) return;
  const inner = document.slice(frontMatter.inner);
  const lines = inner.split("\n").filter((line) => line.trim());
  const first = lines.find((line) => !line.trimStart().startsWith("#"));
  // "Note: run the tests" below a heading parses as YAML too.
  const opensWithHeading = /^\s*\n#+ .*\r?\n\s*\n/.test(inner);
  const key = opensWithHeading ? /^\s*[a-z][\w-]*\s*:/ : /^\s*["']?[\p{L}_$][\p{L}\d_.-]*["']?\s*:/u;
  if (first === undefined || key.test(first)) return;
  yield {
    at: document.line(1),
    subject: "---",
    message: `The model never gets the ${count(lines.length, "line")} of text below this \`---\`: Claude Code takes it for the start of front matter`,
    help: "Remove the `---` from the first line.",
    related: [{ at: document.lineAt(frontMatter.inner.end), message: "dropped up to here" }],
  };
}

function* hiddenImports({ document }: MemoryFile, snapshot: Snapshot): Iterable<Problem> {
  const last = document.text.includes("@") ? markdownOf(document).blocks.at(-1) : undefined;
  const source = last ? document.slice(last.span) : "";
  const opener = last && unclosedOpener(last, source);
  if (!last || !opener) return;
  for (const { 0: mention, 1: word = "", index } of source.matchAll(IMPORT)) {
    const path = importedPath(word);
    if (!path || resolve(snapshot, joinPath(folderOf(document.path), path)).kind !== "file") continue;
    const { start } = last.span;
    yield {
      at: document.span(start, start + opener.length),
      subject: opener,
      message: `${path} is not loaded: this ${last.kind === "code" ? "code fence" : "comment"} is never closed, so it hides the import`,
      help: `Close it with ${last.kind === "code" ? opener : "-->"}.`,
      related: [{ at: document.span(start + index, start + index + mention.length), message: "hidden import" }],
    };
    return;
  }
}

function unclosedOpener({ kind }: Block, source: string): string | undefined {
  if (kind === "html") return source.startsWith("<!--") && !source.includes("-->") ? "<!--" : undefined;
  const fence = kind === "code" ? /^(`{3,}|~{3,})/.exec(source)?.[0] : undefined;
  const lastLine = source.slice(source.lastIndexOf("\n") + 1).replace(/^[\s>]+/, "");
  return fence && !(lastLine.startsWith(fence) && /^[`~]+$/.test(lastLine)) ? fence : undefined;
}
