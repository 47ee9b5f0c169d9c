// The `paths:` that an unscoped rule's name and text suggest.
import { matcherOf } from "../../common/globs.ts";
import { childOf, folderOf, isWithin, nameOf } from "../../../support/paths.ts";
import type { MemoryFile } from "../../common/memory-file.ts";
import type { ScopeIndex } from "../../common/scope-index.ts";

const MOST = 3;

/** A word in the name of a rule about all work. Such a rule names folders only in passing. */
const GENERAL_WORD =
  /^(git|commit|general|workflow|flujo|style|estilo|security|seguridad|architect|arquitect|session|plan|readme|agent|hook|skill|review)/;
/** A rule that is not named after a folder is about it if it names a path once in this many characters. */
const CHARACTERS_PER_MENTION = 600;
/** Where to look for a folder that a rule is named after. */
const PARENTS = ["", "src", "app", "src/app", "apps", "packages"];

/** The patterns for a language, by a word in the rule's file name. */
const BY_NAME: Readonly<Record<string, string[]>> = {
  typescript: ["**/*.ts", "**/*.tsx"],
  javascript: ["**/*.js", "**/*.jsx"],
  react: ["**/*.tsx", "**/*.jsx"],
  vue: ["**/*.vue"],
  python: ["**/*.py"],
  go: ["**/*.go"],
  golang: ["**/*.go"],
  rust: ["**/*.rs"],
  java: ["**/*.java"],
  kotlin: ["**/*.kt"],
  swift: ["**/*.swift"],
  ruby: ["**/*.rb"],
  php: ["**/*.php"],
  csharp: ["**/*.cs"],
  dart: ["**/*.dart"],
  sql: ["**/*.sql"],
  css: ["**/*.css", "**/*.scss"],
  shell: ["**/*.sh"],
  terraform: ["**/*.tf"],
};

/**
 * The patterns for the files that a rule is about, or none for a rule about all work. Each matches files of the
 * project. `folder` is the one that holds the rule's `.claude`.
 */
export function suggestPatterns({ document, text }: MemoryFile, folder: string, index: ScopeIndex): string[] {
  const isFolder = (path: string): boolean => index.snapshot.entry(childOf(folder, path))?.kind === "folder";
  const matches = (glob: string): boolean => index.matchesAny(matcherOf([glob]), folder);
  const nameWords = nameOf(document.path)
    .toLowerCase()
    .split(/[^a-z]+/);
  // Rules are often sorted by language, as in rules/python/style.md.
  const byName = patternsForName([...nameWords, nameOf(folderOf(document.path))], folder, index);
  if (byName.length) return byName;

  const mentions = [...(text.slice(0, 20_000).match(/(?<![\w./:*@-])(?:[\w.*-]+\/[\w.*/-]*|\*\.\w+)/g) ?? [])];
  const named = [...new Set(mentions)]
    .map((path) => path.replace(/^\.\/|\/?\.*$/g, ""))
    .filter((path) => path && !/^\.claude\b|\.md$/.test(path));
  const globs = named
    .filter((path) => /\*.*\w|\w.*\*/.test(path))
    .slice(0, 10)
    .filter(matches);
  const folders = [...new Set(named.map((path) => (isFolder(path) ? path : folderOf(path))))].filter(
    (path) => path && isFolder(path),
  );
  const topics = nameWords.filter((word) => word.length > 2 && !GENERAL_WORD.test(word));
  const isNamedAfter = (path: string): boolean => topics.some((word) => path.toLowerCase().includes(word.slice(0, 4)));
  const topical = folders.filter(isNamedAfter);
  if (!topical.length) {
    if (nameWords.some((word) => GENERAL_WORD.test(word))) return [];
    const namesakes = PARENTS.map((parent) => childOf(parent, nameWords[0] ?? "")).filter(isFolder);
    if (topics[0] === nameWords[0] && namesakes.length) return namesakes.slice(0, MOST).map((path) => `${path}/**`);
    const real = mentions.filter((mention) => [...folders, ...globs].some((path) => mention.includes(path)));
    if (real.length * CHARACTERS_PER_MENTION < text.length) return [];
  }
  const chosen = topical.length ? topical : folders;
  const outermost = chosen.filter((path) => !chosen.some((other) => other !== path && isWithin(other, path)));
  const patterns = outermost.length ? outermost.map((path) => `${path}/**`) : globs;
  // A rule that names many places is about none of them.
  return patterns.length <= (topical.length ? MOST : 2) ? patterns : [];
}

/** The patterns of the languages among `words` that match files of the project. */
export function patternsForName(words: readonly string[], folder: string, index: ScopeIndex): string[] {
  const patterns = words.flatMap((word) => (Object.hasOwn(BY_NAME, word) ? (BY_NAME[word] ?? []) : []));
  return [...new Set(patterns)].filter((glob) => index.matchesAny(matcherOf([glob]), folder)).slice(0, MOST);
}
