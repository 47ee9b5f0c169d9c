import type { GenericSchema, InferOutput, OptionalSchema } from "valibot";
import type { Edit, Span } from "../src/syntax/span.ts";
import type { PlacedEntry } from "../src/syntax/baseline.ts";
import type { Directive } from "../src/syntax/disable-comments.ts";
import type { Project } from "../src/context/project.ts";
import type { MemoryFiles } from "../src/repo/memory.ts";

export type Severity = "error" | "warning" | "advice";

/** A safe fix does what the author evidently meant. An unsafe one makes a choice for them. */
export type Safety = "safe" | "unsafe";

export interface Problem {
  at: Span;
  /** Tells this problem from the rule's others in the file, and stays the same when lines move. */
  subject: string;
  /** How bad it is. An old problem is reported again when this grows. */
  amount?: number;
  /** What happens. */
  message: string;
  /** What to do. */
  help: string;
  related?: { at: Span; message: string }[];
  /** The severity that this problem's evidence calls for. By default it is the rule's. */
  severity?: Severity | undefined;
  /** Its severity when the change being judged has just introduced it. By default it is `severity`. */
  severityIfNew?: Severity | undefined;
  /** The edits that mend it. */
  edits?: Edit[] | undefined;
  /** How safe these edits are. By default they are as safe as the rule's `fix` says. */
  safety?: Safety | undefined;
  /** Paths besides the related places whose change can cause it. A finding in an untouched file names that change. */
  involves?: string[];
  /** True if the message says itself what the change did. */
  namesCause?: boolean;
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
  unusedBaseline: readonly PlacedEntry[];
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
  /** For a rule about what the other rules ran into. */
  runsLast?: boolean;
  /**
   * What it needs to find all that it can: a full run with the whole history, or the right change. Without that, a
   * disable comment or baseline entry for it is not called unused.
   */
  needs?: "history" | "change";
  check(context: RuleContext<OptionValues<Entries>>): Iterable<Problem>;
}

export function defineRule<Entries extends OptionSchemas>(rule: Rule<Entries>): Rule<Entries> {
  return rule;
}
