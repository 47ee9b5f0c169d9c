// The AGENTS.md files whose instructions Claude Code never gets.
import type { Document } from "../../../syntax/document.ts";
import type { Loaded } from "./loader.ts";
import { memoryFileOf } from "../../common/memory-file.ts";
import type { ClaudeModel } from "../model.ts";
import type { FolderLoad } from "../session.ts";

/** An AGENTS.md is a copy if this share of its lines loads from other files. */
const COPIED_SHARE = 0.9;
/** The most characters in a file that only points to CLAUDE.md, and in its paragraphs about anything else. */
const LONGEST_POINTER = 1200;
const LONGEST_ASIDE = 200;

/** A folder's AGENTS.md files that are passed over, unless they are imported, are copies, or only point to CLAUDE.md. */
export function lostAgentsFiles(claude: ClaudeModel, { folder, passedOver }: FolderLoad): Loaded[] {
  return passedOver.filter(({ file, memory }) => {
    if (!memory || claude.isAlwaysIn(folder, file) || pointsBack(memory.text)) return false;
    const loaded = claude.alwaysIn(folder).flatMap((entry) => entry.memory?.document.parsed(linesOf) ?? []);
    const lines = [...memory.document.parsed(linesOf)];
    return lines.filter((line) => loaded.some((others) => others.has(line))).length < lines.length * COPIED_SHARE;
  });
}

function pointsBack(text: string): boolean {
  const points = (part: string): boolean => /CLAUDE\.md/i.test(part);
  if (text.length > LONGEST_POINTER || !points(text)) return false;
  const paragraphs = text.replace(/^#.*/gm, "").split(/\n\s*(?:\n|(?=[-*] ))/);
  return paragraphs.filter((paragraph) => !points(paragraph)).join("").length <= LONGEST_ASIDE;
}

/** The lines that say something, without what a generator changes from one agent's copy to the next. */
function linesOf(document: Document): ReadonlySet<string> {
  const lines = memoryFileOf(document)
    .text.toLowerCase()
    .replace(/\b(claude( code)?|codex)\b/g, "")
    .split("\n");
  const body = lines.filter((line) => line.trim() && !line.startsWith("#"));
  return new Set((body.length ? body : lines).map((line) => line.replace(/[\s!-/:-@[-`]+/g, "")).filter(Boolean));
}
