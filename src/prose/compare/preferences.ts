// Finds "prefer A to B" together with "prefer B to A".
import { reachOf } from "../terms.ts";
import { distinguishingTerms, isBrief, without, type Claim, type Clash } from "./claim.ts";
import { TermIndex } from "./term-index.ts";

export function* reversedPreferences<Member extends Claim>(claims: readonly Member[]): Iterable<Clash<Member>> {
  // What both options share, as "tests" in "unit tests over browser tests", does not tell them apart.
  const preferences = claims
    .filter(({ preferred }) => preferred)
    .flatMap((claim) => {
      const { preferred, words, terms, isConditional } = claim;
      if (!preferred?.length || isConditional || !isBrief(claim)) return [];
      const loser = terms.filter((term) => words.some(({ meaning }) => meaning === term));
      // "On the server" does not say where the preference applies if it is one of the options.
      const own = reachOf(words);
      const reach = new Set(
        [...claim.reach].filter((entry) => !own.has(entry) && !preferred.some((term) => entry.includes(term))),
      );
      return [
        {
          claim: { ...claim, reach },
          wins: without(preferred, loser),
          loses: without(loser, preferred),
          all: [...new Set([...preferred, ...terms])],
        },
      ];
    });
  const index = new TermIndex(preferences, ({ wins, loses }) => [...wins, ...loses]);
  const meet = (these: string[], those: string[]): boolean => these.some((term) => those.includes(term));
  // A side can be empty: in "arrow functions over functions", the loser has no term of its own.
  const match = (these: string[], those: string[]): boolean => meet(these, those) || (!these.length && !those.length);

  for (const a of preferences) {
    for (const b of index.candidates([...a.wins, ...a.loses])) {
      if (!match(a.wins, b.loses) || !match(a.loses, b.wins) || meet(a.loses, b.loses)) continue;
      const [restA, restB] = [without(a.all, b.all), without(b.all, a.all)];
      if (
        !(a.wins.length && a.loses.length) &&
        without([...restA, ...restB], [...a.claim.context, ...b.claim.context]).length
      )
        continue;
      if (distinguishingTerms(restA, a.claim, b.claim).length && distinguishingTerms(restB, b.claim, a.claim).length)
        continue;
      // With words or a label of its own, one of them often describes a mistake or another case.
      const isFaint = restA.length + restB.length > 1 || a.claim.label.join() !== b.claim.label.join();
      yield { a: a.claim, b: b.claim, on: "which to prefer", isCertain: !restA.length && !restB.length, isFaint };
    }
  }
}
