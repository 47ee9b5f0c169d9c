// Adds `agents-lint hook` to Claude Code's own hooks.
import { join } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import type { Document } from "../../../syntax/document.ts";
import { diskSnapshot } from "../../../repo/disk.ts";
import { resolve } from "../../../repo/resolve.ts";
import { documentAt, sourcesOf } from "../../../syntax/document-cache.ts";
import { agentHookCommand } from "./commands.ts";
import type { Repository } from "./repository.ts";
import { parsedWith, runsUs, stringsUnder } from "./runs-us.ts";
import type { Step } from "./step.ts";

const FILE = ".claude/settings.json";
const LOCAL_FILE = ".claude/settings.local.json";
const TIMEOUT_SECONDS = 30;
/** Each event, with its matcher. */
const EVENTS = { PostToolUse: { matcher: "Edit|Write" }, Stop: {}, SubagentStop: {} };

export function agentHookStep(repository: Repository): Step {
  const disk = diskSnapshot(repository.root);
  const open = (file: string): Document | undefined => documentAt(sourcesOf(disk), file);
  const ours = [FILE, LOCAL_FILE].find((file) => ourCommandsIn(open(file)?.text).length);
  if (ours) return { state: "done", message: `${ours} runs agents-lint already.` };

  const hooks = [{ type: "command", command: agentHookCommand(repository), timeout: TIMEOUT_SECONDS }];
  const groups = Object.entries(EVENTS).map(([event, matcher]) => [event, { ...matcher, hooks }] as const);
  const all = Object.fromEntries(groups.map(([event, group]) => [event, [group]]));
  const snippet = `${JSON.stringify({ hooks: all }, undefined, 2)}\n`;
  const manual = (reason: string): Step => ({
    state: "manual",
    message: `${FILE} ${reason}. Add this to it:`,
    snippet,
  });

  const { kind, path } = resolve(disk, FILE);
  const old = open(FILE);
  if (!old && (kind !== "missing" || disk.entry(FILE))) return manual("is not a file inside this repository");
  if (old && !old.isUtf8) return manual("cannot be read as UTF-8");
  const text = old?.text.trim() ? withGroups(old, groups) : snippet;
  // Reading the result back also catches comments, and a repeated key of which the client reads the other one.
  if (text === undefined || ourCommandsIn(text).length !== groups.length)
    return manual('is not strict JSON with a list for each event under "hooks"');
  const message = `Add the hook for Claude Code to ${FILE}`;
  return { state: "ready", message, writes: [{ path: join(repository.root, path), old: old?.text, text }], snippet };
}

function ourCommandsIn(settings: string | undefined): string[] {
  return stringsUnder(parsedWith(JSON.parse, settings)?.hooks, "command").filter((command) => runsUs(command, "hook"));
}

/**
 * Appends each group to its event's list, in the file's own style. Undefined if `hooks` or an event has a value of the wrong
 * type.
 */
function withGroups({ text, start, lineEnd }: Document, groups: (readonly [string, object])[]): string | undefined {
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { eol: lineEnd, insertSpaces: !step.includes("\t"), tabSize: step.length };
  let json = text.slice(start);
  try {
    for (const [event, group] of groups)
      json = applyEdits(json, modify(json, ["hooks", event, -1], group, { formattingOptions }));
  } catch {
    return undefined;
  }
  return text.slice(0, start) + json;
}
