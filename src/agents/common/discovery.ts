// Finds the files of a project that are, or may be meant as, one agent's.
import { resolve } from "../../repo/resolve.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { chainTo, childOf } from "../../support/paths.ts";
import { escapeRegExp } from "../../support/wording.ts";

export interface Candidate {
  path: string;
  /** The folder that it is for. */
  folder: string;
  /** Its path from there, such as `CLAUDE.md` or `.claude/rules/a.md`. */
  local: string;
}

/** The files of the open formats that several agents read, AGENTS.md and `.agents`, and their misspellings. */
export const SHARED_FILES = [/\.agents?(\/.*)?/, /\.?agents?([._-](local|over+ides?))?\.md/];

/** Matches a path that ends in one of these files. Its first group is the candidate's `local` path. */
export function patternOf(files: readonly RegExp[]): RegExp {
  return new RegExp(`(?:^|/)(${files.map(({ source }) => source).join("|")})$`, "is");
}

export class Discovery {
  readonly candidates: readonly Candidate[];

  /** `isSkipped` is asked about each candidate below the root. `paths` saves a search, if it holds all that can match. */
  constructor(
    readonly snapshot: Snapshot,
    files: readonly RegExp[],
    readonly isSkipped: (candidate: Candidate) => boolean,
    paths = snapshot.find(patternOf(files)),
  ) {
    const pattern = patternOf(files);
    this.candidates = this.#select(paths, (path) => pattern.exec(path)?.[1]);
  }

  /** The candidates whose `local` path matches. */
  matching(pattern: RegExp): Candidate[] {
    return this.candidates.filter(({ local }) => pattern.test(local));
  }

  /** Searches the project again, for files with names that its settings give. */
  named(names: readonly string[]): Candidate[] {
    if (!names.length) return [];
    const escaped = names.map((name) => new RegExp(escapeRegExp(name)));
    return this.#select(this.snapshot.find(patternOf(escaped)), (path) =>
      names.find((name) => `/${path}`.endsWith(`/${name}`)),
    );
  }

  #select(paths: readonly string[], localOf: (path: string) => string | undefined): Candidate[] {
    return paths.flatMap((path) => {
      const local = localOf(path);
      if (!local) return [];
      const candidate = { path, local, folder: path.slice(0, Math.max(path.length - local.length - 1, 0)) };
      return candidate.folder && this.isSkipped(candidate) ? [] : [candidate];
    });
  }
}

/** Whether a folder is, or lies in, a skill's folder. Skills ship templates under the names of instruction files. */
export function isInSkill(snapshot: Snapshot, folder: string): boolean {
  return chainTo(folder).some((above) => above && snapshot.entry(childOf(above, "SKILL.md")));
}

/** The root and the candidates' folders, each before those below it. */
export function foldersOf(candidates: readonly Candidate[]): string[] {
  return [...new Set(["", ...candidates.map(({ folder }) => folder)])].sort();
}

/** The real path of the file that a client would open, which may lie outside the project. Undefined if there is none. */
export function fileAt(snapshot: Snapshot, path: string): string | undefined {
  const { kind, path: file } = resolve(snapshot, path);
  return kind === "file" || (kind === "outside" && snapshot.existsOutside(file)) ? file : undefined;
}

/** The folders down to `folder`, from the nearest one that holds a marker such as `.git`, or else from the root. */
export function chainFromMarker(snapshot: Snapshot, folder: string, markers: readonly string[]): string[] {
  const chain = chainTo(folder);
  const top = chain.findLastIndex((above) => markers.some((marker) => snapshot.entry(childOf(above, marker))));
  return chain.slice(Math.max(top, 0));
}
