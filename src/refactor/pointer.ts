// The only new text that a move writes: the line that stays behind, and the front matter of the new file.
import { isMainFile, ownerOf } from "../agents/paths.ts";
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import type { Branch } from "../syntax/sections.ts";
import { wordsOf } from "../prose/lexicon.ts";
import { excerpt } from "../support/wording.ts";
import { occasionFor, type Language } from "./occasions.ts";
import { plainTitle } from "./outline.ts";
import { asLink, pathFrom } from "./relink.ts";

/** In English and in Spanish. */
const PHRASES = [
  { read: "read", readIt: "read it", covers: "It covers", use: "Use for this task" },
  { read: "lee", readIt: "léelo", covers: "Trata de", use: "Usar para esta tarea" },
] as const;
const MOST_TOPICS = 5;
/** A pointer as we write it: after its occasion, before the user's own description, or inside a sentence. */
const POINTER = /(, read|, lee|^Read|^Lee) \[`[^`\n]+`\]\(|\) \((read it|léelo) /m;

/** One sentence that sends the agent from `document` to `file`. `occasion` opens it: "Before you deploy". */
export function pointerTo(file: string, document: Document, occasion: string): string {
  return `${occasion}, ${PHRASES[languageOf(document)].read} ${linkTo(file, document)}.`;
}

/** A pointer to `file` that can stand inside the author's own sentence. */
export function inlinePointerTo(file: string, document: Document, occasion: string): string {
  const when = occasion.replace(/^./, (first) => first.toLowerCase());
  return `${linkTo(file, document)} (${PHRASES[languageOf(document)].readIt} ${when})`;
}

/** The line that takes a section's place. `description` is the user's own word on when to read it. */
export function pointerFor(file: string, document: Document, section: Branch, description: string | undefined): string {
  if (!description)
    return pointerTo(file, document, occasionOf(document, section)) + coverage(document, section.children);
  const read = PHRASES[languageOf(document)].read.replace(/^./, (first) => first.toUpperCase());
  return `${read} ${linkTo(file, document)}: ${oneLine(description)}`;
}

/** A link whose text is the path from the root, where the agent works. */
export function linkTo(file: string, document: Document): string {
  return `[\`${file.replaceAll("`", "")}\`](${asLink(pathFrom(document.path, file))})`;
}

/** When a section is needed. A subsection's title only means something with its parent's: "Testing", under "Plugins". */
export function occasionOf(document: Document, section: Branch): string {
  const { parent } = section;
  const title = topicOf(section) || "…";
  // The title of a main file is the project's name, but that of a rule is its topic.
  const isProject = parent?.heading.level === 1 && isMainFile(document.path);
  return occasionFor(title, languageOf(document), parent && !isProject ? topicOf(parent).replace(/: .*/, "") : "");
}

export function hasPointer(text: string): boolean {
  return POINTER.test(text);
}

/** Whether all that is left of a section is the line that points to its text. */
export function isPointer({ blocks }: Branch): boolean {
  const [first, ...others] = blocks.filter(({ kind }) => kind !== "other" && kind !== "html");
  return !others.length && first !== undefined && hasPointer(first.text) && !first.text.includes("\n");
}

export function skillFrontMatter(
  name: string,
  document: Document,
  sections: readonly Branch[],
  description?: string,
): string[] {
  const owner = ownerOf(document.path);
  const task = `${sections.map(topicOf).join(", ") || name}${owner && ` (${owner})`}`;
  const topics = coverage(
    document,
    sections.flatMap(({ children }) => children),
  );
  const text = description ?? `${PHRASES[languageOf(document)].use}: ${task}.${topics}`;
  return ["---", `name: ${/^[a-z]/.test(name) ? name : yamlString(name)}`, `description: ${yamlString(text)}`, "---"];
}

export function ruleFrontMatter(globs: readonly string[]): string[] {
  return ["---", "paths:", ...globs.map((glob) => `  - ${yamlString(glob)}`), "---"];
}

/** A sentence that names these subsections, after a space. Empty if there are none. */
export function coverage(document: Document, subsections: readonly Branch[]): string {
  const topics = [...new Set(subsections.map(topicOf).filter(Boolean))];
  const more = topics.length > MOST_TOPICS ? "…" : ".";
  const list = topics.slice(0, MOST_TOPICS).map((topic) => `"${topic}"`);
  return topics.length ? ` ${PHRASES[languageOf(document)].covers} ${list.join(", ")}${more}` : "";
}

/** The main part of a title, in words alone, so that it cannot turn into an import, a link or a path. */
export function topicOf(section: Branch): string {
  const head = plainTitle(section).replace(/^\d+(\.\d+)*[.)]?\s|\s(\(|[—–-]\s).*/g, "");
  return excerpt(head.replace(/(?:(?![:,] )[^\p{L}\p{M}\p{N}&+#'._-])+/gu, " "), 60);
}

/** French, Portuguese and Italian share many words with Spanish. These common ones tell them apart. */
const ONLY_SPANISH = /^(el|los|las|y|es|sin|por|cuando|siempre)$/;
const ONLY_RELATED = /^(le|les|et|des|du|est|pour|dans|avec|não|com|uma|em|do|da|é|il|di|che|per|non|è)$/;

/** The language to write in for a document: Spanish if its prose is, and else English. */
export function languageOf(document: Document): Language {
  return document.parsed(readLanguage);
}

function readLanguage(document: Document): Language {
  const prose = markdownOf(document).blocks.filter(({ kind }) => kind === "paragraph");
  const sample = prose.slice(0, 40).map(({ text }) => text.slice(0, 200));
  const language = wordsOf(sample.join("\n")).find((word) => word.language !== undefined)?.language;
  const tokens = sample.join(" ").toLowerCase().split(/\s+/);
  const countOf = (words: RegExp): number => tokens.filter((token) => words.test(token)).length;
  return language === 1 && countOf(ONLY_SPANISH) >= countOf(ONLY_RELATED) ? 1 : 0;
}

/** Quotes a text for YAML. It escapes `---`, at which the client would end the front matter even inside a string. */
function yamlString(text: string): string {
  return JSON.stringify(oneLine(text)).replace(/(?<=-)-(?=-)/g, "\\x2d");
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}
