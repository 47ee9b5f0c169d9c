// Finds two totals for one kind of thing, as "41 tables" and "Tables (44)".
import { ownerOf } from "../../agents/paths.ts";
import type { Project } from "../../context/project.ts";
import { groupBy, uniqueBy } from "../../support/collections.ts";
import { withoutAccents } from "../../support/wording.ts";
import type { Document } from "../../syntax/document.ts";
import { actualCount, countsIn } from "../count.ts";
import { isRecord } from "../texts.ts";
import { isInRecord } from "../wording.ts";
import { MOST_SIDES, type Disagreement, type Side, type Strength } from "./disagreement.ts";

interface Total extends Side {
  amount: number;
  /** The word that names the things, in the singular, and the word before it: "tool" and "mcp". */
  things: string;
  sort: string;
  /** The long words near it in its line. */
  nearby: string[];
}

/** "41 tables" and "12 MCP tools", and then "Tables (41)" and "| Tables | 41 |". */
const TOTAL =
  /(?<![\w.,~≈<>≤≥#/$:–+-])(?:(\d{1,4})\**( (?:[A-Za-z][\w-]{1,60} )??[A-Za-zá-ú-]{3,60}s)(?![\w/-])|(?<!\w )([A-Za-z]{3,60}s)\** ?(?:\(|\| )(\d{1,4})(?=[)/]| +\|| total))/dg;
/** What is measured and not counted, and words that only end like a plural. */
const NO_THINGS =
  /(?:^| )(?:\w*seconds|\w*segundos|min\w+|hours|horas|d[aií]+y?s|weeks|semanas|months|meses|years|lines|l[ií]neas|char\w*|caracteres|columns|cols|spaces|espacios|tokens|bytes|bits|pixels|words|palabras|times|veces|points|puntos|retries|attempts|items|rows|errors|errores|responses|fixes|bugs|was|has|this|plus|means|uses|adds|pass|less|status|los|las)$|^(?:files|archivos)$/i;
/** A limit, an estimate, a part, or the number of an item. */
const NOT_A_TOTAL =
  /\b(?:to|max\w*|máx\w*|min\w*|most|least|than|about|around|over|under|first|last|top|other|these|every|each|per|of|hasta|unos|de|cada|phase|step|fase|paso|adds?|added|new|only|solo|with|con):? \**$/i;
/** Small numbers count the parts of something as often as the whole. */
const SMALLEST_TOTAL = 5;
const STRENGTHS: readonly Strength[] = ["strong", "faint", "none"];

export function* totalDisagreements(project: Project): Iterable<Disagreement> {
  const { graph, open } = project;
  const totals = graph
    .texts()
    .flatMap((text) => (text.role === "plugin" || isRecord(text) ? [] : text.document.parsed(readTotals)));
  // A nested file counts what its own folder has.
  for (const all of groupBy(totals, ({ things, span }) => `${things} ${partOf(span.file)}`).values()) {
    if (all.every(({ amount }) => amount === all[0]?.amount)) continue;
    const stated = all.slice(0, MOST_SIDES).filter(({ span }) => !isInRecord(open(span.file), span));
    const mains = uniqueBy(
      stated.filter(({ span }) => graph.fileAt(span.file)),
      ({ sort, amount }) => `${sort} ${amount}`,
    );
    const found = mains.flatMap((main) => disagreementWith(main, stated, project) ?? []);
    const [best] = found.sort((a, b) => STRENGTHS.indexOf(a.evidence) - STRENGTHS.indexOf(b.evidence));
    if (best) yield best;
  }
}

function disagreementWith(main: Total, stated: readonly Total[], project: Project): Disagreement | undefined {
  // "27 MCP tools" and "29 tools" may be one total, if their lines have more in common.
  const alike = stated.filter(
    (other) => other.sort === main.sort || ((!other.sort || !main.sort) && shareAWord(main, other)),
  );
  const weightOf = (other: Total): number => (isNear(main.amount, other.amount) ? 1 + +shareAWord(main, other) : 0);
  const others = alike.filter(({ amount }) => amount !== main.amount).sort((a, b) => weightOf(b) - weightOf(a));
  const [first] = others;
  if (!first || isBreakdown(project, alike)) return undefined;
  const rest = others.slice(1).filter(weightOf);
  const [claim] = [main, first, ...rest].flatMap(({ span }) =>
    countsIn(project.open(span.file)).filter((each) => each.span.start === span.start),
  );
  const actual = claim && actualCount(claim, project);
  const isSettled = actual !== undefined && isNear(actual.amount, main.amount);
  return {
    sides: actual?.amount === first.amount ? [main, first, ...rest] : [first, main, ...rest],
    subject: `${main.things} ${partOf(main.span.file)}`.trim(),
    proof: isSettled ? `${actual.folder ?? "the repository"} has ${actual.amount}` : undefined,
    evidence: !weightOf(first) ? "none" : isSettled ? "strong" : "faint",
    agreedIn(side, { snapshot, open }) {
      const [own, other] = side === main ? [main, first] : [first, main];
      const earlier = snapshot.entry(other.span.file)?.kind === "file" ? open(other.span.file).parsed(readTotals) : [];
      const amounts = earlier.flatMap(({ things, amount }) => (things === own.things ? amount : []));
      const needed = own.span.file === other.span.file ? 2 : 1;
      return !amounts.includes(other.amount) && amounts.filter((amount) => amount === own.amount).length >= needed;
    },
  };
}

/** The folder whose things a file counts. A hidden folder holds some client's files, and is no part of its own. */
function partOf(file: string): string {
  return ownerOf(file).replace(/(^|\/)\.[^/]+$/, "");
}

/** A total that has grown is near the old one. A number far from it counts a part. */
function isNear(a: number, b: number): boolean {
  return Math.abs(a - b) <= Math.max(a, b) / 3;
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
    const [things = "", sort = ""] = withoutAccents(name)
      .toLowerCase()
      .replace(/\b(?:total|sub-?)\s?|e?s$/g, "")
      .split(" ")
      .reverse();
    const words =
      withoutAccents(`${before} ${after}`)
        .toLowerCase()
        .match(/[a-z]{6,}/g) ?? [];
    const nearby = words.filter((word) => !word.includes(things) && word !== "claude");
    return { span: document.span(start, end), says: `${amount} ${name}`, amount, things, sort, nearby };
  });
}
