// The keys of `.codex/config.toml` that decide which instructions Codex loads.
import { parse, TomlError } from "smol-toml";
import { documentAt, type Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { startOf, type Span } from "../../syntax/span.ts";
import { projectPath } from "../../repo/resolve.ts";
import { childOf, folderOf } from "../../support/paths.ts";
import { excerpt } from "../../support/wording.ts";
import { fileAt } from "../common/discovery.ts";
import type { Fault } from "../common/agent.ts";

export const CONFIG_FILE = ".codex/config.toml";
export const NAMES_KEY = "project_doc_fallback_filenames";
export const BYTES_KEY = "project_doc_max_bytes";
const PROMPT_KEY = "model_instructions_file";
export const DEFAULT_NAMES = ["AGENTS.override.md", "AGENTS.md"];
const DEFAULT_BYTES = 32_768;

export interface CodexConfig {
  documents: Document[];
  /** In each folder, the first of these that exists is read. */
  names: string[];
  maxBytes: number;
  /** The file that replaces the client's own prompt. */
  promptPath?: string | undefined;
  /** Why the client does not start. */
  refusal?: Fault | undefined;
}

type Table = Record<string, unknown>;

/** Merges the configuration files of these folders. For each key, the deepest file that has it wins. */
export function configOf(sources: Sources, chain: readonly string[]): CodexConfig {
  const layers = chain.flatMap((folder) => {
    const path = childOf(folder, CONFIG_FILE);
    const document = documentAt(sources, path);
    return document ? [{ path, document, ...document.parsed(readToml) }] : [];
  });
  const faults = layers.flatMap(({ fault }) => fault ?? []);
  const setting = <Value>(key: string, kind: string, fits: (value: unknown) => value is Value): Value | undefined => {
    const layer = layers.findLast(({ table }) => key in table);
    const value = layer?.table[key];
    if (!layer || fits(value)) return value as Value | undefined;
    faults.push({ at: placeOfKey(layer.document, key), reason: `${key} is not ${kind}`, help: `Make it ${kind}.` });
    return undefined;
  };

  const fallbacks = (setting(NAMES_KEY, "a list of strings", isNames) ?? []).map((name) => name.trim());
  const maxBytes = Number(setting(BYTES_KEY, "a number of bytes", isSize) ?? DEFAULT_BYTES);
  const prompt = setting(PROMPT_KEY, "a string", (value) => typeof value === "string");
  const owner = layers.findLast(({ table }) => PROMPT_KEY in table);
  const promptPath =
    owner && prompt && !/^(~|\/|\w:)/.test(prompt)
      ? projectPath(sources.snapshot.root, childOf(folderOf(owner.path), prompt))
      : undefined;
  if (
    owner &&
    promptPath !== undefined &&
    !fileAt(sources.snapshot, promptPath) &&
    !sources.snapshot.isHidden(promptPath)
  )
    faults.push({
      at: placeOfKey(owner.document, PROMPT_KEY),
      reason: `${PROMPT_KEY} names ${excerpt(promptPath, 200)}, which does not exist`,
      help: "Correct the path, which is relative to the .codex folder.",
    });
  return {
    documents: layers.map(({ document }) => document),
    names: [...new Set([...DEFAULT_NAMES, ...fallbacks.filter((name) => name && !name.includes("/"))])],
    maxBytes,
    promptPath,
    refusal: faults[0],
  };
}

/** The settings about instructions in one file that the client ignores. */
export function idleSettingsIn(document: Document): (Fault & { subject: string })[] {
  const { table } = document.parsed(readToml);
  const misplaced = [NAMES_KEY, BYTES_KEY].flatMap((key) => {
    const owner = key in table ? undefined : tableWith(table, key);
    if (owner === undefined) return [];
    const reason = `${key} stands below the header [${excerpt(owner)}], so it belongs to that table`;
    return [{ at: placeOfKey(document, key), subject: key, reason, help: "Move it above the first header." }];
  });
  const names = table[NAMES_KEY];
  const paths = (isNames(names) ? names : []).filter((name) => name.includes("/"));
  return [
    ...misplaced,
    ...paths.map((name) => ({
      at: placeOfKey(document, NAMES_KEY),
      subject: name,
      reason: `the fallback ${excerpt(name)} is a path, and only plain file names count`,
      help: "Make AGENTS.md a link to that file.",
    })),
  ];
}

function readToml(document: Document): { table: Table; fault?: Fault } {
  try {
    return { table: parse(document.text.slice(document.start), { integersAsBigInt: true }) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const detail = /^(?:Invalid TOML document: )?(.*)/.exec(error.message)?.[1] ?? "";
    const at = document.line(Math.min(error.line, document.lineCount));
    return { table: {}, fault: { at, reason: `this is not valid TOML (${detail})`, help: "Correct the syntax." } };
  }
}

/** The dotted name of the first table below this one that has the key. */
function tableWith(root: Table, key: string): string | undefined {
  const pending = Object.entries(root);
  for (const [name, value] of pending) {
    if (typeof value !== "object" || !value) continue;
    if (key in value) return name;
    for (const [inner, item] of Object.entries(value))
      pending.push([Array.isArray(value) ? name : `${name}.${inner}`, item]);
  }
  return undefined;
}

function placeOfKey(document: Document, key: string): Span {
  const match = new RegExp(`(?<=^[ \\t\\uFEFF"']*)${key}\\b`, "m").exec(document.text);
  return match ? document.span(match.index, match.index + key.length) : startOf(document.path);
}

function isNames(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((name) => typeof name === "string");
}

function isSize(value: unknown): value is bigint {
  return typeof value === "bigint" && value >= 0n;
}
