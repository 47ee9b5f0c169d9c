// Finds the lines that still have a path, name, command or number which a change has replaced in another line.
import { headerOf } from "../agents/common/header.ts";
import { areForOnePart } from "../claims/texts.ts";
import { isInRecord, isSaidToBeGone } from "../claims/wording.ts";
import type { Project } from "../context/project.ts";
import { missingWords } from "../repo/words.ts";
import { cached, groupBy, lazy } from "../support/collections.ts";
import { chainTo } from "../support/paths.ts";
import type { Document } from "../syntax/document.ts";
import type { Change } from "./change.ts";
import { mayHoldOneOf, searchedTexts, textsOf, type HalfMadeEdit } from "./edited-texts.ts";
import { linesOf, type Line, type LineEdit } from "./line-edits.ts";
import { isEvident, replacedFact } from "./replaced-facts.ts";
import { likenessOf, replacementsIn, type Replacement } from "./replacements.ts";
import { isLogged, isOneOfSeries, isSameNumber, namesSubjectOf, wordsBeside } from "./same-number.ts";
import { valuesOf, type Token } from "./values.ts";

/** A line and a value in it. */
interface Use {
  line: Line;
  token: Token;
}

/** For one old value, at most this many of its replacements are compared with each remaining use. This keeps the time linear. */
const MOST_TRIES = 10;
/** In characters. It bounds the cost of telling whether two rows are in one table. */
const FARTHEST_ROW = 3000;
/** A line that gives the version of its own document: "**Version:** 2.0". */
const DOCUMENT_VERSION = /^\W*versi[oó]n\W+v?\d/i;

/** `written` has the lines that the change wrote anew. */
export function leftValues(change: Change, edits: readonly LineEdit[], written: ReadonlySet<Line>): HalfMadeEdit[] {
  const { before, after } = change;
  const replacements = edits.flatMap(replacementsIn).flatMap((each) => replacedFact(change, each) ?? []);
  if (!replacements.length) return [];
  const byOldValue = groupBy(replacements, ({ from }) => from.text);
  const newValues = new Set(replacements.map(({ edit, to }) => `${to.start} ${edit.after.span.file}`));
  const isNew = ({ line, token }: Use): boolean =>
    written.has(line) || newValues.has(`${token.start} ${line.span.file}`);
  const wasKnown = lazy(() => usesOf(textsOf(before), new Set(replacements.map(({ to }) => to.text))));

  const found = [...usesOf(searchedTexts(after), new Set(byOldValue.keys()))].flatMap(([from, uses]) => {
    const tried = (byOldValue.get(from) ?? [])
      .slice(0, MOST_TRIES)
      .map((each) => ({ ...each, covers: coverageOf(change, each, (value) => wasKnown().has(value)) }));
    const matches = uses.flatMap((use) => {
      const [first, ...others] = tried.filter(({ covers }) => covers(use));
      // One value that became two was split, and which of them a place means is for a reader to say.
      const isClear = first && others.every(({ to }) => to.text === first.to.text);
      return isClear && !tellsOfChange(after, use, first.to) ? { ...use, replacement: first } : [];
    });
    return [...groupBy(matches, ({ replacement }) => replacement.to.text)].flatMap(([to, left]) => {
      const [{ replacement }] = left as [(typeof left)[number]];
      // A change that writes the old value too has not given it up.
      if (left.some(isNew)) return [];
      // A command mostly still works without the launcher that was put in front of it.
      const mayBeMeant =
        to.endsWith(` ${from}`) || left.some(({ line, replacement: own }) => areSiblings(after, line, own.edit.after));
      return {
        made: { ...replacement.edit.after.span, start: replacement.to.start, end: replacement.to.start + to.length },
        values: { from, to },
        mayBeMeant,
        isDoubtful:
          mayBeMeant ||
          !left.some(({ line, replacement: own }) => line.key === own.edit.before.key || isEvident(change, own)),
        isName: /^[A-Za-z_]\w{3,}$/.test(from) && replacement.from.kind === "name",
        left: left.map(({ line, token }) => ({
          ...line.span,
          start: token.start,
          end: token.start + from.length,
          text: to,
        })),
      };
    });
  });
  // A name that the code still has may be right where it stands. This reads all the code, so it comes last.
  const names = found.filter(({ isName }) => isName);
  const successors = names.flatMap(({ values: { from, to }, isDoubtful, mayBeMeant }) =>
    isDoubtful && !mayBeMeant && /^\w{4,}$/.test(to) && likenessOf(from, to) >= 0.5 ? to : [],
  );
  const missing = new Set(missingWords(after.snapshot, [...names.map(({ values }) => values.from), ...successors]));
  const confirmed = new Set(successors.filter((name) => !missing.has(name)));
  return found
    .filter(({ isName, values }) => !isName || missing.has(values.from))
    .map((each) => (!each.mayBeMeant && confirmed.has(each.values.to) ? { ...each, isDoubtful: false } : each));
}

