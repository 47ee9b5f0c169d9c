// Keeps the findings that a change introduces or makes worse.
import { DocumentCache, sourcesOf } from "../documents/document-cache.ts";
import { ChangeView } from "../project/change-view.ts";
import type { Base } from "../snapshot/change.ts";
import { settle } from "../snapshot/snapshot.ts";
import { groupBy } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import { identityOf } from "./apply-baseline.ts";
import { withCause } from "./cause.ts";
import type { Config } from "./config.ts";
import type { Finding, LintResult } from "./finding.ts";
import { linterOf, type Linter, type LintOptions } from "./lint.ts";

export function changeLinter(config: Config, bases: readonly Base[], options: LintOptions = {}): Linter {
  const cache = new DocumentCache();
  const lintNow = linterOf(config, { ...options, cache, bases });
  // Only the rules with findings need the past, and those that judge each file alone need it of those files only.
  const lintBases = async (findings: readonly Finding[]): Promise<LintResult[]> => {
    const files = new Set(findings.flatMap(({ file, involves = [] }) => [file, ...involves]));
    const only = new Set(findings.map(({ rule }) => rule));
    const results: LintResult[] = [];
    for (const base of bases) {
      const oldNames = [...base.renames].flatMap(([from, to]) => (files.has(to) ? from : []));
      const perFile = new Set([...files, ...oldNames]);
      results.push(await lintBase(config, base, { cache, baseline: options.baseline, perFile, only }));
    }
    return results;
  };

  return async (snapshot) => {
    const result = await lintNow(snapshot);
    if (!result.findings.length) return { ...result, preexisting: 0 };
    const old = await lintBases(result.findings);
    // In a merge, a finding is new only if neither side had it.
    const all = [...result.baselined, ...result.findings];
    const fresh = old.reduce((left, { findings }) => introduced(findings, left), all);
    const unaccepted = new Set(result.findings.map(identityOf));

    const checked = [...new Set([result, ...old].flatMap((each) => each.checked))];
    const findings = await settle([snapshot, ...bases.map((base) => base.snapshot)], () => {
      const views = bases.map((base) => ({ ...sourcesOf(base.snapshot, cache), renames: base.renames }));
      const change = new ChangeView(sourcesOf(snapshot, cache), views);
      return fresh.filter((finding) => unaccepted.has(identityOf(finding))).map(withCause(change, checked));
    });
    return { ...result, findings, preexisting: Math.max(result.findings.length - findings.length, 0) };
  };
}

/** Its findings, the baselined ones included, under the names that their files have now. */
async function lintBase(config: Config, { snapshot, renames }: Base, options: LintOptions): Promise<LintResult> {
  // A change must be able to mend a broken baseline.
  const result = await linterOf(
    config,
    options,
  )(snapshot).catch((error: unknown) => {
    if (!(error instanceof UsageError)) throw error;
    return linterOf(config, { ...options, baseline: false })(snapshot);
  });
  const findings = [...result.findings, ...result.baselined];
  return {
    ...result,
    findings: findings.map((finding) => ({ ...finding, file: renames.get(finding.file) ?? finding.file })),
  };
}

/** Findings are matched by rule, file and subject, never by line. Each old one excuses one new one. */
export function introduced(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  const unmatched = groupBy(before, identityOf);
  const isExcused = (finding: Finding, fits: (old: Finding) => boolean): boolean => {
    const candidates = unmatched.get(identityOf(finding)) ?? [];
    const index = candidates.findIndex((old) => old.amount >= finding.amount && fits(old));
    if (index >= 0) candidates.splice(index, 1);
    return index >= 0;
  };
  // Of several alike, those on an unchanged line are the old ones.
  return after
    .filter((finding) => !isExcused(finding, (old) => old.sourceLine === finding.sourceLine))
    .filter((finding) => !isExcused(finding, () => true));
}
