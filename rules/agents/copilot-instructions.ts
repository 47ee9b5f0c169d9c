import { headerOf } from "../../src/agents/common/header.ts";
import { idleImportsIn } from "../../src/context/idle-imports.ts";
import type { Misplacement } from "../../src/context/misplaced.ts";
import type { Load } from "../../src/agents/common/agent.ts";
import { globsOf } from "../../src/agents/common/globs.ts";
import { looksLikeFile } from "../../src/agents/common/mentions.ts";
import { copilot } from "../../src/agents/copilot/agent.ts";
import type { Sent } from "../../src/agents/copilot/imports.ts";
import { MAIN_FILE, RULE_SUFFIX, RULES_FOLDER } from "../../src/agents/copilot/names.ts";
import { NAMES_OF_THE_CLI, scopeOf } from "../../src/agents/copilot/scope.ts";
import type { Project } from "../../src/context/project.ts";
import { ORDER_TO_READ } from "../../src/context/told-to-read.ts";
import { resolve } from "../../src/repo/resolve.ts";
import { folderOf, relativePath } from "../../src/support/paths.ts";
import { startOf } from "../../src/syntax/span.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { copilotSetupProblems } from "./copilot-setup.ts";
import { SEVERITY_OF_SETUP } from "./setup-problems.ts";
import { danglingImports, globProblems, idleImports, keyInPlaceOf, MOVE_FIX, unreadFiles } from "./shared-problems.ts";

const EXCLUDABLE = ["code-review", ...NAMES_OF_THE_CLI];
/** The CLI reads these names in any letter case. */
const READ_BY_THE_CLI = /(^|\/)\.github\/(copilot-instructions|instructions\/.+\.instructions)\.md$/i;

const WITHOUT_PATTERNS = "Copilot CLI always loads this file, and VS Code never attaches it by path";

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
      /^(?!.*\.instructions\.md$)(\.github\/instructions\/.+)\.(?:Instructions|INSTRUCTIONS|instructions)\.(?:md|MD)$/,
    instead: `$1${RULE_SUFFIX}`,
    reason: `the name must end in ${RULE_SUFFIX}`,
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
  severityVaries: `A pattern that misses files only on github.com is advice. ${SEVERITY_OF_SETUP}`,
  summary: "A file of instructions for Copilot never loads, or not when its author meant",
  explanation: `Copilot reads \`${MAIN_FILE}\` for every request, and \`${RULES_FOLDER}/NAME${RULE_SUFFIX}\`
when its \`applyTo\` matches a file being worked on. Reported:

- a main file outside \`.github\`, and a \`${RULE_SUFFIX}\` file with another suffix or in another folder;
- a file with neither \`applyTo\` nor a \`description\`, or with \`globs\` in its place: the CLI always loads it, and VS
  Code never does;
- \`paths\` in place of \`applyTo\`, and a list in place of its one string, which only the CLI is known to read;
- an \`applyTo\` that the CLI cannot read, or that matches no file there, such as \`src/\` without \`**\`;
- \`*.py\`, which github.com matches in the top folder only, where most such files lie deeper;
- an \`excludeAgent\` other than \`code-review\`, \`cloud-agent\` and its older name \`coding-agent\`;
- an \`@path\` import in a \`${RULE_SUFFIX}\` file, where Copilot does not follow imports;
- an import in the main file whose path is relative to the project's root instead of \`.github\`;
- an import of a file that does not exist;
- a hook, MCP server, custom agent, prompt or skill that [does not work](../agent-setup.md).

What it says of Copilot CLI is [recorded](../conformance.md). What it says of VS Code and github.com follows their
documentation.`,
  fix: MOVE_FIX,
  examples: () => {
    const rule = '---\napplyTo: "**"\n---\nHandlers validate their input.\n';
    return { bad: { [`${RULES_FOLDER}/api.md`]: rule }, good: { [`${RULES_FOLDER}/api${RULE_SUFFIX}`]: rule } };
  },
  alsoSilencedAt: "file",
  *check(project) {
    for (const problem of unreadFiles(project, copilot, MISPLACEMENTS)) {
      const message =
        "Only Copilot CLI is known to load this file: its name is in another letter case than the documented one";
      yield READ_BY_THE_CLI.test(problem.at.file) ? { ...problem, message } : problem;
    }
    yield* copilotSetupProblems(project);
    for (const sent of project.graph.modelOf(copilot)?.mainFiles ?? []) yield* importsFromTheRoot(project, sent);
    for (const rule of project.graph.instructionsOf(copilot)) {
      yield* danglingImports(project, rule);
      if (rule.kind !== "rule" || !rule.document.isUtf8) continue;
      yield* scopeOf(rule.document).globs ? patternProblems(project, rule) : unscoped(rule);
      yield* unknownExclusions(rule);
      yield* idleImports(
        idleImportsIn(project, rule),
        (targets) => `Copilot does not load ${targets}: it expands no imports in a ${RULE_SUFFIX} file`,
      );
    }
  },
});

