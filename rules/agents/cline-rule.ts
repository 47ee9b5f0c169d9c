import { cline } from "../../src/agents/cline/agent.ts";
import { readSkill } from "../../src/agents/cline/definitions.ts";
import type { ClineRule } from "../../src/agents/cline/rules.ts";
import type { Load } from "../../src/agents/common/agent.ts";
import { headerOf } from "../../src/agents/common/header.ts";
import { isInSharedFolder } from "../../src/agents/common/skills.ts";
import { misplacedSkills, type Misplacement } from "../../src/context/misplaced.ts";
import { groupBy } from "../../src/support/collections.ts";
import { folderOf } from "../../src/support/paths.ts";
import { count } from "../../src/support/wording.ts";
import { startOf } from "../../src/syntax/span.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { globProblems, keyInPlaceOf, MOVE_FIX, problemOf, unreadFiles } from "./shared-problems.ts";

const MISPLACEMENTS: readonly Misplacement[] = [
  {
    pattern: /^((?:\.clinerules|\.cline\/rules)\/[^/]+)\.(?:mdc|mdx)$/,
    instead: "$1.md",
    reason: "a rule's name must end in .md, .markdown or .txt",
  },
  {
    pattern: /^\.cline(?:\/rules\.md|[-_]rules?(?:\.md)?|rules?\.md|rule)$/,
    instead: ".cline/rules/project.md",
    reason: "it does not look for this name",
  },
  ...misplacedSkills("\\.cline(?:rules)?/skills"),
];

export default defineRule({
  id: "cline-rule",
  severity: "warning",
  severityVaries:
    "Rules in subfolders are advice, because some versions of the editor extension read them. So is a dropped skill that lies in another agent's folder.",
  summary: "One of Cline's rules or skills does not load, or not when its author meant",
  explanation: `Cline reads AGENTS.md, and the \`.md\`, \`.markdown\` and \`.txt\` files in \`.clinerules\` and
\`.cline/rules\`. Reported:

- a rule or skill that the CLI drops without a word, because its front matter is not valid YAML or has a wrong type.
  \`globs: *.ts\` and an unquoted description with a colon are enough for that;
- two rules of one name, of which the CLI sends only one;
- a rule or skill under a name or in a folder where Cline does not look;
- \`paths\` that match no file, another agent's key in its place, and \`paths: []\`, which does not switch a rule off in
  the CLI.

The CLI's behaviour is [recorded](../conformance.md): it sends every rule at start. According to Cline's documentation,
only the editor extension respects \`paths\`.`,
  fix: MOVE_FIX,
  examples: () => {
    const text = "---\ndescription: For the API.\n---\nHandlers validate their input.\n";
    return { bad: { ".clinerules/api.mdc": text }, good: { ".clinerules/api.md": text } };
  },
  alsoSilencedAt: "file",
  *check(project) {
    yield* unreadFiles(project, cline, MISPLACEMENTS);
    const { rules = [], skills = [], buried = [] } = project.graph.modelOf(cline) ?? {};
    yield* rules.flatMap(droppedRule);
    for (const skill of skills) {
      const severity = isInSharedFolder(skill) ? "advice" : undefined;
      const fault = skill.document?.parsed(readSkill).fault;
      if (fault) yield { ...problemOf(fault, "skill", "The Cline CLI drops this skill"), severity };
    }
    for (const rule of project.graph.instructionsOf(cline))
      if (rule.kind === "rule") yield* rule.when === "always" ? idleScope(rule) : globProblems(project, rule);
    for (const [folder, [first, ...others]] of groupBy(buried, ({ path }) => folderOf(path))) {
      if (!first) continue;
      yield {
        at: startOf(first.document.path),
        subject: "subfolder",
        severity: "advice",
        message: `The Cline CLI does not load the ${count(others.length + 1, "file")} in ${folder}: it does not read subfolders`,
        help: "Move them up to the other rules, or say in a rule when to read them.",
      };
    }
  },
});

function droppedRule({ document, definition, replacedBy }: ClineRule): Problem[] {
  if (!document || !definition) return [];
  if (definition.fault) return [problemOf(definition.fault, "dropped", "The Cline CLI drops this file")];
  if (!replacedBy || definition.unwanted) return [];
  const message = `The Cline CLI sends only one of this rule and ${replacedBy}, because they have the same name`;
  return [
    { at: startOf(document.path), subject: "name", message, help: "Rename one of them.", involves: [replacedBy] },
  ];
}

/** The problems of a rule that always loads, although its front matter seems to limit it to some files. */
function idleScope({ document }: Load): Problem[] {
  const header = headerOf(document);
  const paths = header.fields.get("paths");
  if (paths?.isList && !paths.items.length) {
    const message = "The Cline CLI sends this rule with every request: only the editor extension respects `paths: []`";
    return [{ at: paths.keySpan, subject: "paths", message, help: "Add `disabled: true`." }];
  }
  if (paths || header.fields.get("alwaysApply")?.items[0]?.text === "true") return [];
  const wrongKey = keyInPlaceOf(header, "paths", ["globs", "applyTo"]);
  const narrows = wrongKey && header.fields.get(wrongKey.subject)?.items.every(({ text }) => /\w/.test(text));
  return narrows ? [wrongKey] : [];
}
