import type { Finding } from "../engine/finding.ts";
import { safeText } from "./safe-text.ts";

const WIDTH = 110;
const LEAD = 40;

/** The finding's line, cut to fit, and the marks to put under it. */
export function frameOf({ sourceLine = "", line, column, endLine, endColumn }: Finding): {
  text: string;
  marks: string;
} {
  const start = column - 1;
  const from = start + LEAD > WIDTH && sourceLine.length > WIDTH ? start - LEAD : 0;
  const to = Math.min(from + WIDTH, sourceLine.length);
  const end = Math.min(endLine === line ? endColumn - 1 : to, to);
  const shown = (until: number): string => (from ? "…" : "") + safeText(sourceLine.slice(from, until));
  const indent = widthOf(shown(start));
  return {
    text: shown(to) + (to < sourceLine.length ? "…" : ""),
    marks: " ".repeat(indent) + "^".repeat(Math.max(widthOf(shown(end)) - indent, 1)),
  };
}

/** In terminal cells: a combining accent takes none, an emoji or an ideograph two. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const wide = /[\p{Emoji_Presentation}\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uFF00-\uFF60]/gu;
  return [...text.replace(/[\p{M}\p{Cf}]/gu, "").replace(wide, "  ")].length;
}
