// MEMORY.md: the index of what the agent notes for itself. Only its start is loaded. All of this is recorded.
import { isAbsolute } from "node:path";
import { scalarOf, stringOf, valueOf } from "../../../syntax/data.ts";
import type { Sources } from "../../../syntax/document-cache.ts";
import type { Document } from "../../../syntax/document.ts";
import { absolutePath, resolve } from "../../../repo/resolve.ts";
import { isMachinePath, joinPath } from "../../../support/paths.ts";
import { subagentName, type Definition } from "../definitions/definitions.ts";
import { frontMatterOf } from "../../../syntax/front-matter.ts";
import type { Loaded } from "./loader.ts";
import { MemoryFile, memoryFileOf } from "../../common/memory-file.ts";
import type { Surroundings } from "../surroundings.ts";

export const MAX_INDEX_LINES = 200;
/** The documented "25 KB" counts UTF-16 code units, not bytes. */
export const MAX_INDEX_CHARACTERS = 25_000;
const MAX_PROJECT_NAME = 200;

export interface MemoryIndex {
  whole: MemoryFile;
  kept: MemoryFile;
  /** The limit at which it is cut, if it is. */
  limit: "lines" | "characters" | undefined;
}

export function autoMemoryOf(around: Surroundings): MemoryIndex | undefined {
  const { user } = around.machine;
  const isOff =
    around.isOn("CLAUDE_CODE_DISABLE_AUTO_MEMORY") ?? scalarOf(around.setting("autoMemoryEnabled")) === false;
  if (!user || isOff) return undefined;
  const chosen = stringOf(around.setting("autoMemoryDirectory")) ?? "";
  const path =
    chosen.startsWith("~/") || isAbsolute(chosen)
      ? around.pathOf(absolutePath(around.sources.snapshot, chosen), "MEMORY.md")
      : around.pathOf(around.configFolder, "projects", projectName(user.repository), "memory/MEMORY.md");
  const [document] = around.documentsAt(path);
  return document && indexOf(memoryFileOf(document));
}

/** The MEMORY.md of a subagent with `memory:`, if it has one. Its front matter and comments are sent too. */
export function subagentMemoryOf(
  { snapshot, open }: Sources,
  definition: Definition & { document: Document },
  around: Surroundings | undefined,
): MemoryIndex | undefined {
  const { kind, document, owner, inPlugin } = definition;
  if (kind !== "subagent" || inPlugin) return undefined;
  const project = isMachinePath(owner) ? "" : owner;
  const mayHaveMemory =
    around ??
    snapshot.list(resolve(snapshot, joinPath(project, ".claude")).path).some((name) => name.startsWith("agent-memory"));
  if (!mayHaveMemory) return undefined;
  const scope = stringOf(valueOf(frontMatterOf(document)?.data, "memory"));
  const folder =
    scope === "project" || scope === "local"
      ? joinPath(project, scope === "local" ? ".claude/agent-memory-local" : ".claude/agent-memory")
      : scope === "user" && around?.machine.user && around.pathOf(around.configFolder, "agent-memory");
  const target = folder && resolve(snapshot, `${folder}/${subagentName(definition)}/MEMORY.md`);
  if (!target || target.kind !== "file") return undefined;
  const index = open(target.path);
  return indexOf(new MemoryFile(index, [index.span(index.start, index.text.length)]));
}

export function loadIndex({ kept }: MemoryIndex): Loaded {
  const file = kept.document.path;
  return { file, memory: kept, origin: { kind: "auto-memory", path: file, folder: "", level: "user" }, chain: [] };
}

/** Cuts an index as the client does: at a line end, unless the first line is itself too long. */
function indexOf(whole: MemoryFile): MemoryIndex {
  const lines = whole.text.split("\n", MAX_INDEX_LINES).join("\n");
  if (lines.length <= MAX_INDEX_CHARACTERS)
    return { whole, kept: whole.cutAt(lines.length), limit: lines === whole.text ? undefined : "lines" };
  const lineEnd = lines.lastIndexOf("\n", MAX_INDEX_CHARACTERS);
  return { whole, kept: whole.cutAt(lineEnd > 0 ? lineEnd : MAX_INDEX_CHARACTERS), limit: "characters" };
}

/** The name of a repository's folder in `~/.claude/projects`. A long one ends in a hash of the whole path. */
export function projectName(repository: string): string {
  const name = repository.replace(/[^a-zA-Z0-9]/g, "-");
  if (name.length <= MAX_PROJECT_NAME) return name;
  const hash = repository.split("").reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) | 0, 0);
  return `${name.slice(0, MAX_PROJECT_NAME)}-${Math.abs(hash).toString(36)}`;
}
