// Numbers, versions and ranges that no one value satisfies, and two different limits for one thing.
import { lazy } from "../../support/collections.ts";
import { VERSIONED } from "../data/choices.ts";
import { IMPLIED_BY_NUMBERS, SETTINGS, UNITS } from "../data/meanings.ts";
import { has, meaningsOf, type Word } from "../lexicon.ts";
import { partsNamed, termsOf } from "../terms.ts";
import { distinguishing, isBrief, without, type Claim, type Clash } from "./claim.ts";
import { TermIndex } from "./term-index.ts";

interface Quantity {
  /** "version", the kind of its unit, or "" without one. */
  kind: string;
  bound: "exactly" | "most" | "least";
  /** A version has several parts. */
  value: number[];
  subject: string[];
}

const vocabulary = lazy(() => ({
  units: new Map(Object.entries(UNITS).map(([unit, size]) => [meaningsOf(unit).join(""), size])),
  versioned: new Set(meaningsOf(VERSIONED)),
  settings: new Set(meaningsOf(SETTINGS)),
  implied: meaningsOf(IMPLIED_BY_NUMBERS),
}));

export function* differingQuantities<Member extends Claim>(claims: readonly Member[]): Iterable<Clash<Member>> {
  const all = claims.flatMap((claim) => {
    const quantity = claim.words.some(mayHoldNumber) && quantityOf(claim);
    return quantity ? [{ ...quantity, claim }] : [];
  });
  const keysOf = ({ subject, kind }: Quantity): string[] => (subject.length ? subject : [` ${kind}`]);
  const index = new TermIndex(all, keysOf);
  for (const a of all) {
    for (const b of index.candidates(keysOf(a))) {
      const verdict =
        a.kind === b.kind || (a.kind !== "version" && b.kind !== "version" && !(a.kind && b.kind))
          ? judge(a, b)
          : undefined;
      const [onlyA, onlyB] = [without(a.subject, b.subject), without(b.subject, a.subject)];
      // "Set the size to 5" and "the size is 9" differ only by the verb of the first.
      const own = (terms: string[], { claim }: typeof a, other: typeof a): string[] =>
        distinguishing(terms, claim, other.claim).filter(
          (term) => term !== claim.action || other.claim.action !== undefined,
        );
      const [ownA, ownB] = [own(onlyA, a, b), own(onlyB, b, a)];
      const unexplained = ownA.length + ownB.length;
      const shared = a.subject.length - onlyA.length;
      const isSameThing =
        !unexplained ||
        (!(ownA.length && ownB.length) &&
          unexplained <= shared &&
          shared > 1 &&
          ![...ownA, ...ownB].some((term) => term === a.claim.action || term === b.claim.action));
      if (!verdict || !isSameThing) continue;
      const isPlain =
        !onlyA.length &&
        !onlyB.length &&
        a.kind === b.kind &&
        [a, b].every(({ claim }) => claim.polarity === "do" || claim.words.length <= 3);
      const on =
        a.kind === "version"
          ? "the version"
          : a.kind === "spaces"
            ? "the indentation"
            : verdict === "limits"
              ? "the limit"
              : "the value";
      yield { a: a.claim, b: b.claim, on, isCertain: verdict === "incompatible" && isPlain };
    }
  }
}

function judge(a: Quantity, b: Quantity): "incompatible" | "limits" | undefined {
  // Python 3 and Python 3.12 agree.
  const order = Math.sign(a.value.map((part, index) => part - (b.value[index] ?? part)).find(Boolean) ?? 0);
  if (!order) return undefined;
  const [low, high] = order < 0 ? [a, b] : [b, a];
  if (low.bound !== "least" && high.bound !== "most") return "incompatible";
  // A width or a threshold is a limit, whether or not it says so.
  const isLimit = low.bound === high.bound || ["width", "percent", "lines"].includes(a.kind || b.kind);
  return isLimit && (low.bound === high.bound || low.bound === "exactly" || high.bound === "exactly")
    ? "limits"
    : undefined;
}

function quantityOf({
  words: given,
  polarity,
  label,
  isOpen,
  sentence,
  terms,
  reach,
  occasion,
  labelWords,
}: Claim): Quantity | undefined {
  const { units, versioned, settings, implied } = vocabulary();
  const words = given.flatMap(withAssignment);
  const numbers = words.filter(
    (word, index) =>
      word.kind === "number" &&
      (/\d/.test(word.text) ||
        units.has(words[index + 1]?.meaning ?? "") ||
        has(words[index - 1], "atMost", "atLeast") ||
        words[index - 1]?.text === "exactly" ||
        word.meaning !== "1"),
  );
  const [number] = numbers;
  if (
    !number ||
    numbers.length > 1 ||
    !isBrief({ sentence }) ||
    (sentence.text.match(/\d[\d.,]*/g)?.length ?? 0) > 2 ||
    isOpen ||
    polarity === "rather-not" ||
    sentence.form === "command"
  )
    return undefined;
  const index = words.indexOf(number);
  const limit = [...words, ...labelWords].find((word) => has(word, "atMost", "atLeast"));
  // "Never exceed 80" is a maximum, and "never use Node 16" no value at all.
  if (polarity === "never" && !limit) return undefined;
  const bound = !limit ? "exactly" : has(limit, "atMost") === (polarity !== "never") ? "most" : "least";

  const unit = units.get(words[index + 1]?.meaning ?? "");
  const own = termsOf(words.filter((word, at) => word !== number && !(unit && at === index + 1)));
  const all = [...new Set([...own, ...label, ...occasion])];
  const isVersion =
    !unit &&
    [words[index - 1], words[index + 1], ...(all.length <= 2 || all.includes(implied[0] ?? "") ? words : [])].some(
      (word) => versioned.has(word?.meaning ?? ""),
    );
  const product = all.filter((term) => versioned.has(term));
  if (isVersion || (!unit && !own.length && product.length)) {
    return all.length - product.length > 2
      ? undefined
      : {
          kind: "version",
          bound,
          value: number.text.split(".").map(Number),
          subject: without(all, [...implied, "environment"]),
        };
  }
  const languages = words.filter((word) =>
    partsNamed([word]).some((entry) => entry.startsWith("language:") && reach.has(entry)),
  );
  const subject = without(all, [...implied, ...termsOf(languages)]);
  const isSetting = [...all, ...terms].some((term) => settings.has(term));
  const [kind, factor] = unit ?? ["", 1];
  const isMeant =
    kind === "spaces" ||
    (subject.length > 0 &&
      (isSetting ||
        limit !== undefined ||
        kind !== "" ||
        words[index - 2]?.kind === "code" ||
        (subject.length > 1 && (polarity === "do" || label.length > 0 || has(words[0], "article")))));
  return isMeant && subject.length <= 5
    ? { kind, bound, value: [Number(number.meaning) * factor], subject }
    : undefined;
}

function mayHoldNumber({ kind, text }: Word): boolean {
  return kind === "number" || (kind === "code" && /\d[."]*$/.test(text));
}

/** `edition = "2024"` is a name and a number. */
function withAssignment(word: Word): Word[] {
  const [, name, value] = (word.kind === "code" && /^(?:([a-z_-]+) ?[=:] ?)?"?(\d[\d.]*)"?$/.exec(word.text)) || [];
  if (!value) return [word];
  const number: Word = { ...word, kind: "number", text: value, meaning: value };
  return name ? [{ ...word, text: name, meaning: meaningsOf(name).join("") }, number] : [number];
}
