// Reads a project's configuration, with all that it extends.
import { basename, dirname, join } from "node:path";
import { Document } from "../syntax/document.ts";
import { diskSnapshot } from "../repo/disk.ts";
import { projectPath, resolve } from "../repo/resolve.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { UsageError } from "../support/errors.ts";
import { CONFIG_NAME } from "../support/paths.ts";
import { configOfTree, defaultConfig, treesIn, type Config, type ConfigTree } from "./config.ts";
import { ExtendsReader } from "./extends.ts";

/** A configuration in place of the project's. Without `path` it is in no file, and its `extends` start at the root. */
export interface GivenConfig {
  document: Document;
  path?: string;
}

/** The file that the user named, which may be anywhere. Throws `UsageError` if it cannot be read. */
export function configAt(absolutePath: string, shownAs: string): GivenConfig {
  const contents = diskSnapshot(dirname(absolutePath)).read(basename(absolutePath));
  if ("reason" in contents) throw new UsageError(`cannot read ${shownAs}: ${contents.reason}`);
  return { document: new Document(shownAs, contents), path: absolutePath };
}

/** Throws `ConfigError` for a fault in any of its files. */
export function configIn(snapshot: Snapshot, given?: GivenConfig): Config {
  const path = given?.path ?? join(snapshot.root, CONFIG_NAME);
  const treeOf = (document: Document | undefined, reader: ExtendsReader): ConfigTree | undefined =>
    document && reader.treeOf({ document, path });
  const reader = new ExtendsReader(snapshot, snapshot);
  const tree = treeOf(given?.document ?? documentIn(snapshot, CONFIG_NAME), reader);
  return {
    ...configFrom(tree),
    diskPaths: reader.diskPaths,
    earlierIn(base) {
      const own = given && !given.path ? undefined : documentIn(base, projectPath(snapshot.root, path));
      const earlier = treeOf(own ?? given?.document, new ExtendsReader(base, snapshot));
      return textsOf(earlier) === textsOf(tree) ? undefined : configFrom(earlier);
    },
  };
}

function documentIn(snapshot: Snapshot, file: string): Document | undefined {
  if (!snapshot.entry(file)) return undefined;
  const { kind, path } = resolve(snapshot, file);
  const contents =
    kind === "file"
      ? snapshot.read(path)
      : ({ failure: "unreadable", reason: "not a file inside the project" } as const);
  return new Document(file, contents);
}

function configFrom(tree: ConfigTree | undefined): Config {
  return tree ? configOfTree(tree) : defaultConfig();
}

function textsOf(tree: ConfigTree | undefined): string {
  return (tree ? treesIn(tree) : []).map(({ document }) => document.text.replaceAll("\r\n", "\n")).join("\0");
}
