// Whether two instructions speak of the same case, judged by the headings and labels around them.
import { PROJECT_PARTS } from "./data/choices.ts";
import type { Instruction } from "./instructions.ts";
import type { Lexicon, Word } from "./lexicon.ts";

/** The particular topics that an instruction stands under. True for one that certainly narrows it. */
export type Circumstances = ReadonlyMap<string, boolean>;

/** `name` is the file's name and title where they could narrow its instructions, else "". */
export function circumstanceReader(lexicon: Lexicon): (instruction: Instruction, name: string) => Circumstances {
  const parts = lexicon.meaningsOf(PROJECT_PARTS);
  const namesPart = ({ meaning, text }: Word): boolean => parts.has(meaning) || /[/.]/.test(text);
  const isCase = ({ classes }: Word): boolean => classes.has("conditions") || classes.has("cases");
  const narrows = (word: Word): boolean => namesPart(word) || isCase(word);
  const isParticular = (word: Word): boolean =>
    !/^[\d.]+$/.test(word.text) &&
    (isCase(word) || [...word.classes].every((name) => name === "bygone" || name === "unreal"));

  return ({ sentence: { introductions, label, previous }, words }, name) => {
    const before = lexicon.wordsOf(previous);
    const topics = [
      ...[...introductions, label].flatMap((text) => lexicon.wordsOf(text)).filter(isParticular),
      ...lexicon.wordsOf(name).filter(namesPart),
      // "For Go, run gofmt. Use tabs."
      ...(before[0]?.classes.has("conditions") ? before : before.filter(namesPart)),
    ];
    return new Map(
      topics.filter(({ meaning }) => !words.includes(meaning)).map((word) => [word.meaning, narrows(word)]),
    );
  };
}

/** Not if each has a topic that the other lacks ("Server components", "Client components"), or one is narrower. */
export function isSameCase(a: Circumstances, b: Circumstances): boolean {
  const [onlyA, onlyB] = [[...a].filter(([topic]) => !b.has(topic)), [...b].filter(([topic]) => !a.has(topic))];
  return (!onlyA.length || !onlyB.length) && ![...onlyA, ...onlyB].some(([, narrows]) => narrows);
}
