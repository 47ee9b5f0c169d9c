/** The clients whose loading `agents-lint context` can show. */
export const AGENT_NAMES = ["claude"] as const;
export type AgentName = (typeof AGENT_NAMES)[number];
