// Finds a table or list that gives a subagent another model or other tools than its definition does.
import { headerOf } from "../../agents/common/header.ts";
import { stemOf } from "../../agents/paths.ts";
import type { Project } from "../../context/project.ts";
import { groupBy, uniqueBy } from "../../support/collections.ts";
import { listOf } from "../../support/wording.ts";
import type { Document } from "../../syntax/document.ts";
import type { Span } from "../../syntax/span.ts";
import { areForOnePart } from "../texts.ts";
import { bodyStart } from "../../syntax/body.ts";
import { isInRecord } from "../wording.ts";
import type { Disagreement, Side } from "./disagreement.ts";

interface Subagent {
  name: string;
  file: string;
  model: Side | undefined;
  /** Undefined if the definition lists none, or takes some away again. */
  tools: { span: Span; names: string[] } | undefined;
}

/** A line that describes the subagent with this name. */
interface Entry {
  name: string;
  span: Span;
}

const MODEL = /(?<![a-z])(?:opus|sonnet|haiku)(?![a-z])/gi;
const TOOL = "(?:Read|Write|Edit|Bash|Grep|Glob|WebFetch|WebSearch)";
/** Tools that fill a cell or a pair of brackets, or follow the label "tools". */
const TOOLS = new RegExp(String.raw`(?<=[|(] ?|[tT]ools\W{1,4})\`?${TOOL}(?:\`?(?:, ?|/)\`?${TOOL})+\`? *(?=[|)]|$)`);
const READ_ONLY = /(?<=[|(] ?\**)(?:read[- ]only|s[oó]lo lectura)(?=\** *[|),])/i;
/** A text with none of these gives no model and no tools, and is not read line by line. */
const HINTS = [
  /opus|sonnet|haiku/i,
  /[|(] ?\**(?:read[- ]only|s[oó]lo lectura)/i,
  new RegExp(`${TOOL}\`?(?:, ?|/)\`?${TOOL}`),
];
const WRITING_TOOLS = ["Write", "Edit"];

/** A line that starts with a name: a row of a table, a heading, or an item such as "- `reviewer` (opus): …". */
const NAMED_LINE =
  /^[ \t]*(?:\|(?: *\d+ *\|)?|[-*]|\d+\.|(#+)(?: \d+\.)?|[│├└─ ]+)[ *`@[]*([\w-]{2,60}(?: [A-Z]\w{1,20}){0,2})(?:\.md)?(?=[*`\]]| +[|(#—–-]|:|[ \t]*$).{0,400}/gm;
/** A field below a heading, as in "- **Model**: opus". */
const FIELD = /^[-* ]*(?:modelo?|tools)\W{1,5}.{0,200}/gim;

export function* subagentDisagreements({ graph }: Project): Iterable<Disagreement> {
  const definitions = uniqueBy(
    graph.loads.filter(({ kind }) => kind === "subagent"),
    ({ document }) => document,
  );
  if (!definitions.length) return;
  const byName = groupBy(
    definitions.map(({ document }) => readSubagent(document)),
    ({ name }) => name.toLowerCase(),
  );
  for (const { document } of graph.texts()) {
    const body = document.text.slice(bodyStart(document));
    if (!HINTS.some((hint) => hint.test(body))) continue;
    const found = document.parsed(readEntries).flatMap(({ name, span }) => {
      const [subagent, namesake] = byName.get(name) ?? [];
      if (!subagent || namesake || !areForOnePart(subagent.file, document.path)) return [];
      const line = document.slice(span);
      return [otherModel(subagent, line, span), otherTools(subagent, line, span)].flatMap((each) => each ?? []);
    });
    const current = found.filter(({ sides: [here] }) => here && !isInRecord(document, here.span));
    // A table that has fallen behind is one thing to mend.
    for (const [subject, alike] of groupBy(current, (each) => each.subject)) {
      const sides = alike.flatMap((each) => each.sides);
      yield { sides, subject, proof: "the client follows the definition", evidence: "strong" };
    }
  }
}

type Mismatch = Pick<Disagreement, "sides" | "subject">;

function otherModel({ name, model: actual }: Subagent, line: string, span: Span): Mismatch | undefined {
  const [model, another] = line.matchAll(MODEL);
  if (!actual || !model || another || model[0].toLowerCase() === actual.says) return undefined;
  // In a sentence, the model may be one that a step asks for. In a cell or in brackets it describes the subagent.
  if (!/(?:[|(,]|model[o:*]*|^\W*)[ *`]*(?:claude[ -])?$/i.test(line.slice(0, model.index))) return undefined;
  const here = { span: spanOf(model, span), says: `that \`${name}\` runs on ${model[0].toLowerCase()}` };
  return { sides: [here, actual], subject: "the model of a subagent" };
}

function otherTools({ name, tools }: Subagent, line: string, span: Span): Mismatch | undefined {
  const match = tools && (TOOLS.exec(line) ?? READ_ONLY.exec(line));
  if (!match) return undefined;
  const listed: string[] = match[0].match(new RegExp(TOOL, "g")) ?? [];
  const lacking = listed.filter((tool) => !tools.names.includes(tool));
  // A table may list only the main tools, but one without any that writes says that the subagent cannot.
  const writing = listed.some((tool) => WRITING_TOOLS.includes(tool))
    ? []
    : WRITING_TOOLS.filter((tool) => tools.names.includes(tool));
  if (!lacking.length && !writing.length) return undefined;
  const says = `that \`${name}\` ${listed.length ? `has ${listOf(listed, 8)}` : "only reads"}`;
  const actual = lacking.length ? `that it lacks ${listOf(lacking)}` : `that it has ${listOf(writing)}`;
  const sides = [
    { span: spanOf(match, span), says },
    { span: tools.span, says: actual },
  ];
  return { sides, subject: "the tools of a subagent" };
}

function spanOf({ 0: text, index }: RegExpExecArray, line: Span): Span {
  return { ...line, start: line.start + index, end: line.start + index + text.trimEnd().length };
}

function readSubagent(document: Document): Subagent {
  const { fields } = headerOf(document);
  const [model, tools] = [fields.get("model")?.items[0], fields.get("tools")];
  const says = (model?.text.match(MODEL) ?? model?.text.match(/^inherit$/))?.[0].toLowerCase();
  const names = tools?.items.map(({ text }) => text.replace(/\(.*/, "")) ?? [];
  const isList = tools && names.some((name) => new RegExp(`^${TOOL}$`).test(name)) && !fields.has("disallowedTools");
  return {
    name: fields.get("name")?.items[0]?.text ?? stemOf(document.path),
    file: document.path,
    model: model && says ? { span: model.span, says } : undefined,
    tools: isList ? { span: tools.keySpan, names } : undefined,
  };
}

function readEntries(document: Document): Entry[] {
  const { text } = document;
  const lines = document.limitedMatches(NAMED_LINE, "list items and table rows");
  return lines.flatMap(({ 0: line, 1: hashes, 2: written = "", index }): Entry[] => {
    const [span, end] = [document.span(index, index + line.length), index + line.length];
    const name = written.toLowerCase().replaceAll(" ", "-");
    // "- **Opus**: `planner`, `reviewer`" describes each name after it.
    if (name.search(MODEL) === 0) {
      const list = /[:|][ *]*((?:`?[\w-]+`?(?:, | *\|| *$))+)$/.exec(line)?.[1] ?? "";
      return Array.from(list.matchAll(/[\w-]+/g), ([listed]) => ({ name: listed.toLowerCase(), span }));
    }
    const [section = ""] = hashes ? text.slice(end, end + 600).split("\n#", 1) : [];
    const fields = Array.from(section.matchAll(FIELD), (field) => spanOf(field, { ...span, start: end }));
    return [span, ...fields].map((place) => ({ name, span: place }));
  });
}
