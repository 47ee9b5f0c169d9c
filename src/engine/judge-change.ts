// All that a run says about a change: its findings, what it hides, and what it lets the agent do.
import { pastOf, type Change } from "../change/change.ts";
import { powersGainedBy, type ListedPower } from "../change/power-list.ts";
import type { History } from "../repo/history.ts";
import { uniqueBy } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import { BASELINE_NAME, readBaseline } from "../syntax/baseline.ts";
import { documentAt } from "../syntax/document-cache.ts";
import { compare, type Parent } from "./compare.ts";
import type { Config } from "./config.ts";
import { identityOf, sortedByPlace, type Finding, type LintResult } from "./finding.ts";
import { Inspection } from "./inspection.ts";
import { changeUnder } from "./locks.ts";
import { commentsAddedBy } from "./new-comments.ts";
import { weakeningFindings, type Weakening } from "./weakening.ts";

/** How a base was configured. Both members are undefined if that is as it is now. */
export interface EarlierConfig {
  config?: Config | undefined;
  /** Why it is not known, if something that it extends is not installed. */
  unknownBecause?: string;
}

export function judgeChange(
  now: Inspection,
  parents: readonly (Parent & { earlier: EarlierConfig })[],
  history: History | undefined,
): Pick<LintResult, "findings" | "baselined" | "preexisting" | "powers"> {
  const compared = compare(now, parents, history);
  const hidden = parents.map((parent) =>
    weakeningFindings(weakeningOf(now, parent, parents, compared.findings, history)),
  );
  const powers = parents.map(({ change, earlier: { config } }) => [
    ...powersGainedBy(change),
    // The change may have excluded files with `ignore` or `agents`, so the earlier configuration is tried too.
    ...(config ? powersGainedBy(changeUnder(change, now.config, config)) : []),
  ]);
  return {
    ...compared,
    findings: sortedByPlace([...compared.findings, ...inAll(hidden, identityOf)]),
    powers: inAll(powers, ({ agent, file, message }: ListedPower) => `${agent} ${file} ${message}`),
  };
}

/** In a merge, only what is new to every parent is the merge's own doing. */
function inAll<Item>([first = [], ...others]: Item[][], keyOf: (item: Item) => string): Item[] {
  const keys = others.map((list) => new Set(list.map(keyOf)));
  return uniqueBy(first, keyOf).filter((item) => keys.every((set) => set.has(keyOf(item))));
}

function weakeningOf(
  now: Inspection,
  { change, earlier }: Parent & { earlier: EarlierConfig },
  parents: readonly Parent[],
  fresh: Finding[],
  history: History | undefined,
): Weakening {
  const { config = now.config, unknownBecause } = earlier;
  const unweakened = changeUnder(change, now.config, config);
  const addedComments = commentsAddedBy(unweakened);
  const weakening = { now, change, earlier: earlier.config, unknownBecause, addedComments };
  const editsBaseline = now.options.baseline !== false && editsReadableBaseline(change);
  if (!earlier.config && !editsBaseline && !addedComments.size) return { ...weakening, verdicts: undefined };

  const options = { ...now.options, baseline: now.options.baseline !== false && ("if-valid" as const) };
  const strict = new Inspection(unweakened.after, config, {
    ...options,
    baselineFrom: editsBaseline ? change.before : change.after,
    countsComment: (comment) => !addedComments.has(comment),
  });
  const strictParents = parents.map((parent): Parent => {
    const remodelled = changeUnder(parent.change, now.config, config);
    const inspection = earlier.config ? new Inspection(remodelled.before, config, options) : parent.inspection;
    return { inspection, change: remodelled };
  });
  // A finding that both inspections have was not hidden, so history is not read for it.
  const keyOf = (finding: Finding): string => `${finding.severity} ${finding.line} ${identityOf(finding)}`;
  const shownBy = (inspection: Inspection): Finding[] => inspection.findings().filter(({ baseline }) => !baseline);
  const only = (inspection: Inspection, other: Inspection): Finding[] => {
    const common = new Set(shownBy(other).map(keyOf));
    return inspection.withPast(
      shownBy(inspection).filter((finding) => !common.has(keyOf(finding))),
      pastOf(history, [change]),
    );
  };
  const verdicts = {
    actual: { fresh, all: only(now, strict) },
    unweakened: { fresh: compare(strict, strictParents, history).findings, all: only(strict, now) },
    project: strict.project,
  };
  return { ...weakening, verdicts };
}

/** False if the base's baseline is damaged, since nobody knows what that accepted. */
function editsReadableBaseline({ before, after }: Change): boolean {
  if (documentAt(before, BASELINE_NAME)?.text === documentAt(after, BASELINE_NAME)?.text) return false;
  try {
    readBaseline(before);
    return true;
  } catch (error) {
    if (error instanceof UsageError) return false;
    throw error;
  }
}
