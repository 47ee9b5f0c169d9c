import type { Block } from "../syntax/markdown.ts";
import type { Span } from "../syntax/span.ts";

interface Named {
  /** Just the path, or the name of the script. */
  span: Span;
  name: string;
  block: Block;
}

export interface PathReference extends Named {
  kind: "path";
  /** A link's target, a whole code span, or any other word. The first two are surely meant as paths. */
  form: "link" | "code" | "word";
}

export type Runner = "npm" | "pnpm" | "yarn" | "bun" | "make" | "just";

export interface CommandReference extends Named {
  kind: "command";
  runner: Runner;
  /** From `cd`, `-C` and the like. */
  folder?: string | undefined;
  /** A package's name or folder. */
  workspace?: string | undefined;
  /** `yarn NAME` runs an installed program if there is no such script. */
  mayBeProgram?: boolean;
}

export type Reference = PathReference | CommandReference;

/** What a reference leads to in one snapshot. */
export interface Match {
  /**
   * "exact": it is where the text says. "elsewhere": something of that name exists, which a reader may find.
   * "unknown": we cannot tell, as with a Makefile that computes its targets.
   */
  kind: "exact" | "elsewhere" | "missing" | "unknown";
  /** The file or folder; for a command, the manifest that has it or should. */
  target: string;
}
