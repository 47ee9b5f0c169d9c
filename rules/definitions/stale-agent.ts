import type { Past } from "../../src/change/change.ts";
import { falseClaimsOf } from "../../src/claims/claim.ts";
import { namesInFields, type NamedDefinition } from "../../src/claims/definition-mentions.ts";
import { isPast } from "../../src/claims/lines.ts";
import { definedIn, DEFINITION_FILE, namedDefinitions, verifyName } from "../../src/claims/named-definitions.ts";
import type { Project } from "../../src/context/project.ts";
import type { Commit } from "../../src/repo/timeline.ts";
import { groupBy, lazy } from "../../src/support/collections.ts";
import { isTypoOf } from "../../src/support/nearest.ts";
import { isWithin } from "../../src/support/paths.ts";
import { excerpt } from "../../src/support/wording.ts";
import { fieldsOf, isTrue, valueOf } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import { meantData } from "../../src/syntax/json-faults.ts";
import { defineRule } from "../define-rule.ts";
import { reviewerWith } from "../examples.ts";

/** A name or a line that hints at a subagent or a skill. Other names in backticks are not worth a look at the history. */
const HINT = /agent|skill|habilidad|-(?:expert|reviewer|specialist|engineer|architect)\b/i;

export default defineRule({
  id: "stale-agent",
  severity: "warning",
  severityVaries:
    "In the text of a skill, subagent, command or detail file, a name that was removed and not renamed is advice.",
  summary: "A text names a subagent, skill or slash command that the repository does not have",
  explanation: `An instruction to use a subagent that was renamed sends the model looking for it, a skill under \`skills:\`
that is gone is left out without a word, and a hook for it never runs. The rule reads instructions ("use the \`x\` skill",
"usa el agente \`x\`", "run \`/x\`"), \`skills:\`, \`agent:\` and the matchers of \`SubagentStart\` and \`SubagentStop\`.

The name could belong to a user's own files or to a plugin. So it is reported only if the repository defines others of
the same kind. If the settings enable a plugin, the name must also resemble one that the repository defines. A name with
a colon belongs to a plugin, and is never reported. A name that the text only hints at, or that stands in a skill,
subagent, command or detail file, is reported if git shows that the repository once had it.`,
  examples: () => {
    const reviewer = reviewerWith("description: Reviews a change");
    return {
      bad: { "CLAUDE.md": "Before a commit, use the `code-reviewer` subagent.\n", ...reviewer },
      good: { "CLAUDE.md": "Before a commit, use the `reviewer` subagent.\n", ...reviewer },
    };
  },
  *check(project) {
    const defined = definedIn(project);
    if (!defined.length) return;
    const elsewhere = lazy(() => namesOfFiles(project));
    const hasPlugins = project.setup.settings.some(({ document }) =>
      fieldsOf(valueOf(meantData(document), "enabledPlugins")).some(({ value }) => isTrue(value)),
    );

    for (const [name, claims] of groupBy(missingNames(project), (claim) => claim.name)) {
      const [first, ...others] = claims.toSorted((a, b) => Number(a.form === "hint") - Number(b.form === "hint"));
      if (!first || name.includes(":") || elsewhere().has(name)) continue;
      const { kind = "subagent or skill", span, form } = first;
      const isOutOfSight = [`skills/${name}`, `agents/${name}.md`, `commands/${name}.md`].some((path) =>
        project.isOutOfSight(`.claude/${path}`),
      );
      if (isOutOfSight) continue;
      const like = defined.flatMap((each) => ((each.kind === "subagent") === (kind === "subagent") ? each.name : []));
      const near =
        like.find((other) => isTypoOf(name, other)) ??
        like.find((other) => other.includes(name) || name.includes(other));
      const isStated = form !== "hint" && like.length > 0 && (!hasPlugins || near !== undefined);
      const message = `The repository has no ${kind} called \`${excerpt(name)}\``;
      yield {
        at: span,
        subject: `${kind} ${name}`,
        message,
        help: near
          ? `Did you mean \`${near}\`?`
          : "Correct the name, or remove it. If it comes from a plugin, write it as `PLUGIN:NAME`.",
        related: others.map((other) => ({ at: other.span, message: "also named here" })),
        severity: isStated ? "warning" : "advice",
        withPast(past) {
          const document = project.open(span.file);
          const removal = isPast(document, span) || (hasPlugins && !isStated) ? undefined : removalOf(name, past);
          // `/router` may be anything. It was the command only if the text said so while there was one.
          const isProven =
            removal && (kind !== "command" || form !== "hint" || wasNamedBefore(removal.commit, first, document));
          if (!isProven) return isStated ? {} : undefined;
          const { commit, path } = removal;
          const moved = past.newPathOf(path);
          const newName = moved && defined.find(({ file }) => isWithin(moved, file))?.name;
          // What left the repository may now be installed for each user.
          const severity = isStated || isInstruction(project, span.file) ? "warning" : "advice";
          if (!newName) return { severity, message: `${message} (removed in ${commit.shortId})` };
          const renamed = `renamed to \`${newName}\` in ${commit.shortId}`;
          return { severity: "warning", message: `${message} (${renamed})`, help: `Write ${newName}.` };
        },
      };
    }
  },
});

/**
 * The names that nothing defines. Outside instruction files a name counts only as a hint, because a skill is often written
 * for other projects.
 */
function missingNames(project: Project): NamedDefinition[] {
  const inProse = falseClaimsOf(namedDefinitions, project).flatMap(
    ({ claim, text: { document, role } }): NamedDefinition[] => {
      const around = document.text.slice(Math.max(claim.span.start - 30, 0), claim.span.end + 30);
      if (!claim.kind && (role !== "instructions" || !HINT.test(around))) return [];
      return [role === "instructions" ? claim : { ...claim, form: "hint" }];
    },
  );
  return [...inProse, ...namesInFields(project).filter((claim) => verifyName(claim, project) === "false")];
}

function isInstruction({ graph }: Project, file: string): boolean {
  return graph.texts().some(({ document, role }) => role === "instructions" && document.path === file);
}

/** The names of files that look like definitions. One that is dropped or misplaced has its own finding. */
function namesOfFiles({ snapshot }: Project): Set<string> {
  const name = /(?:agents?|skills?|commands)\/(?:.*\/)?([^/.]+)(?:\/SKILL)?\.(?:\w+\.)?(?:md|toml|ya?ml)$/;
  return new Set(snapshot.find(name).flatMap((path) => name.exec(path)?.[1] ?? []));
}

/** The file or folder of the definition with this name, and the commit that removed it. */
function removalOf(name: string, { history }: Past): { path: string; commit: Commit } | undefined {
  const paths = history?.everHad()?.named(name) ?? [];
  const path = paths.find((each) => DEFINITION_FILE.test(each) || each.endsWith(`/skills/${name}`));
  const commit = path && history?.removalOf(path);
  return commit ? { path, commit } : undefined;
}

function wasNamedBefore({ before }: Commit, { name }: NamedDefinition, { path }: Document): boolean {
  const contents = before.entry(path) && before.read(path);
  return contents !== undefined && "bytes" in contents && contents.bytes.includes(`/${name}`);
}
