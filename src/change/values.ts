// The values in a line of text, told by their shape alone: numbers, paths, names from the code and commands.
import { lazy } from "../support/collections.ts";
import { UNSPACED, type Line } from "./line-edits.ts";

export interface Token {
  /** A "word" is no value. */
  kind: "number" | "path" | "name" | "command" | "word";
  /** Without a leading `./`, `$`, `v` or Cursor's `mdc:`, or a trailing `/`. */
  text: string;
  /** The offset of `text` in the file. */
  start: number;
}

const ADDRESS = /https?:\/\/(?!localhost|\d)[^\s`<>()"|]*[\w=]|\w[\w.+-]{0,40}@[a-z][\w-]*(?:\.[a-z][\w-]*)+/.source;
const ISO_DATE = /\d{4}-\d\d-\d\d(?![\w-])/.source;
/** A short unit may follow it. */
const NUMBER = String.raw`(?<number>v?\d+(?:[.,]\d+)*)(?=[a-zA-Z]{0,3}(?![\p{L}\d_]|-\d|[-.]\w+[-./]\w))`;
/** What a path may start from: `~`, `${HOME}`, `<root>`, or some folders up. */
const PATH_START = /(?:(?:~|\$?\{\w{1,60}\}|<[\w-]{1,60}>)(?=\/))?(?:\.\.\/){0,10}/.source;
/** With the marks that paths, flags and names have before and inside them. */
const WORD = String.raw`(?:--?|${PATH_START}[./@$]{0,3})[\p{L}\d_](?:[\p{L}\p{M}\d_]|[./-]+(?=[\p{L}\d_])|:(?=[a-z]))*`;
const token = lazy(() => new RegExp([ADDRESS, ISO_DATE, NUMBER, WORD].join("|"), "gu"));
const DATE = /^\d+[-/]\w+[-/]\d+$/;
/** A program in lower case, and at least one argument. */
const COMMAND = /^(?:\.\/)?[a-z][\w./-]*(?: +[^\s=(){};]\S*)+$/;

export function tokensOf(line: Line): Token[] {
  return tokensIn(line.text, line.span.start).flatMap((whole) => {
    if (whole.text.includes("/") || !UNSPACED.test(whole.text)) return whole;
    // Nothing sets a name or a number apart from such text, and most of its words have two characters.
    const pieces = whole.text.matchAll(new RegExp(`(${UNSPACED.source}{1,2})|(?:(?!${UNSPACED.source}).)+`, "g"));
    return [...pieces].flatMap(({ 0: text, 1: word, index }): Token | Token[] =>
      word ? { kind: "word", text, start: whole.start + index } : tokensIn(text, whole.start + index),
    );
  });
}

function tokensIn(line: string, offset: number): Token[] {
  return Array.from(line.matchAll(token()), ({ 0: written, groups, index }): Token => {
    const isNumber = groups?.number !== undefined;
    const text = written.replace(isNumber ? /^v/ : /^(mdc:|\.\/|\$(?=[A-Z])|@(?=.*\.md$))/, "");
    const isCode = line[index - 1] === "`" && line[index + written.length] === "`";
    const kind = isNumber ? "number" : kindOf(text, isCode, line[index + written.length] === "/");
    return { kind, text, start: offset + index + written.length - text.length };
  });
}

function kindOf(text: string, isCode: boolean, endsWithSlash: boolean): Token["kind"] {
  if (DATE.test(text) || text.length < 4 || !/[a-z]/i.test(text) || /^[\w.+-]+@[\w-]+\.[a-z]/.test(text)) return "word";
  if (endsWithSlash || /.\/|\w\w\.[a-z]{1,5}$/.test(text)) return "path";
  return isCode || /[a-z][A-Z]|\w[_:.]\w|^(\/|--)|[a-z]-?\d|^[a-z]+(-[a-z]+){2,}$/.test(text) ? "name" : "word";
}

/** The code spans that hold a command. A line that is one, as in a code block, counts without its comment. */
export function commandsOf({ text: line, span }: Line): Token[] {
  const pieces = line.includes("`")
    ? line.matchAll(/`([^`]+)`/dg)
    : line.matchAll(/^(?:\$ )?([^#]*[^#\s.:,])(?= +#|$)/dg);
  return [...pieces].flatMap(({ 1: text = "", indices }) =>
    text.length < 200 && COMMAND.test(text)
      ? { kind: "command", text, start: span.start + (indices?.[1]?.[0] ?? 0) }
      : [],
  );
}

/** The words of a line, and its commands. */
export function valuesOf(line: Line): Token[] {
  return [...tokensOf(line), ...commandsOf(line)];
}
