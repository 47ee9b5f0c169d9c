// The findings about an agent's settings, hooks, MCP servers, subagents and commands, from its `setup` table.
import type { Agent } from "../../src/agents/common/agent.ts";
import type { SetupFault, SetupFile } from "../../src/agents/common/setup/format.ts";
import type { Setup } from "../../src/agents/common/setup/setup.ts";
import type { Project } from "../../src/context/project.ts";
import type { Problem } from "../define-rule.ts";

/** The `severityVaries` of a rule that reports `setupProblems` for a client that was recorded. */
export const SEVERITY_OF_SETUP = `A fault in the settings, hooks, MCP servers, subagents or commands at the project's root
is an error if it was seen to stop the real client, or to make it drop that file or entry. One that does little harm is advice.`;

export function setupProblems({ graph }: Project, agent: Agent): Problem[] {
  return graph.setups
    .filter((setup) => setup.agent === agent)
    .flatMap((setup) => setup.files.flatMap((file) => problemsIn(setup, file)));
}

function problemsIn(setup: Setup, file: SetupFile): Problem[] {
  const problemOf = ({ at, subject, outcome, reason, help }: SetupFault): Problem => ({
    ...{ at, subject, help, message: `${setup.readerOf(file)} ${outcome.effect}: ${reason}` },
    // A file in a subfolder counts only for those who launch the client there, and is often an example.
    severity: outcome.isMinor ? "advice" : outcome.isRecorded && !file.folder ? "error" : undefined,
    severityIfNew: outcome.isMinor ? "warning" : undefined,
  });
  const faults = setup.faultsOf(file);
  const [first, ...more] = faults.filter(({ outcome }) => outcome === file.format.rejection);
  if (!first) return faults.map(problemOf);
  // Until the client takes the file, its other faults make no difference.
  const related = more.slice(0, 20).map(({ at, reason }) => ({ at, message: reason }));
  return [{ ...problemOf(first), subject: file.format.kind, amount: more.length, related }];
}
