/** What we refuse to process. docs/limits.md states these figures. */
export const LIMITS = {
  fileBytes: 4 * 1024 * 1024,
  /** Levels of quotes, lists and emphasis in Markdown, and of lists and maps in YAML and JSON. */
  nesting: 100,
  /** The Markdown lexer takes quadratic time in the length of one list item. */
  listItemLines: 5_000,
  frontMatterCharacters: 256 * 1024,
  /** Values in one YAML document once its aliases are expanded. */
  expandedValues: 100_000,
  /** Different sentences in one file. */
  sentences: 10_000,
  /** `**` in one glob, and `*` in one of its names: matching time is exponential in both. */
  wildcards: 4,
} as const;

/** Thrown by a parser whose input is past a limit. The message completes "This file was not checked in full: …". */
export class LimitError extends Error {}

export function hasTooManyWildcards(glob: string): boolean {
  const names = glob.split("/");
  const stars = (name: string): number => name.split(/\*+/).length - 1;
  return (
    names.filter((name) => name === "**").length > LIMITS.wildcards ||
    names.some((name) => name.split(",").some((choice) => stars(choice) > LIMITS.wildcards))
  );
}

export const TOO_MANY_WILDCARDS = `a glob has more than ${LIMITS.wildcards} \`**\`, or more than ${LIMITS.wildcards} \`*\` in one name`;
