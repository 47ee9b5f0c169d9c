// Finds credentials by their own shape, such as an issuer's prefix. The patterns are secretlint's.
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Document } from "../syntax/document.ts";
import type { Span } from "../syntax/span.ts";
import { lazy } from "../support/collections.ts";
import { looksRandom, PLACEHOLDER, type Secret } from "./secret.ts";

interface Scanner {
  meta: { id: string; type: string };
  create(context: object, options: object): { file(source: object): void };
}

/**
 * Only the lines with one of these are handed to the library, whose patterns take long on much text. Searching for each
 * on its own is several times faster than one pattern for all, because the search can then skip ahead.
 */
const SUSPECTS = [
  /-----BEGIN[^]{0,10000}?-----END.*/g,
  /:\/\/[^\s:/@]{1,100}:[^\s/@]{8,200}@/g,
  /(?:pat|figd|hv[sbr])[-_.][\w-]{20}/g,
];
/** A run of this many letters and digits is a suspect too. */
const SHORTEST_RUN = 16;
const RUN = /[A-Za-z\d]{1,215}/y;
const LOCAL_HOST = /^@(localhost|127\.|0\.0\.0\.0|[\w-]+(?![\w.-])|[\w.-]*\b(example|test|local|host)\b)/;

const scan = lazy(() => {
  const found: { id: string; range: [number, number] }[] = [];
  const scanners = (rules as unknown as Scanner[])
    .filter(({ meta }) => meta.type === "scanner")
    .map((rule) => {
      const id = rule.meta.id.replace(/.*-rule-/, "");
      const report = ({ message, range }: { message: string; range: [number, number] }): void => {
        if (message !== "AWSAccountID") found.push({ id, range });
      };
      return rule.create(
        { report, createTranslator: () => (messageId: string) => messageId },
        { enableIDScanRule: true },
      );
    });
  return (content: string): typeof found => {
    for (const scanner of scanners) scanner.file({ content, filePath: "text", ext: "" });
    return found.splice(0);
  };
});

export function* byPattern(document: Document): Iterable<Secret> {
  let done = 0;
  for (const { suspect, index } of suspectsIn(document.text)) {
    if (index < done) continue;
    const start = Math.max(document.text.lastIndexOf("\n", index) + 1, done);
    const lineEnd = document.text.indexOf("\n", index + suspect.length);
    done = lineEnd < 0 ? document.text.length : lineEnd;
    for (const { id, range } of scan()(document.text.slice(start, done))) {
      const span = credentialIn(document, document.span(start + range[0], start + range[1]), id);
      if (span) yield { span, kind: id, isCertain: true };
    }
  }
}

function suspectsIn(text: string): { suspect: string; index: number }[] {
  const matches = [...SUSPECTS.flatMap((pattern) => [...text.matchAll(pattern)]), ...longRunsIn(text)];
  return matches
    .filter(({ 0: suspect, index }) => !isOrdinary(suspect, text.charAt(index - 1)))
    .map(({ 0: suspect, index }) => ({ suspect, index }))
    .sort((a, b) => a.index - b.index);
}

/** A pattern would try every letter of every word. This tests each possible run from its end, and so skips most of the text. */
function longRunsIn(text: string): RegExpExecArray[] {
  const runs: RegExpExecArray[] = [];
  for (let start = 0; start + SHORTEST_RUN <= text.length;) {
    let at = start + SHORTEST_RUN - 1;
    while (at >= start && isLetterOrDigit(text.charCodeAt(at))) at--;
    RUN.lastIndex = start;
    const run = at < start ? RUN.exec(text) : null;
    if (run) runs.push(run);
    start = run ? RUN.lastIndex : at + 1;
  }
  return runs;
}

function isLetterOrDigit(code: number): boolean {
  return (code >= 0x61 && code <= 0x7a) || (code >= 0x41 && code <= 0x5a) || (code >= 0x30 && code <= 0x39);
}

/** True for a long name such as `useSyncExternalStore`, or a commit's id. After `_` or `-`, hex digits may be a token's end. */
function isOrdinary(text: string, before: string): boolean {
  const isName = /^[A-Za-z]{1,33}\d{0,3}$/.test(text) && !/^A[A-Z\d]{19}$/.test(text);
  return isName || (/^[\da-f]+$/.test(text) && !/[-_]/.test(before));
}

/** The secret itself in what a pattern matched, unless it is a placeholder. */
function credentialIn(document: Document, span: Span, id: string): Span | undefined {
  const text = document.slice(span);
  if (id === "privatekey") return span;
  const [, lead, password] = /^([^@]*:\/\/[^:]*:)([^@]+)@/.exec(text) ?? [];
  if (!lead || !password) {
    // A match may start with the name of its variable.
    const start = span.start + (/^[\w"']+\s*(=>|[=:])\s*["']?(?=[\w+/]{40})/.exec(text)?.[0].length ?? 0);
    const value = document.span(start, span.end);
    return id === "database-connection-string" || PLACEHOLDER.test(document.slice(value)) ? undefined : value;
  }
  const start = span.start + lead.length;
  const isReal = looksRandom(password, 10) && !LOCAL_HOST.test(text.slice(lead.length + password.length));
  return isReal ? document.span(start, start + password.length) : undefined;
}