/** Whether two lines are nearby rows of one table. Who edits one row sees the others, and mostly means them to stay. */
function areSiblings({ open }: Project, a: Line, b: Line): boolean {
  if (a.span.file !== b.span.file || Math.abs(a.span.start - b.span.start) > FARTHEST_ROW) return false;
  const [start, end] = [Math.min(a.span.start, b.span.start), Math.max(a.span.end, b.span.end)];
  const lines = open(a.span.file).text.slice(start, end).split("\n");
  return lines.length > 1 && lines.every((line) => line.trimStart().startsWith("|"));
}

/** The uses of each value. A path also uses the folders that it lies in, and `Cart.add` uses `Cart`. */
function usesOf(texts: readonly Document[], values: ReadonlySet<string>): Map<string, Use[]> {
  const uses = new Map<string, Use[]>();
  const mayHold = mayHoldOneOf([...values]);
  for (const line of texts.filter(mayHold).flatMap((document) => linesOf(document).filter(mayHold))) {
    for (const token of valuesOf(line)) {
      const folders = token.kind === "path" ? chainTo(token.text).filter((folder) => folder.includes("/")) : [];
      const owner = /^[A-Za-z_]\w+(?=\.\w+$)/.exec(token.text)?.filter((name) => /[A-Z]/.test(name)) ?? [];
      const value = [token.text, ...folders.reverse(), ...owner].find((each) => values.has(each));
      if (value) cached(uses, value, () => []).push({ line, token });
    }
  }
  return uses;
}

/** Returns a test for whether a use of the old value stands for the thing that was edited. */
function coverageOf(
  { before, after }: Change,
  { edit, from, to }: Replacement,
  wasKnown: (value: string) => boolean,
): (use: Use) => boolean {
  const own = lazy(() => wordsBeside(edit.before, from));
  const isEntry = lazy(() => isOneOfSeries(before.open(edit.before.span.file), edit.before, from));
  return ({ line, token }) => {
    if (!areForOnePart(edit.after.span.file, line.span.file)) return false;
    // Each subagent has its own model, and each skill its own version.
    if (isOwnField(after, edit.after) && (from.kind === "number" || isOwnField(after, line))) return false;
    if (line.span.file !== edit.after.span.file && [line, edit.before].every(({ text }) => DOCUMENT_VERSION.test(text)))
      return false;
    // Two settings can have one value, and only one of them change.
    const [edited, other] = [settingOf({ line: edit.before, token: from }), settingOf({ line, token })];
    if (edited && other && edited !== other) return false;
    if (from.kind === "number") {
      const [first, second] = [own(), wordsBeside(line, token)];
      if (!first || !second || !isSameNumber(first, second)) return false;
      if (isLogged(after.open(line.span.file), line)) return false;
      // "40+" stays true of 49.
      const isBound = line.text[token.start - line.span.start + token.text.length] === "+" && !token.text.includes(".");
      if (isBound && Number(to.text) > Number(from.text) && line.key !== edit.before.key) return false;
      // In a list that gives a number for each of its entries, the number belongs to what the entry opens with.
      if (isEntry() && !namesSubjectOf(line, edit.before)) return false;
      return !isOneOfSeries(after.open(line.span.file), line, token) || namesSubjectOf(edit.before, line);
    }
    if (line.key === edit.before.key) return true;
    // A bare name stays right when another line says where the file or folder is.
    if (to.text.endsWith(`/${from.text}`) && !from.text.includes("/") && !before.snapshot.entry(from.text))
      return false;
    // `store/` is a folder, and "store" a verb.
    if (token.kind === "word" && /^\p{L}+$/u.test(token.text)) return false;
    // An unrelated name that the texts had already is another choice among things that both remain.
    return likenessOf(from.text, to.text) > 0 || !wasKnown(to.text);
  };
}

/** Whether it is a field of the front matter that sets something for its own file. */
function isOwnField({ open }: Project, { text, span }: Line): boolean {
  return /^(?!description|globs|paths|applyTo)[\w-]+: /.test(text) && span.start < headerOf(open(span.file)).bodyStart;
}

/** The variable that a value is assigned to, as in `FALLBACK_MODEL=small`. */
function settingOf({ line, token }: Use): string | undefined {
  const lead = line.text.slice(0, token.start - line.span.start).slice(-80);
  return /\b([A-Z][A-Z\d]*_[A-Z\d_]+)`? ?[=:] ?["'`]?$/.exec(lead)?.[1];
}

/** Whether the line has the new value too, says that the old one is gone, or is part of a log. */
function tellsOfChange({ open }: Project, { line, token }: Use, to: Token): boolean {
  if (valuesOf(line).some(({ text }) => text === to.text || text.startsWith(`${to.text}/`))) return true;
  const [document, span] = [
    open(line.span.file),
    { ...line.span, start: token.start, end: token.start + token.text.length },
  ];
  return isSaidToBeGone(document, span) || isInRecord(document, span);
}
