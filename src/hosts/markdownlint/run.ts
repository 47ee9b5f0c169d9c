import fs from "node:fs";
import { dirname, resolve as resolveAbsolute } from "node:path";
import type { RuleParams } from "markdownlint";
import { DocumentCache } from "../../documents/document-cache.ts";
import type { Document } from "../../documents/document.ts";
import type { Config } from "../../engine/config.ts";
import { configDocumentIn, configFrom, findRoot } from "../../engine/find-config.ts";
import type { Finding } from "../../engine/finding.ts";
import { lint } from "../../engine/lint.ts";
import { overlay } from "../../snapshot/memory.ts";
import { projectPath, resolve } from "../../snapshot/resolve.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { folderSnapshot } from "../../snapshot/work-tree.ts";
import { cached, groupBy } from "../../support/collections.ts";
import { leavesRoot } from "../../support/paths.ts";
import { unsavedText } from "./buffer.ts";

export interface FileFindings {
  document: Document;
  findings: readonly Finding[];
}

interface LintedProject {
  snapshot: Snapshot;
  config: Config;
  cache: DocumentCache;
  findings: ReadonlyMap<string, Finding[]>;
}

/** Longer than markdownlint takes to parse one file between two calls. */
const PAUSE_MS = 5_000;

/**
 * markdownlint calls a rule once for each file and does not say when a run begins. The project is linted once, and again
 * when a file comes round a second time or after a pause, as happens in an editor.
 */
export class MarkdownlintRun {
  readonly #projects = new Map<string, LintedProject>();
  readonly #files = new Map<string, FileFindings>();
  readonly #asked = new Set<string>();
  #lastCall = 0;

  findingsFor(rule: string, params: RuleParams): FileFindings {
    const path = resolveAbsolute(params.name);
    const question = `${rule} ${path}`;
    if (this.#asked.has(question) || Date.now() - this.#lastCall > PAUSE_MS) {
      for (const memory of [this.#projects, this.#files, this.#asked]) memory.clear();
    }
    this.#asked.add(question);
    const result = cached(this.#files, path, () => this.#lintFile(path, params));
    this.#lastCall = Date.now();
    return result;
  }

  #lintFile(path: string, params: RuleParams): FileFindings {
    const isBelowHere = !leavesRoot(projectPath(process.cwd(), path));
    const root = findRoot(dirname(path)) ?? (isBelowHere ? process.cwd() : looseRoot(path));
    const project = cached(this.#projects, root, () => lintProject(root));
    const { snapshot, config, cache } = project;

    const name = projectPath(root, path);
    const { kind, path: file } = resolve(snapshot, name);
    const saved = cache.open(snapshot, kind === "file" ? file : name);
    // A link's findings are reported on its target. What git ignores is not linted.
    if (kind === "outside" || (kind === "missing" && fs.existsSync(path) && snapshot.isHidden(name)))
      return { document: saved, findings: [] };
    const text =
      kind === "file" && !saved.isUtf8 ? undefined : unsavedText(params, kind === "file" ? saved.text : undefined);
    if (text === undefined) return { document: saved, findings: project.findings.get(name) ?? [] };

    const edited = overlay(snapshot, { [file]: text });
    return {
      document: cache.open(edited, file),
      findings: lint(edited, config, { cache }).findings.filter((finding) => finding.file === name),
    };
  }
}

function lintProject(root: string): LintedProject {
  // Custom rules may have to be synchronous, so the folder is walked and git is not asked.
  const snapshot = folderSnapshot(root);
  const config = configFrom(configDocumentIn(snapshot));
  const cache = new DocumentCache();
  const { findings } = lint(snapshot, config, { cache });
  return { snapshot, config, cache, findings: groupBy(findings, ({ file }) => file) };
}

/** For a file in no project that we can see: its own folder, or the one that holds its `.claude`. */
function looseRoot(path: string): string {
  return /^(.*?)[\\/]\.claude[\\/]/.exec(path)?.[1] ?? dirname(path);
}
