// What one agent's `setup` table finds in one project.
import { resolve } from "../../../repo/resolve.ts";
import { cached, lazy, uniqueBy } from "../../../support/collections.ts";
import { folderOf, joinPath } from "../../../support/paths.ts";
import { stringOf, valueOf } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import type { Agent, AgentModel, Load, Workspace } from "../agent.ts";
import type { ScriptUse } from "../hook-commands.ts";
import type { Power } from "../powers.ts";
import { scriptPower } from "../programs.ts";
import { faultsIn } from "./faults.ts";
import { DOES_NOT_START, type SetupFault, type SetupFile } from "./format.ts";
import { hooksIn, type SetupHook } from "./hooks.ts";
import { hookPowers, powersIn, scopeOf, scopeOfFolder } from "./powers.ts";
import { filesOf } from "./read.ts";

export class Setup {
  readonly files: readonly SetupFile[];
  readonly hooks = lazy((): SetupHook[] => this.files.flatMap(hooksIn));
  readonly #faults = new Map<SetupFile, SetupFault[]>();

  constructor(
    readonly workspace: Workspace,
    readonly agent: Agent,
  ) {
    const files = (agent.setup ?? []).flatMap((format) => filesOf(workspace, format));
    this.files = uniqueBy(files, ({ document }) => document);
  }

  /** The agent's model, with the loads, documents and powers of these files too. */
  addedTo<Model extends AgentModel>(model: Model): Model {
    if (!this.files.length) return model;
    return {
      ...model,
      loads: [...model.loads, ...this.#loads()],
      documents: [...(model.documents ?? []), ...this.files.map(({ document }) => document)],
      powers: () => [...(model.powers?.() ?? []), ...this.#powers()],
    };
  }

  /** The name of the program that reads a file. */
  readerOf({ format }: SetupFile): string {
    return format.reader ?? this.agent.title;
  }

  faultsOf(file: SetupFile): SetupFault[] {
    const { document, format } = file;
    // A blank file is a placeholder that loses nothing, unless it stops the client. An empty one may not be written yet.
    if (!document.size || (!document.text.trim() && format.rejection !== DOES_NOT_START)) return [];
    return cached(this.#faults, file, () => [
      ...faultsIn(file),
      ...(format.projectFaults?.(file, this.workspace) ?? []),
    ]);
  }

  /** Where a hook's script may be, the likeliest place first. */
  placesOf({ base, path }: ScriptUse, { file, handler }: SetupHook): string[] {
    const { folderKey } = file.format.hooks ?? {};
    const from = (base === "current" && folderKey && stringOf(valueOf(handler, folderKey))) || "";
    if (/^[/~]|[$%\\:]/.test(from)) return [];
    // Files in a subfolder are often kept there to be copied to the top, and some clients start beside the file.
    return [file.folder, "", folderOf(file.path)].map((folder) => joinPath(joinPath(folder, from), path));
  }

  /** The real path of a hook's script. Undefined if it is in none of its `placesOf`. */
  findScript(use: ScriptUse, hook: SetupHook): string | undefined {
    const targets = this.placesOf(use, hook).map((path) => resolve(this.workspace.snapshot, path));
    return targets.find(({ kind }) => kind === "file")?.path;
  }

  /** A compiled program has no text to lint, and is left out. */
  scriptsOf(hook: SetupHook): Document[] {
    const paths = hook.scripts.flatMap((use) => this.findScript(use, hook) ?? []);
    return paths.map((path) => this.workspace.open(path)).filter(({ text }) => text && !text.includes("\0"));
  }

  #loads(): Load[] {
    const { loadOf } = this.workspace;
    const scripts = this.hooks().flatMap((hook) =>
      this.scriptsOf(hook).map((script) =>
        loadOf(script, { kind: "script", when: "on-event", folder: hook.file.folder }),
      ),
    );
    return [
      ...this.files.flatMap(({ format: { kind }, document, path, folder }) =>
        kind === "settings" ? [] : loadOf(document, { path, kind, folder, when: "on-request" }),
      ),
      ...uniqueBy(scripts, ({ document }) => document),
    ];
  }

  #powers(): Power[] {
    const placed = (file: SetupFile, powers: Power[]): Power[] => {
      const { rejection } = file.format;
      const isRejected = powers.length > 0 && this.faultsOf(file).some(({ outcome }) => outcome === rejection);
      const ignored = isRejected && rejection?.isRecorded ? `${this.readerOf(file)} ${rejection.effect}` : undefined;
      return powers.map((power) => ({ ...power, scope: scopeOf(file), ignored: ignored ?? power.ignored }));
    };
    const ofHooks = this.hooks().flatMap((hook) => {
      const scripts = this.scriptsOf(hook);
      return [
        ...placed(hook.file, hookPowers(hook, scripts, this.readerOf(hook.file))),
        ...scripts.map((script) => ({ ...scriptPower(script), scope: scopeOfFolder(hook.file.folder) })),
      ];
    });
    return uniqueBy(
      [...this.files.flatMap((file) => placed(file, powersIn(file))), ...ofHooks],
      ({ at, name, matcher }) => `${at.start} ${at.file} ${name} ${matcher}`,
    );
  }
}
