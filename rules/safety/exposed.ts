import type { Project } from "../../src/context/project.ts";
import { isFixtureFolder } from "../../src/context/fixtures.ts";
import { findBelow } from "../../src/repo/resolve.ts";
import { lazy } from "../../src/support/collections.ts";
import { folderOf, nameOf, relativePath } from "../../src/support/paths.ts";
import { documentAt } from "../../src/syntax/document-cache.ts";
import type { Document } from "../../src/syntax/document.ts";

/**
 * The paths, from a candidate's folder, that are meant for an agent whether or not one reads them. The other files
 * there, such as a tool's logs, are often many and full of made-up keys.
 */
const MEANT_FOR_AN_AGENT = [
  // AGENTS.local.md, .claude/mcp.json, .cursor/mcp.json
  /^([^/]+\/)?[^/]+\.(md[cx]?|markdown|txt|json[c5]?|toml|ya?ml)$|^\.cursor[-_]?rules$/i,
  // .claude/rules/api.mdc, .claude/hooks/hooks.json
  /^[^/]+\/(rules?|agents?|subagents?|commands?|instructions?|prompts?|hooks)\/.*\.(md[cx]?|markdown|txt|json|toml|ya?ml)$/i,
  // .claude/skills/deploy.md, .claude/skills/web/deploy/skill.md
  /^[^/]+\/skills?\/([^/]+|.+\/skills?)\.md$/i,
];
/** Files for agents that lie outside the folders that the agents' own models search. */
const ELSEWHERE = new RegExp(
  `(^|/)(${[
    String.raw`docs/agents/.*\.md`,
    "SKILL\\.md",
    // .vscode/mcp.json, .kiro/settings/mcp.json, .roo/mcp.json, .windsurf/mcp_config.json
    String.raw`\.[\w-]+/(\w+/)?[\w.-]*mcp[\w-]*\.(jsonc?|ya?ml|toml)`,
    String.raw`\.?mcp\.json|opencode\.jsonc?|\.(zed|qwen|amp)/settings\.json|\.continue/mcpServers/[^/]+`,
    String.raw`\.(roo|kilocode|continue|amazonq|augment|trae|junie|factory|qwen)/((rules[\w-]*|commands|prompts|agents|droids|workflows)/.+|guidelines)\.(md|ya?ml|toml)`,
    String.raw`\.(roomodes|roorules|goosehints|rules|augment-guidelines|aider\.conf\.yml|gemini/\.env)|(QWEN|WARP|CRUSH)\.md|claude_desktop_config\.json`,
    String.raw`\.github/(agents|prompts|chatmodes|hooks)/[^/]+\.(md|json)`,
  ].join("|")})$`,
);
const TEXT_FILE =
  /\.(md[cx]?|markdown|txt|rst|json[c5]?|toml|ya?ml|env|ini|cfg|sh|bash|ps1|py|rb|[cm]?[jt]s|sql|http)$/i;

/**
 * The files to search for secrets and hidden text: the project's documents, what skills bring along, and the other files
 * that are meant for some agent, whether or not one gets them.
 */
export function exposedDocuments(project: Project): Document[] {
  return project.derived(findExposed);
}

function findExposed(project: Project): Document[] {
  const { documents, claude, graph, snapshot, settings } = project;
  const open = (paths: readonly string[]): Document[] =>
    paths
      .flatMap((path) => documentAt(project, path) ?? [])
      // A link may lead to a file that is not text.
      .filter(({ text }) => !text.includes("\0"));
  const candidates = [...claude.candidates, ...graph.workspaces.candidates()]
    .filter(({ local }) => MEANT_FOR_AN_AGENT.some((pattern) => pattern.test(local)))
    .map(({ path }) => path);
  const elsewhere = snapshot
    .find(ELSEWHERE)
    .filter((path) => !(settings.ignores(path) ?? isFixtureFolder(folderOf(path))));
  // The editor's settings are an agent's only if they hold MCP servers or Copilot's instructions.
  const editor = open([".vscode/settings.json"]).filter(
    ({ path, text }) => !settings.ignores(path) && /"(mcp[."]|github\.copilot\.chat\.)/.test(text),
  );
  const found = [...new Set([...documents, ...editor, ...open([...candidates, ...elsewhere])])];
  const skills = found.filter(({ path }) => nameOf(path) === "SKILL.md");
  return [...new Set([...found, ...open(skills.flatMap((skill) => materialOf(project, skill)))])];
}

/** The text files that a skill names, and all those among its references or in a folder that it names alone. Other files there are often test data. */
function materialOf({ snapshot }: Project, { path, text }: Document): string[] {
  const folder = folderOf(path);
  // A skill at the root lies beside the whole project, so only its own folders are searched.
  const below = (folder ? [folder] : ["references", "scripts", "assets"]).flatMap((each) => findBelow(snapshot, each));
  const files = below.map((file) => file.path).filter((file) => file !== path && TEXT_FILE.test(file));
  const named = lazy(() => new Set(text.match(/[\w\xc0-\u1fff\u3040-\ud7ff-]+(\.\w+)*/g)));
  const namedFolders = lazy(() => new Set(text.match(/(?<![\w-])[\w-]+\/(?![\w-]|\.\w)/g)));
  return files.filter((file) => {
    const top = /^[^/]+\//.exec(relativePath(folder, file))?.[0] ?? "";
    return /^referenc(?:es?|ias)\/$/.test(top) || namedFolders().has(top) || named().has(nameOf(file));
  });
}
