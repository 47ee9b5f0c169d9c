// Every agent that agents-lint knows. Configuration, flags, path patterns and reports all derive from this list.
import { claudeCode } from "./claude/agent.ts";
import { cline } from "./cline/agent.ts";
import { codex } from "./codex/agent.ts";
import type { Agent } from "./common/agent.ts";
import { copilot } from "./copilot/agent.ts";
import { cursor } from "./cursor/agent.ts";
import { gemini } from "./gemini/agent.ts";
import { kiro } from "./kiro/agent.ts";
import { opencode } from "./opencode/agent.ts";
import { windsurf } from "./windsurf/agent.ts";

/** Instruction files are compared in this order, so add a new agent at the end. */
export const AGENTS: readonly Agent[] = [claudeCode, codex, gemini, cursor, copilot, opencode, kiro, cline, windsurf];
