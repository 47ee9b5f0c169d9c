import { formatNumber } from "./wording.ts";

/** What we refuse to process. docs/limits.md states these figures. */
export const LIMITS = {
  fileBytes: 4 * 1024 * 1024,
  /** Levels of quotes, lists and emphasis in Markdown, and of lists and maps in YAML and JSON. */
  nesting: 100,
  /** Lines in one list item or one quote. The Markdown lexer takes quadratic time in their number. */
  containerLines: 5_000,
  /** Things of one kind in one file, such as blocks, links or instructions. Each can cost some kilobytes of memory. */
  itemsPerFile: 50_000,
  jsonValues: 250_000,
  /** Characters in one hook's command. Linux passes no longer argument to a shell. */
  shellCharacters: 128 * 1024,
  /** No system has longer paths, so a longer one is not looked up. */
  pathCharacters: 4096,
  frontMatterCharacters: 256 * 1024,
  /** Values in one YAML document once its aliases are expanded. */
  expandedValues: 100_000,
  /** Different sentences in one file. */
  sentences: 10_000,
  /** `**` in one glob, and `*` in one of its names: matching time is exponential in both. */
  wildcards: 4,
} as const;

/**
 * Thrown by a parser whose input is past a limit. The message completes "This file was not checked in full: …". Baselines
 * store it as the subject.
 */
export class LimitError extends Error {}

/** Returns a function to call for each item of a file. It throws `LimitError` once there are more than `most`. */
export function limitedCounter(items: string, most: number = LIMITS.itemsPerFile): (amount?: number) => undefined {
  let count = 0;
  return (amount = 1) => {
    if ((count += amount) > most) throw new LimitError(`it has more than ${formatNumber(most)} ${items}`);
  };
}

export function hasTooManyWildcards(glob: string): boolean {
  const names = glob.split("/");
  const stars = (name: string): number => name.split(/\*+/).length - 1;
  return (
    names.filter((name) => name === "**").length > LIMITS.wildcards ||
    names.some((name) => name.split(",").some((choice) => stars(choice) > LIMITS.wildcards))
  );
}

export const TOO_MANY_WILDCARDS = `a glob has more than ${LIMITS.wildcards} \`**\`, or more than ${LIMITS.wildcards} \`*\` in one name`;
