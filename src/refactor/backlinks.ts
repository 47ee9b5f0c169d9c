// Makes the links in other files follow a heading that has moved.
import { unescape } from "node:querystring";
import { resolve } from "../repo/resolve.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import type { FileChange } from "../repo/write.ts";
import { folderOf, isMachinePath, joinPath } from "../support/paths.ts";
import { markdownOf } from "../syntax/body.ts";
import type { Sources } from "../syntax/document-cache.ts";
import { Document } from "../syntax/document.ts";
import { applyEdits, type Edit, type Span } from "../syntax/span.ts";
import type { MovePlan } from "./move.ts";
import { asLink, pathFrom, plainAnchor } from "./relink.ts";

const MARKDOWN = /\.(md|mdc|mdx|markdown)$/i;
/** A code span that is a path with an anchor, or the target of a link, a definition or `href`. Other code spans are passed over. */
const LINK =
  /(`)([^\s`#]{1,300})#([^\s`]{1,200})`|(?<ticks>`{1,20})[^`]{1,500}\k<ticks>|(\]\(\s*<?(?:mdc:)?|^\[[^\]]+\]:\s*<?|\shref=["'])([^\s"'()<>#]{1,300})(?:#([^\s"'()<>]+))?/g;

/** The changes of all plans, and those that correct the links to moved headings in any Markdown file of the project. */
export function withBacklinks(
  { snapshot, open }: Sources,
  plans: readonly MovePlan[],
): Pick<MovePlan, "changes" | "corrections"> {
  const changes = new Map(
    plans.flatMap((plan) => plan.changes).map((change): [string, FileChange] => [change.file, change]),
  );
  const bySource = new Map(plans.map((plan) => [plan.changes[0]?.file, plan]));
  let corrections = plans.reduce((sum, plan) => sum + plan.corrections, 0);
  if (!plans.some(({ anchors }) => anchors.size)) return { changes: [...changes.values()], corrections };

  for (const file of new Set([...changes.keys(), ...markdownFilesOf(snapshot)])) {
    const change = changes.get(file);
    const document = change ? new Document(file, { bytes: Buffer.from(change.after) }) : open(file);
    if (!/\.\w+#/.test(document.text) || !document.isUtf8) continue;
    const edits = redirectLinks(snapshot, document, (target, anchor) => {
      const plan = bySource.get(target);
      // The links that the move wrote itself lead to anchors that the source still has, and are right already.
      const isOwn = plan?.changes.some((each) => each.file === file) && plan.anchorsLeft.has(anchor);
      return isOwn ? undefined : plan?.anchors.get(anchor);
    });
    if (!edits.length) continue;
    corrections += edits.length;
    changes.set(file, {
      file,
      before: change ? change.before : document.text,
      after: applyEdits(document.text, edits),
    });
  }
  return { changes: [...changes.values()], corrections };
}

export function markdownFilesOf(snapshot: Snapshot): string[] {
  return snapshot.find(MARKDOWN).filter((file) => !isMachinePath(file) && snapshot.entry(file)?.kind === "file");
}

/** The edits that send each link where `follow` says. It gets the real path of a file of `snapshot`, and "" for no anchor. */
export function redirectLinks(
  snapshot: Snapshot,
  document: Document,
  follow: (file: string, anchor: string) => { file: string; anchor: string } | undefined,
): Edit[] {
  const folder = folderOf(document.path);
  return linksIn(document).flatMap(({ span, path, anchor, isCode }): Edit[] => {
    const found = (path.startsWith("/") ? [""] : [folder, ""])
      .map((base) => ({ base, ...resolve(snapshot, joinPath(base, path.replace(/^\//, ""))) }))
      .find(({ kind }) => kind === "file");
    const target = found && follow(found.path ?? "", anchor);
    if (!target) return [];
    const isFromRoot = path.startsWith("/") || (isCode && found.base === "") || found.base !== folder;
    const way = isFromRoot ? (path.startsWith("/") ? "/" : "") + target.file : pathFrom(document.path, target.file);
    return [{ ...span, text: asLink(way) + (target.anchor && `#${target.anchor}`) }];
  });
}

function linksIn(document: Document): { span: Span; path: string; anchor: string; isCode: boolean }[] {
  const prose = markdownOf(document).blocks.filter(({ kind }) => kind !== "code");
  return prose.flatMap(({ span }) =>
    [...document.slice(span).matchAll(LINK)].flatMap((match) => {
      const isCode = match[1] !== undefined;
      const [lead, path, anchor = ""] = isCode ? match.slice(1, 4) : match.slice(5, 8);
      if (!lead || !path) return [];
      const start = span.start + match.index + lead.length;
      return {
        span: document.span(start, start + path.length + (anchor ? anchor.length + 1 : 0)),
        path: unescape(path),
        anchor: plainAnchor(anchor),
        isCode,
      };
    }),
  );
}
