// What any client loads, in the form that `agents-lint context` reports.

export interface ContextRequest {
  launchFolder: string;
  /** The files that the agent reads, in order. */
  read: readonly string[];
  /** The value of `--instruction-files`. By default the user's own setting, if the snapshot reaches it. */
  mode?: string | undefined;
  /** Whether to search the whole project for what loads on demand. */
  survey?: boolean;
}

export interface ContextFile {
  /** The real path. */
  file: string;
  via:
    | "claude-md"
    | "agents-md"
    | "gemini-md"
    | "instructions"
    | "rule"
    | "scoped-rule"
    | "requested-rule"
    | "import"
    | "auto-memory";
  /** Where it comes from, if it is not one of the project's files. */
  level?: "managed" | "user" | "above" | "added";
  /** For a file that does not load at start: what loads it, as in "a file in api/". */
  trigger?: string;
  /** The path by which the client finds it, if that is a link. */
  link?: string;
  importedBy?: string;
  /** How many imports lead to it from the file that the client looks for by name. */
  hops: number;
  lines: number;
  /** True if the client cuts it short. */
  truncated?: boolean;
  /** What the model gets. Undefined for a file outside the project, which we do not read. */
  text: string | undefined;
}

export interface Skipped {
  file: string;
  reason: string;
}

export interface Named {
  name: string;
  file: string;
}

/** A skill, command or subagent, of which only a description is in context until it is used. */
export interface Described extends Named {
  kind: "skill" | "command" | "subagent";
  /** Its entry in the list that the model gets at start. Empty if it is not in that list. */
  description: string;
  /** What using it loads. */
  body: string;
  /** Why it is not in that list. */
  note?: string;
}

export interface Context {
  startup: ContextFile[];
  onRead: ContextFile[];
  skipped: Skipped[];
  agents: Named[];
  commands: Named[];
  /** All that reading other files could still add. */
  onDemand?: ContextFile[];
  described?: Described[];
  /** Why the client may send less than `described` adds up to, as a sentence. */
  describedCaveat?: string | undefined;
  /** The imports that add nothing, each with why. */
  idleImports?: (Skipped & { importedBy: string })[];
  /** What is in context again after the conversation is compacted, as a sentence or two. */
  afterCompact?: string;
  /** Which of the agent's clients this is true of, if they differ. */
  note?: string;
  /** What else is sent, besides the client's own prompt and its tools. */
  uncounted?: string[];
}

/** What every conversation starts with. */
export type Startup = Pick<Context, "startup" | "described">;

export interface StartupCost {
  file: string;
  tokens: number;
  isDescription: boolean;
}

/** The estimated tokens of each file and description that loads at start. Every report adds up these same figures. */
export function startupCosts({ startup, described = [] }: Startup, bytesPerToken: number): StartupCost[] {
  const cost = (file: string, text: string, isDescription: boolean): StartupCost => ({
    file,
    tokens: estimateTokens(text, bytesPerToken),
    isDescription,
  });
  return [
    ...startup.flatMap(({ file, text }) => (text === undefined ? [] : cost(file, text, false))),
    ...described.flatMap(({ file, description }) => (description ? cost(file, description, true) : [])),
  ];
}

export function startupTokens(startup: Startup, bytesPerToken: number): number {
  return startupCosts(startup, bytesPerToken).reduce((sum, { tokens }) => sum + tokens, 0);
}

/** The lines of a text, without blank ones at its ends. */
export function countLines(text: string): number {
  return text.trim() ? text.trim().split(/\r\n?|\n/).length : 0;
}

/** Fits English prose. About 2.8 fits Spanish. */
export const DEFAULT_BYTES_PER_TOKEN = 3.4;

export function estimateTokens(text: string, bytesPerToken: number): number {
  return Math.ceil(Buffer.byteLength(text) / bytesPerToken);
}
