// One document's sentences, and the instructions in them.
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import { instructionsOf } from "./extract.ts";
import type { Instruction } from "./instruction.ts";
import { sentencesOf, type Sentence } from "./prose.ts";
import { groupBy } from "../support/collections.ts";
import { LIMITS } from "../support/limits.ts";
import { formatNumber } from "../support/wording.ts";

function sentencesIn(document: Document): Sentence[] {
  return document.parsed(readSentences);
}

export function instructionsIn(document: Document): Instruction[] {
  return document.parsed(readInstructions);
}

/** The instructions of the sentences that hold this text in any letter case. Reading all of a long file takes far longer. */
export function instructionsWith(document: Document, lowerCase: string): Instruction[] {
  const isWanted = ({ text }: Sentence): boolean => text.toLowerCase().includes(lowerCase);
  return document.withinLimits(() => instructionsOf(sentencesIn(document), isWanted)) ?? [];
}

function readInstructions(document: Document): Instruction[] {
  return document.withinLimits(() => instructionsOf(sentencesIn(document))) ?? [];
}

function readSentences(document: Document): Sentence[] {
  const sentences = document.withinLimits(() => sentencesOf(document, markdownOf(document).blocks)) ?? [];
  // Two copies of a sentence under one heading are enough to report it as repeated, so further copies are dropped.
  const copies = groupBy(sentences, ({ text, introductions, previous }) =>
    [text, previous, ...introductions].join("\0"),
  );
  if (copies.size > LIMITS.sentences) {
    document.exceededLimits.add(`it has more than ${formatNumber(LIMITS.sentences)} different sentences`);
    return [];
  }
  const kept = new Set([...copies.values()].flatMap((alike) => alike.slice(0, 2)));
  return sentences.filter((sentence) => kept.has(sentence));
}
