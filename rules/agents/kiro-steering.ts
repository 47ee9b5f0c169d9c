import type { Load } from "../../src/agents/common/agent.ts";
import { INCLUSION, kiro } from "../../src/agents/kiro/agent.ts";
import type { Reference } from "../../src/agents/kiro/references.ts";
import { misplacedSkills, type Misplacement } from "../../src/context/misplaced.ts";
import type { Project } from "../../src/context/project.ts";
import { resolve } from "../../src/repo/resolve.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { modeProblems } from "./mode-problems.ts";
import { setupProblems } from "./setup-problems.ts";
import { MOVE_FIX, unreadFiles } from "./shared-problems.ts";

/** Front matter with `inclusion`, below blank lines, a comment or a title. Further down it would be an example. */
const LATE_FRONT_MATTER =
  /^((?:[ \t]*(?:#.*|<!--.*-->)?\r?\n){1,6})---\r?\n(?:\w+:.*\r?\n){0,6}inclusion:[ \t"']*(\w+)/;

const MISPLACEMENTS: readonly Misplacement[] = [
  {
    pattern: /^(\.kiro\/steering\/.+)\.(?:mdc|mdx|markdown)$/,
    instead: "$1.md",
    reason: "a steering file's name must end in .md",
  },
  {
    pattern: /^\.kiro\/(?:rules|steerings|Steering)\/(.+\.md)$/,
    instead: ".kiro/steering/$1",
    reason: "steering files are read from .kiro/steering",
  },
  {
    pattern: /^\.kiro\/mcp\.json$/,
    instead: ".kiro/settings/mcp.json",
    reason: "MCP servers are read from .kiro/settings",
  },
  ...misplacedSkills("\\.kiro/skills"),
];

export default defineRule({
  id: "kiro-steering",
  severity: "warning",
  summary: "One of Kiro's steering files, hooks, skills or MCP servers does not load as its author meant",
  explanation: `Kiro reads the Markdown files in \`.kiro/steering\`. Each always loads, unless \`inclusion\` in its front matter
is \`fileMatch\`, \`auto\` or \`manual\`. Reported:

- another value of \`inclusion\`, and front matter that does not start on the first line;
- \`fileMatch\` without a \`fileMatchPattern\` that matches a file, and \`auto\` without a \`description\`;
- patterns without \`inclusion: fileMatch\`, which have no effect;
- a \`#[[file:PATH]]\` reference to a file that the project lacks;
- a steering file, skill or \`mcp.json\` under a name or in a folder where Kiro does not look;
- a hook, skill, custom agent or MCP server that lacks what the documentation requires.

This rule follows Kiro's documentation. It has not been checked against the real client, so it is never an error.`,
  fix: MOVE_FIX,
  examples: () => {
    const text = "---\ninclusion: always\n---\nHandlers validate their input.\n";
    return { bad: { ".kiro/rules/api.md": text }, good: { ".kiro/steering/api.md": text } };
  },
  alsoSilencedAt: "file",
  *check(project) {
    yield* unreadFiles(project, kiro, MISPLACEMENTS);
    yield* setupProblems(project, kiro);
    for (const rule of project.graph.instructionsOf(kiro))
      if (rule.kind === "rule" && rule.document.isUtf8)
        yield* lateFrontMatter(rule) ?? modeProblems(project, rule, INCLUSION);
    yield* (project.graph.modelOf(kiro)?.references ?? []).flatMap((each) => danglingReference(project, each));
  },
});

/** Reports front matter below the first line, unless it asks to load always, which the file does anyway. */
function lateFrontMatter({ document }: Load): Problem[] | undefined {
  const [, above, value] = LATE_FRONT_MATTER.exec(document.text.slice(document.start)) ?? [];
  if (!above || value === "always") return undefined;
  const at = document.lineAt(document.start + above.length);
  const message = "Kiro sends this file with every request: front matter only counts from the very first line";
  return [{ at, subject: "late", message, help: "Move the front matter to the first line." }];
}

function danglingReference({ snapshot, isOutOfSight }: Project, { at, path }: Reference): Problem[] {
  if (resolve(snapshot, path).kind !== "missing" || isOutOfSight(path)) return [];
  const message = `This reference gives Kiro nothing: the project has no ${excerpt(path, 200)}`;
  return [{ at, subject: path, message, help: "Correct the path, or remove it.", involves: [path] }];
}
