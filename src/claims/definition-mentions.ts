// The places that name a subagent, a skill or a slash command.
import { hooksIn } from "../agents/claude/hooks/entries.ts";
import { namesInMatcher } from "../agents/claude/hooks/matchers.ts";
import type { Project } from "../context/project.ts";
import { stringOf, stringsOf, valueOf, type Data } from "../syntax/data.ts";
import type { Document } from "../syntax/document.ts";
import { frontMatterOf } from "../syntax/front-matter.ts";
import { meantData } from "../syntax/json-faults.ts";
import type { Claim } from "./claim.ts";
import { mentionsIn, spanOfGroup, type Mention } from "./lines.ts";

export interface NamedDefinition extends Claim {
  /** Undefined for a name in backticks that may be anything. */
  kind: "subagent" | "skill" | "command" | undefined;
  /**
   * "field": the client reads it. "order": the text says to use it. "hint": the text only suggests what it is, as with
   * `/deploy`, which may be a route.
   */
  form: "field" | "order" | "hint";
}

const VERB = String.raw`\b(?:use|using|invoke|launch|spawn|run|load|call|dispatch|ask|follow|see|delegate(?: [\w ]{1,30})? to|us[aáe]r?|utiliz[aá]r?|invoc[aá]r?|lanz[aá]r?|ejecut[aá]r?|carg[aá]r?|deleg[aá]r?(?: [\w ]{1,30})? (?:en|al?)|consult[aá]r?|ver)`;
const ARTICLE = String.raw`(?:the|our|el|la|al)\s`;
const NOUN = "(?:sub-?agente?|agente?|skill|habilidad)";
/** A name in backticks or in bold, or a slash command with its arguments. */
const NAME = /(?:`|\*\*)(?:\/([a-z][\w:-]*)(?: [^`\n]{0,80})?|@?([a-z][a-z\d]*(?:[-_][a-z\d]+)*))(?:`|\*\*)/dg;
/** "Use the " and " skill" of "use the `x` skill", and "usa el agente " of "usa el agente `x`". */
const ORDER = new RegExp(String.raw`${VERB}\s(?:${ARTICLE})?(${NOUN}\s)?\**$`, "i");
const NOUN_AFTER = new RegExp(String.raw`^\**\s(${NOUN})\b(?!\s(?:mode|type|name|tool))`, "i");
const CALLED_A_COMMAND = /^\** (?:slash[ -])?command\b|\b(?:comando|command) \**$/i;
/** A path of a web site, a folder, or the command of a chat bot. */
const NOT_A_COMMAND =
  /\b(?:routes?|endpoints?|pages?|paths?|urls?|prefix|folder|director\w+|rutas?|páginas?|carpeta|api|http\w*|bots?|telegram|discord|slack|whatsapp|comments?|chat|GET|POST)\b/i;
/** The sentence says that it is somewhere else, or may not exist. */
const ELSEWHERE =
  /plugin|install|instal|global|~\/|if (it is |it's )?available|when available|si est[aá] disponible|e\.g\.|example|ejemplo|built-in|\b(not|never|no|nunca)\b|n't/i;

export function namesInProse(document: Document): NamedDefinition[] {
  return document.parsed(readProse);
}

function readProse(document: Document): NamedDefinition[] {
  return mentionsIn(document, NAME).flatMap((mention): NamedDefinition[] => {
    const { match, block, before, after } = mention;
    const span = spanOfGroup(document, match, match[1] ? 1 : 2);
    const name = document.slice(span);
    const { kind, isOrder } = readingOf(mention);
    if (block.kind === "code" || (!kind && !name.includes("-"))) return [];
    const isFirm =
      isOrder &&
      !/(?:name|command|nombre|comando)$/.test(name) &&
      !ELSEWHERE.test(block.text.length < 600 ? block.text : before + after);
    return [{ span, name, kind, form: isFirm ? "order" : "hint" }];
  });
}

function readingOf({ match, before, after }: Mention): { kind: NamedDefinition["kind"]; isOrder: boolean } {
  const nounAfter = NOUN_AFTER.exec(after)?.[1];
  const order =
    (match[1] ?? nounAfter ?? /(?:agente?|skill|habilidad)\s\**$/i.test(before)) ? ORDER.exec(before) : null;
  const noun = order?.[1] ?? nounAfter;
  if (noun) return { kind: /^(skill|hab)/i.test(noun) ? "skill" : "subagent", isOrder: order !== null };
  if (!match[1] || NOT_A_COMMAND.test(before + after)) return { kind: undefined, isOrder: false };
  const isRun = order !== null && !/^(?:see|ver|follow|load|call|consult)/i.test(order[0]);
  return { kind: "command", isOrder: isRun || CALLED_A_COMMAND.test(before) || CALLED_A_COMMAND.test(after) };
}

/** The names under `skills:` and `agent:`, and in the matchers of hooks for subagents. */
export function namesInFields({ claude, setup }: Project): NamedDefinition[] {
  const named = (kind: NamedDefinition["kind"], data: Data | undefined, names = /^.+/): NamedDefinition[] =>
    stringsOf(data).flatMap(({ value, span }) =>
      (value.match(names) ?? []).map((name) => ({ kind, name, span, form: "field" })),
    );
  return [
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
