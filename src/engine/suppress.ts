import type { Problem, UnusedDirective } from "../../rules/define-rule.ts";
import type { Document } from "../syntax/document.ts";
import type { Span } from "../syntax/span.ts";
import { directivesOf, type Directive } from "../syntax/disable-comments.ts";
import { cached, countLeading } from "../support/collections.ts";
import { nearest } from "../support/nearest.ts";
import { namesOf, type AddedRule } from "./added-rules.ts";

/** One rule of one disable comment. Without a rule it stands for all rules. */
interface Suppression extends UnusedDirective {
  used: boolean;
}

/** Stands for the rule id of a comment that names none. */
const ALL_RULES = "";

/** Which comments to look up: the `disable` or the `enable` ones, those for a whole file, or those for a line number. */
type Target = "disable" | "enable" | "file" | number;

/** The disable comments of a project, and which of them have silenced a finding. */
export class Suppressions {
  readonly #byFile = new Map<string, Suppression[]>();
  readonly #documents = new Map<string, Document>();
  /** By `keyOf`, each list in source order. */
  readonly #index = new Map<string, Suppression[]>();
  /** For a comment, how far its list is marked as used from that comment on. It keeps marking linear. */
  readonly #markedUpTo = new Map<string, number>();

  /** A disable comment that fails `counts` is passed over. */
  constructor(
    documents: readonly Document[],
    readonly counts: (comment: Directive) => boolean = () => true,
  ) {
    for (const document of documents) this.#add(document);
  }

  /** Whether a comment silences the problem. Each comment that does is marked as used. */
  silences(rule: AddedRule, { at, related = [] }: Problem): boolean {
    if (!rule.runsLast && this.#isCommentInJson(at)) return false;
    const names = namesOf(rule);
    // A comment that names no rule must not silence `unused-suppression`, or it could never be reported as unused.
    const ids = rule.runsLast ? names : [...names, ALL_RULES];
    const places = rule.alsoSilencedAt === "related" ? [at, ...related.map((place) => place.at)] : [at];
    const results = places.flatMap(({ file, start }) => {
      const line = this.#documents.get(file)?.positionAt(start).line;
      if (!line) return [];
      const lastEnable = Math.max(
        ...[...names, ALL_RULES].map((id) => {
          const enables = this.#index.get(keyOf(file, "enable", id)) ?? [];
          return enables[countBefore(enables, start) - 1]?.directive.span.start ?? 0;
        }),
      );
      return ids.flatMap((id) => [
        this.#use(keyOf(file, line, id)),
        this.#use(keyOf(file, "disable", id), lastEnable, start + 1),
        rule.alsoSilencedAt === "file" && this.#use(keyOf(file, "file", id)),
      ]);
    });
    return results.includes(true);
  }

  unused(rules: readonly AddedRule[]): UnusedDirective[] {
    const nearestIds = new Map<string, string>();
    const nearestTo = (id: string): string => cached(nearestIds, id, () => nearest(id, rules.flatMap(namesOf)));
    return [...this.#byFile.values()].flat().flatMap(({ directive, rule: named, used }) => {
      if (used) return [];
      const rule = named && rules.find((candidate) => namesOf(candidate).includes(named.id));
      // The rules that run last have not all run yet.
      if (rule?.runsLast) return [];
      return [{ directive, rule: named, instead: named && !rule ? nearestTo(named.id) : undefined }];
    });
  }

  /** Most clients discard a JSON file that has a comment. A disable comment must not hide the harm that it does itself. */
  #isCommentInJson({ file, start }: Span): boolean {
    const text = file.endsWith(".json") ? this.#documents.get(file)?.text.slice(start, start + 4) : undefined;
    return /^(\/[/*]|#|<!--)/.test(text ?? "");
  }

  #add(document: Document): void {
    const directives = directivesOf(document);
    if (!directives.length || this.#documents.has(document.path)) return;
    this.#documents.set(document.path, document);
    const lineBelow = nextLineFinder(document, directives);
    for (const directive of directives.filter(this.counts)) {
      const { kind, rules, span } = directive;
      const targets: Target[] = [kind === "disable-next-line" ? lineBelow(span) : kind];
      // A comment cannot stand above the first line or above front matter, where findings about a whole file are.
      if (kind === "disable" || (kind !== "enable" && span.start <= 1)) targets.push("file");
      for (const rule of rules.length ? rules : [undefined]) {
        const suppression = { directive, rule, used: false };
        if (kind !== "enable") cached(this.#byFile, document.path, () => []).push(suppression);
        for (const target of targets)
          cached(this.#index, keyOf(document.path, target, rule?.id ?? ALL_RULES), () => []).push(suppression);
      }
    }
  }

  /** Marks the comments under `key` that start between two offsets as used. Returns whether there are any. */
  #use(key: string, start = 0, end = Infinity): boolean {
    const list = this.#index.get(key) ?? [];
    const [first, last] = [countBefore(list, start), countBefore(list, end)];
    if (first >= last) return false;
    const marked = this.#markedUpTo.get(`${first} ${key}`) ?? first;
    for (const suppression of list.slice(marked, last)) suppression.used = true;
    this.#markedUpTo.set(`${first} ${key}`, Math.max(marked, last));
    return true;
  }
}

function keyOf(file: string, target: Target, id: string): string {
  return `${target} ${id} ${file}`;
}

function countBefore(list: readonly Suppression[], offset: number): number {
  return countLeading(list, ({ directive }) => directive.span.start < offset);
}

/**
 * Returns a function that gives the number of the line which a `disable-next-line` comment is about. It passes over
 * other disable comments and over blank lines, which formatters add. It must be called in source order.
 */
function nextLineFinder(document: Document, directives: readonly Directive[]): (comment: Span) => number {
  const passedOver = new Set(["", ...directives.map(({ span }) => document.slice(span).trim())]);
  let line = 0;
  return ({ end }) => {
    const below = document.positionAt(end).line + 1;
    if (below <= line) return line;
    line = below;
    while (line < document.lineCount && passedOver.has(document.slice(document.line(line)).trim())) line++;
    return line;
  };
}
