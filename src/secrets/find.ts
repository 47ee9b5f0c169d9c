// The credentials in a document. The patterns are secretlint's.
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { fieldsOf, stringOf } from "../syntax/data.ts";
import type { Document } from "../syntax/document.ts";
import { containersIn, meantData } from "../syntax/json-faults.ts";
import type { Span } from "../syntax/span.ts";
import { lazy, uniqueBy } from "../support/collections.ts";

export interface Secret {
  span: Span;
  /** Whose it is, or the key that it stands under. */
  kind: string;
}

interface Scanner {
  meta: { id: string; type: string };
  create(context: object, options: object): { file(source: object): void };
}

/** Only the lines with one of these are handed to the library, whose patterns take long on much text. */
const SUSPECT =
  /-----BEGIN[^]{0,10000}?-----END.*|:\/\/[^\s:/@]{1,100}:[^\s/@]{8,200}@|(?<![A-Za-z\d])[A-Za-z\d]{16,}|(?:pat|figd|hv[sbr])[-_.][\w-]{20}/g;
const PLACEHOLDER =
  /example|sample|placeholder|your|changeme|dummy|fake|redacted|secret|passw|contrase|xxxx|(.)\1{5}|abcdef|12345|\.\.\.|[*<>{}$…]/i;
const LOCAL_HOST = /^@(localhost|127\.|0\.0\.0\.0|[\w-]+(?![\w.-])|[\w.-]*\b(example|test|local|host)\b)/;
/** In settings and MCP entries, where a value under such a key is a credential whoever issued it. */
const SECRET_KEY = /(api[-_]?key|access[-_]?key|_key|token|secret|password|authorization)$/i;
const PUBLIC_KEY = /public|publishable|anon|project_key|site_key/i;

export function secretsOf(document: Document): Secret[] {
  return document.parsed(findSecrets);
}

function findSecrets(document: Document): Secret[] {
  const all = [...byPattern(document), ...(document.path.endsWith(".json") ? byKey(document) : [])];
  return uniqueBy(all, ({ span }) => span.end).sort((a, b) => a.span.start - b.span.start);
}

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

function* byPattern(document: Document): Iterable<Secret> {
  let done = 0;
  for (const { 0: suspect, index } of document.text.matchAll(SUSPECT)) {
    if (index < done || isOrdinary(suspect, document.text.charAt(index - 1))) continue;
    const start = Math.max(document.text.lastIndexOf("\n", index) + 1, done);
    const lineEnd = document.text.indexOf("\n", index + suspect.length);
    done = lineEnd < 0 ? document.text.length : lineEnd;
    for (const { id, range } of scan()(document.text.slice(start, done))) {
      const span = credentialIn(document, document.span(start + range[0], start + range[1]), id);
      if (span) yield { span, kind: id };
    }
  }
}

/** A long name such as `useSyncExternalStore`, or a commit's id. After `_` or `-`, hex digits may be a token's end. */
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

function byKey(document: Document): Secret[] {
  return containersIn(meantData(document))
    .flatMap(fieldsOf)
    .flatMap(({ key, value }) => {
      const token = stringOf(value)?.replace(/^(Bearer|Basic|Token) /, "") ?? "";
      if (
        !SECRET_KEY.test(key) ||
        PUBLIC_KEY.test(key) ||
        !/^[\w+=.-][\w+/=.-]+$/.test(token) ||
        !looksRandom(token, 20) ||
        /^(pk|phc)_/.test(token)
      )
        return [];
      return [{ span: document.span(value.span.end - 1 - token.length, value.span.end - 1), kind: key }];
    });
}

/** Digits and letters that take turns more often than in any name. */
function looksRandom(text: string, shortest: number): boolean {
  return (
    text.length >= shortest &&
    (text.match(/\d[A-Za-z]|[A-Za-z]\d/g)?.length ?? 0) >= shortest / 5 &&
    !PLACEHOLDER.test(text)
  );
}
