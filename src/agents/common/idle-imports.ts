// The `@path` words in the files of an agent that expands none.
import type { Span } from "../../syntax/span.ts";
import { resolve } from "../../repo/resolve.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { lazy } from "../../support/collections.ts";
import { extensionOf, folderOf, isWithin, joinPath } from "../../support/paths.ts";
import type { Agents } from "../agents.ts";
import { memoryFileOf } from "../claude/instructions/memory-file.ts";
import { looksLikeFile } from "../claude/instructions/missed-imports.ts";
import type { Delivery } from "./model.ts";
import type { Agent } from "../names.ts";

export interface IdleImport {
  at: Span;
  target: string;
}

/** An agent that is told so opens the file for itself. */
const ORDER_TO_READ = /\b(read|open|load|consult|le[ea]r?|leé|abr[eaí]|abrir|consult[aeá]r?)(?!\p{L})/iu;

/** The imports of existing files in a file whose agent leaves them as text, and gets those files in no other way. */
export function idleImportsIn(snapshot: Snapshot, agents: Agents, delivery: Delivery): IdleImport[] {
  const { document, path, agent, folder } = delivery;
  const isSent = (file: string): boolean =>
    (agents.fileAt(file)?.deliveries ?? []).some(
      (other) => other.agent === agent && other.when === "always" && isWithin(other.folder, folder),
    );
  return memoryFileOf(document).mentions.flatMap(({ span, paths: [written], within }) => {
    if (!written || within !== "text" || /^[~/]/.test(written)) return [];
    const targets = [document.path, path].map((from) => resolve(snapshot, joinPath(folderOf(from), written)));
    const target = targets.find(({ kind }) => kind === "file")?.path;
    const before = document.text.slice(Math.max(document.lineAt(span.start).start, span.start - 200), span.start);
    if (!target || !extensionOf(target) || ORDER_TO_READ.test(before) || isSent(target)) return [];
    return [{ at: span, target }];
  });
}

/** The imports that name a document which is not in the project, in a file whose imports no other rule follows. */
export function danglingImportsIn(snapshot: Snapshot, agents: Agents, { document, path }: Delivery): IdleImport[] {
  const { loads = [], deliveries = [] } = agents.fileAt(document.path) ?? {};
  if (loads.length || deliveries.some(({ agent }) => agent === "gemini")) return [];
  return memoryFileOf(document).mentions.flatMap(({ span, paths: [written], within }) => {
    if (!written || within !== "text" || !written.endsWith(".md") || !looksLikeFile(written)) return [];
    const targets = [path, document.path, ""].map((from) => joinPath(folderOf(from), written));
    const exists = !/^[~/]/.test(written) && targets.some((target) => resolve(snapshot, target).kind === "file");
    return exists ? [] : [{ at: span, target: targets[0] ?? written }];
  });
}

/** Codex's idle imports, file by file, with the agents that the project is set up for and that do expand them. */
export function idleImportsOf(snapshot: Snapshot, agents: Agents): { imports: IdleImport[]; expanders: Agent[] }[] {
  const expanded = lazy((): [Agent, Set<string>][] => [
    ["claude", placesOf(agents.inUse.uses("claude") ? agents.claude.imports : [])],
    ["gemini", placesOf(agents.gemini?.imports ?? [])],
  ]);
  return (agents.codex?.deliveries ?? []).flatMap((delivery) => {
    const imports = idleImportsIn(snapshot, agents, delivery);
    if (!imports.length) return [];
    const expanders = expanded().filter(([, places]) => imports.some(({ at }) => places.has(`${at.start} ${at.file}`)));
    return [{ imports, expanders: expanders.map(([agent]) => agent) }];
  });
}

/** Where the imports that work stand. */
function placesOf(imports: readonly { mention: { span: Span }; outcome: string }[]): Set<string> {
  const working = imports.filter(({ outcome }) => outcome === "loaded" || outcome === "repeated");
  return new Set(working.map(({ mention: { span } }) => `${span.start} ${span.file}`));
}
