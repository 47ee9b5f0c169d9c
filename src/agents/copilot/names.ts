export const MAIN_FILE = ".github/copilot-instructions.md";
export const RULES_FOLDER = ".github/instructions";
export const RULE_SUFFIX = ".instructions.md";
