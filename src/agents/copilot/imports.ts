// Follows the `@path` imports of a main file, as Copilot CLI does.
import { resolve } from "../../repo/resolve.ts";
import { folderOf, joinPath } from "../../support/paths.ts";
import type { Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import type { Span } from "../../syntax/span.ts";

export const MAX_HOPS = 8;

export interface Loaded {
  /** As the client spells it. Its imports are relative to this, even if it is a link. */
  path: string;
  document: Document;
  importer: Loaded | undefined;
  hops: number;
  /** Its imports that bring nothing, apart from those of a file that is there already. */
  failures: Failure[];
}

/** One file that the client looks for, followed by its imports. */
export type Sent = [Loaded, ...Loaded[]];

export interface Failure extends Mention {
  path: string;
  outcome: "too-deep" | "missing" | "outside";
}

interface Mention {
  /** From the `@` to the end of the path. */
  span: Span;
  written: string;
}

/** A line that opens or closes a fence, code up to the next backtick or the line's end, or an import. */
const TOKEN = /^[ \t]*(?<fence>```|~~~).*|`[^`\n]*`?|(?<![\p{L}\p{N}_.-])@(?<word>[^\s`]{1,1000})/gmu;
const PUNCTUATION = /[.,;:!?)\]}>"']{1,20}$/;

/** The file and all that it imports, in order and each once. */
export function withImports({ snapshot, open }: Sources, path: string, document: Document): Sent {
  const all = alone(path, document);
  const seen = new Set([document.path]);
  const visit = (from: Loaded): void => {
    for (const mention of from.document.parsed(readMentions)) {
      const isOutside = /^[~/]/.test(mention.written);
      const target = isOutside ? mention.written : joinPath(folderOf(from.path), mention.written);
      const real = isOutside ? undefined : resolve(snapshot, target);
      const fail = (outcome: Failure["outcome"]): unknown => from.failures.push({ ...mention, path: target, outcome });
      if (real?.kind !== "file") fail(!real || real.kind === "outside" ? "outside" : "missing");
      else if (seen.has(real.path)) continue;
      else if (from.hops >= MAX_HOPS) fail("too-deep");
      else {
        seen.add(real.path);
        const imported = { path: target, document: open(real.path), importer: from, hops: from.hops + 1, failures: [] };
        all.push(imported);
        visit(imported);
      }
    }
  };
  visit(all[0]);
  return all;
}

/** A file whose imports stay text. */
export function alone(path: string, document: Document): Sent {
  return [{ path, document, importer: undefined, hops: 0, failures: [] }];
}

/** Any line of backticks or tildes ends a fence, and a comment shields nothing. */
function readMentions(document: Document): Mention[] {
  let isFenced = false;
  return Array.from(document.text.includes("@") ? document.text.matchAll(TOKEN) : []).flatMap(({ groups, index }) => {
    if (groups?.fence) isFenced = !isFenced;
    const written = groups?.word?.replace(PUNCTUATION, "");
    return written && !isFenced ? [{ span: document.span(index, index + 1 + written.length), written }] : [];
  });
}
