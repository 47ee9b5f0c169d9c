// Where the client looks beyond the project: the managed and user folders, the folders above, and those of --add-dir.
// Recorded: see test/conformance/user-cases.
import { dirname, join, resolve as resolveAbsolute } from "node:path";
import { stringOf, valueOf, type Data } from "../../syntax/data.ts";
import { documentAt, type Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { parseJson } from "../../syntax/json.ts";
import { findBelow, machinePath, projectPath } from "../../repo/resolve.ts";
import type { Machine } from "../../repo/snapshot.ts";
import { childOf, folderOf, nameOf } from "../../support/paths.ts";
import { commandsAt, skillsAt, subagentsAt, type Definition } from "./definitions/definitions.ts";
import type { Candidate } from "../common/discovery.ts";
import type { Level, Loaded } from "./instructions/loader.ts";
import { memoryFileOf } from "../common/memory-file.ts";
import { dropsOf } from "./settings/drop.ts";
import { AGENTS_FILES, CLAUDE_FILES, INSTRUCTION_MODES, type InstructionMode } from "./tables.ts";

/** The paths at which the client looks for one folder's instructions, in the order in which they load. */
export interface Place {
  /** See `Origin` for these three. */
  folder: string;
  level?: Level;
  descent?: string;
  claudeFiles: string[];
  inline?: Loaded[];
  rules: string;
  localFiles: string[];
  /** The AGENTS.md paths. Where there are none, as in the user's folder, a CLAUDE file does not switch AGENTS.md off. */
  agentsFiles: string[];
}

export const ADDED_FOLDERS_VARIABLE = "CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD";
const MODE_KEYS = ["pluginConfigs", "cc-plugin-agents-md@builtin", "options", "instructionFiles"];

export function projectPlace(folder: string): Place {
  return placeAt(folder, (name) => childOf(folder, name));
}

function placeAt(folder: string, at: (name: string) => string): Place {
  const [main, hidden, local] = CLAUDE_FILES;
  return {
    folder,
    claudeFiles: [at(main), at(hidden)],
    rules: at(".claude/rules"),
    localFiles: [at(local)],
    agentsFiles: AGENTS_FILES.map(at),
  };
}

export class Surroundings {
  /** The absolute path of the user's `.claude` folder. */
  readonly configFolder: string;
  readonly userSettings: Document[];
  /**
   * The user's, the project's and the managed ones; a later one overrides an earlier one. A wrong value discards its
   * file, unless that is a managed one.
   */
  readonly settings: Document[];
  /** The user's and the managed settings. */
  readonly #ownSettings: Document[];
  readonly #managedSettings: Document[];

  constructor(
    readonly sources: Sources,
    readonly machine: Machine,
    projectSettings: readonly Document[],
  ) {
    const { user, env, home } = machine;
    this.configFolder = resolveAbsolute(env.CLAUDE_CONFIG_DIR || join(home, ".claude"));
    this.userSettings = user ? this.documentsAt(this.pathOf(this.configFolder, "settings.json")) : [];
    this.#managedSettings = user
      ? this.#managedFiles(user.managedFolder).flatMap((path) => this.documentsAt(path))
      : [];
    const valid = (files: readonly Document[]): Document[] => files.filter((file) => !dropsOf(file).length);
    this.#ownSettings = [...valid(this.userSettings), ...this.#managedSettings];
    this.settings = [...valid([...this.userSettings, ...projectSettings]), ...this.#managedSettings];
  }

  /** The user's choice of instruction files. The client ignores this setting in a project's files. */
  get mode(): InstructionMode | undefined {
    const chosen = stringOf(lastValue(this.#ownSettings, MODE_KEYS));
    return INSTRUCTION_MODES.find((mode) => mode === chosen);
  }

  /** The places whose files load before the project's. */
  get before(): Place[] {
    if (!this.machine.user) return [];
    const { managedFolder } = this.machine.user;
    const own = (level: Level, folder: string, rules: string): Place => ({
      ...{ folder: "", level, localFiles: [], agentsFiles: [] },
      claudeFiles: [this.pathOf(folder, "CLAUDE.md")],
      rules: this.pathOf(folder, rules),
    });
    const { root } = this.sources.snapshot;
    return [
      { ...own("managed", managedFolder, ".claude/rules"), inline: this.#managedText() },
      own("user", this.configFolder, "rules"),
      ...foldersAbove(root).map((folder): Place => ({
        ...this.#placeAt(folder),
        level: "above",
        descent: projectPath(folder, root),
      })),
    ];
  }

  /** The places whose files load after the project's. */
  get after(): Place[] {
    return this.isOn(ADDED_FOLDERS_VARIABLE) ? this.added : [];
  }

  get added(): Place[] {
    return this.machine.addedFolders.map((folder) => ({ ...this.#placeAt(folder), level: "added", agentsFiles: [] }));
  }

  setting(key: string): Data | undefined {
    return lastValue(this.settings, [key]);
  }

  /** Whether a variable is set to true or to false, or else undefined. `env` in the settings overrides the shell. */
  isOn(variable: string): boolean | undefined {
    const set = lastValue(this.settings, ["env", variable]);
    const value = (set?.kind === "scalar" ? String(set.value) : (this.machine.env[variable] ?? "")).trim();
    return /^(1|true|yes|on)$/i.test(value) ? true : /^(0|false|no|off)$/i.test(value) ? false : undefined;
  }

  definitionsOf(level: Exclude<Level, "above">): Definition[] {
    const { user, addedFolders } = this.machine;
    const folders = {
      managed: user ? [join(user.managedFolder, ".claude")] : [],
      user: user ? [this.configFolder] : [],
      added: addedFolders.map((folder) => join(folder, ".claude")),
    };
    return folders[level].flatMap((folder) => {
      const owner = { owner: this.pathOf(folder), inPlugin: false };
      return [
        ...subagentsAt(this.sources, this.pathOf(folder, "agents"), owner),
        ...skillsAt(this.sources, this.pathOf(folder, "skills"), owner),
        ...commandsAt(this.sources, this.pathOf(folder, "commands"), owner),
      ];
    });
  }

  /** What in the user's folder is, or might be meant as, one of the client's files. */
  userCandidates(): Candidate[] {
    if (!this.machine.user) return [];
    const { snapshot } = this.sources;
    const base = this.pathOf(this.configFolder);
    const at = (name: string): string => childOf(base, name);
    const paths = [
      ...["CLAUDE.md", "settings.json", "rules", "agents", "commands", "skills"].map(at),
      ...["rules", "agents", "commands"].flatMap((name) => findBelow(snapshot, at(name)).map(({ path }) => path)),
      ...snapshot.list(at("skills")).flatMap((name) => [at(`skills/${name}`), at(`skills/${name}/SKILL.md`)]),
    ];
    // Advice on where a file belongs takes the folder to be called `.claude`.
    const kinds = nameOf(base) === ".claude" ? ["link", "file"] : ["link"];
    return paths
      .filter((path) => kinds.includes(snapshot.entry(path)?.kind ?? ""))
      .map((path) => ({ path, folder: folderOf(base), local: `.claude${path.slice(base.length)}` }));
  }

  /** Joins the parts of an absolute path, and spells it as the snapshot does, with `~/` for the home folder. */
  pathOf(...parts: string[]): string {
    return machinePath(this.sources.snapshot, join(...parts));
  }

  /** One document, or none if there is no such file. */
  documentsAt(path: string): Document[] {
    return [documentAt(this.sources, path) ?? []].flat();
  }

  #placeAt(folder: string): Place {
    return placeAt("", (name) => this.pathOf(folder, name));
  }

  #managedFiles(folder: string): string[] {
    const parts = this.pathOf(folder, "managed-settings.d");
    const names = this.sources.snapshot.list(parts).filter((name) => /^[^.].*\.json$/.test(name));
    return [this.pathOf(folder, "managed-settings.json"), ...names.map((name) => childOf(parts, name))];
  }

  #managedText(): Loaded[] {
    const textIn = (settings: Document): string | undefined => stringOf(lastValue([settings], ["claudeMd"]));
    const settings = this.#managedSettings.findLast(textIn);
    if (!settings) return [];
    const { path } = settings;
    const memory = memoryFileOf(settings.withText(textIn(settings) ?? ""));
    const origin = { kind: "claude-md", path, folder: "", level: "managed" } as const;
    return [{ file: path, memory, origin, chain: [], isSetting: true }];
  }
}

function lastValue(settings: readonly Document[], keys: readonly string[]): Data | undefined {
  return settings.map((file) => keys.reduce(valueOf, file.parsed(parseJson).data)).findLast(Boolean);
}

/** The folders above an absolute path, from the top down. */
function foldersAbove(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [] : [...foldersAbove(parent), parent];
}
