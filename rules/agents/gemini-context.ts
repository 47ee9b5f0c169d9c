import { codex } from "../../src/agents/codex/agent.ts";
import { misplacedSkills, type Misplacement } from "../../src/context/misplaced.ts";
import { gemini, type GeminiModel } from "../../src/agents/gemini/agent.ts";
import type { GeminiSettings } from "../../src/agents/gemini/settings.ts";
import { SETTINGS_FILE } from "../../src/agents/gemini/setup.ts";
import { documentAt } from "../../src/syntax/document-cache.ts";
import { fieldsOf, stringsOf, valueOf } from "../../src/syntax/data.ts";
import { startOf } from "../../src/syntax/span.ts";
import type { Project } from "../../src/context/project.ts";
import { childOf, nameOf } from "../../src/support/paths.ts";
import { count, excerpt, listOf } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { importProblems } from "./gemini-imports.ts";
import { setupProblems, SEVERITY_OF_SETUP } from "./setup-problems.ts";
import { droppedSkills, MOVE_FIX, unreadFiles } from "./shared-problems.ts";

const WRONG_NAME = { instead: "GEMINI.md", reason: "it reads only the exact name GEMINI.md" };

const MISPLACEMENTS: readonly Misplacement[] = [
  { pattern: /^\.gemini\/GEMINI\.md$/i, instead: "GEMINI.md", reason: "GEMINI.md belongs beside .gemini, not in it" },
  { pattern: /^GEMINI(\.MD|[._-]\w+\.md)$/, ...WRONG_NAME },
  { pattern: /^(?!GEMINI\.md)\.?[Gg][Ee][Mm][^/]+\.\w+$/, ...WRONG_NAME, isRootOnly: true },
  {
    pattern: /^\.gemini\/(\.?mcp([-_]?servers)?|hooks(\/hooks)?)\.json$/i,
    instead: SETTINGS_FILE,
    reason: "it reads hooks and MCP servers only from its settings",
    help: `Move them under \`hooks\` or \`mcpServers\` in ${SETTINGS_FILE}.`,
    twinHolds: /"(hooks|mcpServers)"/,
  },
  {
    pattern: /^(\.gemini\/commands\/.+)\.md$/,
    instead: "$1.toml",
    reason: "a command is a TOML file",
    help: "Rewrite it as a .toml file with a `prompt`.",
    needsFrontMatter: true,
  },
  {
    pattern: /^\.gemini\/agents\/[^_].*\/([^/]+\.md)$/,
    instead: ".gemini/agents/$1",
    reason: "subagents are not found in subfolders",
    needsFrontMatter: true,
  },
];

const settingOf = (names: readonly string[]): string =>
  `"context": { "fileName": ${excerpt(JSON.stringify(names), 200)} }`;

export default defineRule({
  id: "gemini-context",
  severity: "warning",
  severityVaries: SEVERITY_OF_SETUP,
  summary: "Gemini CLI does not get what was written for it, or gets it damaged",
  explanation: `Gemini CLI takes every word that starts with \`@\` for an import, up to the next white space, unless it stands
between backticks. Where that fails, the model gets an error comment in place of the word. Reported:

- an import that fails, stays text, is more than five imports deep, or is followed although it is in a comment or a code block;
- prose that is taken for an import, such as a package's scope or a user's handle;
- a file that is sent twice;
- a name or folder that it does not look for, such as \`gemini.md\`, and a GEMINI.md in a folder that it may not read;
- a \`.gemini/settings.json\` that stops the client, or names its files under a key that does nothing;
- a setting, hook, MCP server, subagent or command that [does not work](../agent-setup.md);
- an AGENTS.md that never arrives: there is no GEMINI.md, or the root's import of AGENTS.md leaves out the nested ones;
- a skill that it drops: no \`name\` or \`description\`, or a folder too deep.`,
  fix: MOVE_FIX,
  examples: () => {
    const skill = "---\nname: ship\ndescription: Ships a release\n---\nTag it.\n";
    return { bad: { ".gemini/skills/ship.md": skill }, good: { ".gemini/skills/ship/SKILL.md": skill } };
  },
  alsoSilencedAt: "file",
  *check(project) {
    const [model, ofCodex] = [project.graph.modelOf(gemini), project.graph.modelOf(codex)];
    const unread = unreadFiles(project, gemini, [...MISPLACEMENTS, ...(model ? skillMisplacements(!ofCodex) : [])]);
    yield* unread;
    if (!model) return;
    const ofSettings = model.sessions.flatMap(({ settings }) => settingsProblems(settings));
    yield* [...ofSettings, ...setupProblems(project, gemini)];
    if (!ofSettings.length && !model.sessions.some(({ settings }) => settings.refusal && settings.document?.size))
      yield* [...(unread.length ? [] : nothingLoaded(project, model)), ...lostNestedFiles(project, model)];
    yield* deniedFolders(model);
    yield* importProblems(project, model);
    // A skill that Codex drops too is reported once, by `codex-context`.
    const reported = new Set(ofCodex?.skills.flatMap((skill) => skill.drop()?.at.file ?? []));
    yield* droppedSkills(project, gemini, model.skills).filter(({ at }) => !reported.has(at.file));
  },
});

