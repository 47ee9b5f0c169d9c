// The places that name a subagent or a skill.
import { frontMatterOf } from "../syntax/front-matter.ts";
import { hooksIn } from "../agents/claude/hooks/entries.ts";
import { namesInMatcher } from "../agents/claude/hooks/matchers.ts";
import { markdownOf } from "../syntax/body.ts";
import { stringOf, stringsOf, valueOf, type Data } from "../syntax/data.ts";
import type { Document } from "../syntax/document.ts";
import { meantData } from "../syntax/json-faults.ts";
import type { Span } from "../syntax/span.ts";
import type { Project } from "../context/project.ts";

export interface NamedDefinition {
  kind: "subagent" | "skill";
  name: string;
  at: Span;
  /** In prose, not in a field that the client reads. */
  isProse: boolean;
}

const VERB = String.raw`\b(?:use|using|invoke|launch|spawn|run|load|call|dispatch|ask|follow|see|delegate(?: [\w ]{1,30})? to|us[aáe]r?|utiliz[aá]r?|invoc[aá]r?|lanz[aá]r?|ejecut[aá]r?|carg[aá]r?|deleg[aá]r?(?: [\w ]{1,30})? (?:en|al?)|consult[aá]r?|ver)`;
const ARTICLE = "(?:the |our |el |la |al )?";
const NOUN = "(sub-?agente?|agente?|skill|habilidad)";
const NAME = String.raw`(?:\*\*\x60|\x60|\*\*)[/@]?([a-z][a-z\d]*(?:[-_][a-z\d]+)*)(?:\x60\*\*|\x60|\*\*)`;
/** "Use the `x` skill", and "usa el agente `x`". */
const MENTION = new RegExp(
  String.raw`${VERB} ${ARTICLE}(?:${NAME} ${NOUN}\b(?! (?:mode|type|name|tool))|${NOUN} ${NAME})`.replaceAll(
    " ",
    String.raw`\s`,
  ),
  "dgi",
);
/** The sentence says that it is somewhere else, or may not exist. */
const ELSEWHERE =
  /plugin|install|instal|global|~\/|if (it is |it's )?available|when available|si est[aá] disponible|e\.g\.|example|ejemplo|built-in|\b(not|never|no|nunca)\b|n't/i;

export function namedDefinitionsOf({ claude, setup }: Project): NamedDefinition[] {
  const named = (kind: NamedDefinition["kind"], data: Data | undefined, names = /^.+/): NamedDefinition[] =>
    stringsOf(data).flatMap(({ value, span }) =>
      (value.match(names) ?? []).map((name) => ({ kind, name, at: span, isProse: false })),
    );
  return [
    ...claude.instructions.flatMap(({ memory }) => inProse(memory.document)),
    ...claude.definitions.flatMap(({ kind, document }) => {
      if (!/skills:|agent:/.test(document.text)) return [];
      const data = frontMatterOf(document)?.data;
      if (kind === "subagent") return named("skill", valueOf(data, "skills"), /[^\s,]+/g);
      // Without `context: fork` the client does not read `agent`.
      return stringOf(valueOf(data, "context")) === "fork" ? named("subagent", valueOf(data, "agent")) : [];
    }),
    ...setup.settings.flatMap(({ document }) => named("subagent", valueOf(meantData(document), "agent"))),
    ...setup
      .hookSets()
      .flatMap(({ hooks }) => hooksIn(hooks))
      .flatMap(({ event, group }) => {
        const matcher = valueOf(group, "matcher");
        return /^Subagent(Start|Stop)$/.test(event.key) && namesInMatcher(stringOf(matcher) ?? "")
          ? named("subagent", matcher, /[^\s,|]+/g)
          : [];
      }),
  ];
}

function inProse(document: Document): NamedDefinition[] {
  if (!/[`*] (sub-?agent|agent|skill)|(agente?|skill|habilidad) [`*]/i.test(document.text)) return [];
  return markdownOf(document).blocks.flatMap(({ kind, span }) => {
    const text = kind === "paragraph" ? document.slice(span) : "";
    if (!/agent|skill|habilidad/i.test(text) || ELSEWHERE.test(text)) return [];
    return [...text.matchAll(MENTION)].map((match): NamedDefinition => {
      const [start = 0, end = 0] = match.indices?.[1] ?? match.indices?.[4] ?? [];
      const isSkill = /^(skill|hab)/i.test(match[2] ?? match[3] ?? "");
      return {
        kind: isSkill ? "skill" : "subagent",
        name: text.slice(start, end),
        at: document.span(span.start + start, span.start + end),
        isProse: true,
      };
    });
  });
}
