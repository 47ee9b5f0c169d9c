import { cached } from "../support/collections.ts";
import { childOf } from "../support/paths.ts";

/** The folders that a flat list of paths implies. A run asks about few of them, so they are searched for, not built. */
export class FileTree {
  /** Sorted. A folder that may be empty is here with a final "/". */
  readonly #paths: string[];
  readonly #kinds = new Map<string, "file" | "folder" | undefined>([["", "folder"]]);
  readonly #lists = new Map<string, string[]>();

  constructor(files: readonly string[], emptyFolders: Iterable<string> = []) {
    this.#paths = files.concat(Array.from(emptyFolders, (folder) => `${folder}/`)).sort();
  }

  has(path: string): boolean {
    return this.#kindOf(path) !== undefined;
  }

  isFolder(path: string): boolean {
    return this.#kindOf(path) === "folder";
  }

  list(folder: string): readonly string[] {
    return cached(this.#lists, folder, () => {
      const prefix = childOf(folder, "");
      const names = new Set<string>();
      for (let index = this.#indexOf(prefix); this.#paths[index]?.startsWith(prefix);) {
        const [name = "", ...below] = (this.#paths[index] ?? "").slice(prefix.length).split("/", 2);
        if (name) names.add(name);
        // "0" is the character after "/".
        index = below.length ? this.#indexOf(`${prefix}${name}0`) : index + 1;
      }
      return [...names].sort();
    });
  }

  #kindOf(path: string): "file" | "folder" | undefined {
    return cached(this.#kinds, path, () => {
      if (path.endsWith("/")) return undefined;
      if (this.#paths[this.#indexOf(path)] === path) return "file";
      return this.#paths[this.#indexOf(`${path}/`)]?.startsWith(`${path}/`) ? "folder" : undefined;
    });
  }

  /** Where `path` is, or would be. */
  #indexOf(path: string): number {
    let [low, high] = [0, this.#paths.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#paths[middle] ?? "") < path) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
