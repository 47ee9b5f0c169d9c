import { posix } from "node:path";
import { chainTo, folderOf, isWithin, joinPath, nameOf, relativePath } from "../../support/paths.ts";
import type { PathClaim } from "./path-claim.ts";

/** The file that holds a reference, and what the reference leads to. */
interface Ends {
  file: string;
  target: string;
}

/** A reference's path after a move, in the style in which it was written. Undefined if no spelling is certain. */
export function respell({ name, form, span }: PathClaim, before: Ends, after: Ends): string | undefined {
  if (form === "tree") {
    // An entry can only be renamed in its place. One that went to another folder needs the tree redrawn.
    const isInPlace =
      folderOf(before.target) === folderOf(after.target) && span.end - span.start <= nameOf(before.target).length + 1;
    const entry = nameOf(after.target) + (name.endsWith("/") ? "/" : "");
    return isInPlace && /^[\p{L}\p{M}\d_./+@-]+$/u.test(entry) ? entry : undefined;
  }
  const written = joinPath("", name.replace(/^\/+/, ""));
  const isFromFile = !name.startsWith("/") && joinPath(folderOf(before.file), name) === before.target;
  const base = chainTo(before.target).find((folder) => joinPath(folder, written) === before.target);
  if (!isFromFile && base === undefined) return undefined;

  const mayClimb = form === "link" || name.startsWith("..");
  const from = isFromFile ? folderOf(after.file) : (base ?? "");
  const path = mayClimb || isWithin(from, after.target) ? relativePath(from, after.target) : after.target;
  // A folder whose files moved up has no name left to write.
  if (!path) return undefined;
  const lead = name.startsWith("/") ? "/" : name.startsWith("./") && !path.startsWith("..") ? "./" : "";
  const spelling = lead + posix.normalize(path) + (name.endsWith("/") ? "/" : "");
  if (form === "link")
    return spelling.replace(/[\s()<>%#?]/g, (character) =>
      /[()]/.test(character) ? `%${character.charCodeAt(0).toString(16)}` : encodeURIComponent(character),
    );
  // A file's name must stay text, in a code span and in a command.
  return (form === "code" || name.includes(" ") ? /^[^`\p{Cc}]+$/u : /^[\p{L}\p{M}\d_./+@-]+$/u).test(spelling)
    ? spelling
    : undefined;
}
