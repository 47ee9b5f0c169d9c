// Tells which text of a copy is for its own agent alone.
import type { Agent } from "../../agents/common/agent.ts";
import { escapeRegExp } from "../../support/wording.ts";
import { isContent, subtreeOf, type Piece } from "./pieces.ts";

/** An `@path` word that ends in an extension. */
const IMPORT = /(^|\s)@[^\s`@]+\.\w+(?=\s|$)/;

/** Matches the agents' names, folders and files: "Claude", `.claude/` or CLAUDE.md, but not a database's cursor. */
export function namesOf(agents: readonly Agent[]): RegExp {
  const names = agents.flatMap(({ id, title }) => [
    `\\b${escapeRegExp(title.split(" ")[0] ?? title)}\\b(?![- ](API|SDK|based|pagination))`,
    `\\b${id.toUpperCase()}[._]`,
    `(?<!\\w)\\.${id}`,
    `\\b${id}(-instructions| code| cli)\\b`,
  ]);
  return new RegExp(names.join("|") || "(?!)");
}

export interface Ownership {
  readers: readonly Agent[];
  /** The name of the file that becomes the source. Text that points to it makes no sense inside it. */
  sourceName: string;
  /** Whether another of the copies has the piece too. */
  isShared(piece: Piece): boolean;
}

/**
 * The pieces that stay with the copy's agent: those that only this copy has, and that name the agent or import a file,
 * with all that stands under them. A step, a row or an inner item means nothing apart from its list, so it never stays alone.
 */
export function ownPieces(root: Piece, { readers, sourceName, isShared }: Ownership): Set<Piece> {
  const names = namesOf(readers);
  const canImport = readers.some(({ bridge }) => bridge?.importOf);
  const isAboutAgent = ({ kind, text }: Piece): boolean =>
    names.test(text) || (kind !== "code" && (text.includes(sourceName) || (canImport && IMPORT.test(text))));
  const isForAgent = (piece: Piece): boolean => {
    const below = subtreeOf(piece).slice(1).filter(isContent);
    // Text that the others mostly have too is not for one agent, whatever its heading says.
    if (piece.kind === "heading" && isAboutAgent(piece)) return below.filter(isShared).length * 2 <= below.length;
    if (piece.kind === "step" || piece.kind === "title" || below.some(isShared)) return false;
    return isAboutAgent(piece) || (below.length > 0 && below.filter(isAboutAgent).length * 2 > below.length);
  };
  const own = new Set<Piece | undefined>();
  for (const piece of subtreeOf(root).slice(1)) {
    const standsAlone = piece.parent === root || piece.parent?.kind === "heading";
    const importsSource = IMPORT.test(piece.text) && piece.text.trim().endsWith(sourceName);
    // Two agents' sections may well have subheadings in common.
    const isOwnAnyway = importsSource || (own.has(piece.parent) && !isContent(piece));
    if (isOwnAnyway || (!isShared(piece) && (own.has(piece.parent) || (standsAlone && isForAgent(piece)))))
      own.add(piece);
  }
  return own as Set<Piece>;
}
