import { claudeCode } from "../../src/agents/claude/agent.ts";
import { loadsFor } from "../../src/context/graph.ts";
import { subagentName } from "../../src/agents/claude/definitions/definitions.ts";
import { markdownOf } from "../../src/syntax/body.ts";
import type { ClaudeModel } from "../../src/agents/claude/model.ts";
import type { ClaudeSetup } from "../../src/agents/claude/setup.ts";
import { isListed, listedText } from "../../src/agents/claude/definitions/skills.ts";
import { dropOf } from "../../src/agents/claude/definitions/subagents.ts";
import type { Document } from "../../src/syntax/document.ts";
import type { Block } from "../../src/syntax/markdown.ts";
import { runsOf } from "../../src/syntax/sections.ts";
import type { Span } from "../../src/syntax/span.ts";
import { cached, lazy } from "../../src/support/collections.ts";
import { nameOf } from "../../src/support/paths.ts";
import { formatNumber, listOf, withoutAccents } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

type Kind = "skills" | "subagents" | "hooks";

const FEWEST_ENTRIES = 4;
/** In a list with a smaller share, the names are a part of something else. */
const CATALOG_SHARE = 0.7;
/** In estimated tokens. A shorter list is a cheap overview, which maintainers keep. */
const SMALLEST_WARNING = 300;
/** A heading that only announces a list, such as "Available skills" or "Comandos del proyecto". */
const PLAIN_TITLE =
  /^(?:[^\p{L}]|skills?|(sub-?)?agent(e?s)?|commands?|comandos?|hooks?|habilidades|available|disponibles|custom|slash|project|proyecto|claude|code|and|del?|y)+$/iu;

interface Known {
  kind: Kind;
  /** What the client tells the model about it. A hook has none. */
  description: string;
}

