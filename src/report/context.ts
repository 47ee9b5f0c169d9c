// `agents-lint context --format json`.
import type { Context, ContextFile } from "../agents/common/context.ts";
import { Costs, type ContextOptions } from "./context/costs.ts";
import { safeJson } from "./safe-text.ts";

export function formatContextJson(context: Context, options: ContextOptions): string {
  const costs = new Costs(context, options);
  const describe = (entry: ContextFile): object => {
    const { file, via, level, link, importedBy, trigger, lines, truncated, text } = entry;
    return {
      ...{ file, via, level, link, importedBy, trigger, lines, tokens: costs.ofFile(entry) },
      truncated: truncated || undefined,
      outside: text === undefined || undefined,
      text: options.withText ? text : undefined,
    };
  };
  const { startup, onRead, onDemand, skipped, agents, commands, described } = context;
  return safeJson({
    version: 1,
    startup: startup.map(describe),
    onRead: onRead.map(describe),
    onDemand: onDemand?.map(describe),
    ...{ skipped, agents, commands },
    descriptions: described?.map((entry) => ({
      ...{ kind: entry.kind, name: entry.name, file: entry.file, note: entry.note },
      tokens: costs.descriptionOf(entry),
      bodyTokens: costs.bodyOf(entry),
      text: options.withText ? entry.description : undefined,
    })),
    totals: costs.totals,
    since: costs.comparison,
  });
}
