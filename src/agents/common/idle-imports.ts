// The `@path` words in the files of an agent that expands none.
import type { Span } from "../../documents/span.ts";
import { resolve } from "../../snapshot/resolve.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { extensionOf, folderOf, isWithin, joinPath } from "../../support/paths.ts";
import type { Agents } from "../agents.ts";
import { memoryFileOf } from "../claude/memory-file.ts";
import { looksLikeFile } from "../claude/missed-imports.ts";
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
    agents.deliveries.some(
      (other) =>
        other.document.path === file &&
        other.agent === agent &&
        other.when === "always" &&
        isWithin(other.folder, folder),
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
  const { mentions } = memoryFileOf(document);
  if (!mentions.length) return [];
  const followed = [...agents.claude.imports, ...(agents.gemini?.imports ?? [])];
  if (followed.some(({ from }) => from.file === document.path)) return [];
  return mentions.flatMap(({ span, paths: [written], within }) => {
    if (!written || within !== "text" || !written.endsWith(".md") || !looksLikeFile(written)) return [];
    const targets = [path, document.path, ""].map((from) => joinPath(folderOf(from), written));
    const exists = !/^[~/]/.test(written) && targets.some((target) => resolve(snapshot, target).kind === "file");
    return exists ? [] : [{ at: span, target: targets[0] ?? written }];
  });
}

/** Codex's idle imports, file by file, with the agents that the project is set up for and that do expand them. */
export function idleImportsOf(snapshot: Snapshot, agents: Agents): { imports: IdleImport[]; expanders: Agent[] }[] {
  return (agents.codex?.deliveries ?? []).flatMap((delivery) => {
    const imports = idleImportsIn(snapshot, agents, delivery);
    if (!imports.length) return [];
    const starts = new Set(imports.map(({ at }) => at.start));
    const expands = ({ mention: { span }, outcome }: { mention: { span: Span }; outcome: string }): boolean =>
      span.file === delivery.document.path && starts.has(span.start) && ["loaded", "repeated"].includes(outcome);
    const expanders: Agent[] = [
      ...(agents.claude.imports.some(expands) && agents.setup.uses("claude") ? (["claude"] as const) : []),
      ...(agents.gemini?.imports.some(expands) ? (["gemini"] as const) : []),
    ];
    return [{ imports, expanders }];
  });
}
