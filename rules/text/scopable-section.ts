import { ownerOf } from "../../src/agents/paths.ts";
import { markdownOf } from "../../src/syntax/body.ts";
import { patternsForName } from "../../src/agents/claude/scope/suggested-patterns.ts";
import { sectionsOf, type Section } from "../../src/syntax/sections.ts";
import { withCommand } from "../../src/refactor/command.ts";
import { plainTitle } from "../../src/refactor/outline.ts";
import { isShared, Namer, rulePath } from "../../src/refactor/places.ts";
import { linesIn } from "../../src/refactor/selection.ts";
import type { Project } from "../../src/context/project.ts";
import { pathsIn } from "../../src/claims/paths/find.ts";
import {
  childOf,
  nameOf,
  chainTo,
  folderOf,
  isMarkdown,
  isPersonal,
  isWithin,
  joinPath,
} from "../../src/support/paths.ts";
import { excerpt, formatNumber, listOf, slug } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

/** A shorter section is cheaper to keep than to look for. */
const FEWEST_LINES = 5;
/** A longer rule would be too long itself. */
const MOST_RULE_LINES = 200;
const SUPPORT_FOLDER = /^(\..*|docs?|tests?|scripts)$/;
const WHOLE_PROJECT = /^(|src|packages|apps|crates|\.claude.*)$/;
/** A heading with a second topic, or about commands, which are run without reading any file that a rule could match. */
const WIDER_HEADING = /[&+,]|\b(and|y|e|commands?|comandos?|run(ning)?|ejecutar|set-?up)\b/i;

export default defineRule({
  id: "scopable-section",
  severity: "advice",
  summary: "A section about one folder or file type loads for all work",
  explanation: `As a rule with \`paths:\` it would load only when the agent reads a matching file. The rule reports a section
of five lines or more, in a file that loads at start, whose heading names a folder or a language of the project, or
which names three or more paths that all lie in one folder. A word in the heading does not count when the section holds
commands, or when the heading has a second topic. AGENTS.md is left alone, since other agents do not read
\`.claude/rules\`. The finding gives the \`agents-lint extract\` command that makes the move; for a
personal file, or a section too long for a rule, it moves the text to a detail file.`,
  examples: () => {
    const text = "- Validate the input.\n- Open one transaction.\n- Return at most 100 items.\n- Log the request id.\n";
    const code = { "api/orders.ts": "", "web/main.ts": "" };
    return {
      bad: { "CLAUDE.md": `# Shop\n\n## Handlers in \`api/\`\n\n${text}`, ...code },
      good: { "CLAUDE.md": "# Shop\n", ".claude/rules/api.md": `---\npaths: "api/**"\n---\n${text}`, ...code },
    };
  },
  *check(project) {
    const { claude, snapshot, tokensOf } = project;
    const namer = new Namer(snapshot);
    for (const { memory, origin, file } of claude.startup) {
      // A whole rule without `paths:` has its own finding.
      if (!memory || origin.kind === "rule" || !isMarkdown(file) || isShared(snapshot, file)) continue;
      const { document } = memory;
      const sections = sectionsOf(markdownOf(document).blocks);
      const hasOneTitle = sections.filter(({ heading }) => heading.level === 1).length === 1;
      let reportedUpTo = 0;
      for (const section of sections) {
        const { heading, span } = section;
        const isTitle = heading.level === 1 && hasOneTitle;
        if (
          isTitle ||
          span.start < reportedUpTo ||
          document
            .slice(span)
            .split("\n")
            .filter((line) => line.trim()).length < FEWEST_LINES
        )
          continue;
        const patterns = patternsFor(project, section);
        if (!patterns.length) continue;
        reportedUpTo = span.end;
        const saving = `which saves ${formatNumber(tokensOf(document.slice(span)))} estimated tokens on other work`;
        const name = namer.fileName(plainTitle(section), (each) => rulePath(file, each));
        const rule = ["--rule", name, ...patterns.flatMap((pattern) => ["--paths", pattern])];
        const fitsRule =
          !isPersonal(file) && !ownerOf(file) && linesIn(memory, span.start, span.end) <= MOST_RULE_LINES;
        yield {
          at: heading.span,
          subject: slug(heading.text),
          message: `"${excerpt(heading.text, 50)}" concerns only ${listOf(patterns)}, and loads at every start`,
          help: fitsRule
            ? withCommand(
                `Move it to ${rulePath(file, name)} with \`paths: ${JSON.stringify(patterns)}\`, ${saving}`,
                document,
                heading,
                rule,
              )
            : withCommand(`Move it to a detail file, ${saving}`, document, heading),
        };
      }
    }
  },
});

function patternsFor({ graph, snapshot, open }: Project, { heading, span, blocks }: Section): string[] {
  const isFolder = (path: string): boolean => snapshot.entry(path)?.kind === "folder";
  const hasSibling = (folder: string): boolean =>
    snapshot
      .list(folderOf(folder))
      .some(
        (name) => name !== nameOf(folder) && !SUPPORT_FOLDER.test(name) && isFolder(childOf(folderOf(folder), name)),
      );
  // A folder is only a part of the project if there is other code beside it, or beside a folder above it.
  const isPart = (folder: string): boolean => !WHOLE_PROJECT.test(folder) && chainTo(folder).slice(1).some(hasSibling);

  const paths = pathsIn(open(span.file))
    .filter(
      (reference) => reference.form !== "tree" && reference.span.start >= span.start && reference.span.end <= span.end,
    )
    .map(({ name, block }) => ({ path: joinPath("", name), isInHeading: block === heading }))
    .filter(({ path }) => snapshot.entry(path) && !isMarkdown(path));
  const folders = paths.map(({ path }) => (isFolder(path) ? path : folderOf(path)));
  const commands = blocks.filter(
    (block) => block.kind === "code" && /^[`~]+ *(sh|bash|zsh|shell|console)\b/.test(open(span.file).slice(block.span)),
  );
  const isMostlyCommands = commands.reduce((sum, { text }) => sum + text.length, 0) * 2 > span.end - span.start;
  const topic = isMostlyCommands || WIDER_HEADING.test(heading.text.replace(/\(.*/, "")) ? "" : heading.text;
  const words = topic
    .toLowerCase()
    .split(/[^\p{L}\d-]+/u)
    .filter(Boolean);
  const named =
    paths.find(({ isInHeading, path }) => isInHeading && isFolder(path))?.path ??
    (words.length <= 3
      ? words.find((word) => isFolder(word) && !/^(docs|scripts|config|tools|skills|agents|hooks)$/.test(word))
      : undefined);
  const common =
    new Set(paths.map(({ path }) => path)).size >= 3
      ? chainTo(folders[0] ?? "").findLast((folder) => folders.every((other) => isWithin(folder, other)))
      : undefined;

  const folder = named ?? common;
  if (folder !== undefined && isPart(folder)) return [`${folder}/**`];
  return words.length <= 4 ? patternsForName(words, "", graph.scopes) : [];
}
