import GithubSlugger from "github-slugger";
import type { Block } from "./markdown.ts";
import { titleOf } from "./sections.ts";

/** The anchor that GitHub gives each heading of one file. */
export function anchorsOf(headings: readonly Block[]): Map<Block, string> {
  const slugger = new GithubSlugger();
  return new Map(headings.map((heading) => [heading, slugger.slug(titleOf(heading))]));
}
