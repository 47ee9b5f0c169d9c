// The files that OpenCode merges into its configuration when it is launched in a folder.
import { findBelow, resolve } from "../../repo/resolve.ts";
import { childOf, folderOf, joinPath, leavesRoot } from "../../support/paths.ts";
import { excerpt } from "../../support/wording.ts";
import { documentAt, type Sources } from "../../syntax/document-cache.ts";
import type { Span } from "../../syntax/span.ts";
import { fieldsOf, itemsOf, stringOf, type Data } from "../../syntax/data.ts";
import type { Fault } from "../common/fault.ts";
import type { SetupFile, SetupFormat } from "../common/setup/format.ts";
import { parsedOf } from "../common/setup/read.ts";
import { CONFIG } from "./setup.ts";

/** A `{file:PATH}` in the configuration, which the client replaces with that file's text. */
export interface FileReference {
  at: Span;
  /** The key whose value holds it. */
  key: string;
  /** The project path. */
  path: string;
}

/** In the order in which they are merged: those in the folders of the chain, and then those in its `.opencode` folders. */
export function configsOn(sources: Sources, chain: readonly string[]): SetupFile[] {
  const [plain, hidden] = [CONFIG.paths.slice(0, 2), CONFIG.paths.slice(2)];
  return [
    ...chain.flatMap((folder) => filesAt(sources, CONFIG, folder, plain)),
    ...chain.toReversed().flatMap((folder) => filesAt(sources, CONFIG, folder, hidden)),
  ];
}

/** The agents or the commands of these folders. */
export function definitionsOn(sources: Sources, chain: readonly string[], format: SetupFormat): SetupFile[] {
  return chain.flatMap((folder) => {
    const found = format.paths.flatMap((pattern) =>
      findBelow(sources.snapshot, childOf(folder, pattern.replace("/**/*.md", ""))),
    );
    const names = found
      .map(({ path }) => path.slice(childOf(folder, "").length))
      .filter((name) => name.endsWith(".md"));
    return filesAt(sources, format, folder, names);
  });
}

function filesAt(sources: Sources, format: SetupFormat, folder: string, names: readonly string[]): SetupFile[] {
  return names.flatMap((name) => {
    const path = childOf(folder, name);
    const document = documentAt(sources, path);
    return document ? { format, document, path, folder, data: parsedOf({ document, format }).data } : [];
  });
}

/** Those that name a file of the project. */
export function fileReferencesIn({ data, path: config }: SetupFile): FileReference[] {
  const within = (value: Data, key: string): FileReference[] => [
    ...[...(stringOf(value) ?? "").matchAll(/\{file:([^{}~/][^{}]*)\}/g)]
      .map(([, written = ""]) => ({ at: value.span, key, path: joinPath(folderOf(config), written) }))
      .filter(({ path }) => !leavesRoot(path) && !/[:\\]/.test(path)),
    ...itemsOf(value).flatMap((item) => within(item, key)),
    ...fieldsOf(value).flatMap((field) => within(field.value, field.key)),
  ];
  return data ? within(data, "") : [];
}

/** The client does not start if one of these files is missing. */
export function missingFilesIn({ snapshot }: Sources, config: SetupFile): (FileReference & Fault)[] {
  return fileReferencesIn(config)
    .filter(({ path }) => resolve(snapshot, path).kind === "missing")
    .map((reference) => ({
      ...reference,
      reason: `the configuration includes ${excerpt(reference.path, 200)}, which does not exist`,
      help: "Correct the path, which is relative to this file.",
    }));
}
