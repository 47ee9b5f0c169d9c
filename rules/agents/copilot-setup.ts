// The part of `copilot-instructions` that is about hooks, MCP servers, custom agents, prompts and skills.
import { copilot } from "../../src/agents/copilot/agent.ts";
import { misplacedSkills, type Misplacement } from "../../src/context/misplaced.ts";
import type { Project } from "../../src/context/project.ts";
import type { Problem } from "../define-rule.ts";
import { setupProblems } from "./setup-problems.ts";
import { unreadFiles } from "./shared-problems.ts";

const MISPLACEMENTS: readonly Misplacement[] = [
  {
    pattern: /^\.github\/copilot\/copilot[-_.]instructions?\.md$/,
    instead: ".github/copilot-instructions.md",
    reason: "it belongs directly in .github",
  },
  {
    pattern: /^(?!.*\.(?:prompt|agent|chatmode|instructions)\.md$)(\.github\/prompts\/[^/]+?)(?:[-_.]prompts?)?\.md$/,
    instead: "$1.prompt.md",
    reason: "only names that end in .prompt.md are read there",
    needsFrontMatter: true,
  },
  { pattern: /^\.vscode\/\.mcp\.json$/, instead: ".vscode/mcp.json", reason: "it does not look for this name" },
  ...misplacedSkills("\\.github/skills"),
];

export function copilotSetupProblems(project: Project): Problem[] {
  return [...unreadFiles(project, copilot, MISPLACEMENTS), ...setupProblems(project, copilot)];
}
