// Users' text must stay text, in a terminal and in a CI log.

/** Control characters, and those that break or reorder a line. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line without control characters. GitHub's runner obeys `##[` anywhere, and `::` at the start of a line. */
export function safeText(text: string): string {
  return text
    .replaceAll("\t", " ")
    .replace(UNSAFE, escape)
    .replaceAll("##[", "## [")
    .replace(/^(\s*):(?=:)/, "$1: ");
}

/** JSON that parses to the same value and is harmless when printed. */
export function safeJson(value: unknown): string {
  const json = JSON.stringify(value, undefined, 2);
  return `${json.replace(UNSAFE, (character) => (character === "\n" ? character : escape(character))).replaceAll("##[", `#${escape("#")}[`)}\n`;
}
