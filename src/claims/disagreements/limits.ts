// Finds two values for one of the limits that projects commonly set, in any two texts.
import { ownerOf } from "../../agents/paths.ts";
import type { Project } from "../../context/project.ts";
import { groupBy } from "../../support/collections.ts";
import type { Document } from "../../syntax/document.ts";
import { isAboutProject } from "../lines.ts";
import { MOST_SIDES, type Disagreement, type Side } from "./disagreement.ts";

interface Limit extends Side {
  name: string;
  amount: string;
}

/** Each has its name, its unit, and what a line must say besides. */
const LIMITS: [name: string, unit: RegExp, subject: RegExp][] = [
  ["test coverage", /%/, /coverage|cobertura/i],
  ["the length of a function", /l[ií]ne/, /\b(?:functions?|methods?|funci[oó]n(?:es)?|m[eé]todos?)\b/i],
  ["the length of a file", /l[ií]ne/, /\b(?:files?|archivos?|ficheros?)\b/i],
  ["the length of a commit's subject", /c[ha]/, /\b(?:subject|asunto)\b/i],
  ["the length of a line", /c[hao]/, /line (?:length|width)|por l[ií]nea|per line/i],
];
const AMOUNT = /(?<![\w.~–-])(\d{2,4})\+?( ?%| l[ií]nea?s| char\w*| caracteres| col\w+)/g;
const IS_LIMIT = /[<>≤≥]|\b(?:m[aá]x|m[ií]n|under|below|above|over\b|least|exceed|limit|target|threshold|requi|must|objetivo|umbral|menos de)/i;
/** The limit is for some of the code only. */
const IS_PARTIAL = /\b(?:for|on|in|para|en|critical|new|current\w*|actual\w*|branch\w*|unit|if|si|when)\b|`|\.md/i;

export function* limitDisagreements({ graph }: Project): Iterable<Disagreement> {
  const limits = graph.texts().flatMap((text) => (text.role !== "plugin" && isAboutProject(text) ? text.document.parsed(readLimits) : []));
  for (const all of groupBy(limits, ({ name, span }) => `${name} ${ownerOf(span.file)}`).values()) {
    const stated = all.slice(0, MOST_SIDES);
    const main = stated.find(({ span }) => graph.fileAt(span.file)?.loads.some(({ when }) => when === "always"));
    // A file that gives both values is grading, as with a target and a hard limit.
    const agreeing = new Set(stated.filter(({ amount }) => amount === main?.amount).map(({ span }) => span.file));
    const [first, ...rest] = stated.filter(({ span }) => !agreeing.has(span.file));
    if (main && first) yield { sides: [first, main, ...rest], subject: main.name, evidence: "weak" };
  }
}

function readLimits(document: Document): Limit[] {
  return document.limitedMatches(AMOUNT, "numbers").flatMap(({ 0: written, 1: amount = "", 2: unit = "", index }) => {
    const span = document.lineAt(index);
    const line = span.end - span.start < 160 ? document.slice(span).replace(/^\W*\d+[.)]/, "") : "";
    const [name] = LIMITS.find(([, ownUnit, subject]) => ownUnit.test(unit) && subject.test(line)) ?? [];
    if (!name || line.match(/\d+/g)?.length !== 1 || !IS_LIMIT.test(line) || IS_PARTIAL.test(line)) return [];
    return { span: document.span(index, index + written.length), says: `${written} for ${name}`, name, amount };
  });
}
