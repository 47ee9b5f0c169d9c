// Tells the text that must hold in every conversation (bans, invariants, what to do first) from text that can wait.
import { instructionsIn } from "../prose/sentences.ts";
import { countLeading } from "../support/collections.ts";
import { withoutAccents } from "../support/wording.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import type { Branch } from "../syntax/sections.ts";
import type { Range } from "../syntax/span.ts";

/** With a larger share of orders, a text is instructions and not reference. */
export const MOST_ORDERS = 0.4;
/** In characters. A longer block is an explanation, in which "must" or "always" may only describe something. */
const LONGEST_PLAIN_RULE = 200;

// All of these patterns are matched without accents.

/** A heading that insists: "Critical", "Read this first", "Zonas de peligro". */
const EMPHATIC_TITLE =
  /\b((?<!-)critical|critic[oa]s?|important(es?)?(?! files)|invariant\w*|mandatory|obligatori\w+|must|never|nunca|jamas|always|siempre|do not|don'?ts?|no hacer|forbidden|banned|prohib\w+|danger\w*|peligro\w*|warnings?|advertencias?|non.?negotiables?|innegociables?|inviolables?|golden|de oro|(hard|strict|absolute|ground|core|key) (rules?|constraints?)|red lines?|lineas rojas|guardrails?|boundaries|(?<!(type|thread|null).)safety|(read|do)( \w+)? first|first (things|steps?)|primero|start here|before (you )?(start|begin|any|every|push|commit)\w*|antes de(l| hacer)? (commit|push)|(session|conversation) start\w*|(every|each|new) (session|conversation|task)|al (iniciar|empezar|comenzar)|antes de (empezar|comenzar|nada|cualquier)|(inicio de|cada) (sesion|tarea))\b|必读|必须|禁止|重要|⚠|🚨|⛔|🚫/i;
/** A heading over rules, known traps or the moments to do something. Nobody looks these up before the mistake is made. */
const RULES_TITLE =
  /\b(rules?|reglas?|normas|principles?|principios?|constraints?|restric\w+|polic(y|ies)|politicas?|security|seguridad|gotchas?|pitfalls?|caveats?|edge cases|^\W*(when to|cuando) \w+|mistakes|errores comunes|trampas|anti.?pat\w+|^((agent|expected) )?behaviou?r|^comportamiento|communication|comunicacion|persona(lity|lidad)?|tone|tono|idioma)\b|规则|原则|ルール/i;
/** A ban or an invariant, wherever it stands in a sentence. It has the commonest such words of some other languages too. */
const BINDING =
  /\b((?<!\b(was|were|had) )(never|always)(?! \w+ed\b)|(is|are|be) (never|always)|must|forbidden|prohibited|mandatory|not allowed|should not|shouldn't|under no circumstances|nunca|jamas|siempre|deb(e[sn]?|emos)|prohibid[oa]s?|obligatori[oa]s?|sempre|nao deve|proibido|jamais|toujours|interdit|niemals|nie|immer|verboten|muss)\b|禁止|必须|严禁|不要|不得|必ず|ないこと|금지|반드시|⚠|🚨|⛔|🚫/i;
/** A sentence or a table cell that opens with a ban or an alarm. */
const OPENS_BINDING =
  /(^|[.:;|—] )[\s>*_+\d.)-]{0,12}(never|always|do not|don't|nunca|jamas|siempre|(important|importante|critical|warning|caution)\W{0,3}:)(?![\w-])/im;
/** The words of `BINDING` that are a ban even where the text only describes something. */
const BANNING =
  /\b((must|should|may) (not|never)|forbidden|prohibited|not allowed|under no circumstances|nunca|jamas|no (se )?deb\w+|prohibid[oa]s?|nao deve|proibido|jamais|interdit|niemals|verboten)\b|禁止|严禁|不要|不得|ないこと|금지|⚠|🚨|⛔|🚫/i;
/** An item that describes one thing of a catalogue, with its code spans emptied: "`GET /orders` - lists them". */
const ENTRY = /^[*_]*``[*_]*(:| [-–—(])/;
/** What such a thing does: "never throws", "always returns". */
const ITS_HABIT = /\b([Nn]ever|[Aa]lways) [a-z]+[^\Wsu]s\b/g;
/** A heading over a record of the past. */
const LOG_TITLE =
  /\b(history|changelog|(change|work|session|decision|progress) log|resolved|completed|historial|bitacora|resuelt[oa]s?)\b/i;
/** A bullet or a paragraph that opens with a negation, whatever its verb is. */
const OPENS_NEGATIVE = /^[\s*_]*(no|avoid|evit[ae]\w*) /i;
const SHOUTED = /\b(NEVER|ALWAYS|MUST|DO NOT|NUNCA|SIEMPRE|PROHIBIDO)\b/;
/** A duty that comes with every task, so that no topic would lead the agent to it. */
const FOR_EVERY_TASK =
  /\b(before (you )?(start|begin|finish|do(ing)? anything|any (task|work|change))\w*|(every|each) (session|conversation|task|change|commit|pr)|same (pr|commit)|antes de (empezar|comenzar|terminar|nada|cualquier)|al (iniciar|empezar|comenzar)|cada (sesion|conversacion|tarea|cambio|commit|pr)|mismo (pr|commit))\b/i;
/** An act that an agent can do without reading a file first, so that no scoped rule would warn it in time. */
const ACT_WITHOUT_READING =
  /\b(run|execute|push|commit|merge|deploy|publish|release|install|delete|remove|drop|create|prod(uction)?|secrets?|credentials?|ejecut|corr[ae]|despl[ie]|public[aq]|instal[ae]|borr[ae]|elimin|cre[ae]s?\b|produccion|secretos?)/i;
/** Words that say to read a file only when it is needed. */
const KEPT_OUT =
  /\b((do not|don't|never|not) (auto-?)?(read|load|import)|on demand|(only )?when (you )?need|as needed|if needed|look (\w+ )?up|no (lo )?(leas|cargues|importes|leer|cargar|importar)|bajo demanda|cuando (lo )?necesit|cuando haga falta)/i;

export function isEmphaticTitle(title: string): boolean {
  return EMPHATIC_TITLE.test(withoutAccents(title));
}

/** Whether a heading announces text that holds whatever the task is. */
export function isStandingTitle(title: string): boolean {
  return (
    isEmphaticTitle(title) || (RULES_TITLE.test(withoutAccents(title)) && !/^(adding|creating|writing) /i.test(title))
  );
}

/** Whether a section, or one above it other than the file's title, is a record of the past. */
export function isInLog({ heading, parent, blocks }: Branch): boolean {
  if (heading.level === 1 && !parent) return false;
  // Without dates or versions, a section called "Changelog" says how to write one.
  const isAboutLog = /changelog/i.test(heading.text) && !blocks.some(({ text }) => /^\W{0,6}v?\d+[-./]\d/.test(text));
  return (LOG_TITLE.test(withoutAccents(heading.text)) && !isAboutLog) || (parent !== undefined && isInLog(parent));
}

/** What is known of the place of a block: whether it is in a record of the past, and whether its file loads at start. */
export interface BlockPlace {
  isLog: boolean;
  loadsAtStart: boolean;
}

/** Whether a block holds a ban, an invariant, or a duty that comes with every task. */
export function isStanding(
  document: Document,
  { kind, span, text, container }: Block,
  { isLog, loadsAtStart }: BlockPlace = { isLog: false, loadsAtStart: true },
): boolean {
  if (kind === "code") return /\b(NEVER|DO NOT|NUNCA)\b/.test(text);
  const plain = withoutAccents(text.replace(/`[^`\n]*`/g, "``"));
  const isEntry = container?.kind === "item" && ENTRY.test(plain);
  const prose = isEntry ? plain.replace(ITS_HABIT, "") : plain;
  if (text.startsWith("<!--")) return false;
  if (SHOUTED.test(prose) || OPENS_BINDING.test(prose)) return true;
  // In a table or a log, a "must" or a "never" describes one entry.
  if (text.startsWith("|") || isLog) return false;
  // They also only describe in a catalogue, and in a long explanation in a file that its author has already kept for some tasks.
  const describes = isEntry || (!loadsAtStart && prose.length > LONGEST_PLAIN_RULE);
  const onlyHasHabits = prose !== plain && !/\b(never|not?|avoid)\b|n't/i.test(prose);
  return (
    [describes ? BANNING : BINDING, OPENS_NEGATIVE, FOR_EVERY_TASK].some((pattern) => pattern.test(prose)) ||
    (!onlyHasHabits && countWithin(document.parsed(readOrders).bans, span) > 0)
  );
}

/** Whether a standing text is about running, creating or deleting things, and not about how to edit a file. */
export function holdsWithoutReading(text: string): boolean {
  return [ACT_WITHOUT_READING, FOR_EVERY_TASK].some((pattern) => pattern.test(withoutAccents(text)));
}

/** Whether a range has a sentence that tells the agent to do or not to do something. Commands in a fence are none. */
export function givesOrder(document: Document, range: Range): boolean {
  return countWithin(document.parsed(readOrders).all, range) > 0;
}

/** Whether the text around the name of a file says that it is for looking things up, and not for every conversation. */
export function isForLookingUp(text: string): boolean {
  return KEPT_OUT.test(withoutAccents(text));
}

/** The sorted offsets of a document's orders, and of the bans among them. */
function readOrders(document: Document): { all: number[]; bans: number[] } {
  const orders = instructionsIn(document)
    .filter(({ polarity, sentence }) => polarity !== "is" && sentence.form !== "command" && sentence.form !== "cell")
    .sort((a, b) => a.sentence.span.start - b.sentence.span.start);
  const bans = orders.filter(({ polarity, isContrast }) => polarity === "never" && !isContrast);
  const offsetsOf = (list: typeof orders): number[] => list.map(({ sentence }) => sentence.span.start);
  return { all: offsetsOf(orders), bans: offsetsOf(bans) };
}

/** How many of the sorted offsets lie in a range. */
export function countWithin(offsets: readonly number[], { start, end }: Range): number {
  return countLeading(offsets, (offset) => offset < end) - countLeading(offsets, (offset) => offset < start);
}
