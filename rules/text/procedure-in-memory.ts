import { claudeCode } from "../../src/agents/claude/agent.ts";
import { loadsFor } from "../../src/context/graph.ts";
import type { Project } from "../../src/context/project.ts";
import { withCommand } from "../../src/refactor/command.ts";
import { mayGoToClaudeFolder, staysTextInSkill } from "../../src/refactor/destinations.ts";
import { plainTitle } from "../../src/refactor/outline.ts";
import { Namer, skillPath } from "../../src/refactor/places.ts";
import { proceduresIn, type Procedure } from "../../src/refactor/procedures.ts";
import { excerpt, formatNumber, slug } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";
import { bansToKeep } from "../../src/refactor/slim/passages.ts";
import { isStanding } from "../../src/refactor/standing.ts";

export default defineRule({
  id: "procedure-in-memory",
  severity: "advice",
  summary: "A long procedure loads in every conversation, although few tasks need it",
  explanation: `The steps of a release or a migration matter on the day that someone does one. As a skill, only its
description is in context until then. The rule reports six or more numbered steps, or "Step N" headings, in a file that
loads without \`paths:\`. A numbered list of rules that always apply is not reported, nor is a backlog.

The finding gives the \`agents-lint extract\` command that makes the move, to the place that \`agents-lint slim\` would choose.
Other agents do not read \`.claude/skills\`, and a skill is not personal, so from AGENTS.md and CLAUDE.local.md the steps
go to a detail file. If the section has a ban that \`slim\` would leave in place, the finding names its line and gives no command.`,
  examples: () => {
    const steps = [
      "Update the changelog",
      "Bump the version",
      "Run the tests",
      "Build the images",
      "Tag the commit",
      "Push the tag",
    ];
    const list = steps.map((step, index) => `${index + 1}. ${step}.\n`).join("");
    return {
      bad: { "CLAUDE.md": `## Release\n\n${list}` },
      good: {
        "CLAUDE.md": "Prices are in cents.\n",
        ".claude/skills/release/SKILL.md": `---\ndescription: Releases the shop\n---\n${list}`,
      },
    };
  },
  *check(project) {
    const namer = new Namer(project.snapshot);
    for (const source of project.directions.files) {
      const { document } = source.memory;
      const loads = loadsFor(claudeCode, source).filter(({ when }) => when === "always");
      if (!loads.length) continue;
      const loadsAtStart = loads.some(({ folder }) => !folder);
      for (const procedure of proceduresIn(document)) {
        const { heading, span, steps } = procedure;
        yield {
          at: heading?.span ?? document.lineAt(span.start),
          subject: slug(heading?.text ?? ""),
          message: `${heading ? `"${excerpt(heading.text, 50)}" is` : "This is"} a procedure of ${steps} steps, which loads whether or not it is needed`,
          help: howToMove(project, namer, procedure, loadsAtStart),
        };
      }
    }
  },
});

function howToMove(project: Project, namer: Namer, procedure: Procedure, loadsAtStart: boolean): string {
  const { heading, section, span, blocks } = procedure;
  const { file } = span;
  const document = project.open(file);
  const text = document.slice(section?.span ?? span);
  const isSkill = mayGoToClaudeFolder(project, file, heading) && staysTextInSkill(text);
  const name = isSkill ? namer.skillName(heading ? plainTitle({ heading }) : "", file) : undefined;
  const order = section ? "Move it" : "Give the steps a heading of their own and move them";
  const saving = `about ${formatNumber(project.tokensOf(text))} estimated tokens until it is used`;
  const advice = `${order} to ${name ? skillPath(file, name) : "a separate file"}, which saves ${saving}`;
  const bans = section
    ? bansToKeep(document, section, loadsAtStart, false)
    : blocks.filter((block) => isStanding(document, block, { isLog: false, loadsAtStart }));
  return withCommand(advice, document, { section, bans }, name ? ["--skill", name] : undefined);
}
