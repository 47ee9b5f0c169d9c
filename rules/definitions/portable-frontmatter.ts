import { claudeCode } from "../../src/agents/claude/agent.ts";
import { frontMatterOf, isValidYaml, type FrontMatter } from "../../src/syntax/front-matter.ts";
import { dropOf } from "../../src/agents/claude/definitions/subagents.ts";
import { toPlain } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import { replacedFields } from "../../src/syntax/json-faults.ts";
import { applyEdits, type Edit } from "../../src/syntax/span.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { skillWith } from "../examples.ts";

export default defineRule({
  id: "portable-frontmatter",
  severity: "warning",
  severityVaries: `A missing quote or a tab is advice in a file that only Claude Code reads, except in the change that adds it.`,
  summary: "Front matter is not valid YAML, and loads only because Claude Code tolerates the error",
  explanation: `After a syntax error Claude Code quotes the values that look troublesome and tries again, and of two keys
of one name it keeps the last. Editors, GitHub, skill installers and other agents reject such front matter, and one more
line can break it for Claude Code too. The usual cause is \`: \` in a description without quotes.

The rule reads subagents, skills and commands. A command's \`argument-hint: [a] [b]\` is not reported: the vendor's own
examples have it, and only Claude Code reads commands.`,
  fix: {
    safety: "safe",
    summary: `Quotes the values, so that every parser reads what Claude Code does. A comment after a value such as \`tools\` stays a
comment. That fix is unsafe, because Claude Code read the comment as part of the value.`,
  },
  examples: () => ({
    bad: skillWith("description: Use when: a release is due"),
    good: skillWith('description: "Use when: a release is due"'),
  }),
  alsoSilencedAt: "file",
  *check({ claude, graph }) {
    for (const { kind, document } of claude.definitions) {
      const frontMatter = frontMatterOf(document);
      if (!frontMatter?.data || frontMatter.cut || (kind === "subagent" && dropOf(document))) continue;
      const forgiven = frontMatter.repairs.filter(
        (repair) => isNeeded(document, repair) && !hasComment(document, repair),
      );
      const first = forgiven.find(
        (repair) => kind !== "command" || !lineOf(document, repair).startsWith("argument-hint:"),
      );
      const severity = graph.isSkillOfAnother(claudeCode, document.path) ? "warning" : "advice";
      if (first) yield { ...unquoted(document, frontMatter, first, forgiven), severity, severityIfNew: "warning" };
      for (const { lost, kept } of replacedFields(frontMatter.data)) {
        // A key that overrides one of a merged anchor is ordinary YAML.
        if (document.slice(frontMatter.inner).includes("<<:")) break;
        yield {
          at: kept.keySpan,
          subject: `twice ${kept.key}`,
          message: `\`${excerpt(kept.key)}\` is given twice: Claude Code keeps this one, and other parsers reject the file`,
          help: "Remove one of the two.",
          related: [{ at: lost.keySpan, message: "this one is lost" }],
        };
      }
    }
  },
});

function lineOf(document: Document, { start }: Edit): string {
  return document.slice(document.lineAt(start));
}

/** Whether a value needs the quotes that the client adds. It also quotes values that mean the same without them. */
function isNeeded(document: Document, repair: Edit): boolean {
  return /^[\t[{&!|>]|(^|\s)#/.test(document.slice(repair)) || !isValidYaml(lineOf(document, repair));
}

/** True for a valid line that ends with a real comment. In a description, a `#` is more likely a part of the text. */
function hasComment(document: Document, repair: Edit): boolean {
  const line = lineOf(document, repair);
  return /\s#/.test(line) && !/^(\t|(description|when_to_use|argument-hint):)/.test(line) && isValidYaml(line);
}

function unquoted(document: Document, { data, repairs }: FrontMatter, first: Edit, edits: Edit[]): Problem {
  const after = (applied: Edit[]): FrontMatter | undefined =>
    frontMatterOf(document.withText(applyEdits(document.text, applied)));
  const commented = repairs.filter((repair) => hasComment(document, repair));
  // Apart from the comments, the fix must leave each value as the client reads it now.
  const quoted = after([...edits, ...commented])?.data;
  const isSame = quoted && data && JSON.stringify(toPlain(quoted)) === JSON.stringify(toPlain(data));
  const isTab = !first.text.trim();
  const key = excerpt(lineOf(document, first).replace(/:.*/, ""));
  return {
    at: { file: first.file, start: first.start, end: first.end },
    subject: "syntax",
    message: `${isTab ? "A tab as indentation" : `Without quotes, \`${key}\``} is not valid YAML: Claude Code tolerates that, but other tools reject the file`,
    help: isTab ? "Indent with spaces." : "Put the value in quotes.",
    edits: isSame && after(edits)?.repairs.length === 0 ? edits : undefined,
    safety: commented.length ? "unsafe" : "safe",
  };
}
