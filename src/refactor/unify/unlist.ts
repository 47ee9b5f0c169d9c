// Takes the copies that `unify` deletes out of the settings that name them.
import type { Project } from "../../context/project.ts";
import type { FileChange } from "../../repo/tree-change.ts";
import { groupBy } from "../../support/collections.ts";
import type { Span } from "../../syntax/span.ts";

export function unlist({ graph, open }: Project, deleted: readonly string[]): FileChange[] {
  const items = graph.agents
    .flatMap((agent) => graph.modelOf(agent)?.listed ?? [])
    .filter(({ paths = [] }) => paths.length > 0 && paths.every((path) => deleted.includes(path)))
    .map(({ at }) => at);
  return [...groupBy(items, ({ file }) => file)].map(([file, spans]) => {
    const before = open(file).text;
    return { file, before, after: spans.toSorted((a, b) => b.start - a.start).reduce(withoutItem, before) };
  });
}

/** An item of a JSON list goes with the comma after it, or else with the one before it. Comments stay. */
function withoutItem(text: string, { start, end }: Span): string {
  const [head, tail] = [text.slice(0, start), text.slice(end)];
  if (/^\s*,/.test(tail)) return head + tail.replace(/^\s*,\s*/, "");
  const trimmed = head.trimEnd();
  const isAfterComment = trimmed.slice(trimmed.lastIndexOf("\n") + 1).includes("//");
  return (trimmed.endsWith(",") && !isAfterComment ? trimmed.slice(0, -1) : head) + tail;
}
