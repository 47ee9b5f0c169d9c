// The `@path` words in the files of an agent that expands no imports.
import { memoryFileOf } from "../agents/common/memory-file.ts";
import { looksLikeFile } from "../agents/common/mentions.ts";
import type { Agent, Load } from "../agents/common/agent.ts";
import { isInstructions } from "../agents/common/loads.ts";
import type { Span } from "../syntax/span.ts";
import { resolve } from "../repo/resolve.ts";
import { lazy } from "../support/collections.ts";
import { extensionOf, folderOf, isWithin, joinPath } from "../support/paths.ts";
import type { Project } from "./project.ts";
import { ORDER_TO_READ } from "./told-to-read.ts";

export interface IdleImport {
  at: Span;
  target: string;
}

/** How many characters of its line are read on each side of an import. */
const NEARBY = 200;
const LINK_TARGET = /\]\(<?\/?([^\s)>#]+)/g;

/** The imports of files that exist, but that the agent does not get in another way, and that the line neither links nor tells it to read. */
export function idleImportsIn({ snapshot, graph }: Project, { document, path, agent, folder }: Load): IdleImport[] {
  const isSent = (file: string): boolean =>
    graph
      .loadsAt(file)
      .some((other) => other.agent === agent && other.when === "always" && isWithin(other.folder, folder));
  return memoryFileOf(document).mentions.flatMap(({ span, paths: [written], within }) => {
    if (!written || within !== "text" || /^[~/]/.test(written)) return [];
    const targets = [document.path, path].map((from) => resolve(snapshot, joinPath(folderOf(from), written)));
    const target = targets.find(({ kind }) => kind === "file")?.path;
    if (!target || !extensionOf(target) || isSent(target)) return [];
    const line = document.lineAt(span.start);
    const before = document.text.slice(Math.max(line.start, span.start - NEARBY), span.start);
    const after = document.text.slice(span.end, Math.min(line.end, span.end + NEARBY));
    // An author who also links the file has provided for the agents that expand nothing.
    const isLinked = [...`${before} ${after}`.matchAll(LINK_TARGET)].some(([, link = ""]) =>
      [folderOf(document.path), ""].some((from) => resolve(snapshot, joinPath(from, link)).path === target),
    );
    return isLinked || ORDER_TO_READ.test(before) ? [] : [{ at: span, target }];
  });
}

/** The imports of documents that the project lacks. Empty if some agent expands the file's imports: its rules report them. */
export function danglingImportsIn({ snapshot, graph }: Project, { document, path }: Load): IdleImport[] {
  if (graph.loadsAt(document.path).some((load) => isInstructions(load) && graph.modelOf(load.agent)?.imports))
    return [];
  return memoryFileOf(document).mentions.flatMap(({ span, paths: [written], within }) => {
    if (!written || within !== "text" || !written.endsWith(".md") || !looksLikeFile(written)) return [];
    const targets = [path, document.path, ""].map((from) => joinPath(folderOf(from), written));
    const exists = !/^[~/]/.test(written) && targets.some((target) => resolve(snapshot, target).kind === "file");
    return exists ? [] : [{ at: span, target: targets[0] ?? written }];
  });
}

/** An agent's idle imports, file by file, with the project's other agents that do expand them. */
export function idleImportsOf(project: Project, agent: Agent): { imports: IdleImport[]; expanders: Agent[] }[] {
  const { graph } = project;
  const expanded = lazy(() =>
    graph.agents
      .filter((other) => graph.workspaces.uses(other))
      .map((other) => ({ other, places: workingImports(graph.modelOf(other)?.imports ?? []) })),
  );
  return graph.instructionsOf(agent).flatMap((load) => {
    const imports = idleImportsIn(project, load);
    if (!imports.length) return [];
    const expanders = expanded().filter(({ places }) => imports.some(({ at }) => places.has(`${at.start} ${at.file}`)));
    return [{ imports, expanders: expanders.map(({ other }) => other) }];
  });
}

/** The offset and file of each import that works. */
function workingImports(imports: readonly { mention: { span: Span }; outcome: string }[]): Set<string> {
  const working = imports.filter(({ outcome }) => outcome === "loaded" || outcome === "repeated");
  return new Set(working.map(({ mention: { span } }) => `${span.start} ${span.file}`));
}
