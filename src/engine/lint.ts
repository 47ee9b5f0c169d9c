import type { Problem, Rule, Severity } from "../../rules/define-rule.ts";
import { RULES, SETUP_RULES } from "../../rules/index.ts";
import { DocumentCache, sourcesOf } from "../syntax/document-cache.ts";
import type { Position, Span } from "../syntax/span.ts";
import type { Focus } from "../context/focus.ts";
import { projectOf, type Project } from "../context/project.ts";
import type { Base } from "../repo/change.ts";
import type { History } from "../repo/history.ts";
import { settle, type Snapshot } from "../repo/snapshot.ts";
import { compareText, lazy, uniqueBy } from "../support/collections.ts";
import { isNotLoaded, namesOf, type AddedRule } from "./added-rules.ts";
import { Baseline } from "./apply-baseline.ts";
import type { Config } from "./config.ts";
import type { Finding, LintResult } from "./finding.ts";
import { redacted } from "./redact.ts";
import { Suppressions } from "./suppress.ts";

/** Judges a snapshot with one configuration, and whatever narrowing or comparing the run asks for. */
export type Linter = (snapshot: Snapshot) => Promise<LintResult>;

export interface LintOptions {
  cache?: DocumentCache;
  /** The states that a change starts from, for the rules about changes. */
  bases?: readonly Base[] | undefined;
  history?: History | undefined;
  /** False to pass over the project's baseline. */
  baseline?: boolean | undefined;
  /** What `config.loadAddedRules` gave. */
  addedRules?: readonly AddedRule[] | undefined;
  /** The files that `isPerFile` rules judge. By default all, or with `bases` those that the change touches. */
  perFile?: ReadonlySet<string>;
  /** The ids of the rules whose findings are wanted. By default all. */
  only?: ReadonlySet<string>;
  /** For a first pass over an edit of prose. Its findings only tell whether a whole pass is needed. */
  focus?: Focus;
}

/** The model alone, with the files that it needs fetched. No rule runs. */
export function loadProject(snapshot: Snapshot, config: Config, cache = new DocumentCache()): Promise<Project> {
  return settle([snapshot], () => projectOf(sourcesOf(snapshot, cache), config));
}

export function linterOf(config: Config, given: LintOptions = {}): Linter {
  const options = { cache: new DocumentCache(), ...given };
  return async (snapshot) => {
    const sources = [snapshot, ...(options.bases ?? []).map((base) => base.snapshot), options.history ?? {}];
    const addedRules = await config.loadAddedRules?.();
    // The model finds most of the files that are needed, and is much cheaper to repeat than the rules.
    let project: Project | undefined = await settle([snapshot], () => projectFor(snapshot, config, options));
    return settle(sources, () => {
      const result = judge(project ?? projectFor(snapshot, config, options), config, { ...options, addedRules });
      project = undefined;
      return result;
    });
  };
}

/** For a snapshot whose contents are at hand: the disk or memory. */
export function lint(snapshot: Snapshot, config: Config, options: LintOptions = {}): LintResult {
  return judge(projectFor(snapshot, config, options), config, options);
}

function projectFor(snapshot: Snapshot, config: Config, options: LintOptions): Project {
  const { cache = new DocumentCache(), history, focus } = options;
  const bases = options.bases?.map((base) => ({ ...base, ...sourcesOf(base.snapshot, cache) }));
  return projectOf(sourcesOf(snapshot, cache), config, { bases, history, focus });
}

