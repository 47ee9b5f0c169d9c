import type { Sources } from "../syntax/document-cache.ts";
import { claudeContext, type ContextRequest } from "./claude/context.ts";
import { codexContext } from "./codex/context.ts";
import type { Context } from "./context.ts";
import { geminiContext } from "./gemini/context.ts";
import type { AgentName } from "./names.ts";

/** What each client loads. */
export const CONTEXTS: Record<AgentName, (sources: Sources, request: ContextRequest) => Context> = {
  claude: claudeContext,
  codex: codexContext,
  gemini: geminiContext,
};
