// The parts of a file that a tool rewrites, between its `<!-- start -->` and `<!-- end -->` comments.
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";

const REGION_START = /^<!--[^>]{0,200}?(\b|_)(begin|start|inicio)(\b|_)/i;
const REGION_END = /^<!--\s*(\/|[^>]{0,200}?(\b|_)(end|fin)(\b|_))/i;

/** The blocks of each region, with both comments. Text that is put into one is lost at the tool's next run. */
export function regionsIn(document: Document): Block[][] {
  const { blocks } = markdownOf(document);
  const regions: Block[][] = [];
  let opening: number | undefined;
  for (const [index, { kind, text }] of blocks.entries()) {
    if (kind !== "html") continue;
    if (opening !== undefined && REGION_END.test(text)) {
      regions.push(blocks.slice(opening, index + 1));
      opening = undefined;
    } else if (REGION_START.test(text)) opening ??= index;
  }
  return regions;
}
