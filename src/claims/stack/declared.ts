// Finds the manifests that a text speaks of, and what they declare.
import { isFixtureFolder } from "../../context/fixtures.ts";
import type { Project } from "../../context/project.ts";
import { cached } from "../../support/collections.ts";
import { chainTo, folderOf, isWithin } from "../../support/paths.ts";
import { manifestPattern, readDeclarations, type Declaration, type Ecosystem } from "./manifest-readers.ts";

export interface Declared extends Declaration {
  file: string;
}

/** The folder that a text is about: its own, or the one that holds its `.claude` or the like. */
export function homeOf(file: string): string {
  return folderOf(file).replace(/(?:^|\/)\..*/, "");
}

/** Every manifest of an ecosystem, or of all of them. */
export function manifestsOf(project: Project, ecosystem: Ecosystem | undefined): readonly string[] {
  return cached(project.derived(newCache), ecosystem, () =>
    project.snapshot.find(manifestPattern(ecosystem)).filter((path) => !isFixtureFolder(folderOf(path))),
  );
}

/** The manifests that hold for a text, nearest first: those in and below its folder, then those of each folder above. */
export function manifestsAround(project: Project, ecosystem: Ecosystem | undefined, file: string): string[][] {
  const all = manifestsOf(project, ecosystem);
  const isOwn = (folder: string) => (path: string) => folderOf(path) === folder;
  // A text in a folder such as `docs` speaks of the nearest package above it, or of the whole project.
  const folders = chainTo(homeOf(file)).reverse();
  const home = folders.find((folder) => all.some((path) => isWithin(folder, path))) ?? "";
  const inside = all.filter((path) => isWithin(home, path)).sort((a, b) => a.length - b.length);
  return [inside, ...folders.slice(folders.indexOf(home) + 1).map((folder) => all.filter(isOwn(folder)))];
}

/** Undefined if the manifest cannot be read. */
export function declaredIn({ open }: Project, file: string): readonly Declaration[] | undefined {
  return open(file).parsed(readDeclarations);
}

function newCache(): Map<Ecosystem | undefined, readonly string[]> {
  return new Map();
}
