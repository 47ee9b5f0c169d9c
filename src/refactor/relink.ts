// Keeps a text's imports, links and paths leading to the same places when parts of it move to other files.
import { unescape } from "node:querystring";
import { looksLikeFile } from "../agents/common/mentions.ts";
import { memoryFileOf } from "../agents/common/memory-file.ts";
import { markdownOf } from "../syntax/body.ts";
import { importSpelling } from "../agents/common/mentions.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import { anchorsOf } from "../syntax/anchors.ts";
import type { Edit } from "../syntax/span.ts";
import { resolve } from "../repo/resolve.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { groupBy } from "../support/collections.ts";
import { folderOf, joinPath, leavesRoot, relativePath } from "../support/paths.ts";
import { pathsIn } from "../claims/paths/find.ts";
import type { PathClaim } from "../claims/paths/path-claim.ts";
import { candidatesOf } from "../claims/paths/locate.ts";

/** The file in which the text at an offset ends up. */
export type HomeOf = (offset: number) => string;

/** The first two branches of each pattern match comments and code spans, so that nothing inside them is taken for a link. */
const ATTRIBUTE = /<!--[^]{0,5000}?-->|(`{1,20})[^`]{1,500}\1|(\s(?:href|src)=["'])([^"'#?\s]+)/g;
const ANCHOR = /<!--[^]{0,5000}?-->|(`{1,20})[^`]{1,500}\1|(\]\(\s*<?|^\[[^\]]+\]:\s*<?|\shref=["'])#([^\s"'()<>]+)/g;

/** Returns the edits that keep the references right once each part of the text is in its new file. They do not overlap. */
export function relink(snapshot: Snapshot, document: Document, homeOf: HomeOf): Edit[] {
  const exists = (path: string): boolean => ["file", "folder"].includes(resolve(snapshot, path).kind);
  const prose = markdownOf(document).blocks.filter(({ kind }) => kind !== "code");
  const paths = [...pathsIn(document), ...prose.flatMap((block) => attributesIn(document, block))];
  const edits = [
    ...importEdits(document, homeOf, exists),
    ...paths.flatMap((reference) => {
      const home = homeOf(reference.span.start);
      if (folderOf(home) === folderOf(document.path)) return [];
      const text = (reference.form === "link" ? movedLink : movedPath)(reference, home, exists, document);
      return text === undefined ? [] : [{ ...reference.span, text }];
    }),
    ...anchorEdits(document, prose, homeOf),
  ].sort((a, b) => a.start - b.start);
  return edits.filter(
    (edit, index) => edit.text !== document.slice(edit) && edit.start >= (edits[index - 1]?.end ?? 0),
  );
}

type Exists = (path: string) => boolean;

function importEdits(document: Document, homeOf: HomeOf, exists: Exists): Edit[] {
  const folder = folderOf(document.path);
  return memoryFileOf(document).mentions.flatMap(({ span, paths }) => {
    const home = homeOf(span.start);
    const relative = paths.filter((path) => !/^~?\//.test(path));
    // Anything else is a handle or a package.
    const path = relative.find((each) => exists(joinPath(folder, each))) ?? relative.find(looksLikeFile);
    const written = path?.replaceAll(" ", "\\ ");
    if (!path || !written || folderOf(home) === folder || !document.text.startsWith(written, span.start + 1)) return [];
    const target = joinPath(folder, path);
    const spelling = leavesRoot(target) ? pathFrom(home, target).replaceAll(" ", "\\ ") : importSpelling(home, target);
    const text = spelling + (path.endsWith("/") ? "/" : "");
    return [{ ...document.span(span.start + 1, span.start + 1 + written.length), text }];
  });
}

function movedLink({ span }: PathClaim, home: string, exists: Exists, source: Document): string | undefined {
  const name = unescape(source.slice(span));
  if (name.startsWith("/")) return undefined;
  const target = joinPath(folderOf(span.file), name);
  // A link that is written from the root reads the same anywhere, and `[text](url)` leads nowhere.
  if (!exists(target) && (exists(joinPath("", name)) || !/[./]/.test(name) || /[{}$*]/.test(name))) return undefined;
  return asLink(pathFrom(home, target) + (name.endsWith("/") ? "/" : ""));
}

/** A path in a code span is sought from its file up to the root. If the move would hide it, it is spelt from the root. */
function movedPath(reference: PathClaim, home: string, exists: Exists): string | undefined {
  const { form, name, span } = reference;
  const [before, after] = [span.file, home].map((file) => candidatesOf(reference, file).find(exists));
  if (form !== "code" || !before || before === after || before.includes("`")) return undefined;
  return before + (name.endsWith("/") ? "/" : "");
}

function attributesIn(document: Document, block: Block): PathClaim[] {
  return [...document.slice(block.span).matchAll(ATTRIBUTE)].flatMap(({ 2: lead, 3: written, index }) => {
    if (!lead || !written || /^([a-z][\w+.-]*:|~)/i.test(written)) return [];
    const start = block.span.start + index + lead.length;
    const span = document.span(start, start + written.length);
    return [{ form: "link" as const, name: written, block, span }];
  });
}

/** For the anchor of each of a document's headings, the file that the heading ends up in and its anchor there. */
export function anchorPlaces(document: Document, homeOf: HomeOf): Map<string, { file: string; anchor: string }> {
  const headings = markdownOf(document).blocks.filter(({ kind }) => kind === "heading");
  const before = anchorsOf(headings);
  return new Map(
    [...groupBy(headings, ({ span }) => homeOf(span.start))].flatMap(([file, together]) =>
      [...anchorsOf(together)].map(([heading, anchor]) => [before.get(heading) ?? "", { file, anchor }]),
    ),
  );
}

/** An anchor as a link spells it, in the form that `anchorsOf` gives. */
export function plainAnchor(written: string): string {
  return unescape(written).normalize("NFC").toLowerCase();
}

/** A link to a heading gets the name of the file that the heading is in now. */
function anchorEdits(document: Document, prose: readonly Block[], homeOf: HomeOf): Edit[] {
  const places = anchorPlaces(document, homeOf);
  return prose.flatMap(({ span }) =>
    [...document.slice(span).matchAll(ANCHOR)].flatMap(({ 2: lead, 3: written = "", index }) => {
      const anchor = plainAnchor(written);
      const target = places.get(anchor);
      if (lead === undefined || !target) return [];
      const start = span.start + index + lead.length;
      const home = homeOf(start);
      const file = home === target.file ? "" : asLink(pathFrom(home, target.file));
      const text = `${file}#${target.anchor === anchor ? written : target.anchor}`;
      return [{ ...document.span(start, start + 1 + written.length), text }];
    }),
  );
}

/** The way from a file to `target`, which may lie outside the project. */
export function pathFrom(file: string, target: string): string {
  const folder = folderOf(file);
  return (leavesRoot(target) ? joinPath(relativePath(folder, ""), target) : relativePath(folder, target)) || ".";
}

/** Escapes the characters that would end a link's target or change its meaning. */
export function asLink(path: string): string {
  return path.replace(/[\s()<>%#?"']/g, (character) =>
    character < "\x80" ? `%${character.charCodeAt(0).toString(16).padStart(2, "0")}` : encodeURIComponent(character),
  );
}
