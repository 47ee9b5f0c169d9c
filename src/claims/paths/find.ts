// The words of a Markdown file that may be paths.
import type { Document } from "../../syntax/document.ts";
import type { Block } from "../../syntax/markdown.ts";
import { markdownOf } from "../../syntax/body.ts";
import { findTreeEntries } from "./trees.ts";
import type { PathClaim } from "./path-claim.ts";

/** A name without a folder is a file's only with such an extension. `user.name` and `res.json` are code. */
const FILE_NAME =
  /^(?!(?:res|req|response|request|r|c|ctx)\.)[^/]*[^/.]\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kts?|swift|cs|php|exs?|dart|scala|lua|cc|cpp|hpp|vue|svelte|astro|s?css|html|sh|ps1|sql|prisma|proto|graphql|tf|md[cx]?|jsonc?|ya?ml|toml|ini|in|txt|xml|gradle|example)$|^[A-Z][a-z]+file$|^\.[a-z]{3,}(?:rc|ignore)$/;
/** In prose, `Node.js` is a product. */
const PRODUCT = /^[A-Z]\w*\.js$/;

const PIECE =
  /<!--[^]{0,5000}?-->|(`{1,20})([^`]{1,500})\1(?!`)|\]\(\s*(?:<([^>\n]{1,300})>|((?:[^\s()]|\([^\s()]{0,80}\)){1,300}))|[^\s`\]<]+(?:\](?!\()[^\s`\]<]*)*/g;
/** The path in `@/lib/tax`, where the sign stands for a folder of source code. */
const ALIASED = /^@\/([\w.-]+(?:\/[\w.-]*)+)$/;
const DEFINITION = /^\[[^\]]+\]:\s*<?([^\s>]+)/;
const PATH = /^[\p{L}\p{M}\d_./+()[\]-][\p{L}\p{M}\d_./+()[\] @$-]*$/u;
/** Fences that hold commands or plain text. In source code a path is relative to a file that is not there. */
const PLAIN_FENCE =
  /^(?:`{3,}|~{3,})[ \t]*(?:sh|bash|zsh|fish|shell|console|terminal|powershell|pwsh|ps1|cmd|text|txt|plaintext)?[ \t]*(?:\r?\n|$)/i;

export function isPlainFence(source: string): boolean {
  return PLAIN_FENCE.test(source);
}

export function pathsIn(document: Document): PathClaim[] {
  return document.parsed(readPaths);
}

export function linksIn(document: Document): PathClaim[] {
  return document.parsed(readLinks);
}

function readPaths(document: Document): PathClaim[] {
  return markdownOf(document).blocks.flatMap((block) => findPaths(document, block));
}

function readLinks(document: Document): PathClaim[] {
  const blocks = markdownOf(document).blocks.filter(({ span }) => /\][(:]/.test(document.slice(span)));
  return blocks.flatMap((block) => findPaths(document, block)).filter(({ form }) => form === "link");
}

function findPaths(document: Document, block: Block): PathClaim[] {
  const source = document.slice(block.span);
  if (!/[/`]|\]\(|\]:|\.[a-z]/.test(source)) return [];
  const isPlain = block.kind !== "code" || isPlainFence(source);
  const found = block.kind === "code" && (isPlain || /[├└]/.test(source)) ? findTreeEntries(document, block) : [];
  if (!isPlain) return found;
  const inTree = new Set(found.map(({ span }) => span.end));
  const isTree = inTree.size > 0;
  const add = (form: PathClaim["form"], offset: number, written: string, name = written): void => {
    const start = block.span.start + offset;
    if (!inTree.has(start + written.length))
      found.push({ form, name, block, span: document.span(start, start + written.length) });
  };
  const addLink = (offset: number, target: string): void => {
    // Cursor's editor writes its links to files with a scheme of its own.
    if (target.startsWith("mdc:")) return addLink(offset + "mdc:".length, target.slice("mdc:".length));
    const written = target.replace(/[#?].*/, "");
    if (written && !/^([a-z][\w+.-]*:|\/\/|~)/i.test(target)) add("link", offset, written, decoded(written));
  };
  const addWords = (offset: number, text: string): void => {
    for (const { 0: word, index } of text.matchAll(/[^\s=|,;]+/g)) {
      const path = word.length < 300 && /\/|\.[a-z]/.test(word) ? pathIn(word) : undefined;
      // "Tax.cs/Vat.cs" names two files.
      if (path?.includes("/") && path.split("/").every((part) => FILE_NAME.test(part))) continue;
      if (path && (path.includes("/") || (!isTree && FILE_NAME.test(path) && !PRODUCT.test(path))))
        add("word", offset + index + word.indexOf(path), path);
    }
  };

  const definition = block.kind === "other" ? DEFINITION.exec(source) : undefined;
  if (definition?.[1]) addLink(definition[0].lastIndexOf(definition[1]), definition[1]);
  else if (block.kind === "code") addWords(0, source);
  else {
    for (const { 0: piece, 2: code, 3: bracketed, 4: target = bracketed, index } of source.matchAll(PIECE)) {
      if (target) addLink(index + piece.indexOf(target, 2), target);
      else if (code) {
        // In code, a star is a wildcard and never emphasis.
        if (/^\*[^*/\s]+$/.test(code)) continue;
        const aliased = ALIASED.exec(code)?.[1];
        if (aliased) add("code", index + piece.indexOf(aliased), aliased);
        const path = /\s/.test(code.trim()) ? undefined : pathIn(code.trim());
        const isWhole = path !== undefined && /^([:#].*)?$/.test(code.trim().slice(path.length));
        if (path && isWhole && (path.includes("/") || FILE_NAME.test(path)))
          add("code", index + piece.indexOf(path), path);
        else if (/^(?!\.\/|bin\/)[\w.-]+\/[^\s.]*( [^\s-]+)+\.\w+$/u.test(code) && PATH.test(code))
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
  const bare = word.replace(/^(["'“«*]|[([](?![\w.-]+[)\]]\/)|__(?=.*__[^\w/]*$))+/, "").replace(/[:#].*/, "");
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
