import { lostAgentsFiles } from "../../src/agents/claude/instructions/agents-md.ts";
import { textLinkTarget } from "../../src/agents/common/links.ts";
import type { MemoryFile } from "../../src/agents/common/memory-file.ts";
import { importSpelling } from "../../src/agents/common/mentions.ts";
import { startOf, type Edit } from "../../src/syntax/span.ts";
import { isWithin, nameOf } from "../../src/support/paths.ts";
import { count } from "../../src/support/wording.ts";
import { isGenerated } from "../../src/context/generated.ts";
import { isForLookingUp } from "../../src/refactor/standing.ts";
import { defineRule, type Severity } from "../define-rule.ts";

/** In characters. A CLAUDE file this short that names AGENTS.md is there only to stand for it. */
const LONGEST_POINTER = 600;
/** In lines. A longer file would be over the limit of `max-lines` in every conversation. */
const LONGEST_IMPORT = 200;

export default defineRule({
  id: "agents-md-shadowed",
  severity: "error",
  severityVaries: `It is less severe if the instructions name the AGENTS.md, because the agent can then open it. That is a
warning if the CLAUDE file says little else. It is advice if that file says more, or says to read AGENTS.md only when needed.`,
  summary: "A CLAUDE.md keeps Claude Code from loading the AGENTS.md beside it",
  explanation: `A CLAUDE file is a CLAUDE.md, .claude/CLAUDE.md or CLAUDE.local.md. Claude Code reads AGENTS.md only
where there is no such file with text in it. A Markdown link or the words "see AGENTS.md" load nothing; only an \`@\`
import or a symbolic link does.

Not reported: an AGENTS.md that is a copy of what loads (nine lines in ten), or a few lines that point to CLAUDE.md.`,
  fix: {
    safety: "unsafe",
    summary:
      "Adds the import at the top of the CLAUDE file. The two files may repeat each other. There is no fix for an AGENTS.md that is kept out on purpose, is a generated list, or has more than 200 lines.",
  },
  examples: () => ({
    bad: { "CLAUDE.md": "Answer briefly.\n", "AGENTS.md": "Prices are in cents.\n" },
    good: { "CLAUDE.md": "@AGENTS.md\n\nAnswer briefly.\n", "AGENTS.md": "Prices are in cents.\n" },
  }),
  alsoSilencedAt: "file",
  *check(project) {
    const { claude } = project;
    for (const load of claude.folders) {
      const shadow = load.claudeFiles[0];
      if (!shadow?.memory || !load.passedOver.length) continue;
      // A broken link or import is the cause, and has its own finding.
      const triesToImport = claude.misses.some(
        ({ kind, at, written }) =>
          kind === "missing" && at.file === shadow.file && /^agents\.md$/i.test(nameOf(written)),
      );
      if (triesToImport || textLinkTarget(project, shadow.file)) continue;

      for (const { file, origin, memory: lost } of lostAgentsFiles(claude, load)) {
        const line = `@${importSpelling(shadow.file, origin.path)}`;
        const texts = claude
          .alwaysIn(load.folder)
          .flatMap(({ memory, origin: { path } }) => (memory && isWithin(load.folder, path) ? memory.text : []));
        const isNamed = texts.some((text) => namesFile(text, origin.path, line.slice(1)));
        const isKeptOut = isNamed && texts.some(saysToKeepOut);
        const whyNot = lost && whyNotImport(lost);
        const ifNamed: Severity = shadow.memory.text.length <= LONGEST_POINTER && !isKeptOut ? "warning" : "advice";
        yield {
          severity: isNamed ? ifNamed : "error",
          at: startOf(shadow.file),
          subject: nameOf(origin.path),
          message: isNamed
            ? `${origin.path} is named but not imported, so Claude Code gets it only if the model chooses to open it`
            : `Claude Code never loads ${origin.path}: it reads ${shadow.origin.path} instead, which does not import it`,
          help: isKeptOut
            ? `That seems to be on purpose. If it is not, add the line ${line}.`
            : whyNot
              ? `Say in ${shadow.origin.path} when to read it. The line ${line} would load it, but ${whyNot}.`
              : `Add the line ${line}.`,
          related: [{ at: startOf(file), message: "not loaded" }],
          edits: isKeptOut || whyNot ? undefined : [insertAtTop(shadow.memory, line)],
        };
      }
    }
  },
});

function saysToKeepOut(text: string): boolean {
  return text.split(/\n\s*(?:\n|[-*#] )/).some((part) => part.includes("AGENTS.md") && isForLookingUp(part));
}

/** Why importing this AGENTS.md into every conversation would be a bad fix, as a clause. Undefined if the import is fine. */
function whyNotImport({ document, text, lines }: MemoryFile): string | undefined {
  // An entry is a table row, or a list item that starts with a name or a link.
  const entries = text.match(/^(\||[-*] (\*\*)?[`[*]|[-*] [\w./-]+(:| [-—]) )/gm)?.length ?? 0;
  if (isGenerated(document) && entries * 2 > (text.match(/^[^#\s]/gm)?.length ?? 0))
    return "it is only a generated list";
  return lines > LONGEST_IMPORT ? `it would add ${count(lines, "line")} to every conversation` : undefined;
}

/** True if the text has one of the spellings of an AGENTS.md as a whole path, and not as the end of another's. */
function namesFile(text: string, ...spellings: string[]): boolean {
  const words = text.split(/[^\p{L}\d./_-]+/u).map((word) => word.replace(/^_+|[._]+$/g, "").replace(/^\.?\//, ""));
  return words.some((word) => word === "AGENTS.md" || spellings.includes(word));
}

function insertAtTop({ document, frontMatter }: MemoryFile, line: string): Edit {
  const start = frontMatter ? document.lineAt(frontMatter.bodyStart).start : document.start;
  return { ...document.span(start, start), text: line + document.lineEnd.repeat(2) };
}
