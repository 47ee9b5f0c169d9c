// The fix for MCP servers that stand in a file from which Claude Code does not read them.
import type { Project } from "../context/project.ts";
import { childOf, isMachinePath, isPersonal } from "../support/paths.ts";
import { fieldsOf, toPlain, valueOf, type Field } from "../syntax/data.ts";
import { documentAt } from "../syntax/document-cache.ts";
import type { Document } from "../syntax/document.ts";
import { parseJson } from "../syntax/json.ts";
import type { Edit } from "../syntax/span.ts";
import { assignIn, type Assignment } from "./json-edits.ts";
import type { Relocation } from "./relocate.ts";

const KEY = "mcpServers";

/**
 * Moves `servers` from `source` to the .mcp.json of `folder`. Undefined if either file is malformed, or if only one of
 * the two is private: a server's entry often holds a token.
 */
export function moveServers(
  project: Project,
  source: Document,
  servers: readonly Field[],
  folder: string,
): Partial<Relocation> | undefined {
  const path = childOf(folder, ".mcp.json");
  const target = documentAt(project, path);
  const { data } = source.parsed(parseJson);
  const isPrivate = (file: string): boolean => isPersonal(file) || isMachinePath(file) || project.isOutOfSight(file);
  if (!data || (!target && project.snapshot.entry(path)) || [source.path, target?.path ?? path].some(isPrivate))
    return undefined;

  const takesAll = fieldsOf(valueOf(data, KEY)).length === servers.length;
  const isEmptied = takesAll && fieldsOf(data).length === 1;
  const isOnlyForServers =
    isEmptied && project.snapshot.entry(source.path)?.kind === "file" && /mcp[^/]*$/i.test(source.path);
  if (isOnlyForServers && !target) return { moves: [{ from: source.path, to: path }] };

  const entries = servers.map(({ key, value }): [string, unknown] => [key, toPlain(value)]);
  const addition = target ? addTo(target, entries) : create(path, entries, source.lineEnd);
  const removals = takesAll ? [[KEY]] : servers.map(({ key }) => [KEY, key]);
  const removal = assignIn(
    source,
    data,
    removals.map((keys) => [keys, undefined]),
  );
  if (!addition || !removal) return undefined;
  return isOnlyForServers
    ? { edits: [addition], moves: [{ from: source.path, to: undefined }] }
    : { edits: [addition, removal] };
}

function create(file: string, entries: [string, unknown][], lineEnd: string): Edit {
  const text = `${JSON.stringify({ [KEY]: Object.fromEntries(entries) }, undefined, 2)}\n`;
  return { file, start: 0, end: 0, text: text.replaceAll("\n", lineEnd) };
}

function addTo(target: Document, entries: [string, unknown][]): Edit | undefined {
  const { data } = target.parsed(parseJson);
  // Servers under another key have a finding of their own, which a new key would hide.
  const isWellFormed = data?.kind === "map" && (valueOf(data, KEY)?.kind === "map" || !data.fields.length);
  const assignments = entries.map(([key, value]): Assignment => [[KEY, key], value]);
  return isWellFormed ? assignIn(target, data, assignments) : undefined;
}