function skillMisplacements(isAlone: boolean): Misplacement[] {
  const tooDeep = {
    pattern: /^(\.(?:gemini|agents)\/skills)\/[^.].*\/([^/]+\/SKILL\.md)$/,
    instead: "$1/$2",
    reason: "skills are found only one folder deep",
  };
  return [tooDeep, ...misplacedSkills(isAlone ? "\\.(?:gemini|agents)/skills" : "\\.gemini/skills")];
}

function settingsProblems({ data, names }: GeminiSettings): Problem[] {
  const wrong = [
    ...fieldsOf(data).filter(({ key }) => /^(context[._]?)?file_?names?$/i.test(key)),
    ...fieldsOf(valueOf(data, "context")).filter(
      ({ key }) => key !== "fileName" && /^(context)?file_?names?$/i.test(key),
    ),
  ];
  return wrong.flatMap(({ key, keySpan, value }) => {
    const lost = stringsOf(value).flatMap((name) => (names.includes(name.value) ? [] : name.value));
    const message = `Gemini CLI does not load ${listOf(lost.map((name) => excerpt(name)))}: the key "${key}" does nothing`;
    return lost.length ? [{ at: keySpan, subject: key, message, help: `Write ${settingOf(lost)}.` }] : [];
  });
}

function nothingLoaded(project: Project, { sessions: [root] }: GeminiModel): Problem[] {
  const name = ["AGENTS.md", "CLAUDE.md"].find((each) => documentAt(project, each)?.text.trim());
  const isSetUp = root?.settings.data !== undefined || project.settings.agents !== undefined;
  if (!root || !name || !isSetUp || root.startup.length) return [];
  if (project.snapshot.entry("GEMINI.md") || project.isOutOfSight("GEMINI.md")) return [];
  return [
    {
      at: startOf(root.settings.document?.path ?? name),
      subject: "nothing",
      message: `Gemini CLI gets no instructions: there is no GEMINI.md, and it does not read ${name}`,
      help: `Set ${settingOf([name])} in ${SETTINGS_FILE}.`,
      involves: [name, "GEMINI.md"],
    },
  ];
}

/** Where the root's AGENTS.md arrives through GEMINI.md, its author expects the nested ones to follow. */
function lostNestedFiles(project: Project, { sessions: [root] }: GeminiModel): Problem[] {
  const shared = documentAt(project, "AGENTS.md");
  const bridge = root?.startup.find(({ loaded }) => loaded.some(({ file }) => file === shared?.path));
  if (!bridge || root?.settings.names.includes("AGENTS.md")) return [];
  const served = new Set(
    project.graph.instructionsOf(gemini).flatMap(({ folder, document }) => [folder, document.path]),
  );
  const lost = project.graph.workspaces
    .of(gemini)
    .discovery.matching(/^AGENTS\.md$/)
    .filter(
      ({ path, folder }) =>
        !served.has(folder) && !served.has(documentAt(project, path)?.path ?? "") && !/(^|\/)\./.test(folder),
    )
    .map(({ path }) => path);
  if (!lost.length) return [];
  return [
    {
      at: startOf(bridge.file),
      subject: "nested",
      amount: lost.length,
      message: `${bridge.path} gives Gemini CLI the root's AGENTS.md, but not ${count(lost.length, "nested one")}: ${listOf(lost)}`,
      help: `In place of the import or link, set ${settingOf(["AGENTS.md"])} in ${SETTINGS_FILE}.`,
      related: lost.slice(0, 20).map((path) => ({ at: startOf(path), message: "not loaded" })),
    },
  ];
}

function deniedFolders({ visits, sessions }: GeminiModel): Problem[] {
  const launchFolders = new Set(sessions.map(({ launchFolder }) => launchFolder));
  return visits.flatMap(({ session, folder, loads }) => {
    const own = loads.find((load) => load.folder === folder && load.loaded.length && nameOf(load.path) === "GEMINI.md");
    const denial = own && !launchFolders.has(folder) && session.denialOf(childOf(folder, "any file"));
    if (!own || !denial) return [];
    const message = `Gemini CLI never loads this file when launched above it: it reads nothing in ${folder}/, because ${denial}`;
    const involves = [".gitignore", ...session.ignoreFiles().map(({ path }) => path)];
    return [
      {
        at: startOf(own.path),
        subject: "ignored",
        message,
        help: "Stop ignoring the folder, or remove the file.",
        involves,
      },
    ];
  });
}
