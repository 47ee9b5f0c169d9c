import { demandsOf, enforcerOf } from "../../src/claims/style-settings.ts";
import { markdownOf } from "../../src/syntax/body.ts";
import { excerpt, listOf } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

const ABOUT_STYLE = /quotes|comillas|semicolon|coma|comma|tabs|spaces?\b|espacios|\d\d|any\b|console|var\b/i;
const LONGEST = 100;

export default defineRule({
  id: "restated-config",
  severity: "advice",
  summary: "An instruction only repeats what the formatter or linter enforces",
  explanation: `A tool applies such a rule every time, at no cost in tokens, and the copy goes stale when the setting changes. The rule
reports a line that asks only for quotes, semicolons, trailing commas, indentation, a line length, or no \`any\`, \`var\` or
\`console.log\`, where a configuration file of Prettier, Biome, Oxc, ESLint, Ruff, Black or rustfmt sets the same. A tool's defaults do not count.`,
  examples: () => {
    const config = { ".prettierrc": '{ "singleQuote": true }\n' };
    return {
      bad: { "CLAUDE.md": "- Use single quotes.\n", ...config },
      good: { "CLAUDE.md": "- Format with Prettier before you commit.\n", ...config },
    };
  },
  *check(project) {
    for (const { document, role } of project.graph.texts()) {
      for (const { kind, text, span } of role === "instructions" ? markdownOf(document).blocks : []) {
        const demands =
          kind === "paragraph" && text.length <= LONGEST && ABOUT_STYLE.test(text) ? demandsOf(text) : undefined;
        const files = demands?.map((demand) => enforcerOf(demand, project, document.path));
        if (!files?.every((file) => file !== undefined)) continue;
        yield {
          at: span,
          subject: text,
          message: `"${excerpt(text)}" repeats what is set in ${listOf([...new Set(files)])}`,
          help: "Remove the line, and name the command that formats or lints, or have a hook run it.",
          involves: files,
        };
      }
    }
  },
});
