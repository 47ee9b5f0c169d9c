// Runs the rules on one state of a project.
import type { Problem, Rule, RuleContext, Severity } from "../../rules/define-rule.ts";
import { RULES } from "../../rules/index.ts";
import type { Change, Past } from "../change/change.ts";
import type { Project } from "../context/project.ts";
import type { Base } from "../repo/change.ts";
import { cached, lazy, uniqueBy } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import { isMachinePath } from "../support/paths.ts";
import type { Directive } from "../syntax/disable-comments.ts";
import { namesOf, type AddedRule } from "./added-rules.ts";
import { Baseline } from "./baseline.ts";
import type { Config, Lock } from "./config.ts";
import { coverageOf } from "./coverage.ts";
import { identityOf, type Finding } from "./finding.ts";
import { findingOf } from "./finding-of.ts";
import { changeUnder, projectUnder, stricterOf } from "./locks.ts";
import { redacted } from "./redact.ts";
import { Suppressions } from "./suppress.ts";

export interface InspectionOptions {
  /** False to pass over the project's baseline. With "if-valid", one that cannot be read is passed over. */
  baseline?: boolean | "if-valid" | undefined;
  /** What `config.loadAddedRules` gave. */
  addedRules?: readonly AddedRule[] | undefined;
  /** The files that `isPerFile` rules judge. By default they judge all. */
  perFile?: ReadonlySet<string> | undefined;
  /** Locks besides the configuration's own: those of a change's base. */
  locks?: readonly Lock[];
  /** The state whose baseline applies, in place of this one's. */
  baselineFrom?: Project;
  /** Which disable comments count. By default all do. */
  countsComment?: (comment: Directive) => boolean;
  /** The states that a change starts from. With them, only what the change introduces is reported. */
  bases?: readonly Base[] | undefined;
}

interface Report {
  rule: AddedRule;
  problem: Problem;
}

/** For each finding that history may revise: its problem, and the inspection whose configuration sets its severity. */
const revisable = new WeakMap<Finding, Report & { inspection: Inspection }>();

export class Inspection {
  /** The rules that are on for some file. Those that run last come last. */
  readonly rules: readonly AddedRule[];
  readonly #known: readonly AddedRule[];
  readonly #findings = new Map<Rule, Finding[]>();
  readonly #locks: readonly Lock[];
  /** For each locking file, an inspection under its configuration alone. */
  readonly #underLocks = new Map<Config, Inspection>();
  /** The rule and file of each problem that a comment silenced. */
  readonly #silenced = new Set<string>();
  /** The problems that have a `slowHelp`, by the identity of their findings. */
  readonly #withSlowHelp = new Map<string, Problem>();

