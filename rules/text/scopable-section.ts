import { withCommand } from "../../src/refactor/command.ts";
import { LONGEST_RULE, mayGoToClaudeFolder, scopeOfSection } from "../../src/refactor/destinations.ts";
import { outlineIn, plainTitle } from "../../src/refactor/outline.ts";
import { isShared, Namer, rulePath } from "../../src/refactor/places.ts";
import { isMarkdown } from "../../src/support/paths.ts";
import { excerpt, formatNumber, listOf, slug } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";
import { bansToKeep } from "../../src/refactor/slim/passages.ts";

/** A shorter section is cheaper to keep than to look for. */
const FEWEST_LINES = 5;

export default defineRule({
  id: "scopable-section",
  severity: "advice",
  summary: "A section about one folder or file type loads for all work",
  explanation: `As a rule with \`paths:\` it would load only when the agent reads a matching file. The rule reports a
section of five lines or more, in a file that loads at start, whose heading names a folder, a layer or a language of the
project, or its tests, or which names three or more paths that all lie in one folder. These are the sections that
\`agents-lint slim\` would scope. One that is largely commands, or whose heading has a second topic, is not among them.
AGENTS.md is left alone, since other agents do not read \`.claude/rules\`. The finding gives the \`agents-lint extract\`
command that makes the move; for a personal file, or a section too long for a rule, it moves the text to a detail file.
If the section has a ban that \`slim\` would leave in place, the finding names its line and gives no command.`,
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
      const sections = outlineIn(document).sections;
      const hasOneTitle = sections.filter(({ heading }) => heading.level === 1).length === 1;
      let reportedUpTo = 0;
      for (const section of sections) {
        const { heading, span } = section;
        const isTitle = heading.level === 1 && hasOneTitle;
        if (isTitle || span.start < reportedUpTo) continue;
        const lines = document.slice(span).split("\n");
        if (lines.filter((line) => line.trim()).length < FEWEST_LINES) continue;
        const scope = scopeOfSection(project, document, section);
        if (!scope) continue;
        const patterns = scope.globs;
        const fitsRule = lines.length <= LONGEST_RULE && mayGoToClaudeFolder(project, file, heading);
        const bans = bansToKeep(document, section, true, fitsRule && scope.isCertain);
        // Its heading says that all of it must stay.
        if (bans[0] === heading) continue;
        reportedUpTo = span.end;
        const name = namer.fileName(plainTitle(section), (each) => rulePath(file, each));
        const rule = ["--rule", name, ...patterns.flatMap((pattern) => ["--paths", pattern])];
        const place = fitsRule
          ? `${rulePath(file, name)} with \`paths: ${JSON.stringify(patterns)}\``
          : "a separate file";
        const advice = `Move it to ${place}, which saves ${formatNumber(tokensOf(document.slice(span)))} estimated tokens on other work`;
        yield {
          at: heading.span,
          subject: slug(heading.text),
          message: `"${excerpt(heading.text, 50)}" concerns only ${listOf(patterns)}, and loads at every start`,
          help: withCommand(advice, document, { section, bans }, fitsRule ? rule : undefined),
        };
      }
    }
  },
});
