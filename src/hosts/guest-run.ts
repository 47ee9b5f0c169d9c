// Our rules inside another linter, which asks about one file and one rule at a time, synchronously.
import fs from "node:fs";
import { dirname } from "node:path";
import { DocumentCache } from "../syntax/document-cache.ts";
import type { Document } from "../syntax/document.ts";
import type { Config } from "../engine/config.ts";
import { configIn } from "../engine/find-config.ts";
import { findRoot } from "../repo/root.ts";
import type { Finding } from "../engine/finding.ts";
import { lint } from "../engine/lint.ts";
import { overlay } from "../repo/memory.ts";
import { projectPath, resolve } from "../repo/resolve.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { folderSnapshot } from "../repo/work-tree.ts";
import { cached, groupBy } from "../support/collections.ts";
import { leavesRoot } from "../support/paths.ts";
import { fileOfBuffer } from "./buffers.ts";

export interface FileFindings {
  document: Document;
  findings: readonly Finding[];
}

/** The text that the other linter holds, or undefined if that is what is `saved`. */
export type UnsavedText = (saved: string | undefined) => string | undefined;

interface LintedProject {
  snapshot: Snapshot;
  config: Config;
  cache: DocumentCache;
  checked: ReadonlySet<string>;
  findings: ReadonlyMap<string, Finding[]>;
  time: number;
}

/** Longer than the other linter takes to parse one file between two calls. */
const PAUSE_MS = 5_000;
/** For this long, a file that comes back with other text is taken for the next pass of a --fix. */
const FRESH_MS = 2_000;

/**
 * The other linter does not say when a run begins. The project is linted once, and again when a file comes round a
 * second time or after a pause, as happens in an editor. Paths are absolute.
 */
export class GuestRun {
  readonly #projects = new Map<string, LintedProject>();
  readonly #files = new Map<string, FileFindings & { asked: Set<string> }>();
  #lastCall = 0;

  findingsFor(rule: string, path: string, unsaved: UnsavedText): FileFindings {
    return this.#inRun(() => {
      const last = this.#files.get(path);
      if (last?.asked.has(rule)) {
        const isFixPass =
          Date.now() - this.#projectOf(path).time < FRESH_MS && unsaved(last.document.text) !== undefined;
        if (isFixPass) this.#files.delete(path);
        else this.#forget();
      }
      const { document, findings, asked } = cached(this.#files, path, () => ({
        ...lintFile(this.#projectOf(path), path, unsaved),
        asked: new Set<string>(),
      }));
      asked.add(rule);
      return { document, findings: findings.filter((finding) => finding.rule === rule) };
    });
  }

  /** Whether the command line checks this file, or would once it is saved. */
  checks(path: string): boolean {
    return this.#inRun(() => {
      const { snapshot, config, cache, checked } = this.#projectOf(path);
      const name = projectPath(snapshot.root, path);
      if (snapshot.entry(name)) return checked.has(name) && resolve(snapshot, name).kind === "file";
      const file = fileOfBuffer(snapshot, name);
      if (file === undefined) return false;
      const text = fs.existsSync(path) ? fs.readFileSync(path) : "Text.\n";
      return lint(overlay(snapshot, { [file]: text }), config, { cache }).checked.includes(file);
    });
  }

  #inRun<Answer>(answer: () => Answer): Answer {
    if (Date.now() - this.#lastCall > PAUSE_MS) this.#forget();
    const result = answer();
    this.#lastCall = Date.now();
    return result;
  }

  #forget(): void {
    this.#projects.clear();
    this.#files.clear();
  }

  #projectOf(path: string): LintedProject {
    const isBelowHere = !leavesRoot(projectPath(process.cwd(), path));
    const root = findRoot(dirname(path)) ?? (isBelowHere ? process.cwd() : looseRoot(path));
    return cached(this.#projects, root, () => lintProject(root));
  }
}

function lintProject(root: string): LintedProject {
  // Git can only be asked asynchronously, so the folder is walked.
  const snapshot = folderSnapshot(root);
  const config = configIn(snapshot);
  const cache = new DocumentCache();
  const { checked, findings } = lint(snapshot, config, { cache });
  const byFile = groupBy(findings, ({ file }) => file);
  return { snapshot, config, cache, checked: new Set(checked), findings: byFile, time: Date.now() };
}

function lintFile(
  { snapshot, config, cache, findings }: LintedProject,
  path: string,
  unsaved: UnsavedText,
): FileFindings {
  const name = projectPath(snapshot.root, path);
  const file = fileOfBuffer(snapshot, name);
  const saved = cache.open(snapshot, file ?? name);
  if (file === undefined) return { document: saved, findings: [] };
  const isSaved = snapshot.entry(file) !== undefined;
  const text = isSaved && !saved.isUtf8 ? undefined : unsaved(isSaved ? saved.text : undefined);
  // A link's findings are reported on its target.
  if (text === undefined) return { document: saved, findings: findings.get(name) ?? [] };

  const edited = overlay(snapshot, { [file]: text });
  return {
    document: cache.open(edited, file),
    findings: lint(edited, config, { cache }).findings.filter((finding) => finding.file === name),
  };
}

/** For a file in no project that we can see: its own folder, or the one that holds its `.claude`. */
function looseRoot(path: string): string {
  return /^(.*?)[\\/]\.claude[\\/]/.exec(path)?.[1] ?? dirname(path);
}
