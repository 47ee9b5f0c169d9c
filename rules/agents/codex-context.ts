import { claudeCode } from "../../src/agents/claude/agent.ts";
import { codex } from "../../src/agents/codex/agent.ts";
import { CONFIG_FILE, NAMES_KEY } from "../../src/agents/codex/keys.ts";
import type { Launch, Pick } from "../../src/agents/codex/launch.ts";
import { idleImportsOf } from "../../src/context/idle-imports.ts";
import { misplacedSkills, type Misplacement } from "../../src/context/misplaced.ts";
import { documentAt } from "../../src/syntax/document-cache.ts";
import { startOf } from "../../src/syntax/span.ts";
import type { Project } from "../../src/context/project.ts";
import { nameOf } from "../../src/support/paths.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { setupProblems, SEVERITY_OF_SETUP } from "./setup-problems.ts";
import { danglingImports, droppedSkills, idleImports, problemOf, MOVE_FIX, unreadFiles } from "./shared-problems.ts";

const WRONG_NAME = { reason: "it does not look for this name", instead: "AGENTS.md" };
const WRONG_FOLDER = { reason: "it does not look for AGENTS.md in this folder", instead: "AGENTS.md" };

const MISPLACEMENTS: readonly Misplacement[] = [
  { pattern: /^\.codex\/AGENTS\.md$/, ...WRONG_FOLDER },
  { pattern: /^CODEX\.md$|^codex\.md$/, ...WRONG_NAME, isRootOnly: true },
  {
    pattern: /^(?!AGENTS\.override\.md)[Aa]\w+[._-][Oo]\w+\.\w+$/,
    instead: "AGENTS.override.md",
    reason: "the name is misspelt",
  },
  { pattern: /^\.codex\/config\.(json|ya?ml)$/, instead: CONFIG_FILE, reason: "its settings must be in TOML" },
  {
    pattern: /^\.codex\/\.?mcp([-_]?servers)?\.(json|toml)$/i,
    instead: CONFIG_FILE,
    reason: "it reads MCP servers only from the table `mcp_servers` of its settings",
    help: `Write each server as [mcp_servers.NAME] in ${CONFIG_FILE}.`,
    twinHolds: /mcp_servers/,
  },
  {
    pattern: /^(\.codex\/agents\/.+)\.md$/,
    instead: "$1.toml",
    reason: "a subagent is a TOML file",
    help: "Rewrite it as a .toml file with `name`, `description` and `developer_instructions`.",
    needsFrontMatter: true,
  },
  {
    pattern: /^\.codex\/hooks\/hooks\.json$/,
    instead: ".codex/hooks.json",
    reason: "it looks for hooks one folder up",
  },
  ...misplacedSkills("\\.codex/skills"),
];

const HIDDEN_IN_AGENTS: Misplacement = { pattern: /^\.agents\/AGENTS\.md$/, ...WRONG_FOLDER, isRootOnly: true };

/** `unread-file` reports these in a project that is for Claude Code too. */
const MISSPELLINGS: readonly Misplacement[] = [
  { pattern: /^(?!AGENTS\.md)[Aa][Gg][Ee]\w+(\.local)?\.\w+$/, ...WRONG_NAME, isRootOnly: true },
];

