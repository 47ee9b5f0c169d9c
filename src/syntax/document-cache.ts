import { resolve } from "../repo/resolve.ts";
import type { Contents, Snapshot } from "../repo/snapshot.ts";
import { cached } from "../support/collections.ts";
import { Document } from "./document.ts";

/** Keeps documents across snapshots, so that a file which a change or a fix left alone is parsed once. */
export class DocumentCache {
  readonly #documents = new WeakMap<Contents, Map<string, Document>>();

  /** Returns the document for a file. `path` must be its real path, with links already followed. */
  open(snapshot: Snapshot, path: string): Document {
    const contents = snapshot.read(path);
    const byPath = cached(this.#documents, contents, () => new Map<string, Document>());
    return cached(byPath, path, () => new Document(path, contents));
  }
}

/** A snapshot and its documents: all that a model of a client may look at. */
export interface Sources {
  snapshot: Snapshot;
  open(path: string): Document;
}

export function sourcesOf(snapshot: Snapshot, cache = new DocumentCache()): Sources {
  return { snapshot, open: (path) => cache.open(snapshot, path) };
}

/** The document that a path leads to, following links. Undefined if it does not lead to a file that may be read. */
export function documentAt({ snapshot, open }: Sources, path: string): Document | undefined {
  const target = resolve(snapshot, path);
  return target.kind === "file" ? open(target.path) : undefined;
}
