import type { Rule } from "../define-rule.ts";
import agentDivergence from "./agent-divergence.ts";
import codexBudget from "./codex-budget.ts";
import codexContext from "./codex-context.ts";
import copilotInstructions from "./copilot-instructions.ts";
import cursorRule from "./cursor-rule.ts";
import geminiContext from "./gemini-context.ts";

export const OTHER_AGENT_RULES: readonly Rule[] = [
  agentDivergence,
  codexBudget,
  codexContext,
  copilotInstructions,
  cursorRule,
  geminiContext,
];
