import type { Problem, Rule, Severity } from "../../rules/define-rule.ts";
import { RULES } from "../../rules/index.ts";
import { DocumentCache, sourcesOf } from "../documents/document-cache.ts";
import type { Position, Span } from "../documents/span.ts";
import { projectOf, type Project } from "../project/project.ts";
import { settle, type Snapshot } from "../snapshot/snapshot.ts";
import { compareText, uniqueBy } from "../support/collections.ts";
import type { Config } from "./config.ts";
import type { Finding, LintResult } from "./finding.ts";
import { Suppressions } from "./suppress.ts";

/** Judges a snapshot with one configuration, and whatever narrowing or comparing the run asks for. */
export type Linter = (snapshot: Snapshot) => Promise<LintResult>;

export function linterOf(config: Config): Linter {
  const cache = new DocumentCache();
  return async (snapshot) => {
    // The model finds most of the files that are needed, and is much cheaper to repeat than the rules.
    if (snapshot.fetchMissed) await settle(snapshot, () => projectOf(sourcesOf(snapshot, cache), config));
    return settle(snapshot, () => lint(snapshot, config, cache));
  };
}

/** For a snapshot whose contents are at hand: the disk or memory. */
export function lint(snapshot: Snapshot, config: Config, cache = new DocumentCache()): LintResult {
  const project = projectOf(sourcesOf(snapshot, cache), config);
  const documents = project.claude.documents.filter(({ path }) => !config.ignores(path));
  const suppressions = new Suppressions(documents);

  const run = (rule: Rule): Finding[] => {
    const problems = rule.check({
      ...project,
      optionsFor: (file) => config.optionsOf(rule, file),
      unusedDirectives: rule.runsLast ? suppressions.unused(config) : [],
    });
    return uniqueBy(problems, ({ at, subject }) => `${at.start} ${at.file} ${subject}`).flatMap((problem) => {
      const level = config.levelOf(rule, problem.at.file);
      const isSilent = level === "off" || config.ignores(problem.at.file) || suppressions.silences(rule, problem);
      return isSilent ? [] : [findingOf(project, rule, level, problem)];
    });
  };
  const rules = RULES.filter((rule) => !config.isOffEverywhere(rule));
  const findings = [...rules.filter(({ runsLast }) => !runsLast), ...rules.filter(({ runsLast }) => runsLast)].flatMap(
    run,
  );

  return {
    checked: [...new Set([...documents.map(({ path }) => path), ...findings.map(({ file }) => file)])].sort(),
    findings: findings.sort(
      (a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule),
    ),
  };
}

function findingOf({ open }: Project, rule: Rule, severity: Severity, problem: Problem): Finding {
  const { at, subject, amount = 0, message, help, related = [], edits } = problem;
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
        ? { safety: rule.fix.safety, edits }
        : undefined,
    subject,
    amount,
  };
}
