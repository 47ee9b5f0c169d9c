import { createHash } from "node:crypto";
import { LIMITS } from "../support/limits.ts";
import { diskSnapshot } from "./disk.ts";
import { filteredAmong, type BlobPaths } from "./filters.ts";
import type { Git } from "./git.ts";
import type { Contents, Snapshot } from "./snapshot.ts";

/** Git's file contents by id, fetched in batches. Snapshots that share a store share what is unchanged. */
export class BlobStore {
  readonly #contents = new Map<string, Contents>();
  /** The blobs that were asked for and are not fetched yet: each id with the path that was read. */
  readonly #missed = new Map<string, string>();

  readonly disk: Snapshot;

  constructor(
    readonly git: Git,
    /** The state that the blobs are compared with, or are part of. */
    readonly judged: "index" | "work tree",
  ) {
    this.disk = diskSnapshot(git.root);
  }

  /**
   * Returns a blob's contents. If it is neither fetched nor on disk at `path`, returns undefined and notes it for
   * `fetchMissed`.
   */
  read(id: string, path: string): Contents | undefined {
    const contents = this.#contents.get(id) ?? (this.#missed.has(id) ? undefined : this.#fromDisk(id, path));
    if (contents) this.#contents.set(id, contents);
    else this.#missed.set(id, path);
    return contents;
  }

  /** The file on disk, if its hash shows it to be this blob. Hashing takes far less time than starting git. */
  #fromDisk(id: string, path: string): Contents | undefined {
    const entry = this.disk.entry(path);
    const contents = entry?.kind === "link" ? { bytes: Buffer.from(entry.target) } : entry && this.disk.read(path);
    if (!contents || !("bytes" in contents)) return undefined;
    const hash = createHash(id.length === 40 ? "sha1" : "sha256").update(`blob ${contents.bytes.length}\0`);
    return hash.update(contents.bytes).digest("hex") === id ? contents : undefined;
  }

  get hasMissed(): boolean {
    return this.#missed.size > 0;
  }

  async fetchMissed(): Promise<void> {
    const missed = new Map(this.#missed);
    this.#missed.clear();
    if (!missed.size) return;
    const [filtered] = await Promise.all([
      filteredAmong(this.git, missed, this.judged === "work tree"),
      this.#fetchAll(missed),
    ]);
    for (const id of filtered) this.#contents.set(id, this.disk.read(missed.get(id) ?? ""));
  }

  async #fetchAll(missed: BlobPaths): Promise<void> {
    const ids = [...missed.keys()];
    const areSmall = [...missed.values()].every(
      (path) => this.disk.entry(path)?.kind === "file" && "bytes" in this.disk.read(path),
    );
    // Asking for the sizes first takes another process. That is needed only if one may be huge, or is missing.
    if (areSmall && (await this.#fetch(ids).catch(() => false))) return;

    // Some versions of git give up at the first blob that a partial clone lacks.
    const sizes = await this.#sizes(ids).catch(async () => this.#sizes(await this.#present(ids)));
    const wanted: string[] = [];
    for (const id of ids) {
      const size = sizes.get(id);
      if (size === undefined)
        this.#contents.set(id, { failure: "unreadable", reason: "this clone does not have its contents" });
      else if (size > LIMITS.fileBytes) this.#contents.set(id, { failure: "too-large", size });
      else wanted.push(id);
    }
    if (wanted.length) await this.#fetch(wanted);
  }

  async #sizes(ids: string[]): Promise<Map<string, number>> {
    const output = ids.length
      ? await this.git.text(["cat-file", "--batch-check=%(objectname) %(objectsize)"], lines(ids))
      : "";
    return new Map(Array.from(output.matchAll(/^(\w+) (\d+)$/gm), ([, id = "", size]) => [id, Number(size)]));
  }

  async #present(ids: string[]): Promise<string[]> {
    const output = await this.git.text(
      ["rev-list", "--objects", "--missing=allow-any", "--ignore-missing", "--stdin"],
      lines(ids),
    );
    return output.match(/^\w+/gm) ?? [];
  }

  /** False if this clone lacks one of them. */
  async #fetch(ids: string[]): Promise<boolean> {
    const blobs = await this.git.blobs(ids);
    for (const [id, bytes] of blobs ?? [])
      this.#contents.set(
        id,
        bytes.length > LIMITS.fileBytes ? { failure: "too-large", size: bytes.length } : { bytes },
      );
    return blobs !== undefined;
  }
}

function lines(ids: string[]): string {
  return `${ids.join("\n")}\n`;
}
