// Finds two totals for one kind of thing, as "41 tables" and "Tables (44)".
import { ownerOf } from "../../agents/paths.ts";
import type { Project } from "../../context/project.ts";
import { groupBy } from "../../support/collections.ts";
import type { Document } from "../../syntax/document.ts";
import { actualCount, countsIn } from "../count.ts";
import { isInRecord } from "../wording.ts";
import { MOST_SIDES, type Disagreement, type Side } from "./disagreement.ts";

interface Total extends Side {
  amount: number;
  /** The words that name the things, in the singular. */
  things: string;
  /** The long words near it in its line. */
  nearby: string[];
}

/** "41 tables" and "12 MCP tools", and then "Tables (41)" and "| Tables | 41 |". */
const TOTAL =
  /(?<![\w.,~≈<>≤≥#/$:–+-])(?:(\d{1,4})\**( (?:[A-Za-z][\w-]+ )??[A-Za-zé-]{3,}s)(?![\w/-])|(?<!\w )([A-Za-z]{3,}s)\** ?(?:\(|\| )(\d{1,4})(?=[)/]| +\|| total))/dg;
/** What is measured and not counted, and words that only end like a plural. */
const NO_THINGS =
  /(?:^| )(?:\w*seconds|\w*segundos|min\w+|hours|horas|d[aií]+y?s|weeks|semanas|months|meses|years|lines|l[ií]neas|char\w*|caracteres|columns|cols|spaces|espacios|tokens|bytes|bits|pixels|words|palabras|times|veces|points|puntos|retries|attempts|items|rows|files|archivos|was|has|this|plus|means|uses|adds|pass|less|status|steps|pasos|los|las)$/i;
/** A limit, an estimate, a part, or the number of an item. */
const NOT_A_TOTAL =
  /\b(?:to|max\w*|máx\w*|min\w*|most|least|than|about|around|over|under|first|last|top|other|these|every|each|per|of|hasta|unos|de|cada|phase|step|fase|paso|adds?|added|new|only|solo|with|con):? \**$/i;
/** Small numbers count the parts of something as often as the whole. */
const SMALLEST_TOTAL = 5;

export function* totalDisagreements(project: Project): Iterable<Disagreement> {
  const { graph, open } = project;
  const totals = graph.texts().flatMap(({ document, role }) => (role === "plugin" ? [] : document.parsed(readTotals)));
  // A nested file counts what its own folder has.
  for (const [subject, all] of groupBy(totals, ({ things, span }) => `${things} ${partOf(span.file)}`)) {
    if (all.every(({ amount }) => amount === all[0]?.amount)) continue;
    const stated = all.slice(0, MOST_SIDES).filter(({ span }) => !isInRecord(open(span.file), span));
    const main = stated.find((total) => graph.fileAt(total.span.file) && stated.some((other) => differ(total, other)));
    if (!main || isBreakdown(project, stated)) continue;
    const others = stated.filter((other) => differ(main, other));
    const [claim] = [main, ...others].flatMap(({ span }) => countsIn(open(span.file)).filter((each) => each.span.start === span.start));
    const actual = claim && actualCount(claim, project);
    const isSettled = actual !== undefined && isNear(actual.amount, main.amount);
    const alike = others.find((other) => shareAWord(main, other));
    const [first = main, ...rest] = new Set([alike ?? [], others].flat());
    yield {
      sides: actual?.amount === first.amount ? [main, first, ...rest] : [first, main, ...rest],
      subject: subject.trim(),
      proof: isSettled ? `${actual.folder ?? "the repository"} has ${actual.amount}` : undefined,
      evidence: isSettled || alike ? "strong" : "faint",
    };
  }
}

/** The folder whose things a file counts. A hidden folder holds some client's files, and is no part of its own. */
function partOf(file: string): string {
  return ownerOf(file).replace(/(^|\/)\.[^/]+$/, "");
}

/** A total that has grown is near the old one. A number far from it counts a part. */
function isNear(a: number, b: number): boolean {
  return Math.abs(a - b) <= Math.max(a, b) / 3;
}

function differ(a: Total, b: Total): boolean {
  return a.amount !== b.amount && isNear(a.amount, b.amount);
}

function shareAWord(a: Total, b: Total): boolean {
  return a.nearby.some((word) => b.nearby.includes(word));
}

/** Whether one file counts the things group by group, as a list of test files does with their tests. */
function isBreakdown({ open }: Project, totals: readonly Total[]): boolean {
  return [...groupBy(totals, ({ span }) => span.file)].some(([file, own]) => {
    const lineOf = ({ span }: Total): number => open(file).positionAt(span.start).line;
    const areClose = own.some((total, index) => {
      const next = own[index + 1];
      return next && next.amount !== total.amount && lineOf(next) - lineOf(total) <= 3;
    });
    return areClose || new Set(own.map(({ amount }) => amount)).size > 3;
  });
}

function readTotals(document: Document): Total[] {
  return document.limitedMatches(TOTAL, "numbers").flatMap((match) => {
    const [start = 0, end = 0] = match.indices?.[match[1] ? 1 : 4] ?? [];
    const [amount, name] = [Number(match[1] ?? match[4]), (match[2] ?? match[3] ?? "").trim()];
    if (amount < SMALLEST_TOTAL || NO_THINGS.test(name)) return [];
    const line = document.lineAt(start);
    const before = document.text.slice(Math.max(match.index - 80, line.start), match.index);
    const after = document.text.slice(match.index + match[0].length, Math.min(end + 80, line.end));
    const isQuoted = before.split('"').length % 2 === 0;
    if (isQuoted || (match[1] && NOT_A_TOTAL.test(before))) return [];
    const things = name.toLowerCase().replace(/\b(?:total|sub-?)\s?|e?s$/g, "");
    const words = `${before} ${after}`.toLowerCase().match(/[a-z]{6,}/g) ?? [];
    const nearby = words.filter((word) => !word.includes(things) && word !== "claude");
    return { span: document.span(start, end), says: `${amount} ${name}`, amount, things, nearby };
  });
}