export default defineRule({
  id: "codex-context",
  severity: "warning",
  severityVaries: SEVERITY_OF_SETUP,
  summary: "Codex does not get instructions, settings, a hook, a subagent or a skill that were written for it",
  explanation: `Codex takes one file from each folder, sends it as it is, and passes over the rest without a word. Reported:

- an AGENTS.override.md that replaces the AGENTS.md beside it, and a blank file that hides another;
- an \`@path\` import, which stays text, unless its line tells the agent to read the file;
- a link to an AGENTS.md in a folder above, which makes Codex send that file twice;
- a name or folder that it does not look for, such as \`.codex/AGENTS.md\` or \`skill.md\`;
- a \`.codex/config.toml\` that stops the client, and a setting that stands below a table's header by mistake;
- a hook, MCP server, subagent or rule for commands that [does not work](../agent-setup.md);
- a project that is set up for Codex and gives it no instructions, although it has a CLAUDE.md;
- a skill that it drops: no description, a name over 64 characters, broken front matter, a linked SKILL.md.

An import that another of the project's agents does expand is reported by \`agent-divergence\`.`,
  fix: MOVE_FIX,
  examples: () => {
    const skill = "---\nname: ship\ndescription: Ships a release\n---\nTag it.\n";
    return { bad: { ".codex/skills/ship.md": skill }, good: { ".codex/skills/ship/SKILL.md": skill } };
  },
  alsoSilencedAt: "file",
  *check(project) {
    const { graph, snapshot } = project;
    const model = graph.modelOf(codex);
    const unread = unreadFiles(project, codex, [
      ...MISPLACEMENTS,
      // In an .agents folder that holds more than skills, an AGENTS.md is about that folder.
      ...(snapshot.list(".agents").every((name) => /^(AGENTS\.md|skills)$/.test(name)) ? [HIDDEN_IN_AGENTS] : []),
      ...(model ? misplacedSkills("\\.agents/skills") : []),
      ...(graph.modelOf(claudeCode) ? [] : MISSPELLINGS),
    ]);
    yield* unread;
    if (!model) return;

    const ofSetup = setupProblems(project, codex);
    yield* ofSetup;
    const hasIdleNames = ofSetup.some(({ subject }) => subject.includes(NAMES_KEY));
    if (!hasIdleNames && !unread.length && model.launches[0]) yield* nothingLoaded(project, model.launches[0]);
    for (const { folder, config, picks } of model.launches) {
      if (config.missingPrompt) yield problemOf(config.missingPrompt, "prompt file", "Codex does not start");
      const own = picks.find((pick) => pick.folder === folder);
      if (own) yield* [...hiddenFile(project, own), ...sentTwice(own, picks)];
    }
    for (const { imports, expanders } of idleImportsOf(project, codex)) {
      if (!expanders.length)
        yield* idleImports(imports, (targets) => `Codex does not load ${targets}: it expands no imports`);
    }
    yield* graph.instructionsOf(codex).flatMap((load) => danglingImports(project, load));
    yield* droppedSkills(project, codex, model.skills);
  },
});

function hiddenFile(project: Project, { path, document, hides }: Pick): Problem[] {
  const hidden = hides.map((other) => documentAt(project, other)).find((other) => other?.text.trim());
  if (!document || !hidden || hidden === document || !("bytes" in document.contents)) return [];
  const isBlank = !document.text.trim();
  // A fallback is meant to yield, and an override may repeat its sibling or speak of it.
  const isMeant =
    nameOf(hides[0] ?? "") !== "AGENTS.md" ||
    document.text.includes(hidden.text.trim()) ||
    /^(?!#).*(?<![@\w/])AGENTS\.md/m.test(document.text);
  if (!isBlank && isMeant) return [];
  return [
    {
      at: startOf(path),
      subject: "hides",
      message: `Codex never loads ${hidden.path}: ${isBlank ? "this file is blank, but still takes its place" : "this file replaces it and does not add to it"}`,
      help: isBlank ? "Remove this file." : "Move its text into AGENTS.md. If it is only for you, keep it out of git.",
      related: [{ at: startOf(hidden.path), message: "not loaded" }],
    },
  ];
}

function sentTwice(own: Pick, picks: readonly Pick[]): Problem[] {
  const first = picks.find(({ file }) => file === own.file);
  if (!first || first === own || !own.isSent) return [];
  const message = `Codex gets ${own.file} twice when it is launched in ${own.folder}: ${first.path} is the same file`;
  return [{ at: startOf(own.path), subject: "twice", message, help: "Remove this link.", involves: [first.path] }];
}

function nothingLoaded(project: Project, { picks, config }: Launch): Problem[] {
  const { settings, snapshot } = project;
  const claudeFile = documentAt(project, "CLAUDE.md");
  const isSetUp = config.documents.some(({ text }) => text.trim()) || settings.agents !== undefined;
  if (!isSetUp || picks.length || config.refusal || config.promptPath || snapshot.entry("AGENTS.md")) return [];
  if (!claudeFile?.text.trim() || project.isOutOfSight("AGENTS.md")) return [];
  return [
    {
      at: startOf(config.documents[0]?.path ?? claudeFile.path),
      subject: "nothing",
      message: "Codex gets no instructions: there is no AGENTS.md, and it does not read CLAUDE.md",
      help: `Make AGENTS.md a link to CLAUDE.md, or set ${NAMES_KEY} = ["CLAUDE.md"] in ${CONFIG_FILE}.`,
      involves: ["AGENTS.md", "CLAUDE.md"],
    },
  ];
}
