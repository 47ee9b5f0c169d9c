import type { Document } from "../syntax/document.ts";
import { byLabel } from "./labels.ts";
import { byCommand } from "./passwords.ts";
import { byPattern } from "./patterns.ts";
import type { Secret } from "./secret.ts";

/** The credentials in a document, in order. Only its text is searched, so it need not parse. */
export function secretsOf(document: Document): Secret[] {
  return document.parsed(findSecrets);
}

function findSecrets(document: Document): Secret[] {
  // Of several that overlap only the first is reported, since a pattern knows the issuer. All of them are hidden.
  const reported = new Set<number>();
  const secrets = [...byPattern(document), ...byLabel(document), ...byCommand(document)].map((secret) => {
    const { start, end } = secret.span;
    const offsets = secret.isCertain ? Array.from({ length: end - start }, (_, index) => start + index) : [];
    if (offsets.some((offset) => reported.has(offset))) return { ...secret, isCertain: false };
    for (const offset of offsets) reported.add(offset);
    return secret;
  });
  return secrets.sort((a, b) => a.span.start - b.span.start);
}
