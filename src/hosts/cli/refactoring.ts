// What all refactorings do on the command line: show a plan, ask about it, and print it as a patch or write it.
import { createInterface } from "node:readline/promises";
import type { Finding } from "../../engine/finding.ts";
import { withChanges } from "../../engine/fix.ts";
import { linterOf, loadProject } from "../../engine/lint.ts";
import { diskSnapshot } from "../../repo/disk.ts";
import { ignoredAmong } from "../../repo/ignored.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import type { FileChange, TreeChange } from "../../repo/tree-change.ts";
import { writeAll } from "../../repo/write-all.ts";
import { safeText } from "../../report/safe-text.ts";
import { redactorOf } from "../../secrets/redact.ts";
import { groupBy } from "../../support/collections.ts";
import { UsageError } from "../../support/errors.ts";
import { chainTo, childOf, folderOf } from "../../support/paths.ts";
import { DocumentCache, sourcesOf } from "../../syntax/document-cache.ts";
import { openRun, type Run } from "../lint-run.ts";
import type { ProjectFlags } from "../locate.ts";
import { gitAt } from "../subject.ts";
import { projectOf, type Project } from "../../context/project.ts";
import { printPatch } from "./print-patch.ts";
import { print, terminalFor } from "./terminal.ts";

export interface RefactorFlags extends ProjectFlags {
  yes?: boolean;
  diff?: boolean;
}

/** The project that a refactoring works on. */
export interface Workbench extends Run {
  /** Every file on the disk. `snapshot` lacks most of what git ignores, and that must not be overwritten either. */
  disk: Snapshot;
  cache: DocumentCache;
}

/** A refactoring's plan. The user can accept any subset of its steps. All text is plain: it is escaped and redacted here. */
export interface Proposal<Step, Change extends TreeChange = FileChange> {
  steps: readonly Step[];
  /** The lines that show one step. The first says what it does. */
  describe(step: Step): string[];
  /** What these steps, which are in the order of `steps`, do to the files. */
  changesOf(steps: readonly Step[]): Change[];
  /** The lines below the steps, such as the cost before and after. It is also called when there are no steps. */
  summarise(steps: readonly Step[], changes: readonly Change[]): string[];
}

export async function openWorkbench({ root, config }: ProjectFlags): Promise<Workbench> {
  const run = await openRun([], { root, config }, []);
  return { ...run, disk: diskSnapshot(run.snapshot.root), cache: new DocumentCache() };
}

/** The project as it would be after the changes. */
export function projectAfter({ snapshot, config, cache }: Workbench, changes: readonly TreeChange[]): Project {
  return projectOf(sourcesOf(withChanges(snapshot, changes), cache), config);
}

/**
 * Shows a plan and does what the flags or the user say. Resolves to the exit code: 1 if the changes would cause an
 * error, and then nothing is written. Throws `UsageError` if a file cannot be written.
 */
export async function carryOut<Step, Change extends TreeChange>(
  bench: Workbench,
  flags: RefactorFlags,
  plan: Proposal<Step, Change>,
): Promise<number> {
  const { root } = bench.snapshot;
  let changes = plan.steps.length ? plan.changesOf(plan.steps) : [];
  const { open } = sourcesOf(bench.disk, bench.cache);
  const { documents } = await loadProject(bench.snapshot, bench.config, bench.cache);
  const edited = changes.filter(({ file }) => bench.disk.entry(file)?.kind === "file").map(({ file }) => open(file));
  const redact = redactorOf([...documents, ...edited]);
  const show = (lines: readonly string[]): void => {
    const text = redact(lines.map((line) => `${safeText(line)}\n`).join(""));
    if (flags.diff) process.stderr.write(text);
    else print(text);
  };
  const numbered = (step: Step): string[] => {
    const number = `${plan.steps.indexOf(step) + 1}. `.padStart(String(plan.steps.length).length + 2);
    return plan.describe(step).map((line, index) => (index ? " ".repeat(number.length) : number) + line);
  };
  /** Shows the outcome of some steps, and returns whether it is free of new errors. */
  const showOutcome = async (steps: readonly Step[]): Promise<boolean> => {
    const findings = await causedBy(bench, changes);
    show([...plan.summarise(steps, changes), ...findings.map((finding) => describeNew(finding, root))]);
    const isSound = findings.every(({ severity }) => severity !== "error");
    if (!isSound) show(["Nothing was changed, because that would cause an error."]);
    return isSound;
  };

  if (plan.steps.length) show([...plan.steps.flatMap(numbered), ""]);
  if (!(await showOutcome(plan.steps))) return 1;
  if (!changes.length) return 0;
  if (flags.diff) {
    printPatch(changes);
    return 0;
  }
  if (!flags.yes) {
    const { isTTY } = process.stdin;
    const accepted = isTTY ? await ask(plan.steps, (step) => show(["", ...numbered(step)])) : [];
    if (!accepted.length) {
      show([`Nothing was changed.${isTTY ? "" : " Pass --yes to do this, or --diff to see it."}`]);
      return 0;
    }
    changes = plan.changesOf(accepted);
    if (accepted.length < plan.steps.length && !(await showOutcome(accepted))) return 1;
  }
  const failure = writeAll(root, changes);
  if (failure) throw new UsageError(`${failure}. Nothing was changed`);
  show(["Done. Nothing is staged, so git can show and undo the changes."]);
  return 0;
}

