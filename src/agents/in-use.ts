// Which agents a project is for.
import { lazy } from "../support/collections.ts";
import type { Discovery } from "./common/discovery.ts";
import { OWN_FILES } from "./copilot/model.ts";
import type { Agent, OtherAgent } from "./names.ts";

/** The files that are one agent's alone, by their path from the folder that they belong to. */
const SIGNS: Record<OtherAgent, RegExp> = {
  codex: /^\.codex(\/(?!AGENTS\.md)|$)/,
  gemini: /^(GEMINI\.md$|\.geminiignore$|\.gemini\/(settings\.json$|(skills|commands|agents)(\/|$)))/,
  cursor: /^\.cursor(rules$|\/|$)/,
  copilot: OWN_FILES,
};
/** Misspelt names count too. */
const CLAUDE_SIGN = /(^|\/)(\.claude|claude[._-](local\.)?md|\.mcp\.json$)/i;

export class AgentsInUse {
  readonly #hasClaudeFile = lazy(() => this.discovery.snapshot.files().some((path) => CLAUDE_SIGN.test(path)));

  /** `configured` are the agents that the user names. Without them, each is told from its files. */
  constructor(
    readonly discovery: Discovery,
    readonly configured: readonly string[] | undefined,
  ) {}

  /** Whether Claude Code's rules apply. It reads AGENTS.md by itself, so they do unless all the signs are of others. */
  get includesClaude(): boolean {
    if (this.configured) return this.uses("claude");
    // Whoever asks for their own files asks about Claude Code.
    if (this.discovery.snapshot.machine?.user) return true;
    return !Object.values(SIGNS).some((sign) => this.#has(sign)) || this.uses("claude");
  }

  /** Whether the project is set up for the agent. */
  uses(agent: Agent): boolean {
    if (this.configured) return this.configured.includes(agent);
    if (agent === "claude") return this.#hasClaudeFile();
    if (this.#has(SIGNS[agent])) return true;
    if (agent !== "codex") return false;
    return this.#has(/^AGENTS(\.override)?\.md$/) || (this.#has(/^\.agents\/skills\//) && !this.uses("gemini"));
  }

  /** False if the user has left the agent out. A misnamed file may be all that a project has for it. */
  mayUse(agent: Agent): boolean {
    return this.configured?.includes(agent) ?? true;
  }

  #has(sign: RegExp): boolean {
    return this.discovery.candidates.some(({ local }) => sign.test(local));
  }
}
