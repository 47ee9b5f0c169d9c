// The words of a Markdown file that may be paths.
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import type { PathReference } from "./reference.ts";

const PIECE =
  /<!--[^]{0,5000}?-->|(`{1,20})([^`]{1,500})\1(?!`)|\]\(\s*(?:<([^>\n]{1,300})>|((?:[^\s()]|\([^\s()]{0,80}\)){1,300}))|[^\s`\]<]+(?:\](?!\()[^\s`\]<]*)*/g;
const DEFINITION = /^\[[^\]]+\]:\s*<?([^\s>]+)/;
const PATH = /^[\p{L}\p{M}\d_./+()[\]-][\p{L}\p{M}\d_./+()[\] @$-]*$/u;
/** Fences that hold commands or plain text. In source code a path is relative to a file that is not there. */
const PLAIN_FENCE =
  /^(?:`{3,}|~{3,})[ \t]*(?:sh|bash|zsh|fish|shell|console|terminal|powershell|pwsh|ps1|cmd|text|txt|plaintext)?[ \t]*(?:\r?\n|$)/i;

export function isPlainFence(source: string): boolean {
  return PLAIN_FENCE.test(source);
}

export function findPaths(document: Document, block: Block): PathReference[] {
  const source = document.slice(block.span);
  if (!/[/`]|\]\(|\]:/.test(source) || (block.kind === "code" && !isPlainFence(source))) return [];
  const found: PathReference[] = [];
  const add = (form: PathReference["form"], offset: number, written: string, name = written): void => {
    const start = block.span.start + offset;
    found.push({ kind: "path", form, name, block, span: document.span(start, start + written.length) });
  };
  const addLink = (offset: number, target: string): void => {
    // Cursor's editor writes its links to files with a scheme of its own.
    if (target.startsWith("mdc:")) return addLink(offset + "mdc:".length, target.slice("mdc:".length));
    const written = target.replace(/[#?].*/, "");
    if (written && !/^([a-z][\w+.-]*:|\/\/|~)/i.test(target)) add("link", offset, written, decoded(written));
  };
  const addWords = (offset: number, text: string): void => {
    for (const { 0: word, index } of text.matchAll(/[^\s=|,;]+/g)) {
      const path = word.length < 300 && word.includes("/") ? pathIn(word) : undefined;
      if (path?.includes("/")) add("word", offset + index + word.indexOf(path), path);
    }
  };

  const definition = block.kind === "other" ? DEFINITION.exec(source) : undefined;
  if (definition?.[1]) addLink(definition[0].lastIndexOf(definition[1]), definition[1]);
  else if (block.kind === "code") addWords(0, source);
  else {
    for (const { 0: piece, 2: code, 3: bracketed, 4: target = bracketed, index } of source.matchAll(PIECE)) {
      if (target) addLink(index + piece.indexOf(target, 2), target);
      else if (code) {
        const path = /\s/.test(code.trim()) ? undefined : pathIn(code.trim());
        const isWhole = path !== undefined && /^([:#].*)?$/.test(code.trim().slice(path.length));
        if (path && isWhole && /[/.]|file$/.test(path)) add("code", index + piece.indexOf(path), path);
        else if (/^[\w.-]+\/[^\s]*( [^\s-]+)+\.\w+$/u.test(code) && PATH.test(code))
          add("word", index + piece.indexOf(code), code);
        if (!isWhole) addWords(index + piece.indexOf(code), code);
      } else if (!piece.startsWith("<!--")) addWords(index, piece);
    }
  }
  return found;
}

/** A word without the punctuation around it, a line number or an anchor. Of a glob, the folder before its wildcards. */
function pathIn(word: string): string | undefined {
  if (word.includes("://")) return undefined;
  const bare = word.replace(/^(["'“«(*[]|__(?=.*__\W*$))+/, "").replace(/[:#].*/, "");
  const path = /[*{<]/.test(bare.replace(/\*\*?[.,)]*$/, ""))
    ? bare.replace(/[^/]*[*{<].*/, "")
    : bare.replace(/["'”»)\].!?*]+$/, "");
  return PATH.test(path) && /[\p{L}]/u.test(path) ? path : undefined;
}

function decoded(target: string): string {
  try {
    return decodeURI(target);
  } catch {
    // A lone % is part of the name.
    return target;
  }
}
