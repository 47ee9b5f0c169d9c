// What a script does, in the same terms for every language. A reader leaves out whatever it cannot follow.
import type { Range } from "../syntax/span.ts";

/** A JSON object that a script prints. A value that is computed at run time is undefined. */
export interface Printed {
  [key: string]: Printed | string | boolean | undefined;
}

export interface Print extends Range {
  kind: "print";
  /** The source of what is printed. */
  text: string;
  toStderr: boolean;
  /** "text" is surely not JSON, and "unknown" may be. */
  value: Printed | "text" | "unknown";
  /** An object that is printed in its language's own notation, which is not JSON. */
  notJson?: Printed | undefined;
}

export interface Exit extends Range {
  kind: "exit";
  /** Undefined if it is computed. */
  code: number | undefined;
  /** True for an exception that nothing catches. */
  isThrown?: boolean;
  /** Set if it asks for code 2 but does not end the script: a handler catches it, or it ends only a stage of a pipe. */
  swallowed?: "handler" | "pipe" | undefined;
}

/** Statements that run one after another, such as the body of an `if`. */
export interface Branch {
  /** The source of its condition, or the name of its function. Empty for the top level. */
  condition: string;
  /** True in a `catch` or an `except`. */
  handlesError: boolean;
  steps: (Print | Exit)[];
}

/** A read of the JSON on stdin. `.tool_input.command` has the path `["tool_input", "command"]`. */
export interface FieldRead extends Range {
  path: string[];
}

export interface Outline {
  branches: Branch[];
  reads: FieldRead[];
  /** The environment variables that it reads and does not set. */
  variables: (Range & { name: string })[];
  /** Where it reads its first argument, if it reads nothing from stdin. */
  argument: Range | undefined;
  /** True if it runs or imports other code of the project, which may exit or print in its place. */
  delegates: boolean;
}

/** What the source of a text shows: it starts with a word, so it is no JSON, or it may be anything. */
export function kindOfText(start: string): "text" | "unknown" {
  return /^\s*(?![$%\\`])[^\s{}"]/.test(start) ? "text" : "unknown";
}
