import { cached } from "../support/collections.ts";
import { folderOf, nameOf } from "../support/paths.ts";

/** The folders that a flat list of paths implies. */
export class FileTree {
  readonly #folders = new Map<string, Set<string>>([["", new Set()]]);
  readonly #sorted = new Map<string, string[]>();

  constructor(files: Iterable<string>, emptyFolders: Iterable<string> = []) {
    for (const file of files) this.#folder(folderOf(file)).add(nameOf(file));
    for (const folder of emptyFolders) this.#folder(folder);
  }

  has(path: string): boolean {
    return path === "" || (this.#folders.get(folderOf(path))?.has(nameOf(path)) ?? false);
  }

  isFolder(path: string): boolean {
    return this.#folders.has(path);
  }

  list(folder: string): readonly string[] {
    return cached(this.#sorted, folder, () => [...(this.#folders.get(folder) ?? [])].sort());
  }

  #folder(path: string): Set<string> {
    let names = this.#folders.get(path);
    if (!names) {
      this.#folders.set(path, (names = new Set()));
      this.#folder(folderOf(path)).add(nameOf(path));
    }
    return names;
  }
}
