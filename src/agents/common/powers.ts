// What a project's files let an agent do, and what they forbid, as plain data that is the same for every client.
import type { Span } from "../../syntax/span.ts";

/** What a permission is about. "use" is any other tool, named in the target. */
export interface Access {
  action: "run" | "read" | "edit" | "fetch" | "use";
  /**
   * A command, path, domain or tool, in one spelling for each meaning. `*` alone is everything. A path is a glob that
   * starts at the project's root, at `~/` or at `/`. In any other target, `*` stands for any text.
   */
  target: string;
}

/** The part of a project in which a power holds, if that is not all of it. */
export interface Scope {
  /** For messages: "the skill `deploy`". */
  title: string;
  /** The file or folder that it is. It tells one scope from another, through renames. */
  path: string;
  kind: "folder" | "plugin" | "definition";
}

export interface Power {
  /**
   * "allow", "ask" and "deny" are permissions. "script" is a file that a hook runs, "tools" the tools of a subagent, and
   * "setting" any other key that grants or restricts.
   */
  kind: "allow" | "ask" | "deny" | "hook" | "script" | "mcp-server" | "plugin" | "env" | "setting" | "tools";
  /** As the user knows it: the rule as written, the hook's event, the script's path, or the name or key. */
  name: string;
  /** What it is set to, on one line. It is shown, once secrets are redacted. */
  value?: string | undefined;
  /** Other values whose change is an edit, by name. Only the names are ever shown. */
  details?: Readonly<Record<string, string>> | undefined;
  at: Span;
  scope?: Scope | undefined;
  /** For a permission. A setting that opens a folder has it too. */
  access?: Access | undefined;
  /** The one tool that a hook is for, or `*`. A hook for several tools gives one power for each, with the same `at`. */
  matcher?: string | undefined;
  /** The tools of a subagent. `granted` is `["*"]` for all. */
  tools?: { granted: readonly string[]; denied: readonly string[] };
  /** The shell text that it runs. */
  command?: string | undefined;
  /** The address that it sends to, and the headers that go there. */
  request?: { url: string; headers: Readonly<Record<string, string>> } | undefined;
  /** True if it holds the agent back, so that its loss is reported: a deny or ask rule, a guard, a protective setting. */
  restricts?: boolean | undefined;
  /** True if its loss is listed but is no risk, as for a hook that keeps the agent from stopping. */
  isMinor?: boolean | undefined;
  /** What a setting or variable does, as a clause without a subject: "switches every hook off". */
  effect?: string | undefined;
  /** Set if that effect is dangerous. With "if-new" it is a warning only in the change that adds it. */
  risk?: "always" | "if-new" | undefined;
  /** Why the client does not act on it, as a whole clause: "Claude Code discards this file". */
  ignored?: string | undefined;
}
