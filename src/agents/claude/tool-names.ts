// What the client makes of a tool name.
import { stringsOf } from "../../syntax/data.ts";
import { isTypoOf } from "../../support/nearest.ts";
import { RENAMED_TOOLS, RETIRED_TOOLS, TOOLS } from "./tables.ts";
import type { ToolList } from "./definitions/tool-lists.ts";

export type Verdict =
  | { kind: "valid" | "unknown" | "unseparated" }
  /** `instead` is the name to write. */
  | { kind: "renamed" | "retired" | "miscased" | "misspelt"; instead: string };

/** `extra` are the tools that the user's configuration adds to ours. */
export function judgeTool(name: string, extra: readonly string[]): Verdict {
  const known = [...TOOLS, ...extra];
  // A placeholder such as `{{tool}}` is filled in later, so it counts as valid.
  if (name === "*" || name.startsWith("mcp__") || known.includes(name) || /\{\{|\$\{/.test(name))
    return { kind: "valid" };
  if (name.includes("\n")) return { kind: "unseparated" };

  const current = (tool: string): string => RENAMED_TOOLS.get(tool) ?? RETIRED_TOOLS.get(tool) ?? tool;
  if (RENAMED_TOOLS.has(name)) return { kind: "renamed", instead: current(name) };
  if (RETIRED_TOOLS.has(name)) return { kind: "retired", instead: current(name) };

  const live = [...known, ...RENAMED_TOOLS.keys()];
  const folded = name.toLowerCase().replace(/(?<=\w)[-_](?=\w)/g, "");
  const miscased = live.find((tool) => tool.toLowerCase() === folded);
  if (miscased) return { kind: "miscased", instead: current(miscased) };
  const retired = [...RETIRED_TOOLS.keys()].find((tool) => tool.toLowerCase() === folded);
  if (retired) return { kind: "retired", instead: current(retired) };

  const bare = name.replace(/^["'`[]+|["'`\];.]{1,20}$|:.*/g, "");
  const misspelt = live.find((tool) => isTypoOf(bare, tool));
  return misspelt ? { kind: "misspelt", instead: current(misspelt) } : { kind: "unknown" };
}

/** A phrase such as "All tools" in place of a list, if there is one. The client takes each of its words for a tool. */
export function phraseIn({ value, effect }: ToolList): string | undefined {
  const [only, ...others] = stringsOf(value);
  const isPhrase =
    /^(all|any|every|everything|full access|inherit|none|no tools|todas|todos|todo|ninguna|ninguno)(?![\w-])/i;
  return effect !== "match" && only && !others.length && isPhrase.test(only.value.trim())
    ? only.value.trim()
    : undefined;
}

/** Whether a subagent's `tools` names something, and nothing that exists. Such a subagent cannot start. */
export function leavesNoTool({ effect, names }: ToolList, extra: readonly string[]): boolean {
  return effect === "grant" && !names.some(({ name }) => ["valid", "renamed"].includes(judgeTool(name, extra).kind));
}
