// The library's types. They are published as they are, so they must not refer to internal types.

export type Severity = "error" | "warning" | "advice";

/** A safe fix does what the author evidently meant. An unsafe one makes a choice for them. */
export type Safety = "safe" | "unsafe";

/** Offsets into a file's text. `end` is exclusive, and a finding about a whole file has 0 for both. */
export interface Span {
  file: string;
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

export interface Problem {
  at: Span;
  /** What is wrong. */
  message: string;
  /** How to mend it. By default the rule's summary. */
  help?: string;
  /** Tells this problem from the file's others, and stays the same when lines move. By default the message. */
  subject?: string;
  related?: { at: Span; message: string }[];
  /** The edits that fix the problem. They must not overlap. */
  edits?: Edit[];
}

export interface AgentFile {
  /** From the project's root, with `/`. */
  path: string;
  /** A "rule" is one of `.claude/rules`; other agents' rules are "instructions". Settings and manifests are "other". */
  kind: "instructions" | "rule" | "subagent" | "skill" | "command" | "other";
  /** The text as it was saved, with its byte order mark and line ends. */
  text: string;
  /** Whether Claude Code, launched at the root, loads it at start. */
  loadsAtStart: boolean;
  /** The front matter as the client parses it. Undefined if there is none, or it is not a map. */
  readonly frontMatter: Record<string, unknown> | undefined;
  /** A place in this file, by offsets into `text`. Without arguments it stands for the whole file. */
  span(start?: number, end?: number): Span;
}

export interface RuleContext<Options> {
  files: readonly AgentFile[];
  /** Every file of the project. */
  paths: () => readonly string[];
  /** Any file's text, in the state that is being judged. */
  read: (path: string) => string | undefined;
  optionsFor: (path: string) => Options;
}

export interface Rule<Options = Record<string, unknown>> {
  /** With a prefix of your own: `team/no-todo`. */
  id: string;
  severity: Severity;
  summary: string;
  /** Markdown, for `agents-lint explain` and SARIF. */
  explanation?: string;
  /** How safe its problems' edits are. By default unsafe. */
  fix?: Safety;
  /** The defaults. A configured value must be of its default's type. */
  options?: Options;
  /** Must be synchronous, and read only through its context. It can be called several times in a run. */
  check(context: RuleContext<Options>): Iterable<Problem>;
}

export interface ProjectOptions {
  /** By default the top of the git work tree around the current folder. */
  root?: string;
  /** A configuration, or the path of one, in place of the project's. */
  config?: string | Record<string, unknown>;
  /** Texts that take the place of files or add to them, by path from the root. */
  files?: Record<string, string>;
}

export interface LintOptions extends ProjectOptions {
  /** Report only on these files and folders, from the root. */
  paths?: string[];
  staged?: boolean;
  since?: string;
  /** False to report what the baseline accepts too. */
  baseline?: boolean;
  /** Rules, or modules as for `--plugin`. */
  plugins?: (string | Rule<object>)[];
}

/** Lines and columns count from 1, and the end column is exclusive. */
export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  help: string;
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  related: { file: string; line: number; column: number; message: string }[];
  fix: Safety | null;
}

/** Something that the agent may do, or a restriction that it has lost. */
export interface Power {
  /** An id that `agents-lint context --agent` takes. */
  agent: string;
  kind: "allow" | "ask" | "deny" | "hook" | "script" | "mcp-server" | "plugin" | "env" | "setting" | "tools";
  change: "added" | "edited" | "removed";
  /** The rule, the hook's event, the script's path, or the name of the server, plugin, variable or key. */
  name: string;
  /** What it means, in plain words. */
  message: string;
  file: string;
  /** Null for one that was removed. */
  line: number | null;
}

export interface LintResult {
  /** The agent files. */
  checked: string[];
  /** Errors, warnings and advice. */
  findings: Finding[];
  /** With `staged` or `since`, what the change lets the agent do. Otherwise all that the project grants. */
  powers: Power[];
}

export interface FixOptions extends LintOptions {
  /** Apply the unsafe fixes too. */
  unsafe?: boolean;
  /** False to leave the disk as it is. A text from `files` is never written. */
  write?: boolean;
}

export interface FixResult extends LintResult {
  /** `before` is undefined for a new file. */
  changes: { file: string; before: string | undefined; after: string }[];
  /** The files that could not be written. */
  declined: { file: string; reason: string }[];
}

export interface ContextOptions extends ProjectOptions {
  /** An id that `agents-lint context --agent` takes. By default "claude". */
  agent?: string;
  /** Where the client is launched, from the root. */
  folder?: string;
  /** The files that the agent reads, from the root. */
  read?: string[];
}

export interface LoadedFile {
  file: string;
  via: string;
  importedBy?: string;
  lines: number;
  /** An estimate from the text's size. */
  tokens: number;
  truncated?: boolean;
  /** What the model gets. Undefined for a file outside the project. */
  text?: string;
}

export interface Context {
  startup: LoadedFile[];
  onRead: LoadedFile[];
  /** All that reading other files could still add. */
  onDemand?: LoadedFile[];
  skipped: { file: string; reason: string }[];
  agents: { name: string; file: string }[];
  commands: { name: string; file: string }[];
  /** The skills, commands and subagents, with the estimated cost of listing each and of using it. */
  descriptions?: { kind: string; name: string; file: string; tokens: number; bodyTokens: number }[];
}
