import type { Rule } from "../define-rule.ts";
import agentDivergence from "./agent-divergence.ts";
import clineRule from "./cline-rule.ts";
import codexBudget from "./codex-budget.ts";
import codexContext from "./codex-context.ts";
import copilotInstructions from "./copilot-instructions.ts";
import cursorRule from "./cursor-rule.ts";
import geminiContext from "./gemini-context.ts";
import kiroSteering from "./kiro-steering.ts";
import opencodeConfig from "./opencode-config.ts";
import windsurfRule from "./windsurf-rule.ts";

export const OTHER_AGENT_RULES: readonly Rule[] = [
  agentDivergence,
  clineRule,
  codexBudget,
  codexContext,
  copilotInstructions,
  cursorRule,
  geminiContext,
  kiroSteering,
  opencodeConfig,
  windsurfRule,
];
