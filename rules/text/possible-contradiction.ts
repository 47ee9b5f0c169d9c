import { claudeCode } from "../../src/agents/claude/agent.ts";
import { loadsFor } from "../../src/context/graph.ts";
import { denyingRule, permissionsOf } from "../../src/agents/claude/settings/permissions.ts";
import { pickReader } from "../../src/prose/compare/choices.ts";
import { prescribedCommands } from "../../src/prose/compare/commands.ts";
import { LOCKFILES, PACKAGE_MANAGERS } from "../../src/prose/data/choices.ts";
import { startOf, type Span } from "../../src/syntax/span.ts";
import type { Project } from "../../src/context/project.ts";
import { groupBy, uniqueBy } from "../../src/support/collections.ts";
import { folderOf, isWithin, nameOf } from "../../src/support/paths.ts";
import { isFixtureFolder } from "../../src/context/fixtures.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { problemOf, quote, wordingOf } from "./conflict-problem.ts";
import { disagreementProblems } from "./disagreement-problems.ts";

/** Most of what the wording alone suggests is meant by its author, who can best tell when one side is new. */
const WEAK = { severity: "advice", severityIfNew: "warning" } as const;
const FAINT = { severity: "advice" } as const;

export default defineRule({
  id: "possible-contradiction",
  severity: "warning",
  severityVaries: `It is a warning for one fact with two values, and where the repository shows which side is right. A conflict that only the
wording suggests is advice, but a warning in the change that adds one side. These are always advice: sentences that merely share
some words or stand under unrelated headings; two tools for one job that agents-lint does not know as alternatives; totals and
versions that the repository does not settle; versions in a skill; and bans on a command without a flag.`,
  summary: "Two texts give one fact two values or seem to conflict, or one goes against the repository itself",
  explanation: `This rule reports the conflicts that are too uncertain for \`contradiction\`: the two instructions
differ in more than one point, or one could be a special case of the other. Stating the exception ("except in tests")
settles it for the agent and for this rule.

It also reports one fact with two values: two totals, versions or limits for one thing, one script that is run with two
package managers, and a table that gives a subagent another model or other tools than its definition does. It checks the
bans in the instructions against the commands of skills, subagents and detail files, and against examples that are
marked as correct. Last, it reports a package manager other than the one whose lockfile the repository has, and a
prescribed command that the project's own deny rules block.`,
  examples: () => ({
    bad: { "CLAUDE.md": "- Keep lines under 80 characters.\n- The maximum line length is 120 characters.\n" },
    good: { "CLAUDE.md": "- Keep lines under 80 characters.\n- Keep functions under 40 lines.\n" },
  }),
  alsoSilencedAt: "related",
  *check(project) {
    const lineOf = ({ file, start }: Span): string => `${project.open(file).lineAt(start).start} ${file}`;
    const linesOf = ({ at, related = [] }: Problem): string[] => [at, ...related.map((each) => each.at)].map(lineOf);
    const conflicts = project.directions.conflicts();
    const certain = conflicts.filter(({ isCertain }) => isCertain).map(problemOf);
    const { strong, others } = disagreementProblems(project);
    const possible = conflicts
      .filter(({ isCertain }) => !isCertain)
      .map((conflict) => ({ ...problemOf(conflict), ...(conflict.isFaint ? FAINT : WEAK) }));
    // One pair of lines can be found in several ways, and the way with the best evidence reports it.
    const taken = new Set(certain.flatMap(linesOf));
    const isOpen = (problem: Problem): boolean =>
      linesOf(problem)
        .slice(0, 2)
        .some((line) => !taken.has(line));
    for (const problems of [strong, possible, others]) {
      const fresh = problems.filter(isOpen);
      for (const line of fresh.flatMap(linesOf)) taken.add(line);
      yield* fresh;
    }
    const mended = new Set(strong.flatMap(({ at, subject }) => (subject.includes("package manager") ? at.file : [])));
    const ofLockfiles = againstLockfiles(project).filter(({ at }) => !mended.has(at.file));
    yield* [...ofLockfiles, ...againstDenyRules(project)].filter(({ at }) => !taken.has(lineOf(at)));
  },
});

function againstLockfiles({ directions, snapshot }: Project): Problem[] {
  const lockfiles = groupBy(
    snapshot
      .find(/lock(b|\.json|\.yaml)?$/)
      .filter((file) => Object.hasOwn(LOCKFILES, nameOf(file)) && !isFixtureFolder(folderOf(file))),
    (file) => LOCKFILES[nameOf(file)],
  );
  if (!lockfiles.size) return [];
  const picksOf = pickReader(PACKAGE_MANAGERS);
  const problems = directions.all().flatMap(({ claim, source }) => {
    const installs = claim.isConditional
      ? []
      : prescribedCommands(claim).filter(([, verb = "", ...rest]) => /^(install|ci)$/.test(verb) && !rest.length);
    const named = [
      ...picksOf(claim).flatMap(({ value, subject }) => (subject.length ? [] : [value])),
      ...installs.map(([program = ""]) => program),
    ];
    return named.flatMap((manager) => {
      const rivals = PACKAGE_MANAGERS.find(({ values }) => values.includes(manager))?.values ?? [];
      // Any lockfile of its own, anywhere, shows that the repository does use it.
      const lockfile = lockfiles.has(manager)
        ? undefined
        : rivals.flatMap((rival) => lockfiles.get(rival) ?? []).find((file) => isWithin(folderOf(file), source.file));
      if (!lockfile) return [];
      return {
        // A statement may only say that another manager works too.
        ...(claim.polarity !== "do" && installs.length > 0 && FAINT),
        at: claim.sentence.span,
        subject: `${manager} | lockfile`,
        message: `${quote(claim.sentence)} names ${manager}, but ${lockfile} belongs to ${LOCKFILES[nameOf(lockfile)]}`,
        help: "Name the package manager that the repository uses, or the agent will write a second lockfile.",
        related: [{ at: startOf(lockfile), message: "the lockfile" }],
      };
    });
  });
  return uniqueBy(problems, ({ at, subject }) => `${at.file} ${subject}`);
}

function againstDenyRules({ directions, claude }: Project): Problem[] {
  const { deny } = permissionsOf(claude.settings);
  if (!deny.length) return [];
  const ofClaude = directions.all().filter(({ source }) => loadsFor(claudeCode, source).length);
  const problems = ofClaude.flatMap(({ claim }) =>
    prescribedCommands(claim).flatMap((command) => {
      const rule = claim.isConditional ? undefined : denyingRule(deny, command.join(" "));
      if (!rule) return [];
      const { sentence } = claim;
      return {
        // A list or a fence may hold the commands for people, or those that its heading forbids in another language.
        ...(claim.polarity === "do" && sentence.form !== "command" ? WEAK : FAINT),
        at: sentence.span,
        subject: `${wordingOf(sentence.text)} | ${rule.text}`,
        message: `${quote(sentence)} prescribes a command that the deny rule ${rule.text} blocks`,
        help: "Say that a person runs it, or narrow the rule.",
        related: [{ at: rule.span, message: "the deny rule" }],
      };
    }),
  );
  return uniqueBy(problems, ({ at, related }) => `${at.file} ${related[0]?.at.start}`);
}
