// Finds the instructions that cannot both be followed. Only those about the same thing are compared.
import { cached, groupBy, lazy, uniqueBy } from "../support/collections.ts";
import { circumstanceReader, isSameCase, type Circumstances } from "./circumstances.ts";
import { instructionsIn, type Instruction } from "./instructions.ts";
import { Lexicon } from "./lexicon.ts";
import type { Sentence } from "./prose.ts";
import { settingReader, valuesDiffer, type Setting } from "./values.ts";

export interface Prose<Source> {
  source: Source;
  sentences: readonly Sentence[];
  /** Its file's name, if that or its title may confine it to a part of the project, as `python.md` does. */
  name: string | undefined;
}

export interface Conflict {
  earlier: Sentence;
  later: Sentence;
  /** The same for the same conflict, wherever it stands. */
  subject: string;
  /** The setting that gets two values; undefined for an order against a ban. */
  setting: string | undefined;
}

interface Claim<Source> {
  source: Source;
  instruction: Instruction;
  key: string;
  /** Claims of one key and side agree. */
  side: string;
  setting: Setting | undefined;
  circumstances: () => Circumstances;
}

/** `texts` are in the order in which they load. A sentence is the later one of at most one conflict. */
export function findConflicts<Source>(
  texts: readonly Prose<Source>[],
  loadTogether: (a: Source, b: Source) => boolean,
): Conflict[] {
  const conflicts: Conflict[] = [];
  for (const claims of groupBy(claimsOf(texts), ({ key }) => key).values()) {
    if (claims.every(({ side }) => side === claims[0]?.side)) continue;
    const distinct = [...groupBy(claims, ({ source }) => source).values()].flatMap((ofOneFile) =>
      uniqueBy(ofOneFile, ({ side, circumstances }) => [side, ...circumstances().keys()].join(" ")),
    );
    const earlierBySide = new Map<string, Claim<Source>[]>();
    for (const later of distinct) {
      const earlier = findOpponent(later, earlierBySide, loadTogether);
      if (earlier) {
        const subject = [later.key, ...[earlier.side, later.side].sort()].join(" | ");
        conflicts.push({
          earlier: earlier.instruction.sentence,
          later: later.instruction.sentence,
          subject,
          setting: later.setting?.name,
        });
      }
      cached(earlierBySide, later.side, () => []).push(later);
    }
  }
  return uniqueBy(conflicts, ({ later }) => later);
}

function claimsOf<Source>(texts: readonly Prose<Source>[]): Claim<Source>[] {
  const lexicon = new Lexicon();
  const [settingOf, circumstancesOf] = [settingReader(lexicon), circumstanceReader(lexicon)];
  return texts.flatMap(({ source, sentences, name }) =>
    sentences
      .flatMap((sentence) => instructionsIn(sentence, lexicon))
      .flatMap((instruction) => {
        const circumstances = lazy(() =>
          circumstancesOf(instruction, name === undefined ? "" : `${name} ${instruction.sentence.title}`),
        );
        const order = {
          source,
          instruction,
          circumstances,
          key: instruction.words.join(" "),
          side: instruction.polarity,
          setting: undefined,
        };
        const setting = settingOf(instruction);
        return setting ? [order, { ...order, setting, key: setting.key, side: setting.value.join(" ") }] : [order];
      }),
  );
}

function findOpponent<Source>(
  claim: Claim<Source>,
  earlierBySide: ReadonlyMap<string, Claim<Source>[]>,
  loadTogether: (a: Source, b: Source) => boolean,
): Claim<Source> | undefined {
  const opposes = (other: Claim<Source>): boolean =>
    other.instruction.sentence !== claim.instruction.sentence &&
    (claim.setting && other.setting
      ? valuesDiffer(claim.setting, other.setting)
      : claim.instruction.startsWithVerb || other.instruction.startsWithVerb) &&
    loadTogether(other.source, claim.source) &&
    isSameCase(claim.circumstances(), other.circumstances());

  for (const [side, claims] of earlierBySide) {
    const opponent = side === claim.side ? undefined : claims.find(opposes);
    if (opponent) return opponent;
  }
  return undefined;
}
