import { isInAgentFolder, isMainFile } from "../../src/agents/paths.ts";
import type { Project } from "../../src/context/project.ts";
import { gitignoreOf } from "../../src/repo/gitignore.ts";
import { groupBy, uniqueBy } from "../../src/support/collections.ts";
import { chainTo, childOf, folderOf, isPersonal, relativePath } from "../../src/support/paths.ts";
import { excerpt } from "../../src/support/wording.ts";
import { valueOf } from "../../src/syntax/data.ts";
import { documentAt } from "../../src/syntax/document-cache.ts";
import type { Document } from "../../src/syntax/document.ts";
import { defineRule, type Problem } from "../define-rule.ts";

type IsIgnored = (path: string) => boolean;

export default defineRule({
  id: "shared-file-ignored",
  severity: "warning",
  summary: "Git ignores an agent file that is meant for the team",
  explanation: `Such a file works for its author and never reaches anybody else. The rule reports:

- a \`!\` line in a \`.gitignore\` that is meant to stop ignoring an agent's files, and cannot. Git does not look inside
  an ignored folder, so \`!.claude/skills/\` does nothing after \`.claude\`. Files that git already tracks stay, but new
  ones are left out;
- a script in an agent's folder that a shared hook runs, if git ignores it and does not track it.

A file that is simply ignored is taken to be personal.`,
  examples: () => {
    const ignoring = (pattern: string): Record<string, string> => ({
      ".gitignore": `${pattern}\n!.claude/skills/\n`,
      "CLAUDE.md": "Prices are in cents.\n",
    });
    return { bad: ignoring(".claude"), good: ignoring(".claude/*") };
  },
  *check(project) {
    const isIgnored = gitignoreOf(project.snapshot);
    const files = project.graph.workspaces
      .candidates()
      .flatMap(({ folder, local }) => [
        childOf(folder, ".gitignore"),
        childOf(folder, local.replace(/[^/]*$|(?<=\/).*/s, ".gitignore")),
      ]);
    for (const path of new Set([".gitignore", ...files])) {
      const document = project.snapshot.entry(path)?.kind === "file" ? documentAt(project, path) : undefined;
      if (document) yield* deadNegations(document, isIgnored);
    }
    yield* uniqueBy(ignoredScripts(project, isIgnored), ({ at, subject }) => `${at.file} ${subject}`);
  },
});

function* deadNegations(document: Document, isIgnored: IsIgnored): Iterable<Problem> {
  const base = folderOf(document.path);
  const negations = document.limitedMatches(/^!\/?(\S+)/gm, "patterns").map(({ 0: line, 1: pattern = "", index }) => ({
    line,
    path: childOf(base, pattern.replace(/^\*\*\/(?=.+\/.)/, "").replace(/\/$/, "")),
    at: document.span(index, index + line.length),
  }));
  const parents = new Set(negations.flatMap(({ path }) => chainTo(folderOf(path))));
  const dead = negations.flatMap((negation) => {
    const { line, path } = negation;
    if (
      !(isInAgentFolder(path) || (isMainFile(path) && path.endsWith(".md"))) ||
      isPersonal(path) ||
      /\/\.(git)?keep$/.test(path)
    )
      return [];
    const above = chainTo(folderOf(path)).filter((folder) => folder.length > base.length && !/[*?[]/.test(folder));
    const closed = above.find((folder) => isIgnored(`${folder}/`));
    if (closed !== undefined) {
      const folder = excerpt(relativePath(base, closed));
      const help = `Ignore what the folder holds, with \`${folder}/*\`, and not the folder itself.`;
      return [{ ...negation, reason: `git ignores the whole folder ${folder}`, help }];
    }
    // After `.claude/**`, `!.claude/skills/` brings back the folder, but none of its files.
    const isEmptied =
      line.endsWith("/") &&
      !parents.has(path) &&
      !/[*?[]/.test(path) &&
      isIgnored(`${path}/a.md`) &&
      isIgnored(`${path}/a.json`) &&
      document.text.includes("/**") &&
      !negations.some((other) => /^!\*/.test(other.line));
    return isEmptied
      ? [{ ...negation, reason: "another line ignores each file in that folder", help: `Add \`${excerpt(line)}**\`.` }]
      : [];
  });
  for (const [first, ...others] of groupBy(dead, ({ reason }) => reason).values()) {
    if (!first) continue;
    yield {
      at: first.at,
      subject: first.reason,
      amount: others.length,
      message: `\`${excerpt(first.line)}\` has no effect, so new files there never reach the team: ${first.reason}`,
      help: first.help,
      related: others.map(({ at }) => ({ at, message: "nor does this" })),
    };
  }
}

function ignoredScripts({ setup, snapshot }: Project, isIgnored: IsIgnored): Problem[] {
  return setup.hooks().flatMap(({ scripts, set, handler }) =>
    scripts.flatMap((use): Problem[] => {
      const [path] = setup.placesOf(use, set);
      if (
        !path ||
        use.isOptional ||
        !isInAgentFolder(path) ||
        /(^|\/)(node_modules|\.?venv|dist|build|bin|target)\//.test(path)
      )
        return [];
      if (
        isPersonal(set.document.path) ||
        snapshot.isTracked(path) ||
        !isIgnored(path) ||
        (isIgnored(set.document.path) && !snapshot.isTracked(set.document.path))
      )
        return [];
      return [
        {
          at: (valueOf(handler, "command") ?? handler).span,
          subject: path,
          message: `This shared hook runs ${path}, which git ignores, so it fails in every other clone`,
          help: "Commit the script, or move the hook to settings.local.json.",
          involves: [".gitignore"],
        },
      ];
    }),
  );
}
