// The kinds of loads that several agents have.
import { documentAt } from "../../syntax/document-cache.ts";
import { findBelow } from "../../repo/resolve.ts";
import { childOf } from "../../support/paths.ts";
import { MemoryFile } from "./memory-file.ts";
import type { Load, Workspace } from "./agent.ts";
import type { Candidate } from "./discovery.ts";
import { globsOf, matchesEverything } from "./globs.ts";
import { headerOf, type Header } from "./header.ts";

/** How a client finds rules and reads their front matter. */
export interface RuleFormat {
  folder: string;
  /** What the name of a rule's file ends with. */
  suffix: string;
  /** The key that holds its globs. */
  key: string;
  /** Whether the front matter makes it load always, whatever its globs. */
  isAlways?(header: Header): boolean;
}

/** The load of a file that is sent whole for all work in `folder`. Empty if there is no such file. */
export function wholeFileAt(
  workspace: Workspace,
  { path, folder }: Pick<Candidate, "path" | "folder">,
  kind: Load["kind"] = "instructions",
): Load[] {
  return loadAt(workspace, path, { folder, kind });
}

/** A load of the whole file at `path`. Empty if there is no such file. */
export function loadAt(workspace: Workspace, path: string, fields: Partial<Load>): Load[] {
  const document = documentAt(workspace, path);
  return document ? [workspace.loadOf(document, { path, ...fields })] : [];
}

/** The rules of `folder`. One that has no globs, and does not always apply, loads on request. */
export function rulesIn({ snapshot, open, loadOf }: Workspace, folder: string, format: RuleFormat): Load[] {
  return findBelow(snapshot, childOf(folder, format.folder)).flatMap(({ path, target }) => {
    if (!path.endsWith(format.suffix) || target.kind !== "file") return [];
    const document = open(target.path);
    const header = headerOf(document);
    const globs = globsOf(document, header.fields.get(format.key), folder);
    const when = format.isAlways?.(header) || (globs && matchesEverything(globs)) ? "always" : (globs ?? "on-request");
    const sent = new MemoryFile(document, [document.span(header.bodyStart, document.text.length)]);
    return loadOf(document, { path, kind: "rule", folder, when, sent });
  });
}

/** Whether the client itself puts the file in the conversation as instructions. */
export function isInstructions({ kind }: Load): boolean {
  return kind === "instructions" || kind === "rule" || kind === "import";
}

/** The first of the loads that lead to this one. */
export function originOf(load: Load): Load {
  while (load.parent) load = load.parent;
  return load;
}
