// Finds two different folders or prefixes that are prescribed for the same things.
import { PLACING_WORDS } from "../data/meanings.ts";
import { meaningsOf } from "../lexicon.ts";
import { isSubset, without, type Claim, type Clash } from "./claim.ts";
import { TermIndex } from "./term-index.ts";

export function* differingPlaces<Member extends Claim>(claims: readonly Member[]): Iterable<Clash<Member>> {
  const placed = claims
    .filter(({ words }) => words.at(-1)?.text.includes("/"))
    .flatMap((claim) => {
      const { words, polarity, terms, sentence, isOpen, isConditional } = claim;
      const last = words.at(-1);
      const folder = last?.kind === "code" ? /^([\w./-]+\/)(<.*>)?$/.exec(last.text)?.[1] : undefined;
      const isSentence =
        (polarity === "do" || polarity === "is") &&
        words.length > 3 &&
        sentence.form !== "cell" &&
        !isOpen &&
        !isConditional;
      if (!folder || !isSentence || words.some((word) => word !== last && word.kind === "code")) return [];
      const verbs = words.filter((word) => word.verb !== undefined).map(({ meaning }) => meaning);
      const subject = without(terms, [last?.meaning ?? "", ...meaningsOf(PLACING_WORDS)]);
      // "Tests are in X" may be true of several folders. "New tests go in X" cannot.
      const isRule =
        words.some(({ meaning }) => meaningsOf("new").includes(meaning)) ||
        claim.isUniversal ||
        polarity === "do" ||
        verbs.some((verb) => verb === "prefix" || verb === "name");
      return subject.length && isRule
        ? [
            {
              claim: { ...claim, reach: new Set([...claim.reach].filter((entry) => !entry.startsWith("folder:"))) },
              folder,
              subject,
            },
          ]
        : [];
    });
  const index = new TermIndex(placed, ({ subject }) => subject);
  for (const a of placed) {
    for (const b of index.candidates(a.subject)) {
      const differs = !`/${a.folder}`.includes(`/${b.folder}`) && !`/${b.folder}`.includes(`/${a.folder}`);
      if (differs && isSubset(a.subject, b.subject) && isSubset(b.subject, a.subject))
        yield { a: a.claim, b: b.claim, on: "the place", isCertain: false };
    }
  }
}
