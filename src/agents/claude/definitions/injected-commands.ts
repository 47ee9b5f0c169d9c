// The shell commands that the client runs as it loads a skill or a command. Recorded in test/conformance/cases.
import { bodyStart } from "../../../syntax/body.ts";
import type { Document } from "../../../syntax/document.ts";
import type { Span } from "../../../syntax/span.ts";

const INLINE = /(?<=^|\s)!`([^`]+)`/g;
const BLOCK = /```!\s*?\n([^`]+)```/g;

/** The client does not know code blocks or comments. It passes over only a `!` that stands inside a plain code span. */
export function injectedCommandsOf(document: Document): { command: string; span: Span }[] {
  if (!document.text.includes("!`") && !document.text.includes("```!")) return [];
  const from = bodyStart(document);
  const body = document.text.slice(from);
  const masked = body.replace(/`[^`\n]+`/g, (span, index: number) =>
    /[!`]/.test(body.charAt(index - 1)) ? span : `\`${" ".repeat(span.length - 2)}\``,
  );
  return [
    ...document.limitedMatches(INLINE, "commands", masked),
    ...document.limitedMatches(BLOCK, "commands", body),
  ].map(({ 0: all, 1: command = "", index }) => ({
    command: command.trim(),
    span: document.span(from + index, from + index + all.length),
  }));
}
