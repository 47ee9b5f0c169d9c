// The projects that the editor has open. Each is linted again after a change, and its diagnostics are kept current.
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { MessageType, ShowMessageNotification, type Connection, type Diagnostic } from "vscode-languageserver/node";
import { ConfigError } from "../../engine/config-file.ts";
import { findRoot } from "../../repo/root.ts";
import { safeText } from "../../report/safe-text.ts";
import { projectPath } from "../../repo/resolve.ts";
import { cached } from "../../support/collections.ts";
import { messageOf } from "../../support/errors.ts";
import { leavesRoot } from "../../support/paths.ts";
import { rootOf } from "../locate.ts";
import { Watcher } from "../watcher.ts";
import { diagnosticOfFault, diagnosticsOf } from "./diagnostics.ts";
import { Workspace, type OpenBuffer, type ServerFlags, type View } from "./workspace.ts";

/** Keystrokes and the events of a save come in bursts. */
const GATHER_MS = 120;

interface OpenProject {
  workspace: Workspace;
  /** What has changed since the last run began. */
  changes: Set<"buffer" | "disk">;
  isRunning?: boolean;
  /** The diagnostics that the editor has, as JSON, by URI. */
  published: Map<string, string>;
}

export class Workspaces {
  readonly #open = new Map<string, OpenProject>();
  readonly #told = new Set<string>();
  #folders: string[] = [];

  constructor(
    readonly connection: Connection,
    readonly flags: ServerFlags,
    readonly buffers: () => OpenBuffer[],
  ) {
    // Throws for a wrong --root.
    rootOf({ root: flags.root });
  }

  /** A folder without git or a configuration waits until one of its files is opened. */
  start(folders: string[]): void {
    this.#folders = folders;
    const roots =
      this.flags.root === undefined ? folders.flatMap((folder) => findRoot(folder) ?? []) : [resolve(this.flags.root)];
    for (const root of roots) this.#changed(this.#at(root), "disk");
  }

  changed(paths: readonly string[], where: "buffer" | "disk"): void {
    for (const root of new Set(paths.flatMap((path) => this.#rootOf(path) ?? []))) this.#changed(this.#at(root), where);
  }

  async viewOf(path: string | undefined): Promise<View | undefined> {
    const root = path && this.#rootOf(path);
    if (!root) return undefined;
    const { workspace } = this.#at(root);
    return workspace.view().catch(() => undefined);
  }

  /**
   * The root of the project that holds `path`. Without git or a configuration, that is a folder that the editor names or
   * runs in, unless it holds the user's whole home.
   */
  #rootOf(path: string): string | undefined {
    const holds = (folder: string, inner = path): boolean => !leavesRoot(projectPath(folder, inner));
    const given = this.flags.root && resolve(this.flags.root);
    if (given && holds(given)) return given;
    const folders = [...this.#folders, process.cwd()];
    return findRoot(dirname(path)) ?? folders.find((folder) => holds(folder) && !holds(folder, homedir()));
  }

  #at(root: string): OpenProject {
    return cached(this.#open, root, () => {
      // Many editors do not watch files for a server.
      const { config } = this.flags;
      const watcher = new Watcher(root, () => this.#changed(open, "disk"), typeof config === "string" ? [config] : []);
      const watch = (): void => {
        try {
          watcher.renew();
        } catch (error) {
          watcher.close();
          this.#tell(`${messageOf(error)}; changes on disk are seen when you save`);
        }
      };
      const buffers = (): OpenBuffer[] => this.buffers().filter(({ path }) => this.#rootOf(path) === root);
      const open: OpenProject = {
        workspace: new Workspace(root, this.flags, buffers, watch),
        changes: new Set(),
        published: new Map(),
      };
      return open;
    });
  }

  #changed(open: OpenProject, where: "buffer" | "disk"): void {
    if (where === "disk") open.workspace.diskChanged();
    else open.workspace.buffersChanged();
    open.changes.add(where);
    if (!open.isRunning) void this.#catchUp(open);
  }

  /** One run at a time. A file that is written all the time, as a log is, must not hold the diagnostics back. */
  async #catchUp(open: OpenProject): Promise<void> {
    open.isRunning = true;
    while (open.changes.size) {
      await pause(GATHER_MS);
      open.changes.clear();
      const found = await this.#diagnose(open.workspace);
      // Receives the edits that came during the run. If there are any, the positions found are out of date.
      await pause(0);
      if (!open.changes.has("buffer")) this.#publish(open, found);
    }
    open.isRunning = false;
  }

  async #diagnose(workspace: Workspace): Promise<Map<string, Diagnostic[]>> {
    try {
      return await diagnosticsOf(await workspace.view());
    } catch (error) {
      this.#tell(messageOf(error), error instanceof ConfigError ? error.document.path : undefined);
      if (!(error instanceof ConfigError)) return new Map();
      const path = resolve(error.document.path === this.flags.config ? "" : workspace.root, error.document.path);
      const uri = this.buffers().find((buffer) => buffer.path === path)?.uri ?? pathToFileURL(path).href;
      return new Map([[uri, [diagnosticOfFault(error)]]]);
    }
  }

  /** An open buffer always gets an answer, because an editor moves or drops the marks in text that is edited. */
  #publish(open: OpenProject, found: Map<string, Diagnostic[]>): void {
    const versions = new Map(open.workspace.buffers().map(({ uri, version }) => [uri, version]));
    const last = open.published;
    open.published = new Map([...found].map(([uri, diagnostics]) => [uri, JSON.stringify(diagnostics)]));
    for (const uri of new Set([...last.keys(), ...found.keys(), ...versions.keys()])) {
      if (!versions.has(uri) && last.get(uri) === open.published.get(uri)) continue;
      void this.connection.sendDiagnostics({ uri, version: versions.get(uri), diagnostics: found.get(uri) ?? [] });
    }
  }

  /** Shows a message once for each `topic`. Otherwise each keystroke in a broken configuration would show another. */
  #tell(message: string, topic = message): void {
    if (this.#told.has(topic)) return;
    this.#told.add(topic);
    void this.connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Error,
      message: `agents-lint: ${safeText(message)}`,
    });
  }
}
