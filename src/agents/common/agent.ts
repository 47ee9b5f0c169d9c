// What a client must describe for agents-lint to lint its files. See "Add an agent" in docs/extending.md.
import type { Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import type { Span } from "../../syntax/span.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import type { MemoryFile } from "./memory-file.ts";
import type { Context, ContextRequest, Startup } from "./context.ts";
import type { Candidate, Discovery } from "./discovery.ts";
import type { Globs } from "./globs.ts";
import type { Power } from "./powers.ts";
import type { SetupFormat } from "./setup/format.ts";

/** `files`, `signs` and `opens` match a path from the folder that the file is for, such as `.cursor/rules/a.mdc`. */
export interface Agent<Model extends AgentModel = AgentModel> {
  /** Its name in the configuration and in `--agent`. */
  id: string;
  /** Its name in messages. */
  title: string;
  /** Where a folder's general instructions go. The first is the one that we suggest. */
  mainFiles: readonly [string, ...string[]];
  /** The folders that hold its configuration. */
  folders: readonly string[];
  /** Its files, and misnamed ones that may be meant for it. These have no anchors or flags, and ignore letter case. */
  files: readonly RegExp[];
  /** The files that only this agent reads. One of them shows that a project uses it. */
  signs: RegExp;
  /** The paths that it opens, or would enter if they were folders. A broken link there is reported. */
  opens: RegExp;
  /** Whether a project without any of its `signs` uses it all the same. */
  detect?(workspace: Workspace): boolean;
  /** True if its rules also apply to a project that has no agent's `signs`, and under `--user`. */
  isDefault?: boolean;
  /** True if it is too uncertain what the client sends at start for `max-lines` to block a commit over it. */
  isUnconfirmed?: boolean;
  /** Whether a file below the root is not for it, despite its name. By default, one in a skill's or an agent's folder. */
  passesOver?(candidate: Candidate, snapshot: Snapshot): boolean;
  /** All that it can load from a project. */
  load(workspace: Workspace): Model;
  /** Its settings, hooks, MCP servers, subagents and commands. `files` must match their paths too. */
  setup?: readonly SetupFormat[];
  /** What `agents-lint context` lists. By default this is worked out from the loads. */
  context?(sources: Sources, request: ContextRequest): Context;
  /** Whether some of its clients also read what another agent loads in this way. */
  mayAlsoLoad?(load: Load): boolean;
  /**
   * What to do if it loads too much at start. It must fit any project, also one without rules. Without this,
   * `startup-budget` does not judge it.
   */
  budgetHelp?: string;
  /** How `unify` brings it a shared file that `load` does not find. By default its file becomes a symbolic link. */
  bridge?: Bridge;
}

export interface Bridge {
  /** The line that makes its `file` import `source`. With this, no link is made. */
  importOf?(file: string, source: string): string;
  /** A file that it always loads, and the front matter that this needs. It takes the agent's own text when a link is made. */
  ownFile?: { path: string; header: string };
}

/** What an agent is given to find its files. */
export interface Workspace extends Sources {
  /** The paths that match its `files`. */
  discovery: Discovery;
  /** Whether the project is set up for the agent with this id. */
  uses(id: string): boolean;
  /** Makes one of this agent's loads. By default it is the whole of a main file, always loaded, for the root. */
  loadOf(document: Document, fields: Partial<Load>): Load;
}

/** What one agent can load from one project. A client adds to this whatever its own rules need. */
export interface AgentModel {
  readonly loads: readonly Load[];
  /** The other files that it reads or tries to, such as its settings. */
  readonly documents?: readonly Document[];
  /** Its instruction files in order, if these include some that it passes over. By default those of `loads`. */
  readonly instructions?: readonly { file: string }[];
  /** Its candidates, if it has some beyond the project. By default those of its discovery. */
  readonly candidates?: readonly Candidate[];
  /** The `@path` words that it takes for imports. Undefined for a client that expands none. */
  readonly imports?: readonly { mention: { span: Span }; outcome: string }[];
  /** The items of JSON lists in its settings that add instruction files. `unify` removes one whose files it deletes. */
  readonly listed?: readonly { at: Span; paths: readonly string[] | undefined }[];
  /** What `context` lists at start for the root, for a model that knows this already. */
  startup?(): Startup;
  /** What the project's files let it do, and what they forbid. Every file that they stand in is among its documents. */
  powers?(): readonly Power[];
}

/** One way in which one file reaches one agent. */
export interface Load {
  agent: Agent;
  /** The real file. */
  document: Document;
  /** The path by which the agent finds it, which may be a link. */
  path: string;
  /** "instructions" is a main file, "detail" a file that another text points to, and "script" one that a hook runs. */
  kind: "instructions" | "rule" | "import" | "skill" | "subagent" | "command" | "detail" | "script";
  /** It loads only for work in this folder. */
  folder: string;
  /** "on-request": the agent or the user picks it. "on-event": a hook runs it. Globs: a file that they match is read. */
  when: "always" | "on-request" | "told-to-read" | "on-event" | Globs;
  /** The folder that the globs in `when` start from. By default the root. */
  globsFrom?: string;
  /** The load that imports this file or points to it. */
  parent?: Load | undefined;
  /** True if it belongs to a plugin, which is used in other projects than this one. */
  inPlugin?: boolean;
  /** The part of the file that the agent gets. */
  sent: MemoryFile;
}
