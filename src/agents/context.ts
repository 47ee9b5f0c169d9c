// What any client loads, in the form that `agents-lint context` reports.

export interface ContextFile {
  /** The real path. */
  file: string;
  via: "claude-md" | "agents-md" | "gemini-md" | "rule" | "scoped-rule" | "import";
  /** The path by which the client finds it, if that is a link. */
  link?: string;
  importedBy?: string;
  /** Imports between it and the file that the client looks for. */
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

export interface Context {
  startup: ContextFile[];
  onRead: ContextFile[];
  skipped: Skipped[];
  agents: Named[];
  commands: Named[];
}

/** Fits English prose. About 2.8 fits Spanish. */
export const DEFAULT_BYTES_PER_TOKEN = 3.4;

export function estimateTokens(text: string, bytesPerToken: number): number {
  return Math.ceil(Buffer.byteLength(text) / bytesPerToken);
}
