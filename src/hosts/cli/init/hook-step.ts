// Chooses where the check goes, by the way that the repository already runs its hooks.
import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { uniqueBy } from "../../../support/collections.ts";
import { listOf } from "../../../support/wording.ts";
import type { Repository } from "./repository.ts";
import { FRAMEWORK_FILE, frameworkStep, LEFTHOOK_FILES, lefthookStep } from "./runner-steps.ts";
import { parseScript } from "./runs-us.ts";
import { scriptStep } from "./script-step.ts";
import { readIfThere, type Step } from "./step.ts";

const COMMIT = "pre-commit";
/** Git calls this hook, and not `pre-commit`, for a merge without conflicts. */
const MERGE = "pre-merge-commit";

/** The steps that are done or manual, and one step for all the files that can be written. */
export function hookSteps(repository: Repository): Step[] {
  const steps = stepsByFile(repository);
  // Two hooks may be links to one script.
  const ready = uniqueBy(
    steps.filter((step) => step.state === "ready"),
    ({ writes }) => writes[0]?.path,
  );
  const others = steps.filter(({ state }) => state !== "ready");
  if (!ready[0]) return others;
  const together: Step = {
    state: "ready",
    message: `Add the pre-commit hook to ${listOf(
      ready.map(({ message }) => message),
      Infinity,
    )}`,
    writes: ready.flatMap(({ writes }) => writes),
    snippet: ready[0].snippet,
    note: [...new Set(ready.flatMap(({ note }) => note ?? []))].join(" "),
  };
  return [together, ...others];
}

/** The message of each ready step is only the name of its file. */
function stepsByFile(repository: Repository): Step[] {
  const { root, hooksFolder, hasHooksPath, trackedHooksFolders } = repository;
  const has = (path: string): boolean => fs.existsSync(join(root, path));
  const calls = (hook: string, runner: string): boolean =>
    Boolean(readIfThere(join(hooksFolder, hook))?.includes(runner));
  const scripts = (folder: string, runner: Parameters<typeof scriptStep>[2]): Step[] =>
    (mergeRunsCommitHook(folder) ? [COMMIT] : [COMMIT, MERGE]).map((hook) =>
      scriptStep(repository, join(folder, hook), runner),
    );

  // Where a repository has the files of several runners, the one that git calls decides.
  const [usesLefthook, usesFramework] = [calls(COMMIT, "lefthook"), calls(COMMIT, "pre-commit.com")];
  const isUnclaimed = !hasHooksPath && !usesLefthook && !usesFramework;

  // Husky 9 points git at a generated folder `_` inside its own. Earlier versions point it at `.husky` itself.
  if (basename(hooksFolder) === "_") return scripts(dirname(hooksFolder), "husky");
  if (basename(hooksFolder) === ".husky") return scripts(hooksFolder, "git");
  if (isUnclaimed && has(".husky")) {
    const note = "Husky is not active in this clone: install the dependencies to activate it.";
    return scripts(join(root, ".husky"), "husky").map((step) => ({ ...step, note }));
  }

  const lefthookFile = LEFTHOOK_FILES.find(has);
  if (lefthookFile && (usesLefthook || isUnclaimed)) {
    const note = calls(MERGE, "lefthook") ? undefined : 'Run "lefthook install" to activate it in this clone.';
    return [lefthookStep(repository, lefthookFile, [COMMIT, MERGE], note)];
  }

  if (has(FRAMEWORK_FILE) && (usesFramework || isUnclaimed)) {
    const note = usesFramework ? undefined : 'Run "pre-commit install" to activate it in this clone.';
    // Handing merges to the framework would also run the team's other hooks on them, so that is left as it is.
    return calls(MERGE, "pre-commit.com")
      ? [frameworkStep(repository, [COMMIT, MERGE], note)]
      : [frameworkStep(repository, [COMMIT], note), scriptStep(repository, join(hooksFolder, MERGE), "git")];
  }

  // A set-up script may turn a tracked folder on later, or copy it over git's own hooks.
  const later = hasHooksPath ? [] : trackedHooksFolders;
  return [...scripts(hooksFolder, "git"), ...later.flatMap((folder) => scripts(folder, "later"))];
}

/** True if the merge hook is a link to the commit hook, or calls it as git's sample does. */
function mergeRunsCommitHook(folder: string): boolean {
  const path = join(folder, MERGE);
  const text = readIfThere(path);
  if (text === undefined) return false;
  if (fs.lstatSync(path).isSymbolicLink() && basename(fs.readlinkSync(path)) === COMMIT) return true;
  return Boolean(
    parseScript(text)
      ?.commands.flat()
      .some((word) => word?.endsWith(`/${COMMIT}`)),
  );
}
