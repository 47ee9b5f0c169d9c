// Keeps the findings that a change introduces or makes worse.
import { DocumentCache, sourcesOf } from "../syntax/document-cache.ts";
import { ChangeView } from "../change/change-view.ts";
import { focusOf } from "../context/focus.ts";
import type { Base } from "../repo/change.ts";
import { settle, type Snapshot } from "../repo/snapshot.ts";
import { groupBy } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import { identityOf } from "./apply-baseline.ts";
import { withCause } from "./cause.ts";
import type { Config } from "./config.ts";
import type { Finding, LintResult } from "./finding.ts";
import { linterOf, type Linter, type LintOptions } from "./lint.ts";

export function changeLinter(config: Config, bases: readonly Base[], given: LintOptions = {}): Linter {
  const options = { ...given, cache: new DocumentCache() };
  return async (snapshot) => {
    const onChange = <Result>(compute: (change: ChangeView) => Result): Promise<Result> =>
      settle([snapshot, ...bases.map((base) => base.snapshot)], () => {
        const views = bases.map((base) => ({ ...base, ...sourcesOf(base.snapshot, options.cache) }));
        return compute(new ChangeView(sourcesOf(snapshot, options.cache), views));
      });

    const focus = await onChange((change) => focusOf(change, config.choices));
    const first = focus && (await compare(snapshot, config, bases, { ...options, focus }));
    if (first && !first.result.findings.length) return first.result;
    const { result, checked } = await compare(snapshot, config, bases, options);
    return { ...result, findings: await onChange((change) => result.findings.map(withCause(change, checked))) };
  };
}

/** `checked` has the agent files of the bases too. */
async function compare(
  snapshot: Snapshot,
  config: Config,
  bases: readonly Base[],
  options: LintOptions,
): Promise<{ result: LintResult; checked: string[] }> {
  const now = await linterOf(config, { ...options, bases })(snapshot);
  // Only the rules with findings need the past, and those that judge each file alone need it of those files only.
  const only = new Set(now.findings.map(({ rule }) => rule));
  const files = new Set(now.findings.flatMap(({ file, involves = [] }) => [file, ...involves]));
  const checked = [...now.checked];
  let fresh = [...now.baselined, ...now.findings];
  // In a merge, a finding is new only if neither side had it.
  for (const base of only.size ? bases : []) {
    const oldNames = [...base.renames].flatMap(([from, to]) => (files.has(to) ? from : []));
    const perFile = new Set([...files, ...oldNames]);
    const old = await lintBase(config, base, { ...options, history: undefined, perFile, only });
    fresh = introduced(old.findings, fresh);
    checked.push(...old.checked);
  }
  const unaccepted = new Set(now.findings.map(identityOf));
  const findings = fresh.filter((finding) => unaccepted.has(identityOf(finding)));
  const preexisting = Math.max(now.findings.length - findings.length, 0);
  return { result: { ...now, findings, preexisting }, checked: [...new Set(checked)] };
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
