import { subagentName, type Definition } from "../../src/agents/claude/definitions/definitions.ts";
import { frontMatterOf } from "../../src/syntax/front-matter.ts";
import { misplacedFrontMatter } from "../../src/agents/claude/misplaced-front-matter.ts";
import { requoteSubagent } from "../../src/agents/claude/definitions/requote.ts";
import { dropOf, type Drop } from "../../src/agents/claude/definitions/subagents.ts";
import { fieldOf, valueOf } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import type { Span } from "../../src/syntax/span.ts";
import { groupBy } from "../../src/support/collections.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { safetyOfReviving } from "../safety/powers.ts";
import { reviewerWith } from "../examples.ts";

type Subagent = Definition & { document: Document };

const HELP: Record<Drop["cause"], string> = {
  size: "Move its reference material into files that it can open.",
  "no-front-matter": "Start the file with front matter that has a `name` and a `description`.",
  syntax: "Put the value in quotes. If it spans several lines, write `|-` after the key and indent the lines below it.",
  cut: "Remove the `---` from this line.",
  "no-name": "Add a `name` to the front matter. Claude Code does not take it from the file's name.",
  name: "Give it a short `name` of letters, digits and hyphens that starts with a letter.",
  description: "Say in `description` when the subagent should be used.",
  hooks:
    "Under `hooks`, give each event a list of entries like `{ matcher: …, hooks: [{ type: command, command: … }] }`.",
};

const NOTES = /(^|\/)(readme|index|claude|agents|_[^/]*|[^/]*template[^/]*)(\.[\w-]+)?\.md$/i;
const PROMPT = /^[*_]*(you are|you're|act as|eres|sos|act[uú][aá] como) /im;

export default defineRule({
  id: "subagent-schema",
  severity: "error",
  summary: "Claude Code drops a subagent",
  explanation: `A subagent is dropped without a word if its front matter is misplaced or does not parse, if it lacks a
\`name\` or a \`description\`, if the name holds a colon or starts with a hyphen, if the file is over 1 MiB, or if a
\`PreToolUse\` or \`PermissionRequest\` hook is malformed. If two subagents have the same name, one is dropped. The
usual cause is a description that runs over several lines without quotes.

A plugin's subagent is not dropped, but with such front matter it has no description and every tool.

A README, a template, or a document without front matter that does not address an agent is not reported.`,
  fix: {
    safety: "safe",
    summary: `Quotes a description that breaks the YAML, or moves the front matter to the first line. That is unsafe for a subagent
with its own \`permissionMode\`, \`hooks\`, \`mcpServers\` or \`memory\`, which would take effect.`,
  },
  examples: () => ({
    bad: reviewerWith('description: "Use when asked to "review" a change"'),
    good: reviewerWith(`description: 'Use when asked to "review" a change'`),
  }),
  alsoSilencedAt: "file",
  *check({ claude }) {
    const loaded: Subagent[] = [];
    for (const subagent of claude.definitions.filter(({ kind }) => kind === "subagent")) {
      const { document } = subagent;
      const drop = dropOf(document);
      if (!drop) loaded.push(subagent);
      // What cannot be read has its own finding.
      else if (
        !NOTES.test(subagent.path) &&
        !document.exceededLimits.size &&
        !document.text.includes("\0") &&
        "bytes" in document.contents
      ) {
        yield* explain(subagent, drop);
      }
    }
    yield* sameNames(loaded.filter(({ inPlugin }) => !inPlugin));
  },
});

function* explain({ document, inPlugin, path }: Subagent, { cause, at, reason }: Drop): Iterable<Problem> {
  const effect = inPlugin ? "This subagent has no description and every tool" : "Claude Code drops this subagent";
  const problem = { at, subject: cause, message: `${effect}: ${reason}`, help: HELP[cause] };
  const frontMatter = frontMatterOf(document);
  if (!frontMatter) {
    const misplaced = misplacedFrontMatter(document, /^(name|description):/m);
    if (misplaced)
      yield {
        ...problem,
        ...misplaced,
        message: `${effect}: ${misplaced.reason}`,
        safety: safetyOfReviving(document, misplaced.inner),
      };
    else if (!inPlugin && /agents\/[^/]+$/.test(path) && PROMPT.test(document.text.slice(0, 1000))) yield problem;
  } else if (cause === "syntax") {
    if (/^(name|description):/m.test(document.slice(frontMatter.inner)))
      yield {
        ...problem,
        edits: requoteSubagent(document, frontMatter.inner),
        safety: safetyOfReviving(document, frontMatter.inner),
      };
  } else if (!inPlugin && (cause !== "no-name" || isMeantAsSubagent(document))) yield problem;
}

/** Documents have front matter too, with a title and perhaps a description. */
function isMeantAsSubagent(document: Document): boolean {
  const has = (key: string): boolean => fieldOf(frontMatterOf(document)?.data, key) !== undefined;
  return has("tools") || has("model") || has("Name") || (has("description") && !has("title"));
}

function* sameNames(subagents: Subagent[]): Iterable<Problem> {
  const nameSpan = ({ document }: Subagent): Span =>
    valueOf(frontMatterOf(document)?.data, "name")?.span ?? document.line(1);
  for (const [first, ...others] of groupBy(
    subagents,
    (subagent) => `${subagent.owner}\0${subagentName(subagent)}`,
  ).values()) {
    for (const twin of others) {
      yield {
        at: nameSpan(twin),
        subject: "twin",
        message: `Claude Code drops one of the subagents called \`${excerpt(subagentName(twin))}\``,
        help: "Give each its own name.",
        related: first && [{ at: nameSpan(first), message: "the same name" }],
      };
    }
  }
}
