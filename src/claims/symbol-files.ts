// Code is often filed under its name: `SyncJob` in sync_job.rb. So paths tell something about a name without a search.
import type { Project } from "../context/project.ts";
import type { PathSearch } from "../repo/snapshot.ts";
import { isCode } from "../repo/words.ts";
import { groupBy } from "../support/collections.ts";
import { nameOf } from "../support/paths.ts";

/** The files and folders that have this name, as it is or in snake or kebab case. A Markdown file is no code. */
export function filesNamedAfter(search: PathSearch, name: string): string[] {
  const parts = partsOf(name);
  return [...new Set([name, parts.join("_"), parts.join("-")])].flatMap((stem) => search.named(stem)).filter(isCode);
}

/** The file whose name ends as a type's does, and differs from it in one word: sync_job.rb for `SyncAccountsJob`. */
export function fileNamedLike(project: Project, name: string): string | undefined {
  const parts = /^[A-Z][a-z]/.test(name) ? partsOf(name) : [];
  return project
    .derived(filesByLastWord)
    .get(parts.at(-1))
    ?.find((file) => {
      const shared = parts.filter((part) => file.parts.includes(part)).length;
      return shared >= Math.max(2, parts.length - 1, file.parts.length - 1);
    })?.path;
}

/** Whether some file's name ends in the same word, as `TaxService` and mail-service.ts do. */
export function endsLikeAFile(project: Project, name: string): boolean {
  return project.derived(filesByLastWord).has(partsOf(name).at(-1));
}

function filesByLastWord({ snapshot }: Project): Map<string | undefined, { path: string; parts: string[] }[]> {
  const files = snapshot.files().filter(isCode);
  return groupBy(
    files.map((path) => ({ path, parts: partsOf(nameOf(path).replace(/\..*/, "")) })),
    ({ parts }) => parts.at(-1),
  );
}

function partsOf(name: string): string[] {
  return name.split(/[_-]|(?<=[a-z\d])(?=[A-Z])/).map((part) => part.toLowerCase());
}
