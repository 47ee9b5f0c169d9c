import type { Rule } from "../define-rule.ts";

export const OTHER_AGENT_RULES: readonly Rule[] = [];
