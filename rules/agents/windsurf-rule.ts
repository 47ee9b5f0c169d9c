import type { Load } from "../../src/agents/common/agent.ts";
import { MAX_CHARACTERS, TRIGGER, windsurf } from "../../src/agents/windsurf/agent.ts";
import { misplacedSkills, type Misplacement } from "../../src/context/misplaced.ts";
import { count, formatNumber } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { modeProblems } from "./mode-problems.ts";
import { setupProblems } from "./setup-problems.ts";
import { MOVE_FIX, unreadFiles } from "./shared-problems.ts";

const MISPLACEMENTS: readonly Misplacement[] = [
  {
    pattern: /^(\.(?:windsurf|devin)\/rules\/.+)\.(?:mdc|mdx|markdown|txt)$/,
    instead: "$1.md",
    reason: "only names that end in .md are read there",
  },
  {
    pattern: /^\.windsurf(?:\/rules\.md|[-_]rules(?:\.md)?|rules\.md)$/,
    instead: ".windsurf/rules/project.md",
    reason: "it does not look for this name",
  },
  {
    pattern: /^\.windsurf\/rule\/(.+\.md)$/,
    instead: ".windsurf/rules/$1",
    reason: "rules are read from .windsurf/rules",
  },
  ...misplacedSkills("\\.(?:windsurf|devin)/skills"),
];

export default defineRule({
  id: "windsurf-rule",
  severity: "warning",
  summary: "One of Windsurf's rules, workflows, hooks or skills does not load as its author meant",
  explanation: `Windsurf reads the \`.md\` files in \`.windsurf/rules\` and \`.devin/rules\`. The \`trigger\` in a
rule's front matter says when it loads: \`always_on\`, \`glob\`, \`model_decision\` or \`manual\`. Reported:

- a rule without a \`trigger\`, or with another value;
- \`glob\` without \`globs\` that match a file, and \`model_decision\` without a \`description\`;
- a rule or workflow of more than 12,000 characters, which is the client's limit;
- a rule or skill under a name or in a folder where Windsurf does not look;
- a hook for an event that Windsurf lacks, or without a command, and a skill without a description.

This rule follows Windsurf's documentation. It has not been checked against the real client, so it is never an error.`,
  fix: MOVE_FIX,
  examples: () => {
    const text = "---\ntrigger: always_on\n---\nHandlers validate their input.\n";
    return { bad: { ".windsurf/rules/api.mdc": text }, good: { ".windsurf/rules/api.md": text } };
  },
  alsoSilencedAt: "file",
  *check(project) {
    yield* unreadFiles(project, windsurf, MISPLACEMENTS);
    yield* setupProblems(project, windsurf);
    for (const load of project.graph.modelOf(windsurf)?.loads ?? []) {
      if (!load.document.isUtf8 || !load.path.endsWith(".md")) continue;
      if (load.kind === "rule") yield* modeProblems(project, load, TRIGGER);
      if (load.kind === "rule" || load.kind === "command") yield* overLimit(load);
    }
  },
});

/** Reports a file that is too long. A CRLF counts as one character, so that each checkout gets the same figure. */
function overLimit({ document, kind }: Load): Problem[] {
  if (document.text.length <= MAX_CHARACTERS) return [];
  const text = document.text.slice(document.start);
  const length = [...text.replaceAll("\r\n", "\n")].length;
  const kept = new RegExp(`^(?:\\r\\n|[^]){${MAX_CHARACTERS}}`, "u");
  if (length <= MAX_CHARACTERS) return [];
  const what = kind === "rule" ? "rule" : "workflow";
  return [
    {
      at: document.lineAt(document.start + (kept.exec(text)?.[0].length ?? 0)),
      subject: "length",
      amount: length,
      message: `This ${what} has ${count(length, "character")}, and Windsurf's limit of ${formatNumber(MAX_CHARACTERS)} ends here`,
      help: `Shorten it, or split it into two ${what}s.`,
    },
  ];
}
