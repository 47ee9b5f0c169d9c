// The changes of a project's shape that its instructions do not show yet.
import { childOf } from "../support/paths.ts";
import type { Project } from "../context/project.ts";
import { driftsOf, type Drift } from "./shape-drift.ts";

/** Each such as "added worker/". `globs` say what the shape is made of. */
export function unrecordedChanges(project: Project, globs: readonly string[]): string[] {
  const { change, claude } = project;
  // In a first commit everything is new.
  if (!change?.bases.some(({ snapshot }) => snapshot.files().length)) return [];
  const texts = claude.instructions.map(({ memory }) => memory.text);
  const isEdited = claude.instructions.some(({ file }) => change.describe(file));
  const isNamed = ({ kind }: Drift, name: string): boolean =>
    texts.some((text) => text.includes(kind === "folder" ? `${name}/` : name) || text.includes(`\`${name}\``));
  const show = ({ kind, home }: Drift, name: string): string =>
    kind === "task" ? `\`${name}\` in ${home}` : childOf(home, name) + (kind === "folder" ? "/" : "");

  return [...driftsOf(project, change, globs)].flatMap((drift) => [
    ...drift.added.filter((name) => !isNamed(drift, name)).map((name) => `added ${show(drift, name)}`),
    ...drift.removed.filter((name) => !isEdited || isNamed(drift, name)).map((name) => `removed ${show(drift, name)}`),
  ]);
}
