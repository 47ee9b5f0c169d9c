// Finds the instructions that cannot both be followed.
import { groupBy, uniqueBy } from "../support/collections.ts";
import { differingPicks, pickReader } from "./compare/choices.ts";
import { isBrief, meeting, type Claim } from "./compare/claim.ts";
import { bannedCommands } from "./compare/commands.ts";
import { opposites } from "./compare/opposites.ts";
import { differingPlaces } from "./compare/places.ts";
import { reversedPreferences } from "./compare/preferences.ts";
import { differingQuantities } from "./compare/quantities.ts";
import { rivalNames } from "./compare/rivals.ts";
import type { Choice } from "./data/choices.ts";
import type { Sentence } from "./prose.ts";

export interface Conflict {
  earlier: Sentence;
  later: Sentence;
  isCertain: boolean;
  /** What they disagree on, if that is not simply whether to do it. */
  on: string | undefined;
}

export interface Placed<Source> {
  claim: Claim;
  source: Source;
}

/** `placed` is in the order of loading. A sentence is the later one of at most one conflict, a certain one if it can be. */
export function findConflicts<Source>(
  placed: readonly Placed<Source>[],
  choices: readonly Choice[],
  loadTogether: (a: Source, b: Source) => boolean,
): Conflict[] {
  // A monorepo repeats its instructions. Equal ones are compared once.
  const copies = groupBy(
    placed.map((entry, position) => ({ ...entry, position })),
    ({ claim }) => signatureOf(claim),
  );
  const claims = [...copies.values()].flatMap((all) =>
    all[0] ? [{ ...all[0].claim, copies: uniqueBy(all, ({ source }) => source) }] : [],
  );
  const picksOf = pickReader(choices);
  const clashes = [
    ...opposites(claims),
    ...bannedCommands(claims),
    ...differingPicks(claims, picksOf),
    ...differingQuantities(claims),
    ...reversedPreferences(claims),
    ...differingPlaces(claims),
    ...rivalNames(claims, picksOf),
  ];

  const conflicts = clashes.flatMap(({ a, b, isCertain, on }) =>
    [
      [a, b],
      [b, a],
    ].flatMap(([first = a, second = b]) =>
      second.copies.flatMap((later): (Conflict & { position: number })[] => {
        const meets = (other: typeof later): ReturnType<typeof meeting> =>
          meeting({ ...first, home: other.claim.home }, { ...second, home: later.claim.home });
        const earlier = first.copies.find(
          (other) =>
            other.position < later.position &&
            !areOneStatement(other.claim.sentence, later.claim.sentence) &&
            loadTogether(other.source, later.source) &&
            meets(other) !== "apart",
        );
        return earlier
          ? [
              {
                earlier: earlier.claim.sentence,
                later: later.claim.sentence,
                on,
                isCertain: isCertain && isBrief(a) && isBrief(b) && meets(earlier) === "together",
                position: later.position,
              },
            ]
          : [];
      }),
    ),
  );
  conflicts.sort((a, b) => Number(b.isCertain) - Number(a.isCertain) || a.position - b.position);
  // One ban can meet many commands, and is still one thing to mend.
  return uniqueBy(
    uniqueBy(conflicts, ({ later }) => later),
    ({ earlier, later }) => (later.form === "command" ? earlier : later),
  );
}

/** The rest of a claim follows from these. */
function signatureOf({ polarity, sentence, reach, terms, label }: Claim): string {
  const { form, text, introductions, caption, title } = sentence;
  return [polarity, form, text, introductions, caption, title, terms, label, reach.size && [...reach]].join("\0");
}

/** One sentence, two cells of one row, or a bullet and the detail below it. */
function areOneStatement(a: Sentence, b: Sentence): boolean {
  if (a.span.file !== b.span.file) return false;
  const isDetail = a.form === "item" && b.introductions.length > a.introductions.length;
  return (
    a === b ||
    (a.row !== undefined && a.row === b.row) ||
    (isDetail && b.introductions.some((text) => text.startsWith(a.text)))
  );
}
