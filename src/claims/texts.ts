// Which texts can be held against each other.
import { ownerOf } from "../agents/paths.ts";
import type { AgentText } from "../context/graph.ts";
import { isWithin } from "../support/paths.ts";
import type { Document } from "../syntax/document.ts";

const RECORD = /(^|[/_-])(changelog|history|plans|archived?|adrs?)(\/|\.md$)|20\d\d-\d\d-\d\d/i;

/** Whether it is a detail file that tells of the past or of plans, in which an old value is right. */
export function isRecord({ document, role }: AgentText): boolean {
  return role === "detail" && RECORD.test(document.path);
}

/** False for the files of two packages of a monorepo, which each have their own ports, counts and commands. */
export function areForOnePart(a: string, b: string): boolean {
  return isWithin(ownerOf(a), ownerOf(b)) || isWithin(ownerOf(b), ownerOf(a));
}

/** Whether it is one of the files beside a skill, which are mostly a library's manual. */
export function isReference({ path }: Document): boolean {
  return /(?:^|\/)skills\/[^/]+\/(?!SKILL\.md$)/.test(path);
}