function judge(project: Project, config: Config, options: LintOptions): LintResult {
  const { bases, history, addedRules = [] } = options;
  const documents = project.documents.filter(({ path }) => !config.ignores(path));
  const suppressions = new Suppressions(documents);
  const baseline = options.baseline === false ? new Baseline([]) : Baseline.of(project);
  const known: AddedRule[] = [...RULES, ...addedRules];
  const isJudgedAlone = (file: string): boolean =>
    options.perFile?.has(file) ?? (!project.change || project.change.describe(file) !== undefined);
  const judgedAlone = lazy(() => documents.filter(({ path }) => isJudgedAlone(path)));
  const hadItsChance = (id: string | undefined, file: string): boolean => {
    if (id === undefined) return !config.usesMarkdownlint || (addedRules.length > 0 && isJudgedAlone(file));
    const { needs, isPerFile } = known.find((rule) => namesOf(rule).includes(id)) ?? {};
    if (isNotLoaded(id, addedRules) || (isPerFile && !isJudgedAlone(file))) return false;
    return needs === "history" ? !bases && history !== undefined && history.extent().isComplete : needs === undefined;
  };

  const run = (rule: AddedRule): Finding[] => {
    const problems = rule.check({
      ...project,
      documents: rule.isPerFile ? judgedAlone() : project.documents,
      optionsFor: (file) => config.optionsOf(rule, file),
      unusedDirectives: rule.runsLast
        ? suppressions
            .unused(config, known)
            .filter((unused) => hadItsChance(unused.rule?.id, unused.directive.span.file))
        : [],
      unusedBaseline: rule.runsLast ? baseline.unused().filter((entry) => hadItsChance(entry.rule, entry.file)) : [],
    });
    const findings = uniqueBy(problems, ({ at, subject }) => `${at.start} ${at.file} ${subject}`).flatMap((problem) => {
      const level = config.levelOf(rule, problem.at.file);
      if (level === "off" || config.ignores(problem.at.file) || suppressions.silences(rule, problem)) return [];
      const own = (bases && problem.severityIfNew) ?? problem.severity ?? rule.severity;
      // A configured severity does not turn what is only weak evidence into an error or a warning.
      const isWeak = own === "advice" && rule.severity !== "advice";
      return [findingOf(project, rule, config.setsLevelOf(rule, problem.at.file) && !isWeak ? level : own, problem)];
    });
    return redacted(project, findings).map((finding) => ({ ...finding, isBaselined: baseline.covers(finding) }));
  };
  // A rule that runs last is about what all the others did.
  const wanted = known.some(({ id, runsLast }) => runsLast && options.only?.has(id)) ? undefined : options.only;
  const defined = [...project.claude.definitions, ...project.setup.styles];
  const isSetupAtStake = !options.focus || defined.some(({ document }) => project.isAtStake(document.path));
  const rules = known.filter(
    (rule) =>
      !config.isOffEverywhere(rule) && (isSetupAtStake || !SETUP_RULES.has(rule)) && (wanted?.has(rule.id) ?? true),
  );
  const all = [...rules.filter(({ runsLast }) => !runsLast), ...rules.filter(({ runsLast }) => runsLast)].flatMap(run);
  all.sort(
    (a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule),
  );

  const empty = emptyResult(project);
  return {
    ...empty,
    addedRules,
    checked: [...new Set([...empty.checked, ...all.map(({ file }) => file)])].sort(),
    findings: all.filter(({ isBaselined }) => !isBaselined),
    baselined: all.filter(({ isBaselined }) => isBaselined),
  };
}

export function emptyResult({ claude, documents, settings, tokensOf }: Project): LintResult {
  return {
    checked: documents
      .map(({ path }) => path)
      .filter((path) => !settings.ignores(path))
      .sort(),
    findings: [],
    baselined: [],
    startupTokens: claude.startup.reduce((sum, { memory }) => sum + tokensOf(memory?.text ?? ""), 0),
  };
}

function findingOf({ open }: Project, rule: Rule, severity: Severity, problem: Problem): Finding {
  const { at, subject, amount = 0, message, help, related = [], edits, involves = [], namesCause } = problem;
  // The start of a file is known without opening it, which a link may not allow.
  const positionAt = ({ file }: Span, offset: number): Position =>
    offset ? open(file).positionAt(offset) : { line: 1, column: 1 };
  const end = positionAt(at, at.end);
  const document = at.end ? open(at.file) : undefined;
  const isWritable = (file: string): boolean => open(file).isUtf8 || !open(file).size;
  return {
    rule: rule.id,
    severity,
    message,
    help,
    file: at.file,
    ...positionAt(at, at.start),
    endLine: end.line,
    endColumn: end.column,
    sourceLine: document?.slice(document.lineAt(at.start)),
    related: related.map((place) => ({
      file: place.at.file,
      ...positionAt(place.at, place.at.start),
      message: place.message,
    })),
    fix:
      rule.fix && edits?.length && edits.every(({ file }) => isWritable(file))
        ? { safety: problem.safety ?? rule.fix.safety, edits }
        : undefined,
    subject,
    amount,
    involves: namesCause ? undefined : [...involves, ...related.map((place) => place.at.file)],
  };
}
