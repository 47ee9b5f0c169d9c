// Which words carry an instruction's content, and which confine it to a part of the project.
import { GENERAL_HEADINGS, REMOVING_VERBS, type DIMENSIONS } from "./data/meanings.ts";
import { has, meaningsOf, type Word } from "./lexicon.ts";

export type Dimension = keyof typeof DIMENSIONS | "folder";

/** A part of a project, such as "language:python" or "folder:src/api". */
export type Part = `${Dimension}:${string}`;
/** The parts of a project that an instruction is confined to. Empty if it applies everywhere. */
export type Reach = ReadonlySet<Part>;

export function isContent(word: Word): boolean {
  return word.role !== "grammar";
}

export function isLight(word: Word | undefined): boolean {
  return word?.role === "light";
}

export function isRemoving(word: Word | undefined): boolean {
  return word?.kind === "word" && meaningsOf(REMOVING_VERBS).includes(word.meaning);
}

/** The meanings by which two instructions are compared. */
export function termsOf(words: readonly Word[]): string[] {
  const terms: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const { role, meaning } = words[index] as Word;
    if (role === "term" && !terms.includes(meaning)) terms.push(meaning);
  }
  return terms;
}

/** The terms of a heading that name something in particular. */
export function topicsOf(words: readonly Word[]): string[] {
  if (!words.length) return [];
  const general = meaningsOf(GENERAL_HEADINGS);
  return termsOf(
    words.filter(
      (word) => word.kind !== "number" && !has(word, "mistakes", "vague") && !general.includes(word.meaning),
    ),
  );
}

export function reachOf(words: readonly Word[]): Reach {
  return new Set(partsNamed(words));
}

/**
 * The parts of a project that the words name, such as a language or a folder. In a whole sentence "the server" may be
 * the object, so there it counts only in a phrase such as "on the server".
 */
export function partsNamed(words: readonly Word[], isSentence = false): Part[] {
  const parts: Part[] = [];
  for (let index = 0; index < words.length; index++) {
    const { part, text, kind } = words[index] as Word;
    if (part) {
      if (!isSentence || confines(part, words, index)) parts.push(part as Part);
    } else if (kind === "code" || text.startsWith(".")) {
      if (isExtension(text)) parts.push(`language:${text.replace("*", "")}`);
      else if (kind === "code" && isFolder(words, index, isSentence))
        parts.push(`folder:${text.replace(/\/?\*.*|\/$/, "")}`);
    }
  }
  return parts;
}

function confines(part: string, words: readonly Word[], index: number): boolean {
  const namesFiles =
    index === words.findIndex(isContent) ||
    words[index - 1]?.meaning === "file" ||
    words[index + 1]?.meaning === "file";
  return (
    (namesFiles && part.startsWith("language:")) ||
    /^(language:(?!css|sql|html|yaml)|testing:|purpose:test)/.test(part) ||
    words.slice(Math.max(index - 3, 0), index).some((word) => has(word, "place"))
  );
}

function isExtension(text: string): boolean {
  return /^\*?\.(?!(env|net|git)$)[a-z]{1,4}$/.test(text);
}

function isFolder(words: readonly Word[], index: number, isSentence: boolean): boolean {
  if (!/^[\w.-]+\/\S*$/.test(words[index]?.text ?? "")) return false;
  const isPlace = has(words[index - 1], "place");
  return isSentence ? isPlace && (has(words[0], "place") || index < words.length - 1) : isPlace || words.length <= 4;
}
