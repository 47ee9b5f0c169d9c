// Finds the files that are kept as copies of each other for different agents, and where they have drifted apart.
import { isProse, stemOf, type AgentFile, type Agents } from "../agents/agents.ts";
import { markdownOf } from "../syntax/body.ts";
import type { Agent } from "../agents/names.ts";
import type { Document } from "../syntax/document.ts";
import type { Span } from "../syntax/span.ts";
import { groupBy, uniqueBy } from "../support/collections.ts";
import { withoutAccents } from "../support/wording.ts";

/** Of the longer file's lines. Files that share less were written apart. */
const COPIED_SHARE = 0.6;
const FEWEST_LINES = 3;
/** Looking for a line that was wrapped anew takes time in the length of the file, so only so many are tried. */
const MOST_SEARCHES = 500;
const AGENT_NAME =
  /claude(?: code)?|codex(?: cli)?|gemini(?: cli)?|(?:github )?copilot|\bcursor\b|\bagents(?=\.md|\/)/gi;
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
  isParticular: boolean;
}

/** Each copy that differs, with the first file that it is a copy of. AGENTS.md is taken to be the original. */
export function driftedCopies(agents: Agents): { original: Copy; copy: Copy }[] {
  if (!agents.deliveries.length) return [];
  const placed = agents.instructions
    .filter(isProse)
    .flatMap((entry) => rolesOf(entry).map((role) => ({ entry, ...role })));
  return [...groupBy(placed, ({ role }) => role).values()].flatMap((all) => {
    const alike = uniqueBy(
      all.toSorted((a, b) => Number(b.agent === "codex") - Number(a.agent === "codex")),
      ({ entry }) => entry,
    ).slice(0, 10);
    return alike.flatMap((later, index) => {
      for (const earlier of alike.slice(0, index)) {
        // One agent that gets both has duplicates, and misses nothing.
        if (earlier.agent === later.agent || agents.claude.loadTogether(earlier.entry, later.entry)) continue;
        const [first, second] = differences(earlier.entry.memory.document, later.entry.memory.document) ?? [];
        if (!first || !second) continue;
        const original = { file: earlier.entry.file, agent: earlier.agent, own: first };
        const copy = { file: later.entry.file, agent: later.agent, own: second };
        return first.length || second.length ? [{ original, copy }] : [];
      }
      return [];
    });
  });
}

/** Files are compared if they are the main files of one folder, or rules of one name. */
function rolesOf({ loads, deliveries }: AgentFile): { agent: Agent; role: string }[] {
  const roleOf = (folder: string, path: string, isRule: boolean): string => `${folder}\0${isRule ? stemOf(path) : ""}`;
  return [
    ...loads
      .filter(({ origin, chain }) => !chain.length && origin.kind !== "agents-md" && !origin.path.includes(".local."))
      .map(({ origin }) => ({
        agent: "claude" as const,
        role: roleOf(origin.folder, origin.path, origin.kind === "rule"),
      })),
    ...deliveries
      .filter(({ kind }) => kind !== "import")
      .map(({ agent, folder, path, start }) => ({ agent, role: roleOf(folder, path, start > 0) })),
  ];
}

/** The lines of each that the other lacks. Undefined if they are not copies. */
function differences(a: Document, b: Document): Span[][] | undefined {
  const [first, second] = [a.parsed(linesOf), b.parsed(linesOf)];
  const [onlyA, onlyB] = [missingFrom(second, first), missingFrom(first, second)];
  const shared = Math.min(first.length - onlyA.length, second.length - onlyB.length);
  if (shared < Math.max(FEWEST_LINES, Math.max(first.length, second.length) * COPIED_SHARE)) return undefined;
  return [onlyA, onlyB].map((lines) => lines.flatMap(({ span, isParticular }) => (isParticular ? [] : [span])));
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
  let particularLevel = 0;
  return markdownOf(document).blocks.flatMap(({ kind, level, text, span }) => {
    if (kind === "heading" && (!particularLevel || level <= particularLevel))
      particularLevel = level > 1 && namesAgent(text) ? level : 0;
    if (kind === "heading" || text.startsWith("<!--")) return [];
    const isAside = kind === "paragraph" && text.length < 400 && !text.includes("\n|") && NOTICE.test(text);
    return [...document.slice(span).matchAll(/\S.*/g)].flatMap(({ 0: line, index }) => {
      const wording = withoutAccents(line.replace(AGENT_NAME, "").replace(MARKUP, ""))
        .toLowerCase()
        .replace(/[^\p{L}\d]+/gu, "");
      const start = span.start + index;
      const isParticular = particularLevel > 0 || isAside || namesAgent(line);
      return wording ? [{ span: document.span(start, start + line.trimEnd().length), wording, isParticular }] : [];
    });
  });
}
