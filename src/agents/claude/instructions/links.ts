import type { Sources } from "../../../syntax/document-cache.ts";
import { resolve } from "../../../repo/resolve.ts";
import { childOf, folderOf } from "../../../support/paths.ts";
import type { Candidate } from "../discovery.ts";

const READ_BY_CLIENT = new RegExp(
  "^(CLAUDE(\\.local)?\\.md|AGENTS\\.md|\\.claude" +
    "(/(CLAUDE\\.md|AGENTS\\.md|settings(\\.local)?\\.json" +
    "|(rules|agents|commands)(/(.+/)?([^/]+\\.md|[^/.]+))?" +
    "|skills(/[^/.][^/]*(/SKILL\\.md)?)?))?)$",
);

/** Whether the client opens this path, or would enter it if it were a folder. */
export function isReadByClient({ local }: Candidate): boolean {
  return READ_BY_CLIENT.test(local);
}

/** If a file holds only the relative path of something that exists, as a link does once it is checked out as text. */
export function textLinkTarget({ snapshot, open }: Sources, file: string): string | undefined {
  const text = open(file).text.trim();
  if (text.length > 300 || !/^[^\s@#/]\S*$/.test(text) || !/\w\.\w|\/\w/.test(text)) return undefined;
  const { kind, path } = resolve(snapshot, childOf(folderOf(file), text));
  return (kind === "file" || kind === "folder") && path !== file ? text : undefined;
}
