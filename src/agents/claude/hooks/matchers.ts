// Why a hook's `matcher` or `if` can never match.
import { choiceOf } from "../../../syntax/schema.ts";
import { isTypoOf } from "../../../support/nearest.ts";
import { excerpt } from "../../../support/wording.ts";
import { parseRule, syntaxFaultOf } from "../settings/permission-faults.ts";
import { CONDITION_EVENTS, MATCHED_VALUES, RENAMED_TOOLS, TOOL_EVENTS, TOOLS, type NewerNames } from "../tables.ts";
import { judgeTool } from "../tool-names.ts";

export interface Mismatch {
  /** The part of the matcher that matches nothing. */
  part: string;
  reason: string;
  help: string;
  /** The same name in the right case. */
  instead?: string;
  /** True if the only fault is a wrong tool name. */
  isName?: boolean;
}

/** With any other character, a matcher is a regular expression. */
const NAMES_ONLY = /^[\w|, -]+$/;
const USE_IF =
  'A matcher sees only the name of the tool. Put the rest in the hook\'s `if`, such as "Bash(git push *)".';

/** The names in a matcher that is a plain list of them. */
export function namesInMatcher(matcher: string): string[] | undefined {
  if (!NAMES_ONLY.test(matcher)) return undefined;
  return matcher.split(/[|,]/).flatMap((name) => name.trim() || []);
}

export function mismatchesOf(event: string, matcher: string, newer: NewerNames): Mismatch[] {
  const values = MATCHED_VALUES.get(event);
  if (!matcher || matcher === "*" || !(values ?? TOOL_EVENTS.includes(event))) return [];
  const names = namesInMatcher(matcher);
  if (!names && !compile(matcher)) {
    const help = values ? "Leave the matcher out to match everything." : USE_IF;
    return [{ part: matcher, reason: "is not a valid regular expression", help }];
  }
  if (values) return valueMismatches(event, matcher, [...values, ...newer.events]);
  return names ? nameMismatches(names, newer.tools) : patternMismatches(matcher, newer.tools);
}

function valueMismatches(event: string, matcher: string, values: string[]): Mismatch[] {
  const names = namesInMatcher(matcher);
  const wording = {
    reason: `is not a value of ${event}`,
    help: `Write ${choiceOf(values)}, or leave the matcher out.`,
  };
  const slips = (names ?? []).filter((name) => !values.includes(name) && values.some((value) => isTypoOf(name, value)));
  if (slips.length)
    return slips.map((part) => ({ part, ...wording, instead: values.find((value) => value === part.toLowerCase()) }));
  const matchesOne = names ? names.some((name) => values.includes(name)) : mayMatch(matcher, values);
  return matchesOne ? [] : [{ part: matcher, ...wording }];
}

function nameMismatches(names: string[], extra: readonly string[]): Mismatch[] {
  const isAlive = (name: string): boolean => ["valid", "renamed"].includes(judgeTool(name, extra).kind);
  return names.flatMap((part): Mismatch[] => {
    if (/^mcp__(?!.*__)/.test(part))
      return [{ part, reason: "names a server, but a matcher must name its tools", help: `Write \`${part}__.*\`.` }];
    const [first = "", ...others] = part.split(/ +/);
    if (others.length && isAlive(first))
      return [
        { part, reason: "is read as one name", help: others.every(isAlive) ? "Put `|` between the names." : USE_IF },
      ];
    const verdict = judgeTool(part, extra);
    // Beside the right name, a wrong one is there for an older client or another agent.
    if (!("instead" in verdict) || verdict.kind === "renamed" || names.includes(verdict.instead)) return [];
    if (verdict.kind === "retired" && names.some(isAlive)) return [];
    const reason = verdict.kind === "retired" ? "is no longer a tool" : "is not the exact name of a tool";
    const instead = verdict.kind === "miscased" ? verdict.instead : undefined;
    return [{ part, reason, help: `Write \`${verdict.instead}\`.`, instead, isName: true }];
  });
}

/** A pattern that matches no built-in tool may match an MCP tool, so it is only a fault if it describes arguments. */
function patternMismatches(matcher: string, extra: readonly string[]): Mismatch[] {
  const tools = [...TOOLS, ...RENAMED_TOOLS.keys(), ...extra];
  const parts = /[=&"']/.test(matcher) ? [matcher] : (matcher.match(/(?:\([^)]*\)|\[[^\]]*\]|[^|])+/g) ?? []);
  const dead = parts.filter((part) => {
    const startsWithTool = tools.includes(/^[\s^(]*(\w+)\W/.exec(part)?.[1] ?? "");
    return (startsWithTool || /[=&"'/ ]|\\\./.test(part.trim())) && !part.includes("mcp__") && !mayMatch(part, tools);
  });
  return dead.slice(0, 1).map((part) => ({ part, reason: "matches no tool's name", help: USE_IF }));
}

function compile(pattern: string): RegExp | undefined {
  try {
    return new RegExp(pattern);
  } catch {
    return undefined;
  }
}

/** A pattern that could take exponential time is not tried. */
function mayMatch(pattern: string, names: readonly string[]): boolean {
  if (/\)[*+{]/.test(pattern) || pattern.split(/[*+?{]|\)\(/).length > 6) return true;
  const compiled = compile(pattern);
  return !compiled || names.some((name) => compiled.test(name));
}

export function conditionMismatch(event: string, matcher: string, condition: string): Mismatch | undefined {
  const part = condition;
  if (!condition) return undefined;
  if (!CONDITION_EVENTS.includes(event))
    return {
      part,
      reason: `needs a tool call, and ${excerpt(event)} has none`,
      help: "Remove `if`, and check the condition in the hook's command or script.",
    };
  if (/^[\w *]*[|=]|^\*$/.test(condition))
    return { part, reason: "is not a permission rule", help: 'Write one rule, such as "Bash(git push *)".' };
  const fault = syntaxFaultOf(condition);
  if (fault) return { part, reason: fault.reason, help: fault.help, isName: fault.isName };
  const names = TOOL_EVENTS.includes(event) ? namesInMatcher(matcher) : undefined;
  const isOtherTool = parseRule(condition)?.tool === "Bash" && names?.every((name) => /^(Read|Edit|Write)$/.test(name));
  return isOtherTool
    ? { part, reason: "is for a tool that the matcher leaves out", help: "Add `Bash` to the matcher." }
    : undefined;
}
