// Finds the files that are kept as copies of each other for different agents, and where they have drifted apart.
import { claudeCode } from "../agents/claude/agent.ts";
import { codex } from "../agents/codex/agent.ts";
import type { Agent } from "../agents/common/agent.ts";
import { stemOf } from "../agents/paths.ts";
import { AGENTS } from "../agents/registry.ts";
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import type { Span } from "../syntax/span.ts";
import { groupBy, uniqueBy } from "../support/collections.ts";
import { extensionOf, isPersonal, nameOf } from "../support/paths.ts";
import { withoutAccents } from "../support/wording.ts";
import { isProse, type InstructionFile, type LoadGraph } from "./graph.ts";

/** Two files are copies if they share this much of the longer one's lines. */
const COPIED_SHARE = 0.6;
const FEWEST_LINES = 3;
/** The most lines to search for in case they were only rewrapped. Each search reads the whole other file. */
const MOST_SEARCHES = 500;
/** Any agent's title or id, as in "Gemini CLI" or GEMINI.md, and the "agents" of AGENTS.md or `.agents/`. */
const AGENT_NAME = new RegExp(
  `(?<![a-z])(?:github )?(?:${AGENTS.flatMap(({ title, id }) => [title, id]).join("|")})(?: cli)?(?![a-z])|\\bagents(?=\\.md|/)`,
  "gi",
);
/** A link's target, a rule's extension, an item's number and a fence. */
const MARKUP = /\]\([^)]{0,500}\)|(\.instructions)?\.mdc?\b|^(\d+\.|```+|~~~+)\S*/g;
const NOTICE = /\b(auto-?)?genera(ted|do) (by|from|with|file|por|desde)|\bdo not edit\b|\bno editar\b/i;

export interface Copy {
  file: string;
  agent: Agent;
  /** The lines that the other lacks, apart from those about one agent. */
  own: Span[];
}

interface Line {
  span: Span;
  wording: string;
  /** It names an agent, or stands under a heading that does. */
  isForOneAgent: boolean;
}

/** Each copy that differs, with the first file that it is a copy of. AGENTS.md is taken to be the original. */
export function driftedCopies(graph: LoadGraph): { original: Copy; copy: Copy }[] {
  if (graph.agents.length < 2) return [];
  const placed = graph.instructions
    .filter(isProse)
    .flatMap((entry) => rolesOf(entry).map((role) => ({ entry, ...role })));
  const pairs = [...groupBy(placed, ({ role }) => role).values()].flatMap((all) => {
    const alike = uniqueBy(
      all.toSorted((a, b) => Number(b.agent === codex) - Number(a.agent === codex)),
      ({ entry }) => entry,
    ).slice(0, 10);
    return alike.flatMap((later, index) => {
      for (const earlier of alike.slice(0, index)) {
        // If Claude Code gets both, it misses nothing, and `duplicate-instruction` reports the repetition.
        if (earlier.agent === later.agent || graph.loadTogether(earlier.entry, later.entry, claudeCode)) continue;
        const [first, second] = differences(earlier.entry.memory.document, later.entry.memory.document) ?? [];
        if (!first || !second) continue;
        const original = { file: earlier.entry.file, agent: earlier.agent, own: first };
        const copy = { file: later.entry.file, agent: later.agent, own: second };
        return first.length || second.length ? [{ original, copy }] : [];
      }
      return [];
    });
  });
  return uniqueBy(pairs, ({ copy }) => copy.file);
}

/** Files are compared if they are the main files of one folder, or rules of one name. */
function rolesOf({ loads }: InstructionFile): { agent: Agent; role: string }[] {
  return loads.flatMap(({ agent, kind, folder, path, when }) => {
    // Claude Code only falls back on an AGENTS.md, which is not its own copy.
    if (kind === "import" || isPersonal(path) || (agent === claudeCode && nameOf(path) === "AGENTS.md")) return [];
    // `.cursorrules` has no extension, and serves as a main file.
    const name = kind === "rule" && extensionOf(path) ? stemOf(path) : "";
    // For an agent whose main file is a rule, as Cursor's is, any rule that always applies may be the copy.
    const mayBeMain = name && when === "always" && agent !== claudeCode;
    return [name, ...(mayBeMain ? [""] : [])].map((role) => ({ agent, role: `${folder}\0${role}` }));
  });
}

/** The lines of each that the other lacks. Undefined if they are not copies. */
function differences(a: Document, b: Document): Span[][] | undefined {
  const [first, second] = [a.parsed(linesOf), b.parsed(linesOf)];
  const [onlyA, onlyB] = [missingFrom(second, first), missingFrom(first, second)];
  const shared = Math.min(first.length - onlyA.length, second.length - onlyB.length);
  if (shared < Math.max(FEWEST_LINES, Math.max(first.length, second.length) * COPIED_SHARE)) return undefined;
  return [onlyA, onlyB].map((lines) => lines.flatMap(({ span, isForOneAgent }) => (isForOneAgent ? [] : [span])));
}

function missingFrom(others: readonly Line[], lines: readonly Line[]): Line[] {
  const known = new Set(others.map(({ wording }) => wording));
  const whole = others.map(({ wording }) => wording).join("");
  return lines
    .filter(({ wording }) => !known.has(wording))
    .filter(({ wording }, index) => index >= MOST_SEARCHES || !whole.includes(wording));
}

/** The lines that say something, without markup and without what a generator changes from one copy to the next. */
function linesOf(document: Document): Line[] {
  const namesAgent = (text: string): boolean => text.search(AGENT_NAME) >= 0;
  let agentSectionLevel = 0;
  return markdownOf(document).blocks.flatMap(({ kind, level, text, span }) => {
    if (kind === "heading" && (!agentSectionLevel || level <= agentSectionLevel))
      agentSectionLevel = level > 1 && namesAgent(text) ? level : 0;
    if (kind === "heading" || text.startsWith("<!--")) return [];
    const isNotice = kind === "paragraph" && text.length < 400 && !text.includes("\n|") && NOTICE.test(text);
    return [...document.slice(span).matchAll(/\S.*/g)].flatMap(({ 0: line, index }) => {
      const wording = withoutAccents(line.replace(AGENT_NAME, "").replace(MARKUP, ""))
        .toLowerCase()
        .replace(/[^\p{L}\d]+/gu, "");
      const start = span.start + index;
      const isForOneAgent = agentSectionLevel > 0 || isNotice || namesAgent(line);
      return wording ? [{ span: document.span(start, start + line.trimEnd().length), wording, isForOneAgent }] : [];
    });
  });
}
