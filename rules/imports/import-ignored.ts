import { importSpelling } from "../../src/agents/common/mentions.ts";
import type { Miss, SpellingCause } from "../../src/agents/claude/instructions/missed-imports.ts";
import type { Document } from "../../src/syntax/document.ts";
import type { Edit } from "../../src/syntax/span.ts";
import { extensionOf, isMarkdown } from "../../src/support/paths.ts";
import { isGenerated } from "../../src/context/generated.ts";
import { isForLookingUp } from "../../src/refactor/standing.ts";
import { defineRule, type Problem } from "../define-rule.ts";

/** In bytes: about 3,000 tokens, a third of the budget at start. */
const LARGEST_IMPORT = 10_000;

const CAUSES: Record<SpellingCause, string> = {
  html: "imports are not read inside an HTML block",
  before: "an import needs white space before its `@`",
  after: "what follows the name is read as part of the path",
  path: "Claude Code does not read the path in this spelling",
};

export default defineRule({
  id: "import-ignored",
  severity: "warning",
  summary: "The target of an import exists, but is not loaded",
  explanation: `An import needs white space before its \`@\`, and its path runs up to the next white space. So
\`(@a.md)\` and \`see:@a.md\` load nothing, and punctuation after the path is tolerated only after \`.md\`. The path
must start with an ASCII character (\`@./índice.md\`), and a space in it is written \`\\ \`. Nothing inside an HTML
block is an import.

Folders and globs are not imported, nor are file types that the client does not list, among them \`.mdx\`, \`.mdc\`,
\`.jsonc\` and \`.prisma\`.`,
  fix: {
    safety: "unsafe",
    summary:
      "Respells the import so that it loads, which adds the file's cost. There is no fix for a generated file, one of more than 10 kB, or one that its line says to read only when needed.",
  },
  examples: () => ({
    bad: { "CLAUDE.md": "The scripts are in @package.json.\n", "package.json": "{}\n" },
    good: { "CLAUDE.md": "Scripts: @package.json\n", "package.json": "{}\n" },
  }),
  *check({ claude, open }) {
    for (const miss of claude.misses) {
      const isLoadedAnyway = miss.kind === "spelling" && claude.isAlwaysIn(miss.import.from.origin.folder, miss.meant);
      const problem = isLoadedAnyway ? undefined : explain(miss, open);
      if (problem)
        yield {
          ...problem,
          at: miss.at,
          subject: miss.written,
          message: `@${miss.written} loads nothing: ${problem.message}`,
        };
    }
  },
});

function explain(
  miss: Miss,
  open: (path: string) => Document,
): Pick<Problem, "message" | "help" | "edits"> | undefined {
  const pointInstead = "If you only mean to mention it, remove the `@`.";
  switch (miss.kind) {
    case "extension":
      return {
        message: `Claude Code does not import ${extensionOf(miss.written)} files`,
        help: `Keep the text in a .md file. ${pointInstead}`,
      };
    case "folder":
    case "glob":
      return { message: `a ${miss.kind} cannot be imported`, help: `Import each file that is needed. ${pointInstead}` };
    case "spelling": {
      const spelling = `@${importSpelling(miss.at.file, miss.meant)}`;
      if (miss.cause === "html")
        return { message: CAUSES.html, help: "Put a blank line between the tag and the import." };
      const spaced = `${spelling} with white space around it.`;
      const [target, document] = [open(miss.meant), open(miss.at.file)];
      const line = document.slice(document.lineAt(miss.at.start));
      // Such a file is more likely named for looking things up than meant for every conversation.
      if (target.size > LARGEST_IMPORT || isGenerated(target) || isForLookingUp(line))
        return { message: CAUSES[miss.cause], help: `${pointInstead} To load all of it every time, write ${spaced}` };
      return { message: CAUSES[miss.cause], help: `Write ${spaced}`, edits: respell(miss, spelling, document) };
    }
    default:
      return undefined;
  }
}

function respell({ at, isExact }: Miss, spelling: string, document: Document): Edit[] | undefined {
  // The client cannot import a path with emphasis marks or a `#`, however it is spelt.
  if (!isExact || /[#*]|\b_|_\b/.test(spelling)) return undefined;
  const before = at.start > document.start && /\S/.test(document.text.charAt(at.start - 1)) ? " " : "";
  const following = /^\S*/.exec(document.text.slice(at.end, at.end + 20))?.[0] ?? "";
  const isForgiven = !following || (isMarkdown(spelling) && /^[.,:;!?)\]}]+$/.test(following));
  return [{ ...at, text: before + spelling + (isForgiven ? "" : " ") }];
}
