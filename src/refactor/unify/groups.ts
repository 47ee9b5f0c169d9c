// Finds the files that hold copies of one folder's general instructions.
import type { Agent, Load } from "../../agents/common/agent.ts";
import { driftedCopies } from "../../context/copies.ts";
import type { LoadGraph } from "../../context/graph.ts";
import type { Project } from "../../context/project.ts";
import { groupBy } from "../../support/collections.ts";
import { isMachinePath, isPersonal } from "../../support/paths.ts";
import type { Document } from "../../syntax/document.ts";
import { isContent, pieceTreeOf } from "./pieces.ts";

/** Two files are copies if they share this much of the longer one's sentences. */
const COPIED_SHARE = 0.5;
const FEWEST_SHARED = 3;
/** A main file has fallen behind another if that one has this much of it, however much more it has. */
const OUTGROWN_SHARE = 0.8;
const FEWEST_OUTGROWN = 5;

/** A file that always loads in its folder, with the agents that open it themselves. */
export interface Member {
  document: Document;
  readers: Agent[];
  isMainFile: boolean;
}

export interface Group {
  folder: string;
  members: Member[];
  /** The member that a generated file is made from. It must keep the whole text. */
  generatorInput?: string | undefined;
}

/** Each group has a main file, at least two files, and at least two agents. Equal copies count as well as drifted ones. */
export function groupsOf({ graph, settings }: Project): Group[] {
  const drifted = new Set(driftedCopies(graph).map(({ original, copy }) => `${original.file}\0${copy.file}`));
  const haveDrifted = (a: Member, b: Member): boolean => drifted.has(`${a.document.path}\0${b.document.path}`);
  const areCopies = (a: Member, b: Member): boolean => haveDrifted(a, b) || haveDrifted(b, a) || shareEnough(a, b);
  const loads = graph.loads.filter((load) => isCandidate(load) && !settings.ignores(load.document.path));
  return [...groupBy(loads, ({ folder }) => folder)].flatMap(([folder, inFolder]) => {
    const free = new Set(membersOf(inFolder));
    const groups: Group[] = [];
    for (const first of free) {
      if (!first.isMainFile) continue;
      const members = [first];
      free.delete(first);
      for (const member of members)
        for (const other of member.isMainFile ? free : [])
          if (areCopies(member, other) && free.delete(other)) members.push(other);
      if (members.length > 1 && new Set(members.flatMap(({ readers }) => readers)).size > 1)
        groups.push({ folder, members });
    }
    return groups;
  });
}

function isCandidate({ kind, when, path, document, inPlugin }: Load): boolean {
  const isShared = !inPlugin && !isPersonal(path) && !isMachinePath(document.path);
  return isShared && when === "always" && (kind === "instructions" || kind === "rule");
}

function membersOf(loads: readonly Load[]): Member[] {
  return [...groupBy(loads, ({ document }) => document)].map(([document, own]) => ({
    document,
    readers: [...new Set(own.map(({ agent }) => agent))],
    isMainFile: own.some(
      ({ kind, agent, path }) => kind === "instructions" || agent.mainFiles.some((name) => path.endsWith(name)),
    ),
  }));
}

function shareEnough(a: Member, b: Member): boolean {
  const [first, second] = [a.document.parsed(sentencesOf), b.document.parsed(sentencesOf)];
  const shared = [...first].filter((sentence) => second.has(sentence)).length;
  const isOutgrown = shared >= Math.max(FEWEST_OUTGROWN, Math.min(first.size, second.size) * OUTGROWN_SHARE);
  return (
    (isOutgrown && a.isMainFile && b.isMainFile) ||
    shared >= Math.max(FEWEST_SHARED, Math.max(first.size, second.size) * COPIED_SHARE)
  );
}

function sentencesOf(document: Document): Set<string> {
  const pieces = pieceTreeOf(document).pieces.filter(isContent);
  return new Set(pieces.flatMap(({ parts }) => parts).filter((part) => !/^@\S+$/.test(part)));
}

/** The drifted pairs that no group holds: rules of one name, each with its own client's front matter. */
export function driftedRules(graph: LoadGraph, groups: readonly Group[]): [string, string][] {
  const grouped = new Set(groups.flatMap(({ members }) => members.map(({ document }) => document.path)));
  return driftedCopies(graph).flatMap(({ original, copy }) =>
    grouped.has(original.file) && grouped.has(copy.file) ? [] : [[original.file, copy.file]],
  );
}