/** The steps that the user accepts. Anything but a clear yes is a no. */
async function ask<Step>(steps: readonly Step[], show: (step: Step) => void): Promise<Step[]> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // The iterator keeps answers that were typed ahead, and ends at Ctrl+C and Ctrl+D.
  const lines = terminal[Symbol.asyncIterator]();
  const answerTo = async (question: string): Promise<string> => {
    terminal.setPrompt(question);
    print(question);
    const line = await lines.next();
    if (line.done) throw new UsageError("interrupted. Nothing was changed");
    return line.value.trim();
  };
  const isYes = (answer: string): boolean => /^(y|yes|s|s[ií])$/i.test(answer);
  try {
    const answer = await answerTo(steps.length > 1 ? "Do this? [y]es, [N]o, [o]ne by one: " : "Do this? [y/N] ");
    if (!/^o/i.test(answer)) return isYes(answer) ? [...steps] : [];
    const accepted: Step[] = [];
    for (const step of steps) {
      show(step);
      if (isYes(await answerTo("Do this? [y/N] "))) accepted.push(step);
    }
    return accepted;
  } finally {
    terminal.close();
  }
}

/** The errors and warnings that the changes introduce. One that only travels with moved text is not among them. */
export async function causedBy(
  { snapshot, config, cache }: Workbench,
  changes: readonly TreeChange[],
): Promise<Finding[]> {
  if (!changes.length) return [];
  const linter = linterOf(config, { cache, bases: [{ snapshot, renames: new Map() }] });
  return (await linter(withChanges(snapshot, changes))).findings.filter(({ severity }) => severity !== "advice");
}

export function describeNew({ severity, rule, file, line, message }: Finding, root: string): string {
  return `New ${severity}[${rule}] at ${terminalFor(root).showPath(file)}:${line}: ${message}`;
}

/**
 * Returns a function that says why text must not go from one of `paths` to another, or undefined if it may. Text must
 * not pass between a file that git ignores and one that it shares, nor between repositories. The paths need not exist.
 */
export async function crossingsAmong(
  { snapshot, disk }: Workbench,
  paths: readonly string[],
): Promise<(source: string, target: string) => string | undefined> {
  const repositoryOf = (file: string): string =>
    chainTo(folderOf(file)).findLast((folder) => folder && disk.entry(childOf(folder, ".git"))) ?? "";
  const groups = groupBy(paths, repositoryOf);
  const ignored = new Set<string>();
  // Git refuses to be asked about a path in another repository, so there only the .gitignore files count.
  for (const [repository, own] of groups)
    for (const path of await ignoredAmong(repository ? undefined : gitAt(disk.root), snapshot, own)) ignored.add(path);
  return (source, target) => {
    if (repositoryOf(source) !== repositoryOf(target))
      return `${target} is in another git repository than ${source}: choose another place`;
    if (ignored.has(source) === ignored.has(target)) return undefined;
    return ignored.has(source)
      ? `git ignores ${source} but not ${target}, so a commit would share your private text: have git ignore it first, or choose another place`
      : `git ignores ${target} but not ${source}, so a commit would lose the text: choose another place, or see why with git check-ignore -v`;
  };
}
