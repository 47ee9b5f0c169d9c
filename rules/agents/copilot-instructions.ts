import { headerOf } from "../../src/agents/common/header.ts";
import { idleImportsIn } from "../../src/context/idle-imports.ts";
import type { Misplacement } from "../../src/context/misplaced.ts";
import type { Load } from "../../src/agents/common/agent.ts";
import { copilot, MAIN_FILE, RULE_SUFFIX, RULES_FOLDER } from "../../src/agents/copilot/agent.ts";
import { startOf } from "../../src/syntax/span.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { danglingImports, globProblems, idleImports, keyInPlaceOf, MOVE_FIX, unreadFiles } from "./shared-problems.ts";

const EXCLUDABLE = ["code-review", "cloud-agent"];

const MISPLACEMENTS: readonly Misplacement[] = [
  {
    pattern:
      /^(?!\.github\/copilot-instructions\.md)(\.\w+\/|\.github\/instructions\/)?[Cc]\w+[-_.][Ii]nstructions?\.md$(?<=[Oo][Tt].\w+\.md)/,
    instead: MAIN_FILE,
    reason: `it looks only for ${MAIN_FILE}`,
    isRootOnly: true,
  },
  {
    pattern: /^\.github\/(?:instruction\/)?([^/]+\.instructions\.md)$/,
    instead: `${RULES_FOLDER}/$1`,
    reason: `such files are read from ${RULES_FOLDER}`,
  },
  {
    pattern:
      /^(?!.*\.(?:instructions|prompt|agent|chatmode)\.md$)(\.github\/instructions\/.+?)(?:[-_.]instructions?)?\.(?:mdc?|mdx|MD|markdown|txt)$/,
    instead: `$1${RULE_SUFFIX}`,
    reason: `only names that end in ${RULE_SUFFIX} are read there`,
  },
];

export default defineRule({
  id: "copilot-instructions",
  severity: "warning",
  summary: "A file of instructions for Copilot never loads, or not when its author meant",
  explanation: `Copilot reads \`${MAIN_FILE}\` for every request, and \`${RULES_FOLDER}/NAME${RULE_SUFFIX}\`
when its \`applyTo\` matches a file being worked on. Reported:

- the first outside \`.github\`, and the second with another suffix or in another folder;
- \`globs\` or \`paths\` in place of \`applyTo\`, a list in place of its one string, and a file with neither it nor a \`description\`;
- \`*.py\`, which matches in the top folder only, where most such files lie deeper; and an \`applyTo\` that matches no file;
- an \`excludeAgent\` other than \`code-review\` and \`cloud-agent\`;
- an \`@path\` import in a \`${RULE_SUFFIX}\` file, which stays text, and anywhere one of a file that the project lacks.

This follows the documentation of GitHub and VS Code, not a recording.`,
  fix: MOVE_FIX,
  examples: () => {
const rule = '---\napplyTo: "**"\n---\nHandlers validate their input.\n';
return { bad: { [`${RULES_FOLDER}/api.md`]: rule }, good: { [`${RULES_FOLDER}/api${RULE_SUFFIX}`]: rule } };
  },
  alsoSilencedAt: "file",
  *check(project) {
    yield* unreadFiles(project, copilot, MISPLACEMENTS);
    for (const rule of project.graph.instructionsOf(copilot)) {
      yield* danglingImports(project, rule);
      if (rule.kind !== "rule" || !rule.document.isUtf8) continue;
      yield* rule.when === "on-request" ? unattached(rule) : globProblems(project, rule);
      yield* undocumentedValues(rule);
      yield* idleImports(
        idleImportsIn(project, rule),
        (targets) => `Copilot does not load ${targets}: it expands no imports in a ${RULE_SUFFIX} file`,
      );
    }
  },
});

function unattached({ document }: Load): Problem[] {
  const header = headerOf(document);
  const wrongKey = keyInPlaceOf(header, "applyTo", ["globs", "paths", "files"]);
  if (wrongKey) return [wrongKey];
  if (header.fields.get("description")?.items.length || !document.text.trim()) return [];
  const reason = header.isUnclosed ? "its front matter is never closed" : "it has no `applyTo`";
  return [
    {
      at: startOf(document.path),
      subject: "unattached",
      message: `Copilot never attaches this file by itself: ${reason}`,
      help: header.isUnclosed
        ? "End it with a line of `---`."
        : 'Add `applyTo` to its front matter; "**" stands for every file.',
    },
  ];
}

function* undocumentedValues({ document }: Load): Iterable<Problem> {
  const { fields } = headerOf(document);
  const applyTo = fields.get("applyTo");
  if (applyTo?.isList && applyTo.items.length) {
    yield {
      at: applyTo.keySpan,
      subject: "list",
      message: "Copilot may not attach this file: `applyTo` is documented as one string, and this is a list",
      help: `Write applyTo: "${excerpt(applyTo.items.map(({ text }) => text).join(","), 200)}".`,
    };
  }
  for (const { text, span } of fields.get("excludeAgent")?.items ?? []) {
    if (EXCLUDABLE.includes(text)) continue;
    const message = `\`${excerpt(text)}\` is not a documented value of \`excludeAgent\`, so it may exclude nothing`;
    yield { at: span, subject: `exclude ${text}`, message, help: `Write ${EXCLUDABLE.join(" or ")}.` };
  }
}
