// Runs the rules on one state of a project.
import type { Problem, Rule, RuleContext, Severity } from "../../rules/define-rule.ts";
import { RULES } from "../../rules/index.ts";
import type { Change, Past } from "../change/change.ts";
import type { Project } from "../context/project.ts";
import { cached, lazy, uniqueBy } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import type { AddedRule } from "./added-rules.ts";
import { Baseline } from "./baseline.ts";
import type { Config } from "./config.ts";
import { coverageOf } from "./coverage.ts";
import type { Finding } from "./finding.ts";
import { findingOf } from "./finding-of.ts";
import { redacted } from "./redact.ts";
import { Suppressions } from "./suppress.ts";

export interface InspectionOptions {
  /** False to pass over the project's baseline. With "if-valid", one that cannot be read is passed over. */
  baseline?: boolean | "if-valid" | undefined;
  /** What `config.loadAddedRules` gave. */
  addedRules?: readonly AddedRule[] | undefined;
  /** The files that `isPerFile` rules judge. By default they judge all. */
  perFile?: ReadonlySet<string> | undefined;
}

interface Report {
  rule: AddedRule;
  problem: Problem;
}

export class Inspection {
  /** The rules that are on for some file. Those that run last come last. */
  readonly rules: readonly AddedRule[];
  readonly #known: readonly AddedRule[];
  readonly #findings = new Map<Rule, Finding[]>();
  readonly #reports = new WeakMap<Finding, Report>();

  readonly #documents = lazy(() => this.project.documents.filter(({ path }) => !this.config.ignores(path)));
  readonly #suppressions = lazy(() => new Suppressions(this.#documents()));
  readonly #ruleRanFullyOn = lazy(() => coverageOf(this.project, this.config, this.#known, this.options.perFile));
  readonly #baseline = lazy(() => {
    try {
      return new Baseline(this.project, this.options.baseline !== false);
    } catch (error) {
      if (this.options.baseline !== "if-valid" || !(error instanceof UsageError)) throw error;
      return new Baseline(this.project, false);
    }
  });

  constructor(
    readonly project: Project,
    readonly config: Config,
    readonly options: InspectionOptions,
  ) {
    this.#known = [...RULES, ...(options.addedRules ?? [])];
    this.rules = this.#known
      .filter((rule) => !config.isOffEverywhere(rule))
      .sort((a, b) => Number(a.runsLast ?? false) - Number(b.runsLast ?? false));
  }

  /** The findings of the rules with these ids, or of all, before the past is consulted. Each rule runs once. */
  findings(ids?: ReadonlySet<string>): Finding[] {
    // A rule that runs last is about what all the others did.
    const needsAll = !ids || this.rules.some(({ id, runsLast }) => runsLast && ids.has(id));
    return this.rules
      .filter(({ id }) => needsAll || ids.has(id))
      .flatMap((rule) => cached(this.#findings, rule, () => this.#run(rule)));
  }

  /** The findings of the rules about changes, for a change that leads to this state. */
  findingsAbout(change: Change): Finding[] {
    return this.rules
      .flatMap((rule) => this.#findingsOf(rule, rule.checkChange?.(change, this.#contextOf(rule)) ?? []))
      .map((finding) => ({ ...finding, involves: undefined }));
  }

  /** Lets each finding's rule revise or withdraw it in the light of the past. */
  withPast(findings: readonly Finding[], past: Past): Finding[] {
    const settled: Finding[] = [];
    const revised = findings.flatMap((finding) => {
      const { rule, problem } = this.#reports.get(finding) ?? {};
      if (!rule || !problem?.withPast) return (settled.push(finding), []);
      const revision = problem.withPast(past);
      if (!revision) return [];
      return [{ ...this.#findingOf({ rule, problem: { ...problem, ...revision } }), baseline: finding.baseline }];
    });
    return [...settled, ...redacted(this.project, revised)];
  }

  #run(rule: AddedRule): Finding[] {
    const findings = this.#findingsOf(rule, rule.check?.(this.#contextOf(rule)) ?? []);
    this.#baseline().markAccepted(findings);
    return findings;
  }

  #contextOf(rule: AddedRule): RuleContext<Record<string, unknown>> {
    const { project, config, options } = this;
    const context = { ...project, optionsFor: (file: string) => config.optionsOf(rule, file) };
    if (rule.isPerFile) context.documents = this.#documents().filter(({ path }) => options.perFile?.has(path) ?? true);
    if (!rule.runsLast) return { ...context, unusedDirectives: [], outdatedEntries: [] };
    return {
      ...context,
      unusedDirectives: this.#suppressions()
        .unused(this.#known)
        .filter((unused) => this.#ruleRanFullyOn()(unused.directive.span.file, unused.rule?.id)),
      outdatedEntries: this.#baseline()
        .outdated()
        .filter(({ entry }) => this.#ruleRanFullyOn()(entry.file, entry.rule)),
    };
  }

  #findingsOf(rule: AddedRule, problems: Iterable<Problem>): Finding[] {
    const { config } = this;
    const reports = uniqueBy(problems, ({ at, subject }) => `${at.start} ${at.file} ${subject}`)
      .filter(({ at: { file } }) => config.levelOf(rule, file) !== "off" && !config.ignores(file))
      .filter((problem) => !this.#suppressions().silences(rule, problem))
      .map((problem) => ({ rule, problem }));
    const findings = redacted(
      this.project,
      reports.map((report) => this.#findingOf(report)),
    );
    findings.forEach(
      (finding, index) => reports[index]?.problem.withPast && this.#reports.set(finding, reports[index]),
    );
    return findings;
  }

  #findingOf({ rule, problem }: Report): Finding {
    const level = this.config.levelOf(rule, problem.at.file);
    const configured = (severity: Severity): Severity => {
      // A configured severity does not turn what is only weak evidence into an error or a warning.
      const isWeak = severity === "advice" && rule.severity !== "advice";
      return level !== "off" && !isWeak && this.config.setsLevelOf(rule, problem.at.file) ? level : severity;
    };
    const { severity = rule.severity, severityIfNew = severity } = problem;
    return findingOf(this.project, rule, problem, {
      severity: configured(severity),
      severityIfNew: configured(severityIfNew),
    });
  }
}