export default defineRule({
  id: "redundant-catalog",
  severity: "warning",
  severityVaries: `A list of fewer than ${SMALLEST_WARNING} estimated tokens is advice, except in the change that adds it.`,
  summary: "Instructions list the skills, subagents or hooks that the client already knows",
  explanation: `Claude Code tells the model the name and description of each skill, command and subagent, and runs hooks by
itself. A list of them in the instructions is paid for again at every start, and goes stale. If the list says when to use
each, that belongs in its \`description\`.

The rule reports a list or table in which at least four entries, and at least 70% of them, start with such a name. Not
reported: a numbered list, which is a workflow; a list that says something else about each entry than its description
does, such as where a check applies; skills that the model is not told about; and AGENTS.md, whose other readers may
need the list.`,
  examples: () => {
    const names = ["release", "triage", "seed", "audit"];
    const skills = Object.fromEntries(
      names.map((name) => [`.claude/skills/${name}/SKILL.md`, `---\ndescription: Runs the ${name}\n---\n`]),
    );
    return {
      bad: {
        "CLAUDE.md": `## Skills\n\n${names.map((name) => `- \`/${name}\`: runs the ${name}\n`).join("")}`,
        ...skills,
      },
      good: { "CLAUDE.md": "Prices are in cents.\n", ...skills },
    };
  },
  *check({ claude, setup, directions, tokensOf }) {
    const known = lazy(() => knownNames(claude, setup));
    for (const source of directions.files) {
      const { document } = source.memory;
      if (!loadsFor(claudeCode, source).length || nameOf(source.file) === "AGENTS.md") continue;
      for (const { heading, blocks } of runsOf(markdownOf(document).blocks)) {
        const entries = blocks.flatMap((block) => entriesOf(document, block));
        if (entries.length < FEWEST_ENTRIES) continue;
        const named = entries.flatMap(({ span, names }) => {
          const name = names.find((word) => known().has(word));
          return name ? [{ span, name }] : [];
        });
        const names = new Set(named.map(({ name }) => name));
        const [first] = named;
        if (!first || names.size < FEWEST_ENTRIES || named.length < entries.length * CATALOG_SHARE) continue;
        const kinds = [...new Set([...names].flatMap((name) => known().get(name)?.kind ?? []))];
        // Under another heading, a few of many are those that the section applies to.
        const isTitledSo = /skill|agent|command|comando|hook|habilidad/i.test(heading?.text ?? "");
        if (!isTitledSo && names.size * 2 < [...known().values()].filter(({ kind }) => kinds.includes(kind)).length)
          continue;
        const isOnlyList =
          PLAIN_TITLE.test(heading?.text.slice(0, 60) ?? "") && (blocks[0]?.span.end ?? 0) > first.span.start;
        const restated = named.filter(({ span, name }) =>
          restates(document.slice(span), name, known().get(name)?.description ?? ""),
        );
        if (!isOnlyList && restated.length * 2 < named.length) continue;
        const saving = tokensOf(named.map(({ span }) => document.slice(span)).join("\n"));
        yield {
          severity: saving < SMALLEST_WARNING ? "advice" : "warning",
          severityIfNew: "warning",
          at: heading?.span ?? first.span,
          subject: kinds.toSorted().join(),
          message: `This lists ${names.size} ${listOf(kinds)} that Claude Code knows already`,
          help: `Remove the list, which saves ${formatNumber(saving)} estimated tokens.${kinds.join() === "hooks" ? "" : " If it says when to use each one, move that into that one's `description`."}`,
        };
      }
    }
  },
});

/** True if an entry is a bare name, or shares a word with the description. Words are compared by their first letters. */
function restates(entry: string, name: string, description: string): boolean {
  const stemsOf = (text: string): string[] =>
    (
      withoutAccents(text)
        .toLowerCase()
        .match(/\p{L}{4,}/gu) ?? []
    )
      .filter((word) => !/^(before|after|when|with|that|this|from|antes|despues|cuando|para)$/.test(word))
      .map((word) => word.slice(0, 4));
  const said = stemsOf(entry.replace(name, ""));
  const described = new Set(stemsOf(description));
  return !said.length || !description || said.some((stem) => described.has(stem));
}

function knownNames({ definitions }: ClaudeModel, setup: ClaudeSetup): Map<string, Known> {
  const names = new Map<string, Known>();
  for (const definition of definitions.filter(({ inPlugin }) => !inPlugin)) {
    const { kind, document, pathName } = definition;
    if (kind === "subagent" ? !dropOf(document) : isListed(document)) {
      cached(names, kind === "subagent" ? subagentName(definition) : pathName, (): Known => ({
        kind: kind === "subagent" ? "subagents" : "skills",
        description: listedText(document),
      }));
    }
  }
  for (const { set, scripts } of setup.hooks()) {
    if (set.host === "settings")
      for (const { path } of scripts) names.set(nameOf(path), { kind: "hooks", description: "" });
  }
  return names;
}

/** A bullet or a table row, with the names that it may be the entry of. */
function entriesOf(document: Document, { kind, container, span, text }: Block): { span: Span; names: string[] }[] {
  const nameIn = (cell: string): string[] =>
    /^[^\p{L}\d]*(?:[\w.]+\/)*?([\p{L}\d][\p{L}\d_:.-]*?)(?:\.md|\/SKILL\.md)?(?:[`*\]]|:?\s+[-–—(<[]|:\s|\s*$)/u
      .exec(cell.slice(0, 200))
      ?.slice(1) ?? [];
  if (kind !== "paragraph") return [];
  if (container)
    return container.kind === "item" && !container.isNumbered && !container.parent && container.blocks[0]?.span === span
      ? [{ span, names: nameIn(text) }]
      : [];
  return [...document.slice(span).matchAll(/^\|.*/gm)].slice(2).map(({ 0: row, index }) => ({
    span: document.span(span.start + index, span.start + index + row.length),
    names: row.split("|").slice(1, 3).flatMap(nameIn),
  }));
}
