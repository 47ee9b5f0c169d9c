// Makes the links to a copy lead to the source, where the copy is gone or has lost the heading that they name.
import type { TreeChange } from "../../repo/tree-change.ts";
import { cached } from "../../support/collections.ts";
import { nameOf } from "../../support/paths.ts";
import { anchorsOf } from "../../syntax/anchors.ts";
import { markdownOf } from "../../syntax/body.ts";
import type { Sources } from "../../syntax/document-cache.ts";
import { applyEdits } from "../../syntax/span.ts";
import { markdownFilesOf, redirectLinks } from "../backlinks.ts";
import type { Unification } from "./plan.ts";

/** The changes of the plans, which lead from `before` to `after`, with those that correct links in any Markdown file. */
export function withLinksFollowing(before: Sources, after: Sources, plans: readonly Unification[]): TreeChange[] {
  const changes = new Map(plans.flatMap((plan) => plan.changes).map((change) => [change.file, change]));
  const copies = new Map(
    plans.flatMap(({ source, copies }) => copies.map(({ file, kind }) => [file, { source, kind }])),
  );
  const anchors = new Map<string, Set<string>>();
  const has = (file: string, anchor: string): boolean =>
    cached(anchors, file, () => {
      const headings = markdownOf(after.open(file)).blocks.filter(({ kind }) => kind === "heading");
      return new Set(anchorsOf(headings).values());
    }).has(anchor);
  const follow = (file: string, anchor: string): { file: string; anchor: string } | undefined => {
    const copy = copies.get(file);
    if (!copy) return undefined;
    const hasMoved = has(copy.source, anchor) && (["link", "deleted"].includes(copy.kind) || !has(file, anchor));
    return copy.kind === "deleted" || hasMoved ? { file: copy.source, anchor } : undefined;
  };

  const names = [...new Set([...copies.keys()].map(nameOf))];
  for (const file of markdownFilesOf(after.snapshot)) {
    const document = after.open(file);
    if (!document.isUtf8 || !names.some((name) => document.text.includes(name))) continue;
    const edits = redirectLinks(before.snapshot, document, follow);
    const change = changes.get(file) ?? { file, before: document.text, after: document.text };
    if (edits.length && "after" in change) changes.set(file, { ...change, after: applyEdits(document.text, edits) });
  }
  return [...changes.values()];
}
