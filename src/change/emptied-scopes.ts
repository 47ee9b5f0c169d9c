import type { Matcher } from "../agents/claude/scope/scope.ts";
import { ScopeIndex } from "../agents/claude/scope/scope-index.ts";
import type { Project } from "../context/project.ts";

/** For a rule whose `paths:` match nothing now: the files that they matched before the change, if that emptied them. */
export function filesLostBy(
  { change }: Project,
  file: string,
  scope: Matcher & { patterns: readonly { written: string }[] },
  folder: string,
): string[] {
  if (!change) return [];
  const before = change.bases.map((base) => ({
    files: [...new ScopeIndex(base.snapshot).filesOf(scope, folder)],
    hadRule: scope.patterns.every(({ written }) => change.oldTextOf(base, file)?.includes(written)),
  }));
  // In a merge, one side may have emptied it already.
  return before.some(({ files, hadRule }) => hadRule && !files.length) ? [] : before.flatMap(({ files }) => files);
}
