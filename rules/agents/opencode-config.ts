import { isInSharedFolder } from "../../src/agents/common/skills.ts";
import { opencode, type OpencodeModel } from "../../src/agents/opencode/agent.ts";
import { missingFilesIn } from "../../src/agents/opencode/config.ts";
import type { Entry } from "../../src/agents/opencode/instructions.ts";
import { idleImportsIn } from "../../src/context/idle-imports.ts";
import { misplacedSkills } from "../../src/context/misplaced.ts";
import type { Project } from "../../src/context/project.ts";
import { resolve } from "../../src/repo/resolve.ts";
import { groupBy } from "../../src/support/collections.ts";
import { childOf, folderOf, joinPath, nameOf } from "../../src/support/paths.ts";
import { count, excerpt } from "../../src/support/wording.ts";
import { valueOf } from "../../src/syntax/data.ts";
import { startOf } from "../../src/syntax/span.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { setupProblems } from "./setup-problems.ts";
import { droppedSkills, idleImports, MOVE_FIX, problemOf, unreadFiles } from "./shared-problems.ts";

export default defineRule({
  id: "opencode-config",
  severity: "warning",
  severityVaries:
    "It is an error where the real client was seen not to start or to drop an MCP server. A dropped skill that " +
    "lies in another agent's folder is advice.",
  summary: "OpenCode does not start with these files, or ignores a part of them",
  explanation: `OpenCode checks \`opencode.json\` and the front matter in \`.opencode/agents\` and
\`.opencode/commands\` when it starts, and one wrong value stops it for the whole team. Files that were copied from
Claude Code often do that, with \`color: blue\` or \`tools: Read, Grep\`. A \`{file:PATH}\` that names no file stops it
too. The rule also reports these faults, with which it starts and shows no warning:

- an entry of \`instructions\` that matches no file, and rules in \`.opencode\` that no entry names;
- a permission that a later, wider one overrides, since the last match decides; and one for a tool that it lacks, such
  as \`write\`;
- a \`model\` without its provider, such as \`sonnet\` or \`inherit\`, with which each call of that agent fails;
- an \`@path\` import in a CLAUDE.md that it reads because there is no AGENTS.md, since it expands no imports;
- front matter that is not valid YAML, so that an agent loses its permissions;
- MCP servers under \`mcpServers\`, or with \`env\`, \`args\` or another client's \`type\`;
- a skill without a \`name\` or a \`description\`, or under a name that it does not look for.

A configuration for version 2 of the client, which has a list of \`permissions\`, is not checked.`,
  fix: MOVE_FIX,
  examples: () => {
    const text = "---\nname: review\ndescription: Reviews a change.\n---\nList what could break.\n";
    return { bad: { ".opencode/skills/review.md": text }, good: { ".opencode/skills/review/SKILL.md": text } };
  },
  alsoSilencedAt: "file",
  *check(project) {
    const model = project.graph.modelOf(opencode);
    if (!model) return;
    yield* setupProblems(project, opencode);
    yield* unreadFiles(project, opencode, misplacedSkills("\\.opencode/skills?"));
    yield* model.listed.flatMap((entry) => idleEntry(project, entry));
    yield* unlistedRules(project, model);
    // `agent-divergence` reports the imports in AGENTS.md.
    for (const load of project.graph.instructionsOf(opencode).filter(({ path }) => nameOf(path) === "CLAUDE.md"))
      yield* idleImports(
        idleImportsIn(project, load),
        (targets) => `OpenCode does not get ${targets}: it expands no imports`,
      );
    for (const config of model.configs)
      for (const missing of missingFilesIn(project, config).filter(({ path }) => !project.isOutOfSight(path)))
        yield {
          ...problemOf(missing, missing.path, "OpenCode does not start"),
          // Any other value may come from a file that each person keeps for themselves, such as a key.
          severity: /^(prompt|template)$/.test(missing.key) && !config.folder ? "error" : undefined,
          involves: [missing.path],
        };
    for (const skill of model.skills) {
      const severity = isInSharedFolder(skill) ? "advice" : undefined;
      yield* droppedSkills(project, opencode, [skill]).map((problem): Problem => ({ ...problem, severity }));
    }
  },
});

function idleEntry({ snapshot, isOutOfSight }: Project, { written, at, config, paths }: Entry): Problem[] {
  const path = joinPath(config.folder, written);
  if (!paths || paths.length || isOutOfSight(path.replace(/\*+/g, "x"))) return [];
  const beside = joinPath(folderOf(config.path), written.replace(/\/[^/]*\*.*/, ""));
  const help =
    resolve(snapshot, path).kind === "folder"
      ? `Write a pattern, such as \`${excerpt(childOf(written.replace(/\/$/, ""), "*.md"))}\`.`
      : folderOf(config.path) !== config.folder && resolve(snapshot, beside).kind !== "missing"
        ? "Start the path at the project's folder, and not at `.opencode`."
        : "Correct the path, or remove it.";
  const message = `OpenCode gets nothing from \`${excerpt(written)}\`: no file matches it`;
  return [{ at, subject: `instructions ${written}`, message, help, involves: [path] }];
}

/** The rules in `.opencode` that nothing loads. A plugin may load them, so a project that has one is left alone. */
function unlistedRules(project: Project, { configs, loads }: OpencodeModel): Problem[] {
  if (configs.some(({ data }) => valueOf(data, "plugin")) || loads.some(({ kind }) => kind === "script")) return [];
  const { graph } = project;
  const isUsed = (path: string): boolean => graph.loadsAt(resolve(project.snapshot, path).path).length > 0;
  const unlisted = graph.workspaces
    .of(opencode)
    .discovery.matching(/^\.opencode\/(AGENTS\.md|rules\/(?!README).+\.md)$/)
    .filter(({ path }) => !isUsed(path));
  return [...groupBy(unlisted, ({ folder }) => folder).values()].flatMap(([first, ...others]) =>
    first
      ? {
          at: startOf(first.path),
          subject: "unlisted",
          message: `OpenCode does not load this file${others.length ? `, nor ${count(others.length, "other")} in .opencode` : ""}: no entry of \`instructions\` names it`,
          help: `Add \`${excerpt(first.local.replace(/rules\/.*/, "rules/**/*.md"))}\` to \`instructions\` in opencode.json.`,
          related: others.slice(0, 20).map(({ path }) => ({ at: startOf(path), message: "not loaded either" })),
        }
      : [],
  );
}
