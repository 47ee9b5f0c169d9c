// The table in which a client describes its settings, hooks, MCP servers, subagents, commands and skills.
// See "Describe an agent's set-up" in docs/extending.md. A list of names is one string, with white space between them.
import type { Data, Parsed } from "../../../syntax/data.ts";
import type { Sources } from "../../../syntax/document-cache.ts";
import type { Document } from "../../../syntax/document.ts";
import type { Schema } from "../../../syntax/schema.ts";
import type { Fault } from "../fault.ts";
import type { Protocol } from "../guards/protocol.ts";
import type { Access, Power } from "../powers.ts";

/** One kind of file. */
export interface SetupFormat {
  /** The text of a subagent, command or skill is linted too, for stale facts and the like. */
  kind: "settings" | "subagent" | "command" | "skill";
  /** From the folder that the file is for. A name may have one `*`, and `**` may stand before the last name. */
  paths: readonly string[];
  /** "jsonc" allows comments and trailing commas. "lenient-front-matter" quotes troublesome values and tries again. */
  syntax: "json" | "json-with-comments" | "jsonc" | "toml" | "text" | "front-matter" | "lenient-front-matter";
  /** Takes the place of the parser for `syntax`, if the client's own differs from it. */
  parse?(document: Document): Parsed;
  /** Whether a file that `paths` match is none of this kind after all. */
  passesOver?(document: Document, path: string): boolean;
  /** The program that reads it, if messages should not name the agent. */
  reader?: string;
  /** What the client does with a file that does not parse or that breaks `schema`. Without this, neither is reported. */
  rejection?: Outcome;
  /** Whether a byte order mark leads to `rejection` too. */
  rejectsByteOrderMark?: boolean;
  /** Only what the client rejects. It is a function, so that a project without such files does not build it. */
  schema?(): Schema;
  /** Further schemas, whose breach has another outcome than `rejection`. */
  checks?: readonly Check[];
  keys?: KeyTable;
  hooks?: HookFormat;
  servers?: ServerFormat;
  /** The key that lists a subagent's tools. */
  tools?: { key: string; names?: string; outcome?: Outcome };
  /** The paths of its lists of permissions, and what an entry means. Undefined for an entry that matches nothing. */
  permissions?: { allow?: string; ask?: string; deny?: string; accessOf(entry: string): Access | undefined };
  /** The settings that grant or restrict. */
  grants?: readonly Grant[];
  /** Faults that no table can express. */
  faults?(file: SetupFile): SetupFault[];
  /** The same, for faults that depend on other files. */
  projectFaults?(file: SetupFile, sources: Sources): SetupFault[];
  /** Powers that no table can express. */
  powers?(file: SetupFile): Power[];
}

/** What a client does about a fault. */
export interface Outcome {
  /** It follows the client's name in a message: "does not start", "drops this subagent". */
  effect: string;
  /** True if the real client was seen to do this, and the author loses something by it. Only then is it an error. */
  isRecorded?: boolean;
  /** True if few maintainers would act on it. Then it is advice, and a warning only in the change that adds it. */
  isMinor?: boolean;
}

export const DOES_NOT_START: Outcome = { effect: "does not start", isRecorded: true };

export interface Check {
  schema(): Schema;
  outcome: Outcome;
  help?: string;
}

/** A path has dots between its keys, and `*` for any key. The top of the file is "". */
export interface KeyTable {
  /**
   * The keys of the object at each path. Clients gain keys often, so another key is only reported if it is a misspelling
   * of one of these, or belongs at the top.
   */
  known: Readonly<Record<string, string>>;
  /** The paths that do nothing, each with the path that is meant: other clients' names, and retired ones. "" means none. */
  instead?: Readonly<Record<string, string>>;
  /** True if a key that the client does not know leads to the format's `rejection`. */
  isStrict?: boolean;
  /** True if it is strict and `known` is complete, so that any other key is reported. */
  isClosed?: boolean;
}

export interface HookFormat {
  /** The path of the object that has a key for each event. */
  under: string;
  events: string;
  /** Keys beside the events that are no events. */
  otherKeys?: string;
  /** The events at which a hook can stop an action. */
  guards: string;
  /** What a guard is given and how it blocks. Without this, what hooks run is not judged. One agent has one. */
  protocol?: Protocol;
  /** "grouped": each event lists `{ matcher, hooks: [HANDLER] }`. "flat": it lists the handlers themselves. */
  shape: "grouped" | "flat";
  /** True if the other shape works too. */
  takesBothShapes?: boolean;
  /** True if an event may hold one entry in place of a list. */
  takesSingleEntry?: boolean;
  /** What a handler needs in order to run. */
  handler(): Schema;
  /** The keys of a handler that may hold a command for a POSIX shell. By default `command`. */
  commandKeys?: string;
  /** The key of a handler that names the folder in which it runs. */
  folderKey?: string;
  /** The variables that the client sets to the project's folder. Undefined if these are not known. */
  projectVariables?: string;
  /** True if the client runs a script that lacks its execute bit all the same. */
  setsExecuteBit?: boolean;
  timeout?: { key: string; unit: "seconds" | "milliseconds" };
  /** The events whose `matcher` is compared with the name of a tool, and the names of the built-in tools. */
  matches?: { events: string; tools: string };
  /** True if the real client was seen not to run a hook with a wrong event, shape or matcher. */
  isRecorded?: boolean;
}

export interface ServerFormat {
  /** The paths of the objects that have a key for each MCP server. The first is the one that we suggest. */
  under: readonly [string, ...string[]];
  /** What one server needs in order to load. */
  schema?(): Schema;
  /** True if `command` is only the name of a program, so that arguments in it keep the server from starting. */
  takesBareCommand?: boolean;
  /** For a client that does not expand an editor's `${env:NAME}`: whether it expands `${NAME}`, and what to write. */
  variables?: { expands: "shell" | "none"; help: string };
  /** True if the real client was seen not to start a server with one of these faults. */
  isRecorded?: boolean;
}

/** The setting at `path` counts when it has this value. Without a value, each text in it or in its list counts. */
export interface Grant extends Pick<Power, "effect" | "risk" | "restricts"> {
  path: string;
  value?: string | boolean;
  /** True if the client runs the text as a command. */
  isCommand?: boolean;
}

/** A file that a format's `paths` match. */
export interface SetupFile {
  format: SetupFormat;
  document: Document;
  /** The path by which the client finds it, which may be a link. */
  path: string;
  /** The folder that it is for. */
  folder: string;
  /** Undefined if it does not parse. For Markdown without front matter it is an empty object. */
  readonly data: Data | undefined;
}

export interface SetupFault extends Fault {
  /** Tells it from the file's other faults, and stays the same when lines move. */
  subject: string;
  outcome: Outcome;
}
