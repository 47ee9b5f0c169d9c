// Plans how one group of copies becomes one source with a bridge for each agent.
import type { Agent } from "../../agents/common/agent.ts";
import type { Project } from "../../context/project.ts";
import { resolve } from "../../repo/resolve.ts";
import type { TreeChange } from "../../repo/tree-change.ts";
import { childOf, nameOf } from "../../support/paths.ts";
import { Document } from "../../syntax/document.ts";
import { bridge, type Bridging } from "./bridge.ts";
import type { Group, Member } from "./groups.ts";
import { mergeInto, type Conflict } from "./merge.ts";
import { namesOf, ownPieces } from "./own-text.ts";
import { isContent, joinPieces, pieceTreeOf, subtreeOf, type Piece } from "./pieces.ts";
import { alwaysLoaded, whatGoesWrong, seenFrom } from "./proof.ts";
import { unlist } from "./unlist.ts";

/** The file that most agents read by themselves. */
export const SHARED_NAME = "AGENTS.md";

export interface Unification {
  source: string;
  isNew: boolean;
  /** Each copy, with the number of lines that it adds to the source. */
  copies: (Bridging & { readers: Agent[]; addedLines: number })[];
  /** The lines of the source that name its own agent. The other agents get them too from now on. */
  spreadLines: number[];
  /** The files of settings that lose their entry for a deleted copy. */
  settings: string[];
  changes: TreeChange[];
}

/** `refusal` is a clause that says why no plan gives each agent what it got. */
export type Outcome = { plan: Unification } | { conflicts: Conflict[] } | { refusal: string };

export interface Surroundings {
  project: Project;
  projectAfter(changes: readonly TreeChange[]): Project;
  /** Why text from the file `from` must not be written to a new file `to`, or undefined if it may. */
  objectionTo(from: string, to: string): string | undefined;
}

/**
 * The source is the folder's AGENTS.md if that is one of the copies or can be created. Otherwise, or if some agent would
 * lose by that, each main file is tried in turn.
 */
export function planUnification(surroundings: Surroundings, group: Group): Outcome {
  const { snapshot } = surroundings.project;
  const shared = childOf(group.folder, SHARED_NAME);
  const mainFiles = group.members.filter(({ isMainFile }) => isMainFile).map(({ document }) => document.path);
  const preferred = snapshot.entry(shared)
    ? mainFiles.filter((file) => file === resolve(snapshot, shared).path)
    : [shared];
  let refused: Outcome | undefined;
  for (const source of group.generatorInput ? [group.generatorInput] : new Set([...preferred, ...mainFiles])) {
    const outcome = planWith(surroundings, group, source);
    if (!("refusal" in outcome)) return outcome;
    refused ??= outcome;
  }
  return refused ?? { refusal: "none of them is a main file" };
}

function planWith(surroundings: Surroundings, { folder, members }: Group, source: string): Outcome {
  const { project, projectAfter, objectionTo } = surroundings;
  const original = members.find(({ document }) => document.path === source);
  const { merged, conflicts, text, spreadLines } = mergeAll(project, members, source);
  if (conflicts.length) return { conflicts };

  const before = original?.document.text;
  const changes: TreeChange[] = text === before ? [] : [{ file: source, before, after: text }];
  const withSource = projectAfter(changes);
  const getsSource = (agent: Agent): boolean =>
    alwaysLoaded(withSource, agent, folder).some(({ document }) => document.path === source);
  const copies: Unification["copies"] = [];
  for (const { member, ownLines, addedLines } of merged) {
    const { document: copy, readers } = member;
    const lacking = readers.filter((agent) => !getsSource(agent));
    const bridging = bridge({
      copy,
      ownLines,
      lacking,
      source,
      folder,
      seenFrom: (home) => seenFrom(project, copy, home),
    });
    if (typeof bridging === "string") return { refusal: bridging };
    const created = [...changes, ...bridging.changes].filter(
      (change) => "after" in change && change.before === undefined,
    );
    const [refusal] = created.flatMap(({ file }) => objectionTo(copy.path, file) ?? []);
    if (refusal) return { refusal };
    copies.push({ ...bridging, readers, addedLines });
  }
  const unlisted = unlist(
    project,
    copies.flatMap(({ kind, file }) => (kind === "deleted" ? file : [])),
  );
  changes.push(...copies.flatMap((copy) => copy.changes), ...unlisted);
  const settings = unlisted.map(({ file }) => file);
  const touched = new Set([source, ...changes.map(({ file }) => file)]);
  const refusal = whatGoesWrong(project, projectAfter(changes), { folder, source, touched });
  return refusal ? { refusal } : { plan: { source, isNew: !original, copies, spreadLines, settings, changes } };
}

interface Merged {
  text: string;
  conflicts: Conflict[];
  spreadLines: number[];
  merged: { member: Member; ownLines: Set<number>; addedLines: number }[];
}

/** The text of the source once every copy is merged into it. */
function mergeAll(project: Project, members: readonly Member[], source: string): Merged {
  const original = members.find(({ document }) => document.path === source);
  const lineEnd = (original ?? members[0])?.document.lineEnd ?? "\n";
  const { root, head, tail, pieces } = pieceTreeOf(
    original?.document ?? new Document(source, { bytes: Buffer.alloc(0) }),
  );
  const sides = members.map((member) => {
    const tree = pieceTreeOf(seenFrom(project, member.document, source));
    return { member, tree, keys: new Set(tree.pieces.flatMap(({ key, parts }) => [key, ...parts])) };
  });
  // A comment is for people, so its sentences may well stand in two places.
  const isElsewhere = (member: Member | undefined, { key, parts }: Piece): boolean =>
    sides.some(
      (side) =>
        side.member !== member && [key, ...(key.startsWith("<!--") ? [] : parts)].some((each) => side.keys.has(each)),
    );
  const sourceNames = namesOf(original?.readers ?? []);
  const spread = pieces.filter((piece) => sourceNames.test(piece.text) && !isElsewhere(original, piece));
  const namesByFile = new Map(members.map(({ document, readers }) => [document.path, namesOf(readers)]));
  const namesItsAgent = ({ file, text }: Piece): boolean => namesByFile.get(file)?.test(text) ?? false;

  const conflicts: Conflict[] = [];
  const merged = sides.flatMap(({ member, tree }) => {
    if (member === original) return [];
    const isShared = (piece: Piece): boolean => isElsewhere(member, piece);
    const own = ownPieces(tree.root, { readers: member.readers, sourceName: nameOf(source), isShared });
    // The source has one title, and not one that names an agent.
    const [title, sourceTitle] = [tree.root, root].map(({ children }) => children.find(({ kind }) => kind === "title"));
    if (title && title.key !== sourceTitle?.key && (sourceTitle ?? namesItsAgent(title))) own.add(title);
    const result = mergeInto(root, tree.root, {
      stays: (piece) => own.has(piece),
      canDiffer: (ours, theirs) => namesItsAgent(ours) && namesItsAgent(theirs) && !isShared(theirs),
    });
    conflicts.push(...result.conflicts);
    const addedLines = result.added.filter(isContent).reduce((sum, { text }) => sum + text.split("\n").length, 0);
    return [{ member, ownLines: new Set(Array.from(own, ({ line }) => line)), addedLines }];
  });
  const text = head + joinPieces(subtreeOf(root).slice(1), source, lineEnd) + (original ? tail : lineEnd);
  return { text, conflicts, merged, spreadLines: spread.map(({ line }) => line) };
}
