// The `paths:` that cover what a rule or a section is about. A scope that is too narrow switches the text off for
// files that need it, so where the evidence is weak there are no patterns.
import type { Snapshot } from "../../../repo/snapshot.ts";
import { chainTo, childOf, folderOf, isWithin, nameOf } from "../../../support/paths.ts";
import { withoutAccents } from "../../../support/wording.ts";
import { matcherOf } from "../../common/globs.ts";
import type { MemoryFile } from "../../common/memory-file.ts";
import type { ScopeIndex } from "../../common/scope-index.ts";

/** A rule or a section. */
export interface Subject {
  /** A rule's name, or a section's heading with its code spans. */
  title: string;
  text: string;
  /** The folder that the patterns start from. */
  folder: string;
}

/** Words of a title that name no topic. */
const FILLER =
  /^(\d+|and|y|the|for|in|of|de|del|en|la|el|los|las|para|js|rules?|reglas?|conventions?|convenciones|standards?|estandares|guide(lines)?|guia|style|estilo|cod(e|ing)|codigo|patterns?|patrones|best|practices|notes?|notas|development|desarrollo|layout|structure|estructura|architecture|arquitectura|design|files?|writing|specific|layer|package|app)$/;
/** A topic that concerns code everywhere, even if a folder has its name. */
const CROSS_CUTTING =
  /^(git|commit|general|global|core|common|comun|shared|base$|main|project|proyecto|workflow|flujo|secur|segur|session|plan|readme|agent|hook|skill|review|log|error|type|tipo|config|naming|perf|i18n|auth|util|helper|lib|src|tool|script|doc|context|memory|depend|build|release|deploy|debug|example|ejemplo|overview|key|import|setup|command|comando|run)/;
/** A layer of an application. A text that is named after one is about the folders of that name. */
const LAYER =
  /^(front-?end|back-?end|api|ui|web|server|client|mobile|cli|components?|componentes|controllers|routes|migrations|migraciones|infra|android|ios)$/;
const FOR_ALL_WORK =
  /\b(appl(y|ies) (to (all|every|any) (work|tasks?|changes?|code|conversations?|sessions?)|everywhere)|(whole|entire) (project|repo\w*|codebase)|(project|repo)-wide|todo el (trabajo|proyecto|codigo|repositorio)|todas las tareas)\b/i;
/** Something about tests that is needed without reading one: how or when to run them, or that every fix needs one. */
const TESTS_FOR_OTHER_WORK =
  /\b(before (you )?(commit|push|merg|open)|(every|each|all|any|new) (new )?(feature|change|fix|bug|pr|function|endpoint|code)|(npm|pnpm|yarn|bun|make|go|dotnet|mvn|gradlew?) (run )?test|pytest |tdd|tests? first|antes de (hacer|cada|subir)|(cada|toda|todo|nueva) (nuev. )?(funcion|cambio|feature))/i;
/** Where to look for a folder that a text is named after. */
const PARENTS = ["", "src", "app", "src/app", "apps", "packages", "services", "crates"];
const WHOLE_PROJECT = /^(|src|lib|packages|apps|crates|\.claude.*)$/;
/** The share of the paths that a text names which may lie outside its scope. */
const LARGEST_SHARE_OUTSIDE = 0.25;

/** The extensions of each language, by its name. */
const LANGUAGES: Readonly<Record<string, string>> = {
  typescript: "ts tsx mts cts vue svelte",
  javascript: "js jsx mjs cjs ts tsx vue svelte",
  react: "tsx jsx ts js",
  vue: "vue ts js",
  python: "py pyi",
  go: "go",
  golang: "go",
  rust: "rs",
  java: "java",
  kotlin: "kt kts",
  swift: "swift",
  ruby: "rb rake",
  php: "php",
  csharp: "cs",
  dart: "dart",
  css: "css scss less vue svelte",
  terraform: "tf tfvars",
};
const TEST_FILES = "*.test.* *.spec.* *_test.* *_spec.* test_*.py test/** tests/** __tests__/** spec/** e2e/**";

/** The patterns for an unscoped rule. `folder` is the one that holds the rule's `.claude`. */
export function suggestPatterns({ document, text }: MemoryFile, folder: string, index: ScopeIndex): string[] {
  // Rules are often sorted by language, as in rules/python/style.md.
  const parent = nameOf(folderOf(document.path));
  const title = Object.hasOwn(LANGUAGES, parent) ? parent : nameOf(document.path).replace(/\.md$/, "");
  return patternsFor({ title, text, folder }, index);
}

