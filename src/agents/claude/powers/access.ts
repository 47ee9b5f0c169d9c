// The meaning of a permission rule, whichever way it is spelt.
import type { Access } from "../../common/powers.ts";
import { parseRule } from "../settings/permission-faults.ts";

/** Undefined for text that is no rule, such as a heading in the list. */
export function accessOf(text: string): Access | undefined {
  const { tool, specifier = "*" } = parseRule(text) ?? {};
  if (tool === undefined) return undefined;
  if (tool === "Bash") return { action: "run", target: specifier.replace(/^\*+(:\*)?$/, "*").replace(/:\*$/, " *") };
  if (tool === "Read" || tool === "Edit")
    return { action: tool === "Read" ? "read" : "edit", target: specifier === "*" ? "*" : pathGlobOf(specifier) };
  if (tool === "WebFetch") return { action: "fetch", target: specifier.replace(/^domain:/, "").toLowerCase() };
  // `mcp__server` stands for all of that server's tools.
  const name = tool === "Task" ? "Agent" : /^mcp__(?!.*(__|\*))/.test(tool) ? `${tool}__*` : tool;
  return { action: "use", target: specifier === "*" ? name : `${name}(${specifier})` };
}

/** As in .gitignore, a pattern without a slash matches at any depth. `//` starts an absolute path, and `/` the project. */
function pathGlobOf(specifier: string): string {
  const glob = /\/./.test(specifier) || specifier.startsWith("**") ? specifier : `**/${specifier}`;
  return glob.replace(/^\.?\//, "").replace(/\/$|\/\*\*\/\*$/, "/**");
}
