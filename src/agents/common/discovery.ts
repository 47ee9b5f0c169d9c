// Finds, in one pass over a project's paths, what is or might be meant as a file of the agents besides Claude Code.
import { resolve } from "../../repo/resolve.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { chainTo, childOf } from "../../support/paths.ts";
import type { Candidate } from "../claude/discovery.ts";

/** Quicker than the marker, and true wherever that is. */
const HINT = /agent|codex|gemini|cursor|instruction/i;
const MARKER = new RegExp(
  "(?:^|/)((?:\\.(?:agents?|codex|gemini|cursor)|\\.github/instructions?)(?:/[^]*)?" +
    "|\\.(?:cursor[-_]?rules(?:\\.mdc?)?|geminiignore)" +
    "|(?:\\.\\w+/)?copilot[-_.]instructions?\\.md|\\.github/[^/]+\\.instructions\\.md" +
    "|\\.?(?:agents?|codex|gemini)(?:[._-](?:local|over+ides?))?\\.md)$",
  "i",
);

export class Discovery {
  readonly candidates: readonly Candidate[];

  /** `isIgnored` is asked about each candidate below the root. */
  constructor(
    readonly snapshot: Snapshot,
    readonly isIgnored: (candidate: Candidate) => boolean,
  ) {
    this.candidates = this.#select(
      snapshot.files().filter((path) => HINT.test(path)),
      (path) => MARKER.exec(path)?.[1],
    );
  }

  /** Those whose `local` path matches. */
  matching(pattern: RegExp): Candidate[] {
    return this.candidates.filter(({ local }) => pattern.test(local));
  }

  /** The files with names that a project has configured. This is another pass, unless there are none. */
  named(names: readonly string[]): Candidate[] {
    if (!names.length) return [];
    return this.#select(this.snapshot.files(), (path) =>
      names.find((name) => path === name || path.endsWith(`/${name}`)),
    );
  }

  #select(paths: readonly string[], localOf: (path: string) => string | undefined): Candidate[] {
    return paths.flatMap((path) => {
      const local = localOf(path);
      if (!local) return [];
      const candidate = { path, local, folder: path.slice(0, Math.max(path.length - local.length - 1, 0)) };
      return candidate.folder && (this.isIgnored(candidate) || this.#isMaterial(candidate.folder)) ? [] : [candidate];
    });
  }

  /** Skills ship templates under the names of instruction files, and nobody works inside `.claude`. */
  #isMaterial(folder: string): boolean {
    return (
      /(^|\/)\.claude(\/|$)/.test(folder) ||
      chainTo(folder).some((above) => above && this.snapshot.entry(childOf(above, "SKILL.md")))
    );
  }
}

/** The root and the candidates' folders, each before those below it. */
export function foldersOf(candidates: readonly Candidate[]): string[] {
  return [...new Set(["", ...candidates.map(({ folder }) => folder)])].sort();
}

/** The real path of the file that a client would open, which may lie outside the project. */
export function fileAt(snapshot: Snapshot, path: string): string | undefined {
  const { kind, path: file } = resolve(snapshot, path);
  return kind === "file" || (kind === "outside" && snapshot.existsOutside(file)) ? file : undefined;
}

/** The folders down to `folder` from the nearest one that holds a marker, or from the root. */
export function chainFromMarker(snapshot: Snapshot, folder: string, markers: readonly string[]): string[] {
  const chain = chainTo(folder);
  const top = chain.findLastIndex((above) => markers.some((marker) => snapshot.entry(childOf(above, marker))));
  return chain.slice(Math.max(top, 0));
}
