import { basename, dirname } from "node:path";
import { Document } from "../syntax/document.ts";
import { diskSnapshot } from "../repo/disk.ts";
import { resolve } from "../repo/resolve.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { UsageError } from "../support/errors.ts";
import { CONFIG_NAME } from "../support/paths.ts";
import { defaultConfig, parseConfig, type Config } from "./config.ts";

export function configDocumentIn(snapshot: Snapshot): Document | undefined {
  if (!snapshot.entry(CONFIG_NAME)) return undefined;
  const { kind, path } = resolve(snapshot, CONFIG_NAME);
  const contents =
    kind === "file"
      ? snapshot.read(path)
      : ({ failure: "unreadable", reason: "not a file inside the project" } as const);
  return new Document(CONFIG_NAME, contents);
}

/** The file that the user named, which may be anywhere. */
export function configDocumentAt(absolutePath: string, shownAs: string): Document {
  const contents = diskSnapshot(dirname(absolutePath)).read(basename(absolutePath));
  if ("reason" in contents) throw new UsageError(`cannot read ${shownAs}: ${contents.reason}`);
  return new Document(shownAs, contents);
}

export function configFrom(document: Document | undefined): Config {
  return document ? parseConfig(document) : defaultConfig();
}
