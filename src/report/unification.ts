// The words in which `agents-lint unify` shows its plan and its conflicts.
import type { Conflict } from "../refactor/unify/merge.ts";
import type { Unification } from "../refactor/unify/plan.ts";
import { count, excerpt, listOf } from "../support/wording.ts";
import type { ShowPath } from "./report.ts";

const MOST_LINES_SHOWN = 40;

export function describeUnification(
  { source, isNew, copies, spreadLines, settings }: Unification,
  showPath: ShowPath,
): string[] {
  const name = showPath(source);
  const lines = copies.flatMap(({ file, kind, readers, addedLines, own, droppedTitle }) => {
    const agents = listOf(readers.map(({ title }) => title));
    const fate = {
      import: `imports ${name}`,
      link: `becomes a symbolic link to ${name}`,
      direct: `loses the shared text, which ${agents} gets from ${name}`,
      deleted: `is deleted, since ${agents} gets ${name} without it`,
    }[kind];
    return [
      `${showPath(file)} ${fate}.`,
      ...(addedLines ? [`  It adds ${count(addedLines, "line")} to ${name}.`] : []),
      ...(own ? [`  ${showPath(own.file)} keeps ${count(own.lines, "line")} for ${agents} alone.`] : []),
      ...(droppedTitle ? [`  Its title, "${excerpt(droppedTitle)}", is not kept.`] : []),
    ];
  });
  const spread = `${name} names its own agent on ${spreadLines.length > 1 ? "lines" : "line"} ${listOf(spreadLines.map(String), 5)}. The other agents get that text too.`;
  return [
    isNew ? `Create ${name} as the one source.` : `Make ${name} the one source.`,
    ...lines,
    ...settings.map((file) => `${showPath(file)} no longer lists what is deleted.`),
    ...(spreadLines.length ? [spread] : []),
  ];
}

export function describeConflict({ reason, sides }: Conflict, showPath: ShowPath): string[] {
  return [
    `Conflict: ${reason}.`,
    ...sides.flatMap(({ file, line, text }) => {
      const lines = text.split(/\r\n?|\n/);
      const more = lines.length - MOST_LINES_SHOWN;
      const shown = [...lines.slice(0, MOST_LINES_SHOWN), ...(more > 0 ? [`… and ${count(more, "more line")}`] : [])];
      return [`  ${showPath(file)}:${line}`, ...shown.map((each) => `    ${each}`)];
    }),
  ];
}
