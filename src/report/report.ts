import type { Finding, LintResult } from "../engine/finding.ts";
import type { Style } from "./style.ts";

/** What a run has to say. `findings` holds them all, `shown` those that the flags ask to list. */
export interface Report extends LintResult {
  shown: Finding[];
  /** What `--fix` did. */
  fixed?: { fixes: number; files: number };
}

export interface Terminal {
  style: Style;
  /** A project path as the user would type it from where they are. */
  showPath(path: string): string;
}
