// Merges one copy into another, piece by piece. There is no common ancestor, so whatever either has is kept.
import { groupBy } from "../../support/collections.ts";
import { isContent, subtreeOf, wordingOf, type Piece } from "./pieces.ts";
import { areVersions, covers, unite } from "./versions.ts";

/** Another version of a piece is sought among this many of its neighbours, which keeps the time linear. */
const MOST_CANDIDATES = 50;

export type Side = Pick<Piece, "file" | "line" | "text">;

/** Two places of which only the user can say which is right. */
export interface Conflict {
  /** A clause without a capital or a full stop. */
  reason: string;
  sides: [Side, Side];
}

export interface MergeResult {
  /** The copy's pieces that the source lacked, or had in a shorter form. */
  added: Piece[];
  conflicts: Conflict[];
}

export interface MergeOptions {
  /** Whether a piece of the copy stays out of the source. */
  stays(piece: Piece): boolean;
  /** Whether two versions of a piece may both be right, because each is about its own agent. */
  canDiffer(ours: Piece, theirs: Piece): boolean;
}

/** Adds to the tree `source` what only the tree `copy` has, each piece at the place that it has in the copy. */
export function mergeInto(source: Piece, copy: Piece, options: MergeOptions): MergeResult {
  const merge = new Merge(source, copy, options);
  merge.pairEqualPieces();
  merge.addChildren(copy, source);
  return merge;
}

class Merge implements MergeResult {
  readonly added: Piece[] = [];
  readonly conflicts: Conflict[] = [];
  /** For a piece of the copy, the piece of the source that stands for it. */
  readonly #twins = new Map<Piece | undefined, Piece>();
  readonly #paired = new Set<Piece | undefined>();

  constructor(
    readonly source: Piece,
    readonly copy: Piece,
    readonly options: MergeOptions,
  ) {}

  /** Pairs equal pieces under equal parents first, and then those that one side has moved. */
  pairEqualPieces(): void {
    this.#pairTrees(this.copy, this.source);
    const free = subtreeOf(this.source).filter((piece) => !this.#paired.has(piece));
    const byKey = groupBy(free, ({ key }) => key);
    for (const piece of subtreeOf(this.copy)) {
      if (this.#twins.has(piece) || !(isContent(piece) || piece.kind === "heading")) continue;
      const twin = byKey.get(piece.key)?.find((each) => !this.#paired.has(each) && each.kind === piece.kind);
      const [isKnown, isTwinKnown] = [this.#twins.has(piece.parent), this.#paired.has(twin?.parent)];
      // Under two parents that the other side lacks, the same words may be about different things.
      if (!twin || (!isKnown && !isTwinKnown)) continue;
      if (isKnown && isTwinKnown && piece.kind !== "heading")
        this.#conflict("the same text stands in different sections", twin, piece);
      this.#pairTrees(piece, twin);
    }
  }

  /** Gives `home` those children of `parent` that the source lacks. `after` is the child of `home` that they follow. */
  addChildren(parent: Piece, home: Piece, after?: Piece): Piece | undefined {
    const isNew = this.#twins.get(parent) === home && home.file === parent.file && home.line === parent.line;
    for (const piece of parent.children) {
      if (this.options.stays(piece)) {
        after = this.addChildren(piece, home, after);
        continue;
      }
      const start = after ? home.children.indexOf(after) + 1 : 0;
      const twin = this.#twins.get(piece) ?? this.#versionOf(piece, home, start) ?? this.#insert(piece, home, start);
      // The copy has put a new heading or introduction above shared text.
      if (isNew && twin.parent !== home && home.kind !== "root") {
        twin.parent?.children.splice(twin.parent.children.indexOf(twin), 1);
        home.children.splice(start, 0, Object.assign(twin, { parent: home }));
      }
      if (twin.parent === home) after = twin;
      this.addChildren(piece, twin);
    }
    return after;
  }

  #pairTrees(piece: Piece, twin: Piece): void {
    this.#twins.set(piece, twin);
    this.#paired.add(twin);
    const free = twin.children.filter((child) => !this.#paired.has(child));
    const byKey = groupBy(free.reverse(), ({ key }) => key);
    for (const child of piece.children) {
      const match = this.#twins.has(child) ? undefined : byKey.get(child.key)?.pop();
      if (match) this.#pairTrees(child, match);
    }
  }

  /** The source's other version of a piece, now with all that both say. If they disagree, that is noted as a conflict. */
  #versionOf(piece: Piece, home: Piece, start: number): Piece | undefined {
    const { children } = home;
    const isFree = (each: Piece): boolean => !this.#paired.has(each) && !this.options.canDiffer(each, piece);
    // One side may have split a paragraph in two.
    const previous = children[start - 1];
    if (previous?.kind === "text" && isContent(piece) && previous.key !== piece.key && covers(previous, piece))
      return previous;
    const ahead = children.slice(start, start + MOST_CANDIDATES);
    const nextShared = ahead.findIndex((each) => this.#paired.has(each));
    const samePlace = ahead.slice(0, nextShared < 0 ? undefined : nextShared).filter(isFree);
    const near = [...ahead, ...children.slice(Math.max(start - MOST_CANDIDATES, 0), start)].filter(isFree);
    const twin =
      near.find((each) => isContent(each) && each.kind === piece.kind && each.kind !== "code" && covers(each, piece)) ??
      samePlace.find((each) => areVersions(each, piece, true)) ??
      near.find((each) => areVersions(each, piece, false));
    if (!twin) return undefined;
    const text = unite(twin, piece);
    if (text === undefined) this.#conflict("the two files say this differently", twin, piece);
    else if (text !== twin.text) {
      const covered = samePlace.filter((each) => each !== twin && !each.children.length && covers(piece, each));
      home.children = children.filter((each) => !covered.includes(each));
      Object.assign(twin, { text, file: piece.file, line: piece.line }, wordingOf(twin.kind, text));
      this.added.push(piece);
    }
    this.#pairTrees(piece, twin);
    return twin;
  }

  /** Adds a piece to the source, after what only the source has at this place. A section's own text stays above its subsections. */
  #insert(piece: Piece, home: Piece, start: number): Piece {
    const { children } = home;
    const isSection = (each: Piece | undefined): boolean => each?.kind === "heading";
    let index = piece.kind === "title" ? 0 : start;
    const isPassed = (each: Piece): boolean =>
      isSection(each) ? isSection(piece) && !this.#paired.has(each) : isSection(piece) || !this.#paired.has(each);
    while (piece.kind !== "title" && children[index] && isPassed(children[index] as Piece)) index++;
    while (!isSection(piece) && isSection(children[index - 1])) index--;
    const twin: Piece = { ...piece, parent: home, children: [], previous: this.#twins.get(piece.previous) };
    children.splice(index, 0, twin);
    this.#twins.set(piece, twin);
    this.#paired.add(twin);
    this.added.push(piece);
    return twin;
  }

  #conflict(reason: string, ours: Piece, theirs: Piece): void {
    this.conflicts.push({ reason, sides: [{ ...ours }, theirs] });
  }
}
