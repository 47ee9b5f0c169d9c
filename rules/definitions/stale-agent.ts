import { subagentName } from "../../src/agents/claude/definitions/definitions.ts";
import { textUnder } from "../../src/agents/claude/definitions/skills.ts";
import { BUILT_IN_AGENTS, BUILT_IN_SKILLS } from "../../src/agents/claude/tables.ts";
import { foldKey } from "../../src/agents/claude/wrong-keys.ts";
import { fieldsOf, isTrue, valueOf } from "../../src/syntax/data.ts";
import { meantData } from "../../src/syntax/json-faults.ts";
import { namedDefinitionsOf, type NamedDefinition } from "../../src/claims/named-definitions.ts";
import type { Project } from "../../src/context/project.ts";
import { lazy, uniqueBy } from "../../src/support/collections.ts";
import { isTypoOf } from "../../src/support/nearest.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";
import { reviewerWith } from "../examples.ts";

export default defineRule({
  id: "stale-agent",
  severity: "warning",
  summary: "A subagent or skill that is named is not in the repository",
  explanation: `An instruction to use a subagent that was renamed sends the model looking for it, a skill under \`skills:\`
that is gone is left out without a word, and a hook for it never runs. The rule reads instructions ("use the \`x\` skill",
"usa el agente \`x\`"), \`skills:\`, \`agent:\` and the matchers of \`SubagentStart\` and \`SubagentStop\`.

The name may be one of your own or a plugin's. So it is reported only if the repository has others of its kind, and,
where the settings enable a plugin, only if it resembles one of those. A name with a colon is a plugin's.`,
  examples: () => {
    const reviewer = reviewerWith("description: Reviews a change");
    return {
      bad: { "CLAUDE.md": "Before a commit, use the `code-reviewer` subagent.\n", ...reviewer },
      good: { "CLAUDE.md": "Before a commit, use the `reviewer` subagent.\n", ...reviewer },
    };
  },
  *check(project) {
    const { claude, setup, snapshot } = project;
    if (!claude.definitions.length) return;
    const own = lazy(() => ownNames(project));
    // Another agent's, or one that is dropped or misplaced, which has its own finding.
    const elsewhere = lazy(
      () =>
        new Set(
          snapshot
            .find(/(?:agent|skill)s?\//)
            .flatMap(
              (path) => /(?:agents?|skills?)\/(?:.*\/)?([^/.]+)(?:\/SKILL)?(?:\.[\w.]+)?$/.exec(path)?.[1] ?? [],
            ),
        ),
    );
    const hasPlugins = setup.settings.some(({ document }) =>
      fieldsOf(valueOf(meantData(document), "enabledPlugins")).some(({ value }) => isTrue(value)),
    );

    for (const { kind, name, at, isProse } of uniqueBy(
      namedDefinitionsOf(project),
      ({ at, name }) => `${at.file} ${name}`,
    )) {
      const { like, all } = own()[kind];
      // Prose calls a skill an agent, and the other way round.
      const isKnown =
        all.has(foldKey(name)) || (isProse && own()[kind === "skill" ? "subagent" : "skill"].all.has(foldKey(name)));
      if (isKnown || !like.length || /[:{$<*]/.test(name) || elsewhere().has(name)) continue;
      if (project.isOutOfSight(kind === "skill" ? `.claude/skills/${name}` : `.claude/agents/${name}.md`)) continue;
      const near =
        like.find((other) => isTypoOf(name, other)) ??
        like.find((other) => other.includes(name) || name.includes(other));
      if (hasPlugins && !near) continue;
      yield {
        at,
        subject: `${kind} ${name}`,
        message: `The repository has no ${kind} called \`${excerpt(name)}\``,
        help: near
          ? `Did you mean \`${near}\`?`
          : "Correct the name, or say which plugin it comes from: teammates do not have yours.",
      };
    }
  },
});

/** `like` are the repository's own; `all` has every name that resolves, folded. */
function ownNames({ claude }: Project): Record<NamedDefinition["kind"], { like: string[]; all: Set<string> }> {
  const of = (kind: string): typeof claude.definitions =>
    claude.definitions.filter((definition) => definition.kind === kind);
  const subagents = of("subagent").map(subagentName);
  const skills = of("skill").map(({ pathName }) => pathName);
  const aliases = [...of("skill"), ...of("command")].flatMap(({ pathName, document }) => [
    pathName,
    textUnder(document, "name"),
  ]);
  return {
    subagent: { like: subagents, all: new Set([...subagents, ...BUILT_IN_AGENTS].map(foldKey)) },
    skill: { like: skills, all: new Set([...aliases, ...BUILT_IN_SKILLS].map(foldKey)) },
  };
}
