import type { Problem, UnusedDirective } from "../../rules/define-rule.ts";
import type { Document } from "../syntax/document.ts";
import type { Span } from "../syntax/span.ts";
import { directivesOf, type Directive } from "../syntax/disable-comments.ts";
import { nearest } from "../support/nearest.ts";
import { isNotLoaded, namesOf, type AddedRule } from "./added-rules.ts";
import type { Config } from "./config.ts";

/** One rule of one disable comment. Without a rule it stands for all. */
interface Suppression extends UnusedDirective {
  covers(names: readonly string[], offset: number): boolean;
  used: boolean;
}

/** The disable comments of a project, and which of them have been of use. */
export class Suppressions {
  readonly #byFile: Map<string, Suppression[]>;

  constructor(documents: readonly Document[]) {
    this.#byFile = new Map(documents.map((document) => [document.path, suppressionsIn(document)]));
  }

  silences(rule: AddedRule, { at, related = [] }: Problem): boolean {
    const names = namesOf(rule);
    const places = rule.alsoSilencedAt === "related" ? [at, ...related.map((place) => place.at)] : [at];
    const silencing = places.flatMap(({ file, start }: Span) =>
      (this.#byFile.get(file) ?? []).filter((suppression) => {
        // A comment without a rule would otherwise silence the finding that it is unused.
        if (suppression.rule ? !names.includes(suppression.rule.id) : rule.runsLast) return false;
        const { directive } = suppression;
        // A comment cannot stand above the first line or above front matter, where findings about a whole file are.
        const coversFile =
          rule.alsoSilencedAt === "file" && (directive.kind === "disable" || directive.span.start <= 1);
        return coversFile || suppression.covers(names, start);
      }),
    );
    for (const suppression of silencing) suppression.used = true;
    return silencing.length > 0;
  }

  unused(config: Config, rules: readonly AddedRule[]): UnusedDirective[] {
    return [...this.#byFile.values()].flat().flatMap(({ directive, rule: named, used }) => {
      if (used || (named && isNotLoaded(named.id, rules))) return [];
      const rule = named && rules.find((candidate) => namesOf(candidate).includes(named.id));
      // A comment for a rule that runs last, or not at all, has not had its chance.
      if (rule && (rule.runsLast || config.levelOf(rule, directive.span.file) === "off")) return [];
      return [
        { directive, rule: named, instead: named && !rule ? nearest(named.id, rules.flatMap(namesOf)) : undefined },
      ];
    });
  }
}

function suppressionsIn(document: Document): Suppression[] {
  const directives = directivesOf(document);
  return directives.flatMap((directive) => {
    if (directive.kind === "enable") return [];
    const covers =
      directive.kind === "disable" ? untilEnabled(directive, directives) : nextLine(document, directive, directives);
    return (directive.rules.length ? directive.rules : [undefined]).map((rule) => ({
      directive,
      rule,
      covers,
      used: false,
    }));
  });
}

function untilEnabled({ span }: Directive, directives: readonly Directive[]): Suppression["covers"] {
  return (names, offset) =>
    offset >= span.start &&
    !directives.some(
      ({ kind, rules, span: { start } }) =>
        kind === "enable" &&
        start > span.start &&
        start < offset &&
        (!rules.length || rules.some((rule) => names.includes(rule.id))),
    );
}

/** Blank lines, which formatters put after a comment, and other disable comments are passed over. */
function nextLine(document: Document, { span }: Directive, directives: readonly Directive[]): Suppression["covers"] {
  const isPassedOver = (line: Span): boolean => {
    const text = document.slice(line).trim();
    return (
      !text || (text.includes("agents-lint-") && directives.some((other) => document.slice(other.span).trim() === text))
    );
  };
  let line = document.positionAt(span.end).line + 1;
  while (line < document.lineCount && isPassedOver(document.line(line))) line++;
  const { start, end } = document.line(line);
  return (_, offset) => offset >= start && offset <= end;
}
