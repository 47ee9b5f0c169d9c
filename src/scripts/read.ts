// Picks the reader for a script. Nothing is run.
import { LIMITS } from "../support/limits.ts";
import { extensionOf, nameOf } from "../support/paths.ts";
import type { Document } from "../syntax/document.ts";
import { wordsOf, type ShellLine } from "../syntax/shell.ts";
import { outlineJavaScript } from "./javascript.ts";
import type { Outline } from "./outline.ts";
import { outlinePython } from "./python.ts";
import { outlineShell } from "./shell.ts";

/** Each pattern matches the language's interpreters and file extensions. */
const LANGUAGES = [
  { id: "shell", names: /^\.?(ba|z|da)?sh$/, outline: outlineShell },
  { id: "javascript", names: /^(node|bun|deno|tsx|ts-node|\.[cm]?[jt]s)$/, outline: outlineJavaScript },
  { id: "python", names: /^(python[\d.]*|\.py)$/, outline: outlinePython },
] as const;

/** By the first line, or else by the extension. */
export function languageOf({ text, path }: Document): (typeof LANGUAGES)[number] | undefined {
  const names = [...(/^#!.{0,200}/.exec(text)?.[0].split(/\s+/).map(nameOf) ?? []), extensionOf(path)];
  return names.flatMap((name) => LANGUAGES.filter((language) => language.names.test(name)))[0];
}

/** Undefined for another language, a syntax error, or a script so long that it is surely generated. */
export function outlineOf(script: Document): Outline | undefined {
  return script.parsed(readScript);
}

/** Outlines a command line, or the program that it hands to `sh -c`, `node -e` or `python -c`. */
export function outlineOfCommand(source: string, { tree }: ShellLine): Outline | undefined {
  const [only, other] = tree?.type === "Script" ? tree.commands : [];
  const [program = "", flag = "", code] =
    only?.command.type === "Command" && !other ? wordsOf(only.command).map(({ value }) => value) : [];
  const language = /^-[ce]$/.test(flag) ? LANGUAGES.find(({ names }) => names.test(nameOf(program))) : undefined;
  return language && code ? language.outline(code) : outlineShell(source);
}

function readScript(script: Document): Outline | undefined {
  // A line end in place of the byte order mark keeps the offsets.
  const source = script.text.replace(/^\uFEFF/, "\n");
  return source.length > LIMITS.shellCharacters ? undefined : languageOf(script)?.outline(source);
}
