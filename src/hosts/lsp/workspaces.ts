// The projects that the editor has open. Each is linted again after a change, and its diagnostics are kept current.
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { MessageType, ShowMessageNotification, type Connection, type Diagnostic } from "vscode-languageserver/node";
import { ConfigError } from "../../engine/config.ts";
import { findRoot } from "../../engine/find-config.ts";
import { safeText } from "../../report/safe-text.ts";
import { projectPath } from "../../snapshot/resolve.ts";
import { cached } from "../../support/collections.ts";
import { messageOf } from "../../support/errors.ts";
import { leavesRoot } from "../../support/paths.ts";
import { looseRoot } from "../buffers.ts";
import { rootOf } from "../locate.ts";
import { Watcher } from "../watcher.ts";
import { diagnosticOfFault, diagnosticsOf } from "./diagnostics.ts";
import { Workspace, type OpenBuffer, type ServerFlags, type View } from "./workspace.ts";

/** Typing has paused. */
const QUIET_MS = 120;

interface Open {
  workspace: Workspace;
  timer?: NodeJS.Timeout;
  /** The diagnostics that the editor has, as JSON, by URI. */
  published: Map<string, string>;
}

export class Workspaces {
  readonly #open = new Map<string, Open>();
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

  /** An editor's folder that is in no project may be the user's home, so it waits until a file is opened. */
  start(folders: string[]): void {
    this.#folders = folders;
    const roots =
      this.flags.root === undefined ? folders.flatMap((folder) => findRoot(folder) ?? []) : [resolve(this.flags.root)];
    for (const root of roots) this.#changed(this.#at(root), "disk");
  }

  changed(paths: readonly string[], where: "buffer" | "disk"): void {
    for (const root of new Set(paths.map((path) => this.#rootOf(path)))) this.#changed(this.#at(root), where);
  }

  async viewOf(path: string | undefined): Promise<View | undefined> {
    return path === undefined
      ? undefined
      : this.#at(this.#rootOf(path))
          .workspace.view()
          .catch(() => undefined);
  }

  #rootOf(path: string): string {
    const holds = (folder: string): boolean => !leavesRoot(projectPath(folder, path));
    const given = this.flags.root && resolve(this.flags.root);
    return given && holds(given) ? given : (findRoot(dirname(path)) ?? this.#folders.find(holds) ?? looseRoot(path));
  }

  #at(root: string): Open {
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
      const open: Open = { workspace: new Workspace(root, this.flags, buffers, watch), published: new Map() };
      return open;
    });
  }

  #changed(open: Open, where: "buffer" | "disk"): void {
    if (where === "disk") open.workspace.diskChanged();
    else open.workspace.buffersChanged();
    clearTimeout(open.timer);
    const timer = setTimeout(() => {
      void this.#diagnose(open.workspace).then((found) => open.timer === timer && this.#publish(open, found));
    }, QUIET_MS);
    open.timer = timer;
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
  #publish(open: Open, found: Map<string, Diagnostic[]>): void {
    const versions = new Map(open.workspace.buffers().map(({ uri, version }) => [uri, version]));
    const last = open.published;
    open.published = new Map([...found].map(([uri, diagnostics]) => [uri, JSON.stringify(diagnostics)]));
    for (const uri of new Set([...last.keys(), ...found.keys(), ...versions.keys()])) {
      if (!versions.has(uri) && last.get(uri) === open.published.get(uri)) continue;
      void this.connection.sendDiagnostics({ uri, version: versions.get(uri), diagnostics: found.get(uri) ?? [] });
    }
  }

  /** Once for each `topic`, or each key that is typed into a configuration would raise another message. */
  #tell(message: string, topic = message): void {
    if (this.#told.has(topic)) return;
    this.#told.add(topic);
    void this.connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Error,
      message: `agents-lint: ${safeText(message)}`,
    });
  }
}
