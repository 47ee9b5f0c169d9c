// Looks a path up in one state of the project.
import { isInAgentFolder } from "../../agents/paths.ts";
import { resolve } from "../../repo/resolve.ts";
import type { PathSearch, Snapshot } from "../../repo/snapshot.ts";
import { chainTo, folderOf, isWithin, joinPath, leavesRoot, nameOf, withoutExtension } from "../../support/paths.ts";
import type { Verdict } from "../claim.ts";
import type { PathClaim } from "./path-claim.ts";

export interface Match {
  verdict: Verdict;
  /** What the path leads to, or where that should be. Empty if it could be any of several. */
  target: string;
}

/** The last answer of `basesOf`. A file's claims are looked up one after another. */
let latest: { file: string; bases: readonly string[] } | undefined;

/** `file` is the path, in this snapshot, of the text that holds the claim. */
export function locate(claim: PathClaim, snapshot: Snapshot, file: string): Match {
  const candidates = candidatesOf(claim, file);
  for (const path of candidates) {
    const { kind } = resolve(snapshot, path);
    if (kind === "file" || kind === "folder") return { verdict: "true", target: path };
    if (kind === "outside") return { verdict: "unknown", target: "" };
  }
  const [target] = candidates;
  if (target === undefined) return { verdict: "unknown", target: "" };

  const others = isOfItsSkill(claim, snapshot, file) ? [] : endingIn(claim, snapshot);
  if (!others.length) return { verdict: "false", target };
  const module = others.find((path) => candidates.includes(withoutExtension(path)));
  if (module) return { verdict: "nearly", target: module };
  // With several, or where the path's own folder exists, the text speaks of none of them in particular.
  const isParticular =
    others.length === 1 &&
    !candidates.some((path) => tailOf(claim.name).includes("/") && snapshot.entry(folderOf(path)));
  return { verdict: "nearly", target: isParticular ? others.join("") : "" };
}

/** The files and folders whose path ends in what is written. A link must be exact, so it has none. */
export function endingIn({ name, form, withoutRoot }: PathClaim, search: PathSearch): string[] {
  if (form === "link") return [];
  const tail = tailOf(withoutRoot || name);
  // Code names a module without its extension, and TypeScript names it with `.js`.
  const isModule = form !== "tree" && (/\.[cm]?js$/.test(tail) || !(name.endsWith("/") || /\.\w{1,4}$/.test(tail)));
  const stems = new Set([withoutExtension(tail), ...(isModule ? [tail] : [])]);
  return [...stems].flatMap((stem) => search.named(stem)).filter((path) => isModule || `/${path}`.endsWith(`/${tail}`));
}

/** The project paths that a claim may mean, the likeliest first. */
export function candidatesOf(
  { name, form, withoutRoot }: Pick<PathClaim, "name" | "form" | "withoutRoot">,
  file: string,
): string[] {
  const bases = name.startsWith("/")
    ? [""]
    : form === "link"
      ? [folderOf(file), ...skillAbove(file), ""]
      : basesOf(file);
  const paths = (withoutRoot ? [name, withoutRoot] : [name]).flatMap((written) =>
    bases.map((base) => joinPath(base, written.replace(/^\/+/, ""))),
  );
  return paths[0] === undefined || leavesRoot(paths[0]) ? [] : [...new Set(paths.filter((path) => !leavesRoot(path)))];
}

/** An agent also tries a link in a skill's reference from the skill's own folder. */
function skillAbove(file: string): string[] {
  return chainTo(folderOf(file)).filter((folder) => nameOf(folderOf(folder)) === "skills");
}

/** A path in instructions is relative to their folder, to the root, or to a package or skill between the two. */
export function basesOf(file: string): readonly string[] {
  if (latest?.file === file) return latest.bases;
  const isBase = (folder: string): boolean =>
    folder === folderOf(file) || !isInAgentFolder(folder) || nameOf(folderOf(folder)) === "skills";
  latest = { file, bases: chainTo(folderOf(file)).reverse().filter(isBase) };
  return latest.bases;
}

/** Whether a skill names a file in one of its own folders, such as `references/a.md`. Another skill's is no substitute. */
export function isOfItsSkill({ name }: PathClaim, snapshot: Snapshot, file: string): boolean {
  const folder = nameOf(file) === "SKILL.md" ? joinPath(folderOf(file), folderOf(name)) : "";
  return (
    folder.length > folderOf(file).length && isWithin(folderOf(file), folder) && snapshot.entry(folder) !== undefined
  );
}

export function tailOf(name: string): string {
  return joinPath("", name.replace(/^(\.{0,2}\/)+/, ""));
}
