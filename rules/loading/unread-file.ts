import { misplacementOf } from "../../src/agents/claude/misplaced.ts";
import { adviceToMove } from "../../src/refactor/relocate.ts";
import { fieldOf, stringOf, valueOf } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import { frontMatterOf } from "../../src/syntax/front-matter.ts";
import { startOf } from "../../src/syntax/span.ts";
import { resolve } from "../../src/repo/resolve.ts";
import { childOf, nameOf } from "../../src/support/paths.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "unread-file",
  severity: "warning",
  severityVaries:
    "It is an error for a skill: a file called SKILL.md, or one whose front matter has a `name` or a `description`.",
  summary: "A file looks like configuration, but Claude Code does not read it",
  explanation: `Claude Code looks for exact names in exact folders, and ignores everything else, such as \`claude.md\`,
\`AGENTS.local.md\`, a \`.mdc\` rule, a skill that is a single file or lies two folders deep, \`.claude/hooks.json\`,
\`.claudeignore\`.

Not reported: a file that another agent reads or that is imported, linked to, or named by its path in the instructions;
a README; what lies inside a skill's folder; and documents such as \`docs/agents.md\`.`,
  fix: {
    safety: "unsafe",
    summary: `Moves a Markdown file, so that the client starts to load it. A skill moves with its folder, a misnamed folder moves as a whole, and the links in the moved files are updated. There is no fix if the new place is taken, if a symbolic link, a
personal file or a file in use would move, if git ignores the new place, or if another agent file names the old one. Files that git ignores are not moved.`,
  },
  examples: () => ({
    bad: { ".claude/skills/deploy.md": "---\ndescription: Deploys the shop\n---\nRun make deploy.\n" },
    good: { ".claude/skills/deploy/SKILL.md": "---\ndescription: Deploys the shop\n---\nRun make deploy.\n" },
  }),
  alsoSilencedAt: "file",
  *check(project) {
    const { claude, documents, graph, snapshot, open } = project;
    const read = new Set(documents.map(({ path }) => path));
    for (const candidate of claude.candidates) {
      const misplacement = misplacementOf(snapshot, candidate);
      const { path, local, folder } = candidate;
      if (!misplacement || read.has(resolve(snapshot, path).path)) continue;
      if (local.includes("/") && claude.instructions.some(({ memory }) => memory.text.includes(local))) continue;
      // A hook may enforce an ignore file.
      if (
        local.endsWith("ignore") &&
        graph.loads.some(({ kind, document }) => kind === "script" && document.text.includes(nameOf(path)))
      )
        continue;
      const isSkill =
        /(^|\/)skills\//.test(misplacement.instead) &&
        (/^skill\.md$/i.test(nameOf(path)) || describesItself(open(resolve(snapshot, path).path)));
      const name = misplacement.instead.includes("/NAME/") ? ownName(open(resolve(snapshot, path).path)) : undefined;
      const target = childOf(folder, misplacement.instead.replace("/NAME/", `/${name ?? "NAME"}/`));
      // Notes among the skills would not work as a skill, nor would a plain text as a subagent.
      const wouldWork = isSkill ? !target.includes("/NAME/") : !/(^|\/)skills\/|agents\/.*\.txt$/.test(local);
      yield {
        severity: isSkill ? "error" : "warning",
        at: startOf(path),
        subject: "",
        message: `Claude Code does not load this file: ${misplacement.reason}`,
        ...adviceToMove(project, candidate, target, wouldWork),
      };
    }
  },
});

/** True if the front matter is that of a skill. Notes that lie among the skills have none. */
function describesItself(document: Document): boolean {
  return ["name", "description"].some((key) => fieldOf(frontMatterOf(document)?.data, key));
}

/** The `name` in a skill's front matter, if it can be the name of a folder. */
function ownName(document: Document): string | undefined {
  return /^[\w-]{1,64}$/.exec(stringOf(valueOf(frontMatterOf(document)?.data, "name")) ?? "")?.[0];
}
