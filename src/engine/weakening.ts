// Finds what a change hides, by linting the changed project with the base's configuration, baseline and comments.
import type { Problem } from "../../rules/define-rule.ts";
import checkWeakened, {
  hidingProblem,
  unknownPolicyProblem,
  unlockingProblem,
  type Hiding,
} from "../../rules/safety/check-weakened.ts";
import type { Change } from "../change/change.ts";
import type { Project } from "../context/project.ts";
import { groupBy, uniqueBy } from "../support/collections.ts";
import { CONFIG_NAME, isMachinePath, leavesRoot } from "../support/paths.ts";
import { BASELINE_NAME } from "../syntax/baseline.ts";
import type { Directive } from "../syntax/disable-comments.ts";
import { startOf, type Span } from "../syntax/span.ts";
import type { Config } from "./config.ts";
import { pairingKeyFor, placedIdentityOf, WEIGHTS, type Finding } from "./finding.ts";
import { findingOf } from "./finding-of.ts";
import type { Inspection } from "./inspection.ts";
import { redacted } from "./redact.ts";

/** These report on comments and the baseline themselves, so an edit of those mends their findings. */
const ABOUT_THE_CHECK = ["unused-baseline", "unused-suppression"];

/** What one way of judging a change reports. */
export interface Verdict {
  /** What the change introduces. */
  fresh: readonly Finding[];
  /** What a full run after it would report. */
  all: readonly Finding[];
}

export interface Weakening {
  now: Inspection;
  change: Change;
  /** The base's configuration, if it differs. */
  earlier: Config | undefined;
  /** Why the base's configuration is not known, if something that it extends is not installed. */
  unknownBecause: string | undefined;
  addedComments: ReadonlySet<Directive>;
  /** The verdicts with and without the change's edits to the check. Undefined if it has none. */
  verdicts: { actual: Verdict; unweakened: Verdict; project: Project } | undefined;
}

export function weakeningFindings(weakening: Weakening): Finding[] {
  const { now, earlier = now.config, unknownBecause } = weakening;
  const file = editedConfigFile(weakening);
  const terms = new Set(now.config.locks.map((lock) => lock.terms));
  const unlocked = [...new Set(earlier.locks.filter((lock) => !terms.has(lock.terms)).map(({ rule }) => rule))];
  const problems = [
    ...(unknownBecause ? [unknownPolicyProblem(file, unknownBecause)] : []),
    ...(unlocked.length ? [unlockingProblem(file, unlocked)] : []),
    ...hidingsOf(weakening, file).map(hidingProblem),
  ];
  const configs = [
    earlier,
    ...earlier.locks.filter(({ rule }) => rule === checkWeakened.id).map(({ config }) => config),
  ];
  const findings = problems.flatMap((problem) => {
    const [severity] = configs
      .flatMap((config) => severityUnder(config, problem))
      .sort((a, b) => WEIGHTS[b] - WEIGHTS[a]);
    if (!severity) return [];
    const finding = findingOf(now.project, checkWeakened, problem, { severity, severityIfNew: severity });
    return { ...finding, isInChangedFile: true, isLocked: true };
  });
  return redacted(now.project, findings);
}

function severityUnder(config: Config, { at, severity = checkWeakened.severity }: Problem): Finding["severity"][] {
  const level = config.levelOf(checkWeakened, at.file);
  return level === "off" ? [] : [severity === "warning" ? level : severity];
}

/** The file of the project that the change to the configuration is in. */
function editedConfigFile({ now, earlier, change }: Weakening): string {
  const paths = [...(earlier?.documents ?? []), ...now.config.documents].map(({ path }) => path).reverse();
  return paths.find((path) => !leavesRoot(path) && change.describe(path)) ?? CONFIG_NAME;
}

/** The errors and warnings of `strict` that `shown` lacks, or has with a lower severity. */
function lowered(strict: readonly Finding[], shown: readonly Finding[]): Finding[] {
  const keyOf = pairingKeyFor(strict, shown);
  const weights = new Map(shown.map((finding) => [keyOf(finding), WEIGHTS[finding.severity]]));
  return strict.filter(
    (finding) =>
      WEIGHTS[finding.severity] > (weights.get(keyOf(finding)) ?? WEIGHTS.advice) &&
      !isMachinePath(finding.file) &&
      !ABOUT_THE_CHECK.includes(finding.rule),
  );
}

function hidingsOf({ now, change, verdicts, addedComments }: Weakening, configFile: string): Hiding[] {
  if (!verdicts) return [];
  const { actual, unweakened, project } = verdicts;
  const fresh = new Set(lowered(unweakened.fresh, actual.fresh));
  const hidden = uniqueBy([...fresh, ...lowered(unweakened.all, actual.all)], placedIdentityOf);

  const accepted = new Set(
    now
      .findings()
      .filter(({ baseline }) => baseline)
      .map(placedIdentityOf),
  );
  const comments = groupBy(addedComments, ({ span }) => span.file);
  const causeOf = (finding: Finding): Pick<Hiding, "cause" | "at"> => {
    if (accepted.has(placedIdentityOf(finding))) return { cause: "baseline", at: startOf(BASELINE_NAME) };
    const [comment] = [finding, ...finding.related].flatMap(({ file }) => comments.get(file)?.[0] ?? []);
    return comment && now.hasSilenced(finding)
      ? { cause: "disable comment", at: comment.span }
      : { cause: "configuration", at: startOf(configFile) };
  };
  const spanOf = ({ file, line, sourceLine }: Finding): Span =>
    sourceLine === undefined ? startOf(file) : project.open(file).line(line);
  const groups = groupBy(hidden, (finding) => JSON.stringify(causeOf(finding)));
  return [...groups].map(([key, findings]) => {
    const { cause, at } = JSON.parse(key) as Pick<Hiding, "cause" | "at">;
    const isFirstBaseline = cause === "baseline" && !change.before.snapshot.entry(BASELINE_NAME);
    return {
      ...{ cause, at, findings: findings.map((finding) => ({ ...finding, at: spanOf(finding) })) },
      isAdoption: isFirstBaseline && !findings.some((finding) => fresh.has(finding)),
    };
  });
}
