// agents-lint unify
import type { Project } from "../../context/project.ts";
import { withChanges } from "../../engine/fix.ts";
import { linterOf, loadProject } from "../../engine/lint.ts";
import { generatedNotice } from "../../context/generated.ts";
import { driftedRules, groupsOf, type Group, type Member } from "../../refactor/unify/groups.ts";
import { withLinksFollowing } from "../../refactor/unify/links.ts";
import type { Conflict, Side } from "../../refactor/unify/merge.ts";
import { planUnification, SHARED_NAME, type Surroundings, type Unification } from "../../refactor/unify/plan.ts";
import { describeConflict, describeUnification } from "../../report/unification.ts";
import { childOf, nameOf } from "../../support/paths.ts";
import { count, listOf } from "../../support/wording.ts";
import { sourcesOf } from "../../syntax/document-cache.ts";
import {
  carryOut,
  crossingsAmong,
  openWorkbench,
  projectAfter,
  type RefactorFlags,
  type Workbench,
} from "./refactoring.ts";
import { terminalFor } from "./terminal.ts";
import { withModes } from "./modes.ts";

export interface UnifyFlags extends RefactorFlags {
  check?: boolean;
}

const CONTRADICTIONS = ["contradiction", "possible-contradiction"];

/** Resolves to the exit code: 1 for a conflict, for copies that cannot be unified, and under --check for any copies. */
export async function runUnify(flags: UnifyFlags): Promise<number> {
  const bench = await openWorkbench(flags);
  const { snapshot, config, cache, disk } = bench;
  const { showPath } = terminalFor(snapshot.root);
  const project = await loadProject(snapshot, config, cache);
  const groups = groupsOf(project);
  const crossing = await crossingsAmong(bench, groups.flatMap(pathsOf));
  const surroundings: Surroundings = {
    project,
    projectAfter: (changes) => projectAfter(bench, changes),
    objectionTo: (from, to) => (disk.entry(to) ? `${to} exists already` : crossing(from, to)),
  };

  const [plans, conflicts, refusals]: [Unification[], Conflict[], string[]] = [[], [], []];
  const notes = driftedRules(project.graph, groups).map(
    (files) => `${listOf(files.map(showPath))} stay apart: each client needs such a rule in a file of its own.`,
  );
  for (const group of groups) {
    const members = group.members.filter((member) => {
      const reason = reasonToLeave(member);
      if (reason) notes.push(`${showPath(member.document.path)} is left as it is: ${reason}.`);
      return !reason;
    });
    const files = members.map(({ document }) => document.path);
    if (files.length < 2) continue;
    const [crossed] = files.flatMap((file) => crossing(file, files[0] ?? file) ?? []);
    const notices = group.members.flatMap(({ document }) => generatedNotice(document) ?? []);
    const generatorInput = files.find((file) => notices.some((notice) => notice.includes(nameOf(file))));
    const outcome = crossed
      ? { refusal: crossed }
      : planUnification(surroundings, { ...group, members, generatorInput });
    if ("refusal" in outcome) refusals.push(`${listOf(files.map(showPath), 9)} stay apart: ${outcome.refusal}.`);
    else if ("conflicts" in outcome) conflicts.push(...outcome.conflicts);
    else plans.push(outcome.plan);
  }
  conflicts.push(...(await contradictionsIn(bench, project, plans)));

  const verdict = (): string[] => {
    if (conflicts.length)
      return [
        ...conflicts.flatMap((conflict) => [...describeConflict(conflict, showPath), ""]),
        `Nothing was changed, because of ${count(conflicts.length, "conflict")}. Make both sides say what you mean, and run unify again.`,
      ];
    if (!plans.length)
      return notes.length + refusals.length ? [] : ["Nothing to do: no agent's file is a copy of another's."];
    const proof = "Each agent still gets every line that it gets today.";
    if (!flags.check) return [proof];
    return [...plans.flatMap((plan) => describeUnification(plan, showPath)), "", "Run `agents-lint unify` to do this."];
  };
  const exitCode = await carryOut(bench, flags, {
    steps: conflicts.length || flags.check ? [] : plans,
    describe: (plan) => describeUnification(plan, showPath),
    changesOf: (accepted) => {
      const ready = accepted.map((plan) => ({
        ...plan,
        changes: withModes(snapshot.root, plan.changes, () => plan.copies[0]?.file ?? plan.source),
      }));
      const changes = ready.flatMap((plan) => plan.changes);
      return withLinksFollowing(project, sourcesOf(withChanges(snapshot, changes), cache), ready);
    },
    summarise: () => [...notes, ...refusals, ...verdict()],
  });
  return conflicts.length || refusals.length || (flags.check && plans.length) ? 1 : exitCode;
}

/** Every file that a plan for the group could read or write. */
function pathsOf({ folder, members }: Group): string[] {
  const ownFiles = members.flatMap(({ readers }) => readers.flatMap(({ bridge }) => bridge?.ownFile?.path ?? []));
  return [
    ...members.map(({ document }) => document.path),
    ...[SHARED_NAME, ...ownFiles].map((path) => childOf(folder, path)),
  ];
}

function reasonToLeave({ document }: Member): string | undefined {
  if (!document.isUtf8) return "it is not saved as UTF-8";
  // Marks inside a code block count too, unlike for the rule `conflict-marker`, so that none spread to other agents.
  if (/^(<{7}|>{7}) /m.test(document.text)) return "it has the marks of an unfinished merge";
  return generatedNotice(document) ? "it says that it is generated" : undefined;
}

/** The instructions of different copies that the rules about contradictions find at odds once they stand together. */
async function contradictionsIn(
  { snapshot, config, cache }: Workbench,
  project: Project,
  plans: readonly Unification[],
): Promise<Conflict[]> {
  if (!plans.length) return [];
  const changes = plans.flatMap((plan) => plan.changes);
  const after = withChanges(snapshot, changes);
  const { open } = sourcesOf(after, cache);
  const { findings } = await linterOf(config, { cache, baseline: false })(after);
  const originals = plans.flatMap(({ source, isNew, copies }) => [
    ...(isNew ? [] : [source]),
    ...copies.map(({ file }) => file),
  ]);
  /** Where a line of the result stands today. */
  const sidesOf = (place: { file: string; line: number }): Side[] => {
    const text = open(place.file).slice(open(place.file).line(place.line));
    return originals.flatMap((file) => {
      const line =
        project
          .open(file)
          .text.replace(/^\uFEFF/, "")
          .split(/\r?\n/)
          .indexOf(text) + 1;
      return line ? [{ file, line, text }] : [];
    });
  };
  return findings.flatMap((finding): Conflict[] => {
    const [other] = finding.related;
    if (!CONTRADICTIONS.includes(finding.rule) || finding.severity === "advice" || !other) return [];
    const [firsts, seconds] = [sidesOf(other), sidesOf(finding)];
    const [first, second] = [firsts[0], seconds[0]];
    const isOld = firsts.some(({ file }) => seconds.some((side) => side.file === file));
    return first && second && !isOld ? [{ reason: "these contradict each other", sides: [first, second] }] : [];
  });
}
