// One project as the editor has it: the work tree, with the unsaved buffers in place of their files.
import { DocumentCache } from "../../syntax/document-cache.ts";
import type { Config } from "../../engine/config.ts";
import type { Finding } from "../../engine/finding.ts";
import { linterOf, loadProject, type Linter } from "../../engine/lint.ts";
import type { Project } from "../../context/project.ts";
import type { History } from "../../repo/history.ts";
import { overlay } from "../../repo/memory.ts";
import { projectPath } from "../../repo/resolve.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { cached, lazy } from "../../support/collections.ts";
import { fileOfBuffer } from "../buffers.ts";
import { gitAt, subjectAt } from "../subject.ts";
import type { ProjectFlags } from "../locate.ts";
import { configOf } from "../load-config.ts";

export interface ServerFlags extends ProjectFlags {
  advice?: boolean;
}

export interface OpenBuffer {
  uri: string;
  /** Absolute. */
  path: string;
  version: number;
  text: string;
}

/** The project at one moment. */
export interface View {
  project: Project;
  /** The open buffers, each with its file's real path. A link and its target can both be open. */
  buffers: readonly (OpenBuffer & { file: string })[];
  linter: Linter;
  findings(): Promise<Finding[]>;
}

/** What was read from the disk. It is kept until the disk changes. */
interface Saved {
  snapshot: Snapshot;
  history: History | undefined;
  cache: DocumentCache;
  /** The parsed configurations, keyed by the unsaved JSON files, any of which a configuration may extend. */
  configs: Map<string, Promise<Config>>;
}

export class Workspace {
  #saved: Promise<Saved> | undefined;
  #view: Promise<View> | undefined;

  constructor(
    readonly root: string,
    readonly flags: ServerFlags,
    readonly buffers: () => OpenBuffer[],
    readonly beforeReading: () => void,
  ) {}

  buffersChanged(): void {
    this.#view = undefined;
  }

  diskChanged(): void {
    this.#saved = this.#view = undefined;
  }

  /** The project as it is now. Rejects with `UsageError` if git fails or the configuration is wrong. */
  view(): Promise<View> {
    return (this.#view ??= this.#makeView());
  }

  async #read(): Promise<Saved> {
    this.beforeReading();
    const { snapshot, history } = await subjectAt(this.root, gitAt(this.root), undefined);
    return { snapshot, history, cache: new DocumentCache(), configs: new Map() };
  }

  async #makeView(): Promise<View> {
    const saved = await (this.#saved ??= this.#read());
    const { history, cache, configs } = saved;
    const buffers = this.buffers().flatMap((buffer) => {
      const file = fileOfBuffer(saved.snapshot, projectPath(this.root, buffer.path));
      return file === undefined ? [] : [{ ...buffer, file }];
    });
    const unsaved = Object.fromEntries(
      buffers.filter((buffer) => isUnsaved(buffer, saved)).map(({ file, text }) => [file, text]),
    );
    const snapshot = overlay(saved.snapshot, unsaved);
    const unsavedJson = JSON.stringify(Object.entries(unsaved).filter(([file]) => /\.jsonc?$/.test(file)));
    const config = await cached(configs, unsavedJson, () => configOf(this.flags, snapshot));
    const linter = linterOf(config, { cache, history });
    const findings = lazy(async () =>
      (await linter(snapshot)).findings.filter(({ severity }) => this.flags.advice || severity !== "advice"),
    );
    return { project: await loadProject(snapshot, config, cache), buffers, linter, findings };
  }
}

/**
 * Whether a buffer differs from its file, apart from the byte order mark that editors hide. A file that is not UTF-8
 * counts as saved, because the editor decodes it and the client will not.
 */
function isUnsaved({ file, text }: { file: string; text: string }, { snapshot, cache }: Saved): boolean {
  if (!snapshot.entry(file)) return true;
  const document = cache.open(snapshot, file);
  return document.isUtf8 && document.text.slice(document.start) !== text;
}
