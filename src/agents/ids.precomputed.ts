import { AGENTS } from "./registry.ts";

/** The agents' ids. The build computes them, so that the command line can declare its flags without loading any agent. */
export default function agentIds(): string[] {
  return AGENTS.map(({ id }) => id);
}