  readonly #documents = lazy(() => this.project.documents.filter(({ path }) => !this.config.ignores(path)));
  readonly #suppressions = lazy(() => new Suppressions(this.#documents(), this.options.countsComment));
  readonly #ruleRanFullyOn = lazy(() => coverageOf(this.project, this.config, this.#known, this.options.perFile));
  readonly #baseline = lazy(() => {
    const { baseline, baselineFrom = this.project } = this.options;
    try {
      return new Baseline(this.project, baseline === false ? undefined : baselineFrom);
    } catch (error) {
      if (baseline !== "if-valid" || !(error instanceof UsageError)) throw error;
      return new Baseline(this.project, undefined);
    }
  });

  constructor(
    readonly project: Project,
    readonly config: Config,
    readonly options: InspectionOptions,
  ) {
    this.#known = [...RULES, ...(options.addedRules ?? [])];
    this.#locks = [...config.locks, ...(options.locks ?? [])];
    this.rules = this.#known
      .filter((rule) => !config.isOffEverywhere(rule) || this.#locksOf(rule).length)
      .sort((a, b) => Number(a.runsLast ?? false) - Number(b.runsLast ?? false));
  }

  /** The findings of the rules with these ids, or of all, before the past is consulted. Each rule runs once. */
  findings(ids?: ReadonlySet<string>): Finding[] {
    // A rule that runs last is about what all the others did.
    const needsAll = !ids || this.rules.some(({ id, runsLast }) => runsLast && ids.has(id));
    return this.rules
      .filter(({ id }) => needsAll || ids.has(id))
      .flatMap((rule) => cached(this.#findings, rule, () => this.run(rule)));
  }

  /** The findings of the rules about changes, for a change that leads to this state. */
  findingsAbout(change: Change): Finding[] {
    return this.rules
      .filter((rule) => rule.checkChange)
      .flatMap((rule) =>
        this.#withLocked(rule, (inspection) => {
          const seen = inspection === this ? change : changeUnder(change, this.config, inspection.config);
          return inspection.#findingsOf(rule, rule.checkChange?.(seen, inspection.#contextOf(rule)) ?? []);
        }),
      )
      .map((finding) => ({ ...finding, involves: undefined }));
  }

  /** Lets each finding's rule revise or withdraw it in the light of the past. */
  withPast(findings: readonly Finding[], past: Past): Finding[] {
    const settled: Finding[] = [];
    const revised = findings.flatMap((finding) => {
      const { rule, problem, inspection } = revisable.get(finding) ?? {};
      if (!rule || !inspection || !problem?.withPast) return (settled.push(finding), []);
      const revision = problem.withPast(past);
      if (!revision) return [];
      const { baseline, isLocked, lockedBy } = finding;
      return [
        { ...inspection.#findingOf({ rule, problem: { ...problem, ...revision } }), baseline, isLocked, lockedBy },
      ];
    });
    return [...settled, ...redacted(this.project, revised)];
  }

  /** Completes the help of findings that are about to be shown: with the rule's `slowHelp`, and with the file that locks it. */
  withFullHelp(findings: readonly Finding[]): Finding[] {
    return findings.flatMap((finding) => {
      const advice = this.#withSlowHelp.get(identityOf(finding))?.slowHelp?.() ?? finding.help;
      const help = finding.lockedBy ? `${advice} ${finding.lockedBy} locks this rule.` : advice;
      return help === finding.help ? finding : redacted(this.project, [{ ...finding, help }]);
    });
  }

  /** Whether a comment has silenced some problem of this finding's rule in its file. */
  hasSilenced({ rule, file }: Finding): boolean {
    return this.#silenced.has(`${rule} ${file}`);
  }

  /** Runs one rule. A review gives a `check` of its own, whose problems are then silenced and redacted as usual. */
  run(rule: AddedRule, check = rule.check): Finding[] {
    if (rule.checksFullRunsOnly && this.options.bases) return [];
    return this.#withLocked(rule, (inspection) => {
      const findings = inspection.#findingsOf(rule, check?.call(rule, inspection.#contextOf(rule)) ?? []);
      inspection.#baseline().markAccepted(findings);
      return findings;
    });
  }

  #locksOf(rule: AddedRule): Lock[] {
    return this.#locks.filter((lock) => namesOf(rule).includes(lock.rule));
  }

  /** What `find` gives for this inspection, and for that of each lock on the rule. A user's own files are not locked. */
  #withLocked(rule: AddedRule, find: (inspection: Inspection) => Finding[]): Finding[] {
    const locked = this.#locksOf(rule).flatMap(({ config, file }) => {
      const inspection = cached(this.#underLocks, config, () => {
        const options = { ...this.options, locks: [], baseline: false, countsComment: () => false };
        return new Inspection(projectUnder(this.project, this.config, config), config, options);
      });
      return find(inspection)
        .filter((finding) => !isMachinePath(finding.file))
        .map((finding) => Object.assign(finding, { isLocked: true, lockedBy: file }));
    });
    return stricterOf(this.config.isOffEverywhere(rule) ? [] : find(this), locked);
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
      .filter((problem) => {
        const isSilenced = this.#suppressions().silences(rule, problem);
        if (isSilenced) this.#silenced.add(`${rule.id} ${problem.at.file}`);
        return !isSilenced;
      })
      .map((problem) => ({ rule, problem }));
    const findings = redacted(
      this.project,
      reports.map((report) => this.#findingOf(report)),
    );
    for (const [index, finding] of findings.entries()) {
      const report = reports[index];
      if (report?.problem.withPast) revisable.set(finding, { ...report, inspection: this });
      if (report?.problem.slowHelp) this.#withSlowHelp.set(identityOf(finding), report.problem);
    }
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
