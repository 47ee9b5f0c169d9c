import type { Project } from "../../src/context/project.ts";
import { documentAt } from "../../src/syntax/document-cache.ts";
import type { Document } from "../../src/syntax/document.ts";

/**
 * The paths, from a candidate's folder, that are meant for an agent whether or not one reads them. The other files
 * there, such as a skill's material and a tool's logs, are often many and full of made-up keys.
 */
const MEANT_FOR_AN_AGENT = [
  // AGENTS.local.md, .claude/mcp.json, .cursor/mcp.json
  /^([^/]+\/)?[^/]+\.(md[cx]?|markdown|txt|json[c5]?|toml|ya?ml)$|^\.cursor[-_]?rules$/i,
  // .claude/rules/api.mdc, .claude/hooks/hooks.json
  /^[^/]+\/(rules?|agents?|subagents?|commands?|instructions?|hooks)\/.*\.(md[cx]?|markdown|txt|json|toml|ya?ml)$/i,
  // .claude/skills/deploy.md, .claude/skills/web/deploy/skill.md
  /^[^/]+\/skills?\/([^/]+|.+\/skills?)\.md$/i,
];
const DETAIL_FILE = /(^|\/)docs\/agents\/.*\.md$/;

/**
 * The files to search for secrets and hidden text: the project's documents, and those that are meant for an agent
 * although none gets them, which are misplaced files and detail files that nothing points to.
 */
export function exposedDocuments(project: Project): Document[] {
  const { documents, claude, graph, snapshot } = project;
  const candidates = [...claude.candidates, ...graph.workspaces.candidates()]
    .filter(({ local }) => MEANT_FOR_AN_AGENT.some((pattern) => pattern.test(local)))
    .map(({ path }) => path);
  const details = snapshot.find(DETAIL_FILE);
  const others = [...candidates, ...details]
    .flatMap((path) => documentAt(project, path) ?? [])
    // A link may lead to a file that is not text.
    .filter(({ text }) => !text.includes("\0"));
  return [...new Set([...documents, ...others])];
}
