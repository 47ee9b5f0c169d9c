// Reads an object as it is written in JSON, in a jq filter or in Python, where some values may be computed.
import { LIMITS } from "../support/limits.ts";
import type { Printed } from "./outline.ts";

const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\$\{[^{}]*\}|[\w$]+|\S/gs;
const OPENING = ["{", "[", "("];
const CLOSING = ["}", "]", ")"];

/** Undefined unless `source` is one object and all of its keys are written out. */
export function readObject(source: string): Printed | undefined {
  return /^\s*\{/.test(source) ? objectOf(source.match(TOKEN) ?? [], 0) : undefined;
}

function objectOf(tokens: string[], level: number): Printed | undefined {
  if (tokens[0] !== "{" || tokens.at(-1) !== "}" || level > LIMITS.nesting) return undefined;
  const entries: string[][] = [[]];
  let depth = 0;
  for (const token of tokens.slice(1, -1)) {
    depth += Number(OPENING.includes(token)) - Number(CLOSING.includes(token));
    if (depth < 0) return undefined;
    if (token === "," && !depth) entries.push([]);
    else entries.at(-1)?.push(token);
  }
  const fields = entries.filter((entry) => entry.length);
  if (fields.some(([key = "", colon]) => colon !== ":" || !/^["']?\w+["']?$/.test(key))) return undefined;
  return Object.fromEntries(fields.map(([key = "", , ...value]) => [key.replace(/\W/g, ""), valueOf(value, level)]));
}

function valueOf(tokens: string[], level: number): Printed[string] {
  const [only = ""] = tokens;
  if (tokens.length !== 1) return objectOf(tokens, level + 1);
  if (/^(true|false)$/i.test(only)) return /^t/i.test(only);
  return /^["'][^$%\\{`]*["']$/.test(only) ? only.slice(1, -1) : undefined;
}
