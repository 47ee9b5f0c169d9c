/** The clients whose loading `agents-lint context` can show. */
export const AGENT_NAMES = ["claude", "codex", "gemini"] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

/** Every agent whose files are linted. */
export const AGENT_TITLES = {
  claude: "Claude Code",
  codex: "Codex",
  gemini: "Gemini CLI",
  cursor: "Cursor",
  copilot: "Copilot",
} as const;
export type Agent = keyof typeof AGENT_TITLES;
export type OtherAgent = Exclude<Agent, "claude">;
