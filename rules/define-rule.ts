import type { GenericSchema, InferOutput, OptionalSchema } from "valibot";
import type { Edit, Span } from "../src/syntax/span.ts";
import type { PlacedEntry } from "../src/syntax/baseline.ts";
import type { Change, Past } from "../src/change/change.ts";
import type { Directive } from "../src/syntax/disable-comments.ts";
import type { Project } from "../src/context/project.ts";
import type { MemoryFiles } from "../src/repo/memory.ts";

export type Severity = "error" | "warning" | "advice";

/** A safe fix does what the author evidently meant. An unsafe one makes a choice for them. */
export type Safety = "safe" | "unsafe";

/** Moves a file that is not a link to a path where nothing is. Without `to` it deletes the file. */
export interface FileMove {
  from: string;
  to: string | undefined;
}

export interface Problem {
  at: Span;
  /** Tells this problem from the rule's others in the file, and stays the same when lines move. */
  subject: string;
  /** The project path that a relative `subject` stands for. It stays the same when a move respells the subject. */
  target?: string | undefined;
  /** How bad it is. An old problem is reported again when this grows. */
  amount?: number;
  /** What happens. */
  message: string;
  /** What to do. */
  help: string;
  /** A better `help` that is slow to work out. The engine calls it only for a finding that is new and is shown. */
  slowHelp?(): string | undefined;
  related?: { at: Span; message: string }[];
  /**
   * A sentence that names what lies behind it, if other problems may have the same cause. The terminal shows a rule's
   * problems with one cause together. Where two rules about a change report one cause on one line, they give one finding.
   */
  cause?: string | undefined;
  /** The severity that this problem's evidence calls for. By default it is the rule's. */
  severity?: Severity | undefined;
  /** Its severity when the change being judged has just introduced it. By default it is `severity`. */
  severityIfNew?: Severity | undefined;
  /** The edits that mend it. */
  edits?: Edit[] | undefined;
  /** The files that the fix moves, after its edits. Only the command line applies such a fix. */
  moves?: FileMove[] | undefined;
  /** How safe these edits are. By default they are as safe as the rule's `fix` says. */
  safety?: Safety | undefined;
  /** Paths besides the related places whose change can cause it. A finding in an untouched file names that change. */
  involves?: string[];
  /**
   * Revises the problem with what git's history and the change show, or withdraws it by returning undefined. History is
   * slow to read, so the engine calls this only for the problems that it is about to report.
   */
  withPast?(past: Past): Partial<Omit<Problem, "subject" | "withPast">> | undefined;
}

/** An entry of the baseline that differs from what the run found. */
export interface OutdatedEntry {
  entry: PlacedEntry;
  /** The finding that it accepts, which has moved or shrunk. Undefined if there is none. */
  finding: { file: string; amount: number } | undefined;
}

/** A disable comment, or one rule in it, that silenced nothing. */
export interface UnusedDirective {
  directive: Directive;
  rule: Directive["rules"][number] | undefined;
  /** The nearest id, if no rule has this one. */
  instead?: string;
}

export interface RuleContext<Options> extends Project {
  /** The configuration can set options for some files only. */
  optionsFor(file: string): Options;
  /** Filled in for a rule that `runsLast`. */
  unusedDirectives: readonly UnusedDirective[];
  outdatedEntries: readonly OutdatedEntry[];
}

type OptionSchemas = Record<string, OptionalSchema<GenericSchema, unknown>>;

type OptionValues<Entries extends OptionSchemas> = { [Name in keyof Entries]: InferOutput<Entries[Name]> };

export interface Examples {
  bad: MemoryFiles;
  good: MemoryFiles;
  /** For a rule about changes: the project that both were changed from. */
  before?: MemoryFiles;
  renames?: Record<string, string>;
}

export interface Rule<Entries extends OptionSchemas = OptionSchemas> {
  id: string;
  severity: Severity;
  /** Markdown, for a rule whose problems carry their own severity: which of them differ from `severity`, and how. */
  severityVaries?: string;
  summary: string;
  /** Markdown: the harm, and what is and is not reported. */
  explanation: string;
  fix?: { safety: Safety; summary: string };
  /** Each has a default and a description. */
  options?: Entries;
  /** Both run as tests, and are shown on the rule's page. */
  examples(): Examples;
  /** Where a disable comment counts, besides the place of the finding. */
  alsoSilencedAt?: "file" | "related";
  /** True if it must run after all other rules, because it reports on what they did, such as which comments they used. */
  runsLast?: boolean;
  /** For a rule whose `check` is too slow for a hook. When a change is judged, only its `checkChange` runs. */
  checksFullRunsOnly?: boolean;
  /** Finds the problems in one state of the project. The engine tells which of them a change introduced. */
  check?(context: RuleContext<OptionValues<Entries>>): Iterable<Problem>;
  /**
   * Finds the problems that lie in a change itself, such as a removal. `context` is the state after it. The message says
   * what the change did, and the finding replaces any other at the same place.
   */
  checkChange?(change: Change, context: RuleContext<OptionValues<Entries>>): Iterable<Problem>;
}

export function defineRule<Entries extends OptionSchemas>(rule: Rule<Entries>): Rule<Entries> {
  return rule;
}
