// Tells which disable comments a change added.
import type { Change } from "../change/change.ts";
import { groupBy } from "../support/collections.ts";
import { directivesOf, type Directive } from "../syntax/disable-comments.ts";
import type { Document } from "../syntax/document.ts";

interface Comment {
  directive: Directive;
  /** Its file's path after the change. */
  file: string;
  /** What it switches off. A `disable` that has lost its `enable` is another comment. */
  effect: string;
  /** The first line of text below it. */
  below: string;
}

/** A comment is old if its file had one like it, or if it moved to another file together with the text below it. */
export function commentsAddedBy({ before, after, renames }: Change): Set<Directive> {
  let added = after.documents.flatMap((document) => commentsIn(document, document.path));
  if (!added.length) return new Set();
  let old = before.documents.flatMap((document) => commentsIn(document, renames.get(document.path) ?? document.path));
  const keys: ((comment: Comment) => string)[] = [
    ({ file, effect, below }) => `${file}\0${effect}\0${below}`,
    ({ effect, below }) => `${effect}\0${below}`,
    ({ file, effect }) => `${file}\0${effect}`,
  ];
  for (const keyOf of keys) {
    const spare = groupBy(old, keyOf);
    added = added.filter((comment) => !spare.get(keyOf(comment))?.pop());
    old = [...spare.values()].flat();
  }
  return new Set(added.map(({ directive }) => directive));
}

function commentsIn(document: Document, file: string): Comment[] {
  const directives = directivesOf(document);
  return directives.flatMap((directive, index) => {
    const { kind, rules, span } = directive;
    if (kind === "enable") return [];
    const isClosed = kind === "disable" && directives[index + 1]?.kind === "enable";
    const effect = [kind, isClosed, ...rules.map(({ id }) => id).sort()].join(" ");
    return {
      directive,
      file,
      effect,
      below: /\S.*/.exec(document.text.slice(span.end, span.end + 500))?.[0].trim() ?? "",
    };
  });
}
