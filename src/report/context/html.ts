// Markup in which users' text can only be text.
import { safeText } from "../safe-text.ts";

export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

/** Escapes every value but the markup that this function made. Attributes must be quoted. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + sourceOf(values[index])).join(""));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.map(sourceOf).join("");
  if (content === false || content === undefined) return "";
  const lines = String(content).split(/\r?\n/).map(safeText);
  return lines.join("\n").replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
