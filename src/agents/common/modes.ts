// Rules whose front matter has one key that says when they load, as Kiro's and Windsurf's do.
import { findBelow } from "../../repo/resolve.ts";
import { childOf } from "../../support/paths.ts";
import type { Document } from "../../syntax/document.ts";
import type { Load, Workspace } from "./agent.ts";
import { anchoredMatcher, globsOf, matchesEverything, type Globs } from "./globs.ts";
import { headerOf, type HeaderField } from "./header.ts";
import { MemoryFile } from "./memory-file.ts";

/** "described": the agent picks the rule by its `description`. "manual": only a person can bring it in. */
export type Mode = "always" | "globs" | "described" | "manual";

export interface ModeFormat {
  /** The key that holds the mode. */
  key: string;
  /** What that key may say. The first value for a mode is the one that we suggest. */
  values: Readonly<Record<string, Mode>>;
  /** The mode of a rule without a valid value. */
  fallback: Mode;
  globsKey: string;
}

/** The mode that a rule names. Undefined if it names none, or one that the client does not know. */
export function namedMode(document: Document, { key, values }: ModeFormat): Mode | undefined {
  const value = headerOf(document).fields.get(key)?.items[0]?.text ?? "";
  return Object.hasOwn(values, value) ? values[value] : undefined;
}

/** The Markdown files below `rules`, a path from `folder`. A rule that lacks the globs for its mode loads on request. */
export function rulesWithModes(workspace: Workspace, folder: string, rules: string, format: ModeFormat): Load[] {
  return findBelow(workspace.snapshot, childOf(folder, rules)).flatMap(({ path, target }) => {
    if (!path.endsWith(".md") || target.kind !== "file") return [];
    const document = workspace.open(target.path);
    const { fields, bodyStart } = headerOf(document);
    const mode = namedMode(document, format) ?? format.fallback;
    const globs = mode === "globs" ? looseGlobsOf(document, fields.get(format.globsKey), folder) : undefined;
    const when = mode === "always" || (globs && matchesEverything(globs)) ? "always" : (globs ?? "on-request");
    const sent = new MemoryFile(document, [document.span(bodyStart, document.text.length)]);
    return workspace.loadOf(document, { path, kind: "rule", folder, when, sent });
  });
}

/**
 * Neither client documents the grammar of its patterns, so they get the widest reading that people rely on: `*.ts` matches
 * in any folder, as in both clients' examples, and `|` parts choices.
 */
function looseGlobsOf(document: Document, field: HeaderField | undefined, folder: string): Globs | undefined {
  const globs = globsOf(document, field, folder);
  if (!globs) return undefined;
  const patterns = globs.patterns
    .map(({ written }) =>
      written.replace(/[@+]?\(([^()|]*\|[^()]*)\)/g, (_, all: string) => `{${all.replaceAll("|", ",")}}`),
    )
    .flatMap((pattern) => pattern.split("|"))
    .map((pattern) => (pattern.includes("/") ? pattern : pattern.replace(/^!?/, "$&**/")));
  return { ...globs, ...anchoredMatcher(patterns, folder) };
}
