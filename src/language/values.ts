// Instructions that give a setting one value, so that any other value contradicts them.
import { CHOICES, VERSIONED } from "./data/choices.ts";
import type { Instruction } from "./instructions.ts";
import type { Lexicon } from "./lexicon.ts";

export interface Setting {
  /** For a message: "the indentation". */
  name: string;
  /** Equal for two instructions about the same setting in the same case. */
  key: string;
  /** From coarse to fine: ["space", "2"], ["3", "11"]. A prefix of a value agrees with it. */
  value: string[];
}

const isNumber = (word: string): boolean => /^\d+(\.\d+)*$/.test(word);

export function settingReader(lexicon: Lexicon): (instruction: Instruction) => Setting | undefined {
  const links = lexicon.meaningsOf("with of for as to version");
  const versioned = lexicon.meaningsOf(VERSIONED);
  const choices = CHOICES.map(({ name, values, topic }) => ({
    name,
    values: lexicon.meaningsOf(values),
    topic: lexicon.meaningsOf(topic),
  }));

  return ({ polarity, words: [verb = "", ...words] }) => {
    if (polarity !== "do") return undefined;
    const numbers = words.filter(isNumber);
    const others = words.filter((word) => !isNumber(word) && !links.has(word));
    if (numbers.length > 1) return undefined;

    for (const { name, values, topic } of choices) {
      const picked = others.filter((word) => values.has(word));
      const rest = others.filter((word) => !values.has(word) && !topic.has(word));
      // With other words, only the topic tells "4 spaces to indent lists" from "2 spaces after a full stop".
      const isAboutIt = topic.has(verb) || (verb === "use" && (!rest.length || others.some((word) => topic.has(word))));
      if (picked.length === 1 && isAboutIt)
        return { name, key: `${name}: ${rest.join(" ")}`, value: [...picked, ...numbers] };
    }
    const [number] = numbers;
    if (number === undefined || !others.length) return undefined;
    if ((verb === "use" || verb === "target") && versioned.has(others[0] ?? "")) {
      return { name: "the version", key: `version: ${others.join(" ")}`, value: number.split(".") };
    }
    return verb === "set" ? { name: "the value", key: `value: ${others.join(" ")}`, value: [number] } : undefined;
  };
}

export function valuesDiffer(a: Setting, b: Setting): boolean {
  return a.value.some((part, index) => index < b.value.length && part !== b.value[index]);
}
