// The findings about an agent's settings, hooks, MCP servers, subagents and commands, from its `setup` table.
import type { Agent } from "../../src/agents/common/agent.ts";
import type { Project } from "../../src/context/project.ts";
import type { Problem } from "../define-rule.ts";

export function setupProblems({ graph }: Project, agent: Agent): Problem[] {
  const setup = graph.setups.find((each) => each.agent === agent);
  return (setup?.files ?? []).flatMap((file) =>
    (setup?.faultsOf(file) ?? []).map(({ at, subject, outcome, reason, help }) => ({
      ...{ at, subject, help },
      message: `${setup?.readerOf(file)} ${outcome.effect}: ${reason}`,
      // A file in a subfolder counts only for those who launch the client there, and is often an example.
      severity: outcome.isRecorded && !file.folder ? "error" : undefined,
    })),
  );
}
