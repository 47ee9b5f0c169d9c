import type { RuleParams } from "markdownlint";
import { clearHtmlCommentText } from "markdownlint/helpers";

/**
 * The text that markdownlint is linting, or undefined if that is what `saved` holds.
 * markdownlint masks the text of HTML comments, so each masked line that matches a saved one is restored.
 */
export function unsavedText({ frontMatterLines, lines }: RuleParams, saved: string | undefined): string | undefined {
  const savedLines = (saved ?? "").replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const body = savedLines.slice(frontMatterLines.length);
  const masked = clearHtmlCommentText(body.join("\n")).split("\n");
  const given = [...frontMatterLines, ...lines].join("\n");
  const expected = [...savedLines.slice(0, frontMatterLines.length), ...masked].join("\n");
  if (saved !== undefined && given.trimEnd() === expected.trimEnd()) return undefined;

  const unmasked = new Map(masked.map((line, index) => [line, body[index]]));
  return [...frontMatterLines, ...lines.map((line) => unmasked.get(line) ?? line)].join("\n");
}
