// Finds the instructions that cannot both be followed.
import { countLeading, groupBy, uniqueBy } from "../support/collections.ts";
import { differingPicks, pickReader } from "./compare/choices.ts";
import { areForOtherThings, isBrief, overlapOf, type Claim, type Clash } from "./compare/claim.ts";
import { bannedCommands } from "./compare/commands.ts";
import { opposites, unaskedOrders } from "./compare/opposites.ts";
import { reversedPreferences } from "./compare/preferences.ts";
import { differingQuantities } from "./compare/quantities.ts";
import { rivalNames } from "./compare/rivals.ts";
import type { Choice } from "./data/choices.ts";
import type { Sentence } from "./prose.ts";

export interface Conflict {
  earlier: Sentence;
  later: Sentence;
  isCertain: boolean;
  /** True if they only share some words, which on real text is mostly by chance. */
  isFaint: boolean;
  /** What they disagree on, if that is not simply whether to do it. */
  on: string | undefined;
}

export interface Placed<Source> {
  claim: Claim;
  source: Source;
}

/** At most this many copies of a sentence are tried from each end, which keeps the time linear. */
const MOST_TRIES = 20;

/** `position` is that of the later claim in the order of loading. */
type PlacedConflict = Conflict & { position: number };
type Copy<Source> = Placed<Source> & { position: number };
type Repeated<Source> = Claim & { copies: Copy<Source>[] };

/**
 * Returns the conflicts among `placed`, which is in the order of loading. Each sentence is reported against at most one
 * earlier sentence, and a certain conflict is preferred.
 */
export function findConflicts<Source>(
  placed: readonly Placed<Source>[],
  choices: readonly Choice[],
  loadTogether: (a: Source, b: Source) => boolean,
): Conflict[] {
  const claims = distinctClaims(placed);
  const picksOf = pickReader(choices);
  const comparisons = [
    opposites(claims),
    unaskedOrders(claims),
    bannedCommands(claims),
    differingPicks(claims, picksOf),
    differingQuantities(claims),
    reversedPreferences(claims),
    rivalNames(claims, picksOf),
  ];

  // A claim can clash with a hundred others, so only the best conflict of each sentence is kept.
  const best = new Map<Sentence, PlacedConflict>();
  const compare = (a: PlacedConflict, b: PlacedConflict): number =>
    Number(b.isCertain) - Number(a.isCertain) || Number(a.isFaint) - Number(b.isFaint) || a.position - b.position;
  for (const clashes of comparisons) {
    for (const clash of clashes) {
      const reversed = { ...clash, a: clash.b, b: clash.a };
      for (const conflict of [...conflictsOf(clash, loadTogether), ...conflictsOf(reversed, loadTogether)]) {
        const known = best.get(conflict.later);
        if (!known || compare(conflict, known) < 0) best.set(conflict.later, conflict);
      }
    }
  }
  // One ban can conflict with many commands, and is still one thing to fix.
  return uniqueBy([...best.values()].sort(compare), ({ earlier, later }) =>
    later.form === "command" ? earlier : later,
  );
}

/** Groups equal claims, so that those which a monorepo repeats in many files are compared once. */
function distinctClaims<Source>(placed: readonly Placed<Source>[]): Repeated<Source>[] {
  const all = placed.map(({ claim, source }, position) => ({ claim, source, position }));
  const byText = groupBy(all, ({ claim }) => claim.sentence.text);
  // Most sentences are there once, and need no signature.
  const isRepeated = ({ sentence }: Claim): boolean => {
    const alike = byText.get(sentence.text) ?? [];
    return alike[0]?.claim.sentence !== alike.at(-1)?.claim.sentence;
  };
  const copies = groupBy(all, ({ claim }) => (isRepeated(claim) ? signatureOf(claim) : claim));
  return Array.from(copies.values(), (equal) => ({
    ...(equal[0] as Copy<Source>).claim,
    copies: equal.length > 1 ? uniqueBy(equal, ({ source }) => source) : equal,
  }));
}

/** A key that is the same for equal claims. A claim's other fields are derived from the ones in it. */
function signatureOf({ polarity, sentence, reach, terms, label }: Claim): string {
  const { form, text, introductions, caption, title } = sentence;
  return [polarity, form, text, introductions, caption, title, terms, label, [...reach]].join("\0");
}

/** For each copy of `b`, the first copy of `a` that comes before it and holds in the same case. */
function conflictsOf<Source>(
  { a, b, isCertain, isFaint = false, on }: Clash<Repeated<Source>>,
  loadTogether: (a: Source, b: Source) => boolean,
): PlacedConflict[] {
  return b.copies.flatMap(({ claim, source, position }) => {
    const meets = (other: Copy<Source>): ReturnType<typeof overlapOf> =>
      overlapOf({ ...a, home: other.claim.home }, { ...b, home: claim.home });
    const before = countLeading(a.copies, (other) => other.position < position);
    const earlier = copiesToTry(a.copies, before).find(
      (other) =>
        !areOneStatement(other.claim.sentence, claim.sentence) &&
        loadTogether(other.source, source) &&
        meets(other) !== "apart",
    );
    if (!earlier) return [];
    const overlap = meets(earlier);
    const areBrief = isBrief(a) && isBrief(b);
    return {
      earlier: earlier.claim.sentence,
      later: claim.sentence,
      on,
      isCertain: isCertain && areBrief && overlap === "together",
      isFaint: isFaint || !areBrief || overlap === "unlikely" || areForOtherThings(a, b),
      position,
    };
  });
}

/**
 * Of the copies before the index `end`, the first ones and the last ones. In the order of loading, the files that load with
 * many others come first, and a file's own ancestors just before it.
 */
export function copiesToTry<Item>(copies: readonly Item[], end: number): Item[] {
  return [...copies.slice(0, Math.min(end, MOST_TRIES)), ...copies.slice(Math.max(end - MOST_TRIES, MOST_TRIES), end)];
}

/** Whether the two are one sentence, two cells of one row, or a bullet and the detail below it. */
function areOneStatement(a: Sentence, b: Sentence): boolean {
  if (a.span.file !== b.span.file) return false;
  const isDetail = a.form === "item" && b.introductions.length > a.introductions.length;
  return (
    a === b ||
    (a.row !== undefined && a.row === b.row) ||
    (isDetail && b.introductions.some((text) => text.startsWith(a.text)))
  );
}
