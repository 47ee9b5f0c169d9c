// Works out what the fixes do to the files, in memory.
import { overlay, withMoves } from "../repo/memory.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { textsOf, type TreeChange } from "../repo/tree-change.ts";
import { cached, groupBy } from "../support/collections.ts";
import { applyEdits, type Edit } from "../syntax/span.ts";
import type { Fix } from "./finding.ts";
import type { Linter } from "./lint.ts";

/** One fix can uncover the next: a renamed `globs:` may hold a `./` pattern. */
const MOST_PASSES = 20;

/** The changes to one file, or to several that a fix spans. They must be written together or not at all. */
export interface FixGroup {
  changes: TreeChange[];
  /** How many findings it mends. */
  fixes: number;
}

/** What the fixes have made of one file so far. */
interface Draft {
  file: string;
  /** The path that it had at the start. */
  origin: string;
  /** Undefined until it is edited. `before` is undefined for a new file. */
  text?: { before: string | undefined; after: string };
  fixes: number;
  /** The drafts that a fix ties it to, itself included. They all share this list. */
  group: Draft[];
}

/**
 * What the fixes change. Nothing is written. With `canMove` false, a fix that moves or deletes a file is left out whole.
 */
export async function planFixes(
  snapshot: Snapshot,
  linter: Linter,
  includeUnsafe: boolean,
  canMove = true,
): Promise<FixGroup[]> {
  const drafts = new Drafts(snapshot);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const { findings } = await linter(withChanges(snapshot, changesIn(drafts.groups())));
    const fixes = findings
      .flatMap(({ fix }) => fix ?? [])
      .filter((fix) => (includeUnsafe || fix.safety === "safe") && (canMove || onlyEdits(fix)))
      .filter(({ moves = [] }) => !moves.some(({ to }) => to !== undefined && snapshot.entry(to)));
    if (!fixes.length) break;
    drafts.apply(compatible(fixes));
  }
  return drafts.groups();
}

/** Whether a host that can only edit text can apply the fix. */
export function onlyEdits({ moves }: Fix): boolean {
  return !moves?.length;
}

export function changesIn(groups: readonly FixGroup[]): TreeChange[] {
  return groups.flatMap(({ changes }) => changes);
}

/** The project as it would be after the changes. */
export function withChanges(snapshot: Snapshot, changes: readonly TreeChange[]): Snapshot {
  const moves = changes.flatMap((change): [string, string | undefined][] => {
    if ("from" in change) return [[change.from, change.file]];
    return "link" in change && change.link === undefined ? [[change.file, undefined]] : [];
  });
  const written = changes.flatMap((change): [string, string | { link: string }][] => {
    const content = "link" in change && change.link !== undefined ? { link: change.link } : textsOf(change).after;
    return content === undefined ? [] : [[change.file, content]];
  });
  const moved = moves.length ? withMoves(snapshot, new Map(moves)) : snapshot;
  return written.length ? overlay(moved, Object.fromEntries(written)) : moved;
}

class Drafts {
  /** By the path that the file has now, or had last. */
  readonly #drafts = new Map<string, Draft>();
  readonly #deleted = new Set<Draft>();

  constructor(readonly snapshot: Snapshot) {}

  /** The fixes must not collide. Their edits name each file by the path that it has before the moves. */
  apply(fixes: readonly Fix[]): void {
    for (const { edits, moves = [] } of fixes) {
      const files = [...edits.map(({ file }) => file), ...moves.map(({ from }) => from)];
      const [first, ...others] = files.map((file) => this.#draftOf(file));
      if (!first) continue;
      first.fixes++;
      for (const other of others) join(first, other);
    }
    const edits = fixes.flatMap((fix) => fix.edits);
    for (const [file, inFile] of groupBy(edits, (edit) => edit.file)) {
      const text = this.#textOf(this.#draftOf(file));
      text.after = applyEdits(text.after, inFile);
    }
    for (const { from, to } of fixes.flatMap(({ moves = [] }) => moves)) {
      const draft = this.#draftOf(from);
      if (to === undefined) this.#deleted.add(draft);
      else {
        this.#drafts.delete(from);
        this.#drafts.set((draft.file = to), draft);
      }
    }
  }

  groups(): FixGroup[] {
    return [...new Set(Array.from(this.#drafts.values(), ({ group }) => group))]
      .map((group) => ({
        changes: group.flatMap((draft) => this.#changeOf(draft) ?? []),
        fixes: group.reduce((sum, { fixes }) => sum + fixes, 0),
      }))
      .filter(({ changes }) => changes.length);
  }

  #changeOf(draft: Draft): TreeChange | undefined {
    const { file, origin, text } = draft;
    if (this.#deleted.has(draft)) {
      const { before } = this.#textOf(draft);
      return before === undefined ? undefined : { file: origin, before, link: undefined };
    }
    if (!text || text.before === text.after) return file === origin ? undefined : { file, from: origin };
    const { before, after } = text;
    return before === undefined || file === origin
      ? { file, before, after }
      : { file, from: origin, edit: { before, after } };
  }

  #draftOf(file: string): Draft {
    return cached(this.#drafts, file, () => {
      const draft: Draft = { file, origin: file, fixes: 0, group: [] };
      draft.group.push(draft);
      return draft;
    });
  }

  #textOf(draft: Draft): NonNullable<Draft["text"]> {
    if (draft.text) return draft.text;
    const contents = this.snapshot.entry(draft.origin) && this.snapshot.read(draft.origin);
    const before = contents && "bytes" in contents ? contents.bytes.toString() : undefined;
    return (draft.text = { before, after: before ?? "" });
  }
}

function join(first: Draft, other: Draft): void {
  if (first.group === other.group) return;
  for (const draft of other.group) {
    first.group.push(draft);
    draft.group = first.group;
  }
}

/** The fixes that can be applied at once. One that collides with an earlier one waits, whole, for the next pass. */
function compatible(fixes: readonly Fix[]): Fix[] {
  // By file, the offsets that the chosen edits replace or insert at.
  const taken = new Map<string, Set<number>>();
  const moved = new Set<string>();
  const offsetsOf = ({ start, end }: Edit): number[] =>
    Array.from({ length: Math.max(end - start, 1) }, (_, index) => start + index);
  const collides = (edit: Edit): boolean =>
    moved.has(edit.file) || offsetsOf(edit).some((offset) => taken.get(edit.file)?.has(offset));
  return fixes.filter(({ edits, moves = [] }) => {
    const paths = moves.flatMap(({ from, to }) => [from, to ?? from]);
    if (edits.some(collides) || paths.some((path) => moved.has(path) || taken.has(path))) return false;
    for (const path of paths) moved.add(path);
    for (const edit of edits)
      for (const offset of offsetsOf(edit)) cached(taken, edit.file, () => new Set<number>()).add(offset);
    return true;
  });
}
