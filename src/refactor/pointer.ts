// The little that a move writes itself: the line that stays behind, and the front matter of the new file.
import { ownerOf } from "../agents/paths.ts";
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import type { Branch } from "../syntax/sections.ts";
import { wordsOf } from "../prose/lexicon.ts";
import { excerpt } from "../support/wording.ts";
import { plainTitle } from "./outline.ts";
import { asLink, pathFrom } from "./relink.ts";

const ENGLISH = { read: "Read", when: "before you work on this", covers: "It covers", use: "Use for this task" };
/** In the order of the lexicon's languages. */
const PHRASES = [
  ENGLISH,
  { read: "Lee", when: "antes de trabajar en esto", covers: "Trata de", use: "Usar para esta tarea" },
];
const MOST_TOPICS = 5;

/** One line that sends the agent from `document` to `file`. `occasion` is the user's own word on when to go. */
export function pointerTo(file: string, document: Document, section: Branch, occasion: string | undefined): string {
  const { read, when } = document.parsed(readPhrases);
  const link = `[\`${file.replaceAll("`", "")}\`](${asLink(pathFrom(document.path, file))})`;
  if (occasion) return `${read} ${link}: ${oneLine(occasion)}`;
  return `${read} ${link} ${when}.${coverage(document, [section])}`;
}

/** Whether all that is left of a section is the line that points to its text. */
export function isPointer({ blocks }: Branch): boolean {
  const [first, ...others] = blocks.filter(({ kind }) => kind !== "other" && kind !== "html");
  return !others.length && /^\p{L}+ \[[^\n]+\]\(\S+\.md\)[^\n]*$/u.test(first?.text ?? "");
}

export function skillFrontMatter(
  name: string,
  document: Document,
  sections: readonly Branch[],
  description: string | undefined,
): string[] {
  const owner = ownerOf(document.path);
  const task = `${sections.map(topicOf).join(", ") || name}${owner && ` (${owner})`}`;
  const text = description ?? `${document.parsed(readPhrases).use}: ${task}.${coverage(document, sections)}`;
  return ["---", `name: ${/^[a-z]/.test(name) ? name : yamlString(name)}`, `description: ${yamlString(text)}`, "---"];
}

export function ruleFrontMatter(globs: readonly string[]): string[] {
  return ["---", "paths:", ...globs.map((glob) => `  - ${yamlString(glob)}`), "---"];
}

function coverage(document: Document, sections: readonly Branch[]): string {
  const topics = [...new Set(sections.flatMap(({ children }) => children.map(topicOf)).filter(Boolean))];
  const more = topics.length > MOST_TOPICS ? "…" : ".";
  const list = topics.slice(0, MOST_TOPICS).map((topic) => `"${topic}"`);
  return topics.length ? ` ${document.parsed(readPhrases).covers} ${list.join(", ")}${more}` : "";
}

/** Only words, so that a heading does not turn into an import, a link or a path. */
function topicOf(section: Branch): string {
  const head = plainTitle(section).replace(/^\d+[.)]\s|\s(\(|[—–-]\s).*/g, "");
  return excerpt(head.replace(/[^\p{L}\p{M}\p{N}&+#'._-]+/gu, " "), 40);
}

function readPhrases(document: Document): typeof ENGLISH {
  const prose = markdownOf(document).blocks.filter(({ kind }) => kind === "paragraph");
  const sample = prose.slice(0, 40).map(({ text }) => text.slice(0, 200));
  const language = wordsOf(sample.join("\n")).find((word) => word.language !== undefined)?.language;
  return PHRASES[language ?? 0] ?? ENGLISH;
}

/** The client ends front matter at any `---`, even inside a string. */
function yamlString(text: string): string {
  return JSON.stringify(oneLine(text)).replace(/(?<=-)-(?=-)/g, "\\x2d");
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}