/** The patterns that a text's title and its opening call for. Each matches files of the project. */
export function patternsFor(subject: Subject, index: ScopeIndex): string[] {
  const { title, text, folder } = subject;
  const words = wordsIn(title);
  const matches = (glob: string): boolean => index.matchesAny(matcherOf([glob]), folder);
  const opening = withoutAccents(text.slice(0, 20_000));
  if (!words.length || FOR_ALL_WORK.test(opening)) return [];

  if (words.every((word) => Object.hasOwn(LANGUAGES, word) || LAYER.test(word))) {
    const languages = words.flatMap((word) => (Object.hasOwn(LANGUAGES, word) ? [LANGUAGES[word] ?? ""] : []));
    const globs = languages.map((extensions) => extensions.split(" ").map((extension) => `**/*.${extension}`));
    if (globs.length) return [...new Set(globs.filter(([main = ""]) => matches(main)).flat())].filter(matches);
  }
  if (words.some((word) => /^(tests?|testing|pruebas?)$/.test(word)) && !title.includes("/")) {
    // Rust keeps tests inside the files that they test.
    if (words.length > 1 || TESTS_FOR_OTHER_WORK.test(opening) || matches("*.rs")) return [];
    const globs = TEST_FILES.split(" ").map((glob) => `**/${glob}`);
    return globs.filter(matches);
  }
  const folders = foldersOf(subject, words, index.snapshot);
  if (!folders.length) return [];
  const paths = pathsIn(subject, index.snapshot);
  const outside = paths.filter((path) => !folders.some((each) => isWithin(each, path)));
  const isCovered = outside.length <= paths.length * LARGEST_SHARE_OUTSIDE;
  return isCovered && !folders.some((each) => WHOLE_PROJECT.test(each)) ? folders.map(globOf) : [];
}

/** The pattern for the one folder that holds all of the three or more paths that a text names, if its topic is not a general one. */
export function patternsByMentions(subject: Subject, { snapshot }: ScopeIndex): string[] {
  const words = wordsIn(subject.title);
  const isGeneral = (word: string): boolean => CROSS_CUTTING.test(word) || /^(test|prueba)/.test(word);
  if (!words.length || words.some(isGeneral) || FOR_ALL_WORK.test(withoutAccents(subject.text))) return [];
  const paths = pathsIn(subject, snapshot);
  const common = chainTo(paths[0] ?? "").findLast((folder) => paths.every((path) => isWithin(folder, path)));
  return paths.length >= 3 && common && !WHOLE_PROJECT.test(common) ? [globOf(common)] : [];
}

function wordsIn(title: string): string[] {
  const plain = withoutAccents(title).toLowerCase().replace("c#", "csharp");
  const words = plain.replace(/\b(front|back)-end/g, "$1end").match(/[\p{L}\d]+/gu) ?? [];
  return words.filter((word) => !FILLER.test(word));
}

/** The folders that the title spells out, that the first lines give as the topic's home, or that are the layer in the title. */
function foldersOf(subject: Subject, words: readonly string[], snapshot: Snapshot): string[] {
  const isFolder = (path: string): boolean => snapshot.entry(childOf(subject.folder, path))?.kind === "folder";
  const spelt = pathsIn({ ...subject, text: subject.title }, snapshot).filter(isFolder);
  if (spelt.length) return spelt;
  if (words.some((word) => CROSS_CUTTING.test(word))) return [];

  // "All templates live in `src/mail/templates/`", in a text about templates.
  const lines = subject.text.slice(0, 1000).split("\n");
  const first = lines.find((line) => /\p{L}/u.test(line) && !line.startsWith("#")) ?? "";
  const [, lead = "", rest = ""] =
    /^([^`.]{0,80}?)\b(?:in|under|inside|to|en|bajo|de|a) (`.*?)(?:\. |$)/.exec(first) ?? [];
  const isAboutTopic = /\b(appl(y|ies)|aplican?) $/i.test(lead) || wordsIn(lead).some((word) => word === words.at(-1));
  const homes = isAboutTopic ? pathsIn({ ...subject, text: rest }, snapshot).filter(isFolder) : [];

  const [word = ""] = words;
  const parents = LAYER.test(word) ? PARENTS : ["apps", "packages", "services", "crates"];
  const namesakes = words.length === 1 ? parents.map((parent) => childOf(parent, word)).filter(isFolder) : [];
  const all = [...new Set([...homes, ...namesakes])];
  return all.filter((path) => !all.some((other) => other !== path && isWithin(other, path)));
}

/** The files and folders of code that a text names and that exist. */
function pathsIn({ text, folder }: Subject, snapshot: Snapshot): string[] {
  const written = text.slice(0, 20_000).match(/(?<![\w./:*@-])[\w.-]+\/[\w./-]*/g) ?? [];
  return [...new Set(written.map((path) => path.replace(/^\.\/|\/?\.*$/g, "")))].filter(
    (path) => path && !/^(\.claude|docs?)\b|\.md$|\.\.|\/\//.test(path) && snapshot.entry(childOf(folder, path)),
  );
}

function globOf(folder: string): string {
  return `${folder}/**`;
}
