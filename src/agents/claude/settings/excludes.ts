import { resolve as resolveAbsolute } from "node:path";
import picomatch from "picomatch";
import { stringsOf, valueOf } from "../../../syntax/data.ts";
import { documentAt, type Sources } from "../../../syntax/document-cache.ts";
import type { Document } from "../../../syntax/document.ts";
import { parseJson } from "../../../syntax/json.ts";
import { hasTooManyWildcards, TOO_MANY_WILDCARDS } from "../../../support/limits.ts";
import { childOf } from "../../../support/paths.ts";

/** The settings that a client launched in `launchFolder` reads. Local settings also come from the repository's root. */
export function settingsFiles(sources: Sources, launchFolder: string): Document[] {
  const local = ".claude/settings.local.json";
  return [...new Set([childOf(launchFolder, ".claude/settings.json"), local, childOf(launchFolder, local)])].flatMap(
    (path) => documentAt(sources, path) ?? [],
  );
}

/** Tells whether `claudeMdExcludes` drops a project path or an absolute one. The globs are matched against absolute paths. */
export function excludesOf(root: string, settings: Document[]): (path: string) => boolean {
  const globs = settings.flatMap(excludedGlobs);
  if (!globs.length) return () => false;
  const matches = picomatch(globs, { dot: true });
  return (path) => matches(resolveAbsolute(root, path).replaceAll("\\", "/"));
}

function excludedGlobs(settings: Document): string[] {
  const list = valueOf(settings.parsed(parseJson).data, "claudeMdExcludes");
  const globs = stringsOf(list).map(({ value }) => value);
  if (globs.some(hasTooManyWildcards)) settings.exceededLimits.add(TOO_MANY_WILDCARDS);
  return globs.filter((glob) => glob && glob.length < 4096 && !hasTooManyWildcards(glob));
}
