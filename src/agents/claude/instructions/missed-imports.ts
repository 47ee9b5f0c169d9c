// Tells an import that failed from an `@` that was never meant as one, and finds the file that the author meant.
import type { Sources } from "../../../syntax/document-cache.ts";
import type { Span } from "../../../syntax/span.ts";
import { findInAnotherCase, isOnMachine, resolve } from "../../../repo/resolve.ts";
import type { Snapshot } from "../../../repo/snapshot.ts";
import { extensionOf, folderOf, isMarkdown, joinPath, leavesRoot } from "../../../support/paths.ts";
import { isLoadable, type Import } from "./loader.ts";
import { DOCUMENT, looksLikeFile, PLACEHOLDER } from "../../common/mentions.ts";

interface Place {
  import: Import;
  /** The path as the author spelt it. */
  written: string;
  at: Span;
  /** Whether `at` is just the `@` and that path, so that a fix may replace it. */
  isExact: boolean;
}

export type Miss = Place &
  (
    | { kind: "missing"; /** The file, if it exists from the root or in another letter case. */ meant?: string }
    | { kind: "spelling"; meant: string; cause: SpellingCause }
    | { kind: "extension" | "folder" | "glob" | "external" }
  );

export type SpellingCause = "html" | "before" | "after" | "path";

const TRAILING_PUNCTUATION = /[^\p{L}\p{M}\d/]+$/u;

/** Why an import fails. Undefined if it works, or was not meant as an import. */
export function missOf(sources: Sources, entry: Import): Miss | undefined {
  const { from, mention, outcome } = entry;
  if (mention.within === "code" || !isMarkdown(from.file)) return undefined;
  const document = sources.open(from.file);
  const line = document.lineAt(mention.span.start);
  const rest = document.text.slice(mention.span.start + 1, Math.min(line.end, mention.span.start + 300));
  const place = (written: string): Place => {
    const spelt = [written, written.replaceAll(" ", "\\ ")].find((spelling) => rest.startsWith(spelling));
    const at = spelt ? { ...mention.span, end: mention.span.start + 1 + spelt.length } : mention.span;
    return { import: entry, written, at, isExact: spelt !== undefined };
  };
  const standsAlone =
    line.end - line.start < 400 &&
    document
      .slice(line)
      .replace(/^\s*([-*+]|\d+\.)?\s*/, "")
      .trimEnd() === document.slice(mention.span);

  if (outcome === "extension") return { ...place(entry.written), kind: "extension" };
  if (!["missing", "unscanned", "folder", "external"].includes(outcome)) return undefined;

  const { snapshot } = sources;
  for (const { written, path } of readingsOf(rest)) {
    const target = resolve(snapshot, joinPath(folderOf(from.file), path));
    // Without an extension, a word such as `(@docs)` or `@Makefile's` is too likely to be prose.
    if (target.kind !== "file" || path.startsWith("/") || !(extensionOf(path) || entry.written)) continue;
    if (!isLoadable(path)) return { ...place(written), kind: "extension" };
    return {
      ...place(written),
      kind: "spelling",
      meant: target.path,
      cause: spellingCause(entry, written, document.text),
    };
  }
  if (outcome === "unscanned") return undefined;
  if (outcome === "folder") {
    const isMeant = standsAlone || (entry.written.includes("/") && !entry.written.startsWith("/"));
    return isMeant ? { ...place(entry.written), kind: "folder" } : undefined;
  }

  const path = entry.written.replace(/:\d+(-\d+)?\W*$|['’]s$/, "").replace(TRAILING_PUNCTUATION, "");
  if (/\*.*\.md$/.test(path) && hasFirstFolder(snapshot, from.file, path)) return { ...place(path), kind: "glob" };
  if (PLACEHOLDER.test(path) || !path) return undefined;
  // In prose `@/lib/a.ts` is a bundler's alias.
  if (path.startsWith("/") && !DOCUMENT.test(path) && !standsAlone) return undefined;

  const meant = findElsewhere(snapshot, from.file, path);
  const isFile = looksLikeFile(path) && !isDependency(sources, path);
  if (outcome === "external" && !meant) return isFile || standsAlone ? { ...place(path), kind: "external" } : undefined;
  const isKnownType = extensionOf(path) !== "" && isLoadable(path);
  const isAnchored = meant !== undefined || hasFirstFolder(snapshot, from.file, path);
  const isMeant =
    isFile ||
    (isKnownType && isAnchored) ||
    (standsAlone && (meant !== undefined || (isKnownType && !isDependency(sources, path))));
  return isMeant ? { ...place(path), kind: "missing", meant } : undefined;
}

/** The paths that a person would read in the text after an `@`. */
function readingsOf(rest: string): { written: string; path: string }[] {
  const word = /^\S*/.exec(rest)?.[0] ?? "";
  const spellings = [
    word.replace(TRAILING_PUNCTUATION, ""),
    /^.*?\.[a-z\d]+(?![\w/.-])/i.exec(word)?.[0],
    /^(["']).*?\1/.exec(rest)?.[0],
    /^[^@`]*?\.md\b/i.exec(rest)?.[0],
  ];
  return spellings.flatMap((written) =>
    written
      ? [
          {
            written,
            path: written
              .replace(/^["']|["']$/g, "")
              .replace(/%20|\\ /g, " ")
              .replace(/\\(?=_)/g, "")
              .replaceAll("\\", "/"),
          },
        ]
      : [],
  );
}

function spellingCause({ mention, written: scanned }: Import, written: string, text: string): SpellingCause {
  if (mention.within === "html") return "html";
  if (scanned) return scanned.startsWith(written) ? "after" : "path";
  return /[^\s*_\uFEFF]/.test(text.charAt(mention.span.start - 1)) ? "before" : "path";
}

function findElsewhere(snapshot: Snapshot, importer: string, path: string): string | undefined {
  const beside = joinPath(folderOf(importer), path);
  const fromRoot = joinPath("", path.replace(/^\//, ""));
  // The user's files serve every project, so they cannot mean a file of this one.
  const candidates = (isOnMachine(snapshot, importer) ? [beside] : [beside, fromRoot]).filter(
    (candidate) => !leavesRoot(candidate),
  );
  // `@license` is a tag, even beside a LICENSE.
  const recased = extensionOf(path) ? candidates.map((candidate) => findInAnotherCase(snapshot, candidate)) : [];
  return [recased[0], candidates.at(-1), recased[1]].find((candidate) => {
    const target = candidate === undefined ? undefined : resolve(snapshot, candidate);
    return target?.kind === "file" && target.path !== importer;
  });
}

function hasFirstFolder(snapshot: Snapshot, importer: string, path: string): boolean {
  const [first = "", ...others] = path.split("/");
  return (
    first !== "" &&
    others.length > 0 &&
    [folderOf(importer), ""].some((base) => resolve(snapshot, joinPath(base, first)).kind === "folder")
  );
}

/** Whether a path such as `@scope/package/README.md` starts with a package that the project depends on. */
function isDependency({ snapshot, open }: Sources, path: string): boolean {
  const name = path.split("/").slice(0, 2).join("/");
  return (
    path.includes("/") &&
    snapshot.entry("package.json")?.kind === "file" &&
    open("package.json").text.includes(`"@${name}"`)
  );
}
