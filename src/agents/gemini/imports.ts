// Loads one context file and follows its imports, as Gemini CLI does.
import { isAbsolute } from "node:path";
import type { Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { projectPath, resolve } from "../../repo/resolve.ts";
import { LIMITS } from "../../support/limits.ts";
import { childOf, folderOf, isWithin, leavesRoot } from "../../support/paths.ts";
import { formatNumber } from "../../support/wording.ts";
import { mentionsOf, type Mention } from "./mentions.ts";

export const MAX_HOPS = 5;
/** The client sends a file each time it is imported, so files that import each other multiply. */
const MAX_IMPORTS = LIMITS.expandedValues / 10;

export interface Loaded {
  /** As the client spells it. Its imports are relative to this, even if it is a link. */
  path: string;
  /** The real path. */
  file: string;
  /** Undefined for a file outside the project, which we do not read. */
  document: Document | undefined;
  importer: Loaded | undefined;
  hops: number;
  imports: Import[];
}

export interface Import {
  from: Loaded;
  mention: Mention;
  /** Where it leads, before links are followed. */
  path: string;
  file: string;
  /** "repeated": the flat format has it already. "cycle": it is among the imports that lead here. */
  outcome: "loaded" | "repeated" | "cycle" | "too-deep" | "missing" | "folder" | "outside";
}

export interface ImportOptions {
  /** No import may leave this folder. */
  boundary: string;
  /** The flat format has no limit on hops, and takes each file once. */
  isFlat: boolean;
}

/** The file and all that it imports, in order. */
export function loadWithImports(sources: Sources, path: string, file: string, options: ImportOptions): Loaded[] {
  const { snapshot, open } = sources;
  const document = leavesRoot(file) ? undefined : open(file);
  const pending: Loaded[] = [{ path, file, document, importer: undefined, hops: 0, imports: [] }];
  const [all, seen] = [[] as Loaded[], new Set<string>()];
  let tried = 0;

  for (let from = pending.pop(); from; from = pending.pop()) {
    all.push(from);
    const found: Loaded[] = [];
    for (const mention of from.document ? mentionsOf(from.document) : []) {
      if (mention.shield) continue;
      if (++tried > MAX_IMPORTS) {
        document?.exceededLimits.add(`it leads to more than ${formatNumber(MAX_IMPORTS)} imports for Gemini CLI`);
        break;
      }
      const { written } = mention;
      const target = projectPath(snapshot.root, isAbsolute(written) ? written : childOf(folderOf(from.path), written));
      const real = resolve(snapshot, target);
      const outcome = ((): Import["outcome"] => {
        if (!options.isFlat && from.hops >= MAX_HOPS) return "too-deep";
        if (/^(file|https?):\/\//.test(written) || !isWithin(options.boundary, real.path)) return "outside";
        if (real.kind !== "file") return real.kind === "folder" ? "folder" : "missing";
        if (options.isFlat) return seen.has(target) ? "repeated" : "loaded";
        return isImportedAbove(from, target) ? "cycle" : "loaded";
      })();
      from.imports.push({ from, mention, path: target, file: real.path, outcome });
      if (outcome !== "loaded") continue;
      seen.add(target);
      const place = { path: target, file: real.path, document: open(real.path) };
      found.push({ ...place, importer: from, hops: from.hops + 1, imports: [] });
    }
    // The flat format takes the last import first.
    pending.push(...(options.isFlat ? found : found.reverse()));
  }
  return all;
}

/** Whether `path` is among the imports that lead to `from`. The first file does not count, so a cycle sends it twice. */
function isImportedAbove(from: Loaded, path: string): boolean {
  return from.importer !== undefined && (from.path === path || isImportedAbove(from.importer, path));
}
