// Makes the links in other files follow a heading that has moved.
import { unescape } from "node:querystring";
import { resolve } from "../repo/resolve.ts";
import type { FileChange } from "../repo/write.ts";
import { folderOf, isMachinePath, joinPath } from "../support/paths.ts";
import { markdownOf } from "../syntax/body.ts";
import type { Sources } from "../syntax/document-cache.ts";
import { Document } from "../syntax/document.ts";
import { applyEdits, type Edit, type Span } from "../syntax/span.ts";
import type { MovePlan } from "./move.ts";
import { asLink, pathFrom } from "./relink.ts";

const MARKDOWN = /\.(md|mdc|mdx|markdown)$/i;
/** A path with an anchor: a whole code span, or the target of a link, a definition or `href`. Other code spans are passed over. */
const ANCHORED =
  /(`)([^\s`#]{1,300})#([^\s`]{1,200})`|(?<ticks>`{1,20})[^`]{1,500}\k<ticks>|(\]\(\s*<?(?:mdc:)?|^\[[^\]]+\]:\s*<?|\shref=["'])([^\s"'()<>#]{1,300})#([^\s"'()<>]+)/g;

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

  const others = snapshot
    .find(MARKDOWN)
    .filter((file) => !isMachinePath(file) && snapshot.entry(file)?.kind === "file");
  for (const file of new Set([...changes.keys(), ...others])) {
    const change = changes.get(file);
    const document = change ? new Document(file, { bytes: Buffer.from(change.after) }) : open(file);
    if (!/\.\w+#/.test(document.text) || !document.isUtf8) continue;
    const edits = linksIn(document).flatMap(({ span, path, anchor, isCode }): Edit[] => {
      const bases = path.startsWith("/") ? [""] : [folderOf(file), ""];
      const found = bases
        .map((base) => ({ base, ...resolve(snapshot, joinPath(base, path.replace(/^\//, ""))) }))
        .find(({ kind }) => kind === "file");
      const plan = bySource.get(found?.path);
      const target = plan?.anchors.get(anchor);
      // The links that the move wrote itself lead to anchors that the source still has, and are right already.
      const isOwn = plan?.changes.some((each) => each.file === file) && plan.anchorsLeft.has(anchor);
      if (!target || isOwn) return [];
      const isFromRoot = path.startsWith("/") || (isCode && found?.base === "") || found?.base !== folderOf(file);
      const way = isFromRoot ? (path.startsWith("/") ? "/" : "") + target.file : pathFrom(file, target.file);
      return [{ ...span, text: `${asLink(way)}#${target.anchor}` }];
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

function linksIn(document: Document): { span: Span; path: string; anchor: string; isCode: boolean }[] {
  const prose = markdownOf(document).blocks.filter(({ kind }) => kind !== "code");
  return prose.flatMap(({ span }) =>
    [...document.slice(span).matchAll(ANCHORED)].flatMap((match) => {
      const isCode = match[1] !== undefined;
      const [lead, path, anchor] = isCode ? match.slice(1, 4) : match.slice(5, 8);
      if (!lead || !path || !anchor) return [];
      const start = span.start + match.index + lead.length;
      return {
        span: document.span(start, start + path.length + 1 + anchor.length),
        path: unescape(path),
        anchor: unescape(anchor).normalize("NFC").toLowerCase(),
        isCode,
      };
    }),
  );
}
