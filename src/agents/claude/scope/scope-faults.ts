// Scoping that an author wrote and that does not work, with the edits that mend it.
import {
  fieldOf,
  fieldsOf,
  isTrue,
  scalarOf,
  stringsOf,
  valueOf,
  type Data,
  type Field,
} from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import { applyEdits, type Edit, type Span } from "../../../syntax/span.ts";
import { excerpt } from "../../../support/wording.ts";
import { frontMatterOf, parseLeniently, type FrontMatter } from "../../../syntax/front-matter.ts";
import { misplacedFrontMatter } from "../misplaced-front-matter.ts";
import { patternsOf, scopeOf } from "./scope.ts";

export interface ScopeFault {
  at: Span;
  subject: string;
  reason: string;
  help: string;
  edits?: Edit[] | undefined;
}

/** The keys that people write in place of `paths`: other agents' keys, and guesses. */
const OTHER_KEY = /^(paths?|globs?|apply[-_]?to|applies[-_]?to|file[-_]?(match[-_]?)?patterns?|rutas)$/i;
const SCOPING_LINE = /^[ \t]*(paths?|globs?|applyTo)[ \t]*:/im;

/** Why a rule that has no working `paths:` loads always, if its author tried to scope it. */
export function whyUnscoped(document: Document): ScopeFault | undefined {
  const frontMatter = frontMatterOf(document);
  if (!frontMatter) return misplacedFault(document);
  if (isMeantAlways(document) || document.exceededLimits.size) return undefined;
  const { data, cut } = frontMatter;

  if (
    cut &&
    !fieldOf(data, "paths") &&
    SCOPING_LINE.test(document.text.slice(0, document.text.indexOf("\n---", cut.end)))
  ) {
    return {
      at: cut,
      subject: "---",
      reason: "its front matter ends early, at this `---`",
      help: "Remove the `---` from this line.",
    };
  }
  if (data?.kind !== "map")
    return SCOPING_LINE.test(document.slice(frontMatter.inner)) ? syntaxFault(document, frontMatter) : undefined;

  const other = otherKeyOf(document, data);
  if (other) {
    const reason = `Claude Code reads \`paths\`, not \`${other.key}\``;
    return {
      at: other.keySpan,
      subject: other.key,
      reason,
      help: "Put the patterns under the key `paths`.",
      edits: fieldOf(data, "paths") ? undefined : rekey(document, other),
    };
  }
  const paths = fieldOf(data, "paths");
  const isEmpty =
    !paths || scalarOf(paths.value) === null || (paths.value.kind === "list" && !paths.value.items.length);
  if (isEmpty || stringsOf(paths.value).length) return undefined;
  return {
    at: paths.keySpan,
    subject: "paths",
    reason: "its `paths` is not a list of patterns",
    help: 'Put each pattern in quotes on a line of its own, as in `- "src/**"`.',
  };
}

/** Whether the author meant it to load always: it has `alwaysApply: true`, or a pattern for every file. */
export function isMeantAlways(document: Document): boolean {
  const data = frontMatterOf(document)?.data;
  const isForAll = ({ key, value }: Field): boolean =>
    OTHER_KEY.test(key) && patternsOf(document, value).some(({ written }) => /^\/?\*\*(\/\*\*?)?$/.test(written));
  return isTrue(valueOf(data, "alwaysApply")) || fieldsOf(data).some(isForAll);
}

function otherKeyOf(document: Document, data: Data | undefined): Field | undefined {
  return fieldsOf(data).find(
    ({ key, value }) => key !== "paths" && OTHER_KEY.test(key) && patternsOf(document, value).length,
  );
}

/** A file that is linked from another agent's folder keeps that agent's key. */
function rekey(document: Document, { keySpan, value }: Field): Edit[] {
  if (/(^|\/)\.claude\/rules\//.test(document.path)) return [{ ...keySpan, text: "paths" }];
  const written = document.text.slice(keySpan.end, value.span.end).trimEnd();
  return [{ ...keySpan, end: keySpan.start, text: `paths${written}${document.lineEnd}` }];
}

function misplacedFault(document: Document): ScopeFault | undefined {
  const misplaced = misplacedFrontMatter(document, SCOPING_LINE);
  if (!misplaced) return undefined;
  const data = parseLeniently(document, misplaced.inner).data;
  return isTrue(valueOf(data, "alwaysApply")) ? undefined : { ...misplaced, subject: "---" };
}

function syntaxFault(document: Document, { inner, fault }: FrontMatter): ScopeFault {
  const edits = mendSyntax(document, inner);
  const mended = document.withText(applyEdits(document.text, edits));
  const works = scopeOf(mended) ?? otherKeyOf(mended, frontMatterOf(mended)?.data);
  return {
    at: (works && edits[0]) || fault?.span || document.lineAt(inner.start + document.slice(inner).search(SCOPING_LINE)),
    subject: "syntax",
    reason: fault
      ? `its front matter is not valid YAML (${excerpt(fault.message)})`
      : "its front matter is not a map of keys",
    help: "Put a space after each key's colon, and each pattern in quotes.",
    edits: works ? edits : undefined,
  };
}

/**
 * Quotes list items that YAML misreads, puts brackets around a row of quoted patterns, and adds the space after a key's
 * colon.
 */
function mendSyntax(document: Document, inner: Span): Edit[] {
  const mends: [RegExp, (found: string) => string][] = [
    [/(?<=^[ \t]*- +)[*{![@`&][^\s#]*(?:, *[^\s#]+)*(?=[ \t]*(?: #.*)?\r?$)/gm, (item) => JSON.stringify(item)],
    [/(?<=^\w+: +)(["'])[^"'\n]*\1(?:, *(["'])[^"'\n]*\2)+(?=[ \t]*\r?$)/gm, (row) => `[${row}]`],
    [/(?<=^(?:paths|globs|applyTo)):(?:\u00A0+|(?=\S))/gm, () => ": "],
  ];
  const text = document.slice(inner);
  return mends.flatMap(([pattern, mend]) =>
    Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({
      ...document.span(inner.start + index, inner.start + index + found.length),
      text: mend(found),
    })),
  );
}