/** The main file's imports that are spelt from the root. If it is a link, they are for its target's folder, and are left alone. */
function importsFromTheRoot({ snapshot }: Project, [{ path, document, failures }]: Sent): Problem[] {
  if (path !== MAIN_FILE || document.path !== path) return [];
  return failures.flatMap(({ span, written, outcome }) => {
    const target = outcome === "missing" && looksLikeFile(written) ? resolve(snapshot, written) : undefined;
    const before = document.text.slice(Math.max(document.lineAt(span.start).start, span.start - 200), span.start);
    if (target?.kind !== "file" || ORDER_TO_READ.test(before)) return [];
    return {
      at: span,
      subject: `import ${written}`,
      message: `Copilot CLI does not load ${target.path}: the path of an import is relative to .github, the folder of this file`,
      help: `Write @${relativePath(folderOf(path), target.path)}.`,
      involves: [target.path],
    };
  });
}

/** The problems of a file in which the CLI finds no pattern. */
function unscoped({ document, when }: Load): Problem[] {
  const header = headerOf(document);
  const applyTo = header.fields.get("applyTo");
  if (applyTo?.items.length && !document.exceededLimits.size) {
    const isLate = !document.text.startsWith("---", document.start);
    const reason = isLate ? "its front matter does not start the file" : "its front matter is not valid YAML";
    const message = `Copilot CLI ignores \`applyTo\` and loads this file for all work: ${reason}`;
    const help = isLate
      ? "Remove the blank lines above the front matter."
      : "Put each value between quotes, with all patterns in one string.";
    return when === "always" ? [] : [{ at: applyTo.keySpan, subject: "unread applyTo", message, help }];
  }
  const wrongKey = keyInPlaceOf(header, "applyTo", ["globs", "paths", "files"]);
  if (wrongKey) return [{ ...wrongKey, message: `${wrongKey.message}. ${WITHOUT_PATTERNS}` }];
  if (header.fields.get("description")?.items.length || !document.text.trim()) return [];
  return [
    {
      at: startOf(document.path),
      subject: "unattached",
      message: `${WITHOUT_PATTERNS}: ${header.isUnclosed ? "its front matter is never closed" : "it has no `applyTo`"}`,
      help: header.isUnclosed
        ? "Close the front matter with a line of `---`."
        : 'Add `applyTo` to its front matter; "**" stands for every file.',
    },
  ];
}

function* patternProblems(project: Project, rule: Load): Generator<Problem, void, undefined> {
  const { document, folder } = rule;
  const { globs } = scopeOf(document);
  const field = headerOf(document).fields.get(globs?.key ?? "");
  if (!globs || !field) return;
  const help = `Write applyTo: "${excerpt(field.items.map(({ text }) => text).join(","), 200)}".`;
  if (globs.patterns.some(({ written }) => /^["']|["']$|\n/.test(written))) {
    const message = "Copilot CLI does not match these patterns: they are not one string with commas between them";
    return yield { at: field.keySpan, subject: "strings", message, help };
  }
  if (field.key === "paths")
    yield {
      at: field.keySpan,
      subject: "paths",
      message: "Only Copilot CLI reads `paths` here: VS Code and github.com read `applyTo`",
      help,
    };
  else if (field.isList)
    yield {
      at: field.keySpan,
      subject: "list",
      message: "Only Copilot CLI is known to read a list here: for VS Code and github.com, `applyTo` is one string",
      help,
    };

  const asDocumented = globProblems(project, { ...rule, when: globsOf(document, field, folder) ?? "always" });
  const unmatched = globProblems(project, rule).find(({ subject }) => subject === "unmatched");
  if (unmatched) {
    // A pattern that .gitignore's rules would match names real files, in a way that the CLI does not take.
    const isMisspelt = !asDocumented.some(({ subject }) => subject === "unmatched");
    return yield {
      ...unmatched,
      message: unmatched.message.replace("Copilot", "Copilot CLI"),
      help: isMisspelt
        ? "Check that a folder ends with `/**`, that no pattern starts with a slash, and that the letter case is exact. Write `*` in place of a name in brackets."
        : unmatched.help,
    };
  }
  for (const shallow of asDocumented.filter(({ subject }) => subject === "shallow"))
    yield { ...shallow, severity: "advice", message: `On github.com, ${shallow.message}` };
}

function* unknownExclusions({ document }: Load): Iterable<Problem> {
  for (const { text, span } of headerOf(document).fields.get("excludeAgent")?.items ?? []) {
    if (EXCLUDABLE.includes(text)) continue;
    const message = `\`${excerpt(text)}\` is not a known value of \`excludeAgent\`, so it excludes nothing`;
    yield { at: span, subject: `exclude ${text}`, message, help: "Write code-review or cloud-agent." };
  }
}
