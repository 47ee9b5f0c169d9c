// Patterns in a working `paths:` that cannot match what their author meant.
import { splitAtCommas, MAX_BRACE_EXPANSIONS } from "../../common/braces.ts";
import { matcherOf, type Matcher } from "../../common/globs.ts";
import type { Document } from "../../../syntax/document.ts";
import type { Edit } from "../../../syntax/span.ts";
import { fieldOf } from "../../../syntax/data.ts";
import { frontMatterOf } from "../../../syntax/front-matter.ts";
import type { ScopeFault } from "./scope-faults.ts";
import { type Pattern, type Scope } from "./scope.ts";

interface Mistake {
  test: RegExp;
  reason: string;
  /** The pattern that was meant, if that is certain. */
  mend?(pattern: string): string | undefined;
  /** The pattern is legal: it is a mistake only if the mended one matches files and this one does not. */
  needsEvidence?: boolean;
}

const MISTAKES: readonly Mistake[] = [
  {
    test: /^!?\.\//,
    reason: "it starts with `./`",
    // Without a slash of its own, the rest would match at any depth.
    mend: (pattern) => pattern.replace(/\.\/+/, /\.\/+[^/]+\/./.test(pattern) ? "" : "/"),
  },
  { test: /(^|\/)\.\.\//, reason: "it leaves the folder that holds .claude" },
  { test: /\S\s*\n\s*\S/, reason: "patterns on separate lines need commas, or a list" },
  { test: /\s#/, reason: "the comment is read as part of it" },
  {
    test: /\\[\w*.]/,
    reason: "folders are separated by `/`, on Windows too",
    mend: (pattern) => pattern.replace(/\\(?![[\]()])/g, "/"),
  },
  {
    test: /[@+?*!]\([^)]*\|[^)]*\)|[@+?!]\([^)]+\)/,
    reason: "extended globs are not supported",
    mend: (pattern) =>
      /[?*!]\(/.test(pattern)
        ? undefined
        : pattern.replace(/[@+]\(([^)]*)\)/g, (_, choices: string) => `{${choices.replaceAll("|", ",")}}`),
  },
  {
    test: /[*/]\S*\s+[^\s,]*[*/]/,
    reason: "a space does not separate patterns",
    mend: (pattern) => pattern.replace(/\s+/g, ", "),
    needsEvidence: true,
  },
  {
    test: /(?<!\\)\[[^\]]*\]/,
    reason: "brackets match one character, unless they are escaped",
    mend: (pattern) => pattern.replace(/(?<!\\)[[\]]/g, "\\$&"),
    needsEvidence: true,
  },
];

export function patternFaults(
  document: Document,
  scope: Scope,
  matchesAny: (matcher: Matcher) => boolean,
): ScopeFault[] {
  const bracketed = scope.patterns.find(({ scalar }) => /^\[[^]*[*/][^]*\]$/.test(document.slice(scalar.span)));
  if (bracketed) return [bracketFault(document, bracketed)];
  const key = fieldOf(frontMatterOf(document)?.data, "paths")?.keySpan;
  if (key && scope.patterns.every(({ written }) => written.startsWith("!"))) {
    const reason = "`paths` matches no file: a `!` pattern only excludes files that an earlier pattern matched";
    return [
      {
        at: key,
        subject: "!",
        reason,
        help: 'Start the list with a pattern for the files to include, such as "**/*.*".',
      },
    ];
  }

  const matches = (globs: string[]): boolean => matchesAny(matcherOf(globs));
  return scope.patterns.flatMap((pattern): ScopeFault[] => {
    const { written, span, globs } = pattern;
    const fault = (reason: string, help: string, edits?: Edit[]): ScopeFault[] => [
      {
        at: span,
        subject: written,
        reason: `\`${written.replace(/\s+/g, " ")}\` matches no file: ${reason}`,
        help,
        edits,
      },
    ];
    if (!globs.length)
      return fault(
        `braces may expand to at most ${MAX_BRACE_EXPANSIONS} patterns in one rule`,
        "Use `*` for some of the choices.",
      );
    // The tests take quadratic time in the length of a pattern.
    if (written.length > 1000) return [];
    const mistake = MISTAKES.find(({ test }) =>
      test.test(written.replace(/\{[^{}]*\}/g, (group) => group.replace(/\s/g, ""))),
    );
    if (!mistake || matches(globs)) return [];
    const mended = mistake.mend?.(written);
    if (mistake.needsEvidence && !matches(globs.flatMap((glob) => mistake.mend?.(glob)?.split(", ") ?? []))) return [];
    if (!mended)
      return fault(
        mistake.reason,
        "Write the patterns as in .gitignore, each in quotes and in a list item of its own.",
      );
    return fault(mistake.reason, `Write '${mended}'.`, rewrite(document, pattern, mended));
  });
}

/** `[**\/*.ts]` is not valid YAML, so the client reads it as one pattern, brackets included. */
function bracketFault(document: Document, { scalar: { span } }: Pattern): ScopeFault {
  const inside = document.slice(span).slice(1, -1);
  const items = splitAtCommas(inside).map(({ start, end }) => inside.slice(start, end).trim());
  const quoted = items.filter(Boolean).map((item) => (/^["']/.test(item) ? item : JSON.stringify(item)));
  const text = `[${quoted.join(", ")}]`;
  const reason = "this list is not valid YAML, so its brackets are read as part of the patterns";
  return { at: span, subject: "[]", reason, help: `Write ${text}.`, edits: [{ ...span, text }] };
}

function rewrite(document: Document, { written, span, scalar }: Pattern, mended: string): Edit[] {
  const source = document.slice(scalar.span);
  const isQuoted = /^["']/.test(source);
  const fitsAsItIs = isQuoted ? source.startsWith("'") || !mended.includes("\\") : /^[\w./][^,[\]{}]*$/.test(mended);
  if (fitsAsItIs && document.slice(span) === written) return [{ ...span, text: mended }];
  const value = String(scalar.value).replace(written, () => mended);
  return [{ ...scalar.span, text: JSON.stringify(value) + (/\s*$/.exec(source)?.[0] ?? "") }];
}
