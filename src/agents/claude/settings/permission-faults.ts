// Why a permission rule can never match. All of this is recorded in test/conformance/probes.
import { judgeTool } from "../tool-names.ts";
import type { PermissionList } from "./schema.ts";

export interface RuleFault {
  /** Completes "The rule …". It is part of the finding's subject, which baselines store, so it must not be reworded. */
  reason: string;
  help: string;
  /** The rule that was probably meant. */
  instead?: string | undefined;
  /** True if the only fault is a wrong tool name. */
  isName?: boolean;
}

interface Slip {
  tools: RegExp;
  specifier: RegExp;
  reason: string;
  /** A replacement for what `specifier` matched, or advice. */
  mend: string | { help: string };
}

const SHELLS = /^(Bash|PowerShell)$/;
const FILES = /^(Read|Edit|Write|MultiEdit|NotebookEdit|Glob)$/;
const SPLIT = { help: "Write a separate rule for each command or path." };

/** The first that applies explains the rule. */
const SLIPS: readonly Slip[] = [
  {
    tools: /./,
    specifier: /^$/,
    reason: "has empty parentheses",
    mend: { help: "Remove the parentheses, or put a pattern between them." },
  },
  { tools: /./, specifier: /^[^()]*\)[\s,|&]+[A-Z]\w+\(/, reason: "is read as one rule", mend: SPLIT },
  { tools: SHELLS, specifier: /^:\*$/, reason: "has nothing before `:*`", mend: "*" },
  { tools: SHELLS, specifier: /^[\w ./-]+:\*\s*,/, reason: "is read as one command", mend: SPLIT },
  { tools: SHELLS, specifier: /^\s+(?=\S)/, reason: "starts with a space", mend: "" },
  { tools: SHELLS, specifier: /(?<=\S) +:\*$/, reason: "has a space before `:*`", mend: " *" },
  { tools: SHELLS, specifier: /^(["'])([a-z][\w-]*[ :][^"'/\\]*)\1$/, reason: "looks for the quotes too", mend: "$2" },
  {
    tools: SHELLS,
    specifier: /^command\s*:\s*(?!\*$)/,
    reason: "names the `command` field, which rules cannot",
    mend: "",
  },
  {
    tools: SHELLS,
    specifier: /^(?!(?:timeout|description):)(git [a-z-]+|[a-z][a-z\d-]+):(?!\*$|\/\/)/,
    reason: "looks for a colon in the command, since `:*` counts only at the end",
    mend: "$1 ",
  },
  { tools: FILES, specifier: /:\*$/, reason: "uses `:*`, which is for commands", mend: "*" },
  { tools: FILES, specifier: /^(["'])(.*)\1$/, reason: "looks for the quotes too", mend: "$2" },
  { tools: FILES, specifier: /^\s+(.*?)\s*$/, reason: "starts with a space", mend: "$1" },
  { tools: FILES, specifier: /^(file_)?path\s*:\s*/, reason: "names the path's field, which rules cannot", mend: "" },
  { tools: FILES, specifier: /\{[^{}]*,[^{}]*\}/, reason: "has braces, which are not expanded here", mend: SPLIT },
  { tools: FILES, specifier: /(\*|\.\w+),\s*[\w.*]+[./*]/, reason: "is read as one path", mend: SPLIT },
  { tools: FILES, specifier: /^\$\{?HOME\}?(?=\/)/, reason: "has a variable, which is not expanded", mend: "~" },
  {
    tools: FILES,
    specifier: /^\$\{?(CLAUDE_PROJECT_DIR|PWD)\}?(?=\/)/,
    reason: "has a variable, which is not expanded",
    mend: "",
  },
  {
    tools: /^WebFetch$/,
    specifier: /^(?:domain:|url:)?https?:\/\/([^/]*).*/,
    reason: "has a URL in place of a domain",
    mend: "domain:$1",
  },
  { tools: /^WebFetch$/, specifier: /^(?=[^:]+$)(?!\*$)/, reason: "lacks `domain:`", mend: "domain:" },
  {
    tools: /^WebSearch$/,
    specifier: /^(?!\*$).*[*?]/,
    reason: "has a wildcard, which WebSearch does not take",
    mend: { help: "Write `WebSearch` alone." },
  },
];

/** Path rules count for Read and Edit only. */
export const PATH_TOOL_OF: ReadonlyMap<string, string> = new Map([
  ["Write", "Edit"],
  ["MultiEdit", "Edit"],
  ["NotebookEdit", "Edit"],
  ["Glob", "Read"],
]);

export function parseRule(text: string): { tool: string; specifier: string | undefined } | undefined {
  const [, tool, specifier] = /^([\w*.-]+)(?:\((.*)\))?$/s.exec(text) ?? [];
  return tool ? { tool, specifier } : undefined;
}

/** The faults that do not depend on the list that a rule is in. A hook's `if` can have them too. */
export function syntaxFaultOf(text: string, extraTools: readonly string[] = []): RuleFault | undefined {
  const rule = parseRule(text);
  if (!rule) return malformed(text);
  const { tool, specifier } = rule;
  const verdict = tool.includes("*") ? undefined : judgeTool(tool, extraTools);
  if (verdict?.kind === "miscased" || verdict?.kind === "misspelt")
    return {
      ...rewrite("does not have the exact name of a tool", verdict.instead + text.slice(tool.length)),
      isName: true,
    };
  if (verdict?.kind === "unknown" && /^[a-z][^_]*$/.test(tool))
    return {
      reason: "names no tool",
      help: "Write a command as `Bash(COMMAND)`, and an MCP tool as `mcp__SERVER__TOOL`.",
    };
  if (specifier === undefined) return undefined;
  if (tool.startsWith("mcp__") && !specifier.includes(":")) return rewrite("has parentheses after an MCP tool", tool);
  const slip = SLIPS.find((known) => known.tools.test(tool) && known.specifier.test(specifier));
  if (!slip) return undefined;
  const { reason, mend } = slip;
  return typeof mend === "string"
    ? rewrite(reason, `${tool}(${specifier.replace(slip.specifier, mend)})`)
    : { reason, ...mend };
}

/** `isInProject` tells whether the project has a folder of that name at its top. */
export function ruleFaultOf(
  text: string,
  list: PermissionList,
  extraTools: readonly string[],
  isInProject: (name: string) => boolean,
): RuleFault | undefined {
  const fault = syntaxFaultOf(text, extraTools);
  const { tool = "", specifier } = parseRule(text) ?? {};
  if (fault) return fault;
  if (list === "allow" && tool.includes("*") && !/^mcp__[^*]+__/.test(tool))
    return {
      reason: "has a wildcard where an allow rule takes none",
      help: "Name each tool, or each server as `mcp__server`.",
    };
  if (list === "allow" && tool.startsWith("mcp__") && specifier !== undefined)
    return rewrite("has parentheses after an MCP tool", tool);
  const pathTool = PATH_TOOL_OF.get(tool);
  if (pathTool && specifier !== undefined && specifier !== "*")
    return rewrite("has a path, and only Read and Edit take one", `${pathTool}(${specifier})`);
  if (tool === "MultiEdit" && list !== "allow") return rewrite("names a tool that is gone", "Edit");
  const top =
    FILES.test(tool) && /^\/(Users|home|root|etc|tmp|var|usr|opt|private|mnt)(?=\/)/.exec(specifier ?? "")?.[1];
  return top && !isInProject(top)
    ? rewrite("starts at the project's root, since an absolute path takes `//`", `${tool}(/${specifier})`)
    : undefined;
}

function malformed(text: string): RuleFault | undefined {
  // JSON has no comments, so people put headings in the list.
  if (/^\s*(\/\/|\/\*|#|_|--|==|$)/.test(text)) return undefined;
  const mended = text
    .trim()
    .replace(/^(\w+)\s+\(/, "$1(")
    .replace(/^([\w-]+):\*$/, (_, tool: string) => (tool.startsWith("mcp__") && tool.endsWith("_") ? `${tool}*` : tool))
    .replace(/^(\w+)\s*:\s*(.+)/s, "$1($2)")
    .replace(/^\w+\([^)]*$/, "$&)");
  const reason = "is not of the form `Tool` or `Tool(pattern)`";
  return parseRule(mended)
    ? rewrite(reason, mended)
    : { reason, help: "Write each command as a rule of its own, `Bash(COMMAND)`." };
}

function rewrite(reason: string, instead: string): RuleFault {
  return { reason, help: `Write \`${instead}\`.`, instead };
}
