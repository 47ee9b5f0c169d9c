// Finds credentials of any issuer by what stands before them: a key, a flag, a header or a parameter of a URL.
import type { Document } from "../syntax/document.ts";
import { frontMatterAt } from "../syntax/front-matter.ts";
import { lazy } from "../support/collections.ts";
import { looksRandom, type Secret } from "./secret.ts";

/** The last word of a name such as `SEARCH_API_KEY`, `--token` or `Authorization`. */
const LAST_WORD = /key|token|secret|pass(?:word|wd)?|pwd|_pat|auth(?:orization)?|bearer/.source;
/** A quote, which may be escaped inside a JSON string, or made curly by an editor. */
const QUOTE = /\\?["'`“”‘’]/.source;
/** The `: ` of JSON, YAML and headers, the `=` of TOML, shells and URLs, or the `,` or space after a flag. */
const SEPARATOR = /[ \t]{0,40}(?::-?|=|,|[ \t])\s{0,200}(?:- )?/.source;
const SCHEME = /(?:(?:Bearer|Basic|Token) )?/.source;
const QUOTED_VALUE = /[^\s"'`“”‘’\\]{8,}/.source;
const BARE_VALUE = /[^\s"'`“”‘’\\&,;:=)\]}]{8,}={0,2}/.source;
/** The value is in a lookahead, because it may itself be the name of the next one. */
const LABELLED = new RegExp(
  `(?<word>${LAST_WORD})(?=(?:${QUOTE})?(?<separator>${SEPARATOR})` +
    `(?:${QUOTE}${SCHEME}(?<quoted>${QUOTED_VALUE})|${SCHEME}(?<bare>${BARE_VALUE})))`,
  "dgi",
);
/** `curl -u name:password`, and `https://name:password@host`. */
const LOGIN = /(?:(?<![\w-])(?:-u|--user)[ ="',\\]{1,4}|:\/\/)[\w.@-]{0,100}:(?<password>[^\s"'\\@/]{8,200})/dg;
const URL_WITHOUT_QUERY = /https?:\/\/[^\s"'`?]{1,2000}/g;

/** Under one of these names, a random value is a credential whoever issued it. */
const SECRET_NAME = /(api_?key|access_?key|[-_?&]key|token|secret|password|_pat|authorization|bearer)$/i;
const PUBLIC_NAME = /public|publishable|anon|(project|site|cache|idempotency)[-_]key/i;
const TOKEN = /^(?!pk_|phc_)[\w+=.-][\w+/=.:~-]+$/;
/** A variable, a path, a URL or an obvious placeholder. */
const NOT_A_VALUE = /^[$<{%[(~]|^\.{0,2}\/[a-z.]+\/|^\w+:\/\/|^\w+\.env\b|example|your|xxxx|\.\.\./i;

export function* byLabel(document: Document): Iterable<Secret> {
  const { text, path } = document;
  const isMarkdown = /\.(md[cx]?|markdown|txt)$|rules$/i.test(path);
  const proseStart = lazy(() => (isMarkdown ? (frontMatterAt(document, document.start)?.span.end ?? 0) : Infinity));
  const secretAt = (range: [number, number] | undefined, kind: string, isTelling: boolean): Secret[] => {
    const [start, end] = range ?? [0, 0];
    const value = text.slice(start, end);
    if (NOT_A_VALUE.test(value)) return [];
    const isCertain = isTelling && TOKEN.test(value) && looksRandom(value, 20);
    const isPossible = /\d/.test(value) && /[a-z]/i.test(value);
    return isCertain || isPossible
      ? [{ span: document.span(start, end), kind, isCertain, mayBeExample: start >= proseStart() }]
      : [];
  };

  for (const { index, groups = {}, indices } of text.matchAll(LABELLED)) {
    const { word = "", separator = "", quoted, bare } = groups;
    const name = (/[?&]?[\w.-]*$/.exec(text.slice(Math.max(index - 60, 0), index))?.[0] ?? "") + word;
    const isAssigned = /[:=]/.test(separator) || /^--|^bearer$/i.test(name);
    const isTelling = SECRET_NAME.test(name);
    // A name such as `key` or `auth` says little, so the value itself must look random.
    if (
      !isAssigned ||
      PUBLIC_NAME.test(name) ||
      !(isTelling || /pass|pwd/i.test(word) || looksRandom(quoted ?? bare ?? "", 16))
    )
      continue;
    yield* secretAt(indices?.groups?.quoted ?? indices?.groups?.bare, name.replace(/^[?&]/, ""), isTelling);
  }
  for (const { 0: login, index, indices } of text.matchAll(LOGIN)) {
    // The patterns decide whether a URL's password is reported. Without the `@`, it is a port.
    const isFlag = login.startsWith("-");
    if (isFlag || text[index + login.length] === "@") yield* secretAt(indices?.groups?.password, "password", isFlag);
  }
  if (!isMarkdown) yield* inUrlPaths(document);
}

/** Some hosted MCP servers take the key as a part of the path, where nothing tells it from a public id. */
function* inUrlPaths(document: Document): Iterable<Secret> {
  for (const { 0: url, index } of document.text.matchAll(URL_WITHOUT_QUERY)) {
    if (!/mcp|\/sse\b/i.test(url)) continue;
    for (const { 0: part, index: offset } of url.matchAll(/(?<=\/)[\w=-]{20,}(?=\/|$)/g)) {
      const span = document.span(index + offset, index + offset + part.length);
      if (looksRandom(part, 20)) yield { span, kind: "url", isCertain: false };
    }
  }
}
