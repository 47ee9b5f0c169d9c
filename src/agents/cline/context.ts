// The answer to `agents-lint context` for the Cline CLI.
import { uniqueBy } from "../../support/collections.ts";
import { chainTo, childOf, folderOf, nameOf } from "../../support/paths.ts";
import type { Sources } from "../../syntax/document-cache.ts";
import { countLines, type Context, type ContextFile, type ContextRequest } from "../common/context.ts";
import { droppedSkills, instructionFilesIn, listedSkills } from "../common/skipped.ts";
import { clineRulesIn, clineSkillsIn, filesAmongRules, RULE_NAME, whyUnsent, type ClineRule } from "./rules.ts";

export function clineContext(sources: Sources, { launchFolder, read }: ContextRequest): Context {
  const rules = clineRulesIn(sources, launchFolder);
  const startup = startupOf(rules);
  const skills = clineSkillsIn(sources, launchFolder);
  const found = new Set([...rules.map(({ path }) => path), ...startup.map(({ file }) => file)]);
  const folders = [...new Set([launchFolder, ...read.map(folderOf)].flatMap(chainTo))];
  const others = [
    ...instructionFilesIn(sources.snapshot, folders).map((file) => ({
      file,
      reason:
        nameOf(file) === "AGENTS.md"
          ? "the CLI reads AGENTS.md only in the launch folder"
          : "the client does not look for this name",
    })),
    ...filesAmongRules(sources, launchFolder).map((file) => ({
      file,
      reason: RULE_NAME.test(file)
        ? "the CLI does not enter subfolders"
        : "a rule's name must end in .md, .markdown or .txt",
    })),
  ];
  return {
    startup,
    onRead: [],
    onDemand: [],
    skipped: [
      ...rules.flatMap((rule) => {
        const reason = whyUnsent(rule);
        return reason ? { file: rule.path, reason } : [];
      }),
      ...others.filter(({ file }) => !found.has(file)),
      ...droppedSkills(skills),
    ],
    agents: [],
    commands: uniqueBy(listedSkills(skills), ({ name }) => name.toLowerCase()),
    uncounted: ["the names of skills", "your own files"],
  };
}

export function startupOf(rules: readonly ClineRule[]): ContextFile[] {
  return rules
    .filter((rule) => !whyUnsent(rule))
    .map(({ folder, path, file, document, definition }) => {
      const text = definition && document?.slice(definition.body).trim();
      const via = path === childOf(folder, "AGENTS.md") ? "agents-md" : "rule";
      return { file, via, link: path === file ? undefined : path, hops: 0, lines: countLines(text ?? ""), text };
    });
}
