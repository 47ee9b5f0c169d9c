import type { Finding, LintResult } from "../engine/finding.ts";
import type { Style } from "./style.ts";

/** What a run has to say. `findings` holds them all, `shown` those that the flags ask to list. */
export interface Report extends LintResult {
  shown: Finding[];
  /** True if the terminal is to list each of `shown`, and not to fold long runs of one rule. */
  showsAll?: boolean | undefined;
  /** True under `--staged`. */
  isStaged?: boolean | undefined;
  /** What `--fix` did. */
  fixed?: { fixes: number; files: number; areUnstaged: boolean };
  /** The project's folder inside its repository, for the formats whose paths start there: "" or "packages/web/". */
  prefix: string;
  /** In a run that judges a change, where that was measured. */
  startupTokensBefore?: number | undefined;
}

export interface Terminal {
  style: Style;
  showPath: ShowPath;
}

/** Spells a project path as the user would type it from where they are. */
export type ShowPath = (path: string) => string;
