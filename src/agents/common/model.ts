// What the models of the agents besides Claude Code have in common.
import type { Document } from "../../syntax/document.ts";
import type { Span } from "../../syntax/span.ts";
import type { OtherAgent } from "../names.ts";
import type { Globs } from "./globs.ts";

/** One way in which a file's text reaches one agent. */
export interface Delivery {
  agent: OtherAgent;
  /** The real file. */
  document: Document;
  /** The path by which the agent finds it. */
  path: string;
  kind: "instructions" | "rule" | "import";
  /** It is in context only for work in this folder. */
  folder: string;
  /** "on-request": when the agent or the user picks it. */
  when: "always" | "on-request" | Globs;
  /** The offset at which the text that the agent gets starts. */
  start: number;
}

export interface AgentModel {
  readonly deliveries: readonly Delivery[];
  /** Every file that the agent reads or tries to, besides those delivered. */
  readonly documents: readonly Document[];
  /** The `SKILL.md` files that it finds. */
  readonly skills?: readonly Skill[];
}

export interface Skill {
  name: string;
  /** The path by which the agent finds it. */
  path: string;
  /** The real path. */
  file: string;
  /** Undefined for a file outside the project, which we do not read. */
  document: Document | undefined;
  /** Undefined if the agent lists it. */
  drop(): Fault | undefined;
}

export interface Fault {
  at: Span;
  /** A clause without a capital or a full stop. */
  reason: string;
  help: string;
  /** For a skill: it breaks the Agent Skills specification, and so is not one client's quirk. */
  breaksSpec?: boolean;
}

/** The lines of a text, without blank ones at its ends. */
export function countLines(text: string): number {
  return text.trim() ? text.trim().split(/\r\n?|\n/).length : 0;
}
