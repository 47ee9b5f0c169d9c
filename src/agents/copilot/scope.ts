// When Copilot CLI attaches a `.instructions.md` file or one of `.claude/rules`, as its front matter says.
import picomatch from "picomatch";
import { lazy } from "../../support/collections.ts";
import { hasTooManyWildcards, TOO_MANY_WILDCARDS } from "../../support/limits.ts";
import { fieldsOf, stringOf, stringsOf, type Data } from "../../syntax/data.ts";
import type { Document } from "../../syntax/document.ts";
import { frontMatterAt } from "../../syntax/front-matter.ts";
import type { Span } from "../../syntax/span.ts";
import { parseYaml } from "../../syntax/yaml.ts";
import { expandBraces, MAX_BRACE_EXPANSIONS, splitAtCommas } from "../common/braces.ts";
import type { Globs } from "../common/globs.ts";

/** The values of `excludeAgent` that keep a file from the CLI. */
export const NAMES_OF_THE_CLI = ["cloud-agent", "coding-agent"];

export interface Scope {
  /** Undefined if the CLI finds no pattern. It then loads the file always. */
  globs: Globs | undefined;
  isExcluded: boolean;
}

interface Value {
  texts: { value: string; span: Span }[];
  isList: boolean;
}

export function scopeOf(document: Document): Scope {
  return document.parsed(readScope);
}

/** Whether the file is sent at start. `**` beside another pattern waits for the first file that is read. */
export function loadsAtStart({ globs }: Scope): boolean {
  return !globs || (globs.patterns.length === 1 && ["*", "**", "**/*"].includes(globs.patterns[0]?.written ?? ""));
}

function readScope(document: Document): Scope {
  const valueAt = readerOf(document);
  const key = valueAt("applyTo") ? "applyTo" : "paths";
  const patterns = patternsOf(document, valueAt(key));
  return {
    globs: patterns.length ? { key, patterns, ...matcherOf(document, patterns) } : undefined,
    isExcluded: !!valueAt("excludeAgent")?.texts.some(({ value }) => NAMES_OF_THE_CLI.includes(value)),
  };
}

/** The front matter must start the file, and the first of two keys counts. Where it is not YAML, the CLI takes the rest of a key's first line. */
function readerOf(document: Document): (key: string) => Value | undefined {
  const block = frontMatterAt(document, document.start);
  if (!block?.closed) return () => undefined;
  const [text, offset] = [document.slice(block.inner), block.inner.start];
  const parsed = document.withinLimits(() => parseYaml(text, (from, to) => document.span(offset + from, offset + to)));
  if (!parsed?.fault) return (key) => valueIn(fieldsOf(parsed?.data).find((field) => field.key === key)?.value);
  return (key) => {
    const line = new RegExp(`^(${key}:[ \\t]*)(.*)`, "m").exec(text);
    if (!line) return undefined;
    const { 0: whole, 1: lead = "", 2: rest = "", index } = line;
    const value = (rest.split(/\s#/)[0] ?? "").trim().replace(/^(["'])(.*)\1$/, "$2");
    const span = document.span(offset + index + lead.length, offset + index + whole.length);
    return { texts: [{ value, span }], isList: false };
  };
}

function valueIn(data: Data | undefined): Value | undefined {
  const value = stringOf(data);
  if (!data) return undefined;
  return value === undefined
    ? { texts: stringsOf(data), isList: true }
    : { texts: [{ value, span: data.span }], isList: false };
}

/** Commas divide a string, but not the items of a list. */
function patternsOf(document: Document, field: Value | undefined): Globs["patterns"] {
  return (field?.texts ?? []).flatMap(({ value, span }) => {
    const parts = field?.isList ? [value] : splitAtCommas(value).map(({ start, end }) => value.slice(start, end));
    const source = document.slice(span);
    let passed = 0;
    return parts.flatMap((part) => {
      const written = part.trim();
      if (!written) return [];
      const at = source.indexOf(written, passed);
      if (at < 0) return [{ written, span }];
      passed = at + written.length;
      return [{ written, span: document.span(span.start + at, span.start + passed) }];
    });
  });
}

/** A pattern starts at the repository's root, unless it has no slash. Unlike in .gitignore, a folder's name matches no file. */
function matcherOf(document: Document, patterns: Globs["patterns"]): Pick<Globs, "globs" | "matches"> {
  if (patterns.some(({ written }) => hasTooManyWildcards(written))) document.exceededLimits.add(TOO_MANY_WILDCARDS);
  const most = Math.ceil(MAX_BRACE_EXPANSIONS / patterns.length);
  const globs = patterns
    .flatMap(({ written }) => expandBraces(written, most) ?? written.replace(/\{.*\}/, "*"))
    .filter((glob) => glob && glob.length < 4096 && !hasTooManyWildcards(glob));
  const tests = lazy(() =>
    globs.map((glob) =>
      picomatch(glob.replace(/[()|+@"]/g, "\\$&"), {
        ...{ dot: true, nobrace: true, noextglob: true, literalBrackets: false },
        basename: !glob.includes("/"),
      }),
    ),
  );
  // A pattern that starts with `!` matches every other file, so no search can be narrowed by it.
  return {
    globs: globs.map((glob) => (glob.startsWith("!") ? "**" : glob.replace(/^\.\//, ""))),
    matches: (path) => tests().some((test) => test(path)),
  };
}
