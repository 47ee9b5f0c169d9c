/** Writes a number with commas between thousands. `Intl` would do this, but loading it takes longer than a small run. */
export function formatNumber(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? singular : plural}`;
}

/** "a, b and c", or "a, b and 4 more" past `most` items. */
export function listOf(items: readonly string[], most = 3): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}

/** A user's text on one line and at most `most` characters long, for use inside a message. */
export function excerpt(text: string, most = 80): string {
  const characters = [
    ...text
      .trim()
      .slice(0, most * 8)
      .replace(/\s+/g, " "),
  ];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
}

/** Removes accents, and turns curly apostrophes into straight ones. */
export function withoutAccents(text: string): string {
  return /[^\0-\x7f]/.test(text) ? text.replaceAll("’", "'").normalize("NFD").replace(/\p{M}/gu, "") : text;
}

/** Turns a heading into a file name: its first five words in lower case, joined by hyphens. */
export function slug(text: string): string {
  const plain = withoutAccents(text).toLowerCase();
  return (plain.match(/[a-z\d]+/g) ?? []).slice(0, 5).join("-");
}

/** Splits a list of names that is written with white space between them. */
export function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** The source of a regular expression that matches this text and nothing else. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
