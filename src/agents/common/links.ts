import type { Sources } from "../../syntax/document-cache.ts";
import { resolve } from "../../repo/resolve.ts";
import { childOf, folderOf } from "../../support/paths.ts";

/** The path in a file that holds nothing but the path of something that exists, as a link does if it is checked out as text. */
export function textLinkTarget({ snapshot, open }: Sources, file: string): string | undefined {
  const text = open(file).text.trim();
  if (text.length > 300 || !/^[^\s@#/]\S*$/.test(text) || !/\w\.\w|\/\w/.test(text)) return undefined;
  const { kind, path } = resolve(snapshot, childOf(folderOf(file), text));
  return (kind === "file" || kind === "folder") && path !== file ? text : undefined;
}
