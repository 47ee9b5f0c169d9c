// Adds `agents-lint hook` to Claude Code's own hooks.
import { join } from "node:path";
import { Document } from "../../../syntax/document.ts";
import { diskSnapshot } from "../../../repo/disk.ts";
import { resolve } from "../../../repo/resolve.ts";
import { BIN_SETTING } from "./hook-step.ts";
import { appendJson } from "./json-insert.ts";
import type { Repository } from "./repository.ts";
import type { Step } from "./step.ts";

const FILE = ".claude/settings.json";
const LOCAL_FILE = ".claude/settings.local.json";
const TIMEOUT_SECONDS = 30;
/** Each event, with its matcher. */
const EVENTS = { PostToolUse: { matcher: "Edit|Write" }, Stop: {}, SubagentStop: {} };
/** A command that names us and then the subcommand, with whatever it takes to find us between the two. */
const CALLS_US = /"command"\s*:\s*"(?=(?:[^"\\]|\\.)*agents-lint)(?:[^"\\]|\\.)* hook[" ]/;

export function agentHookStep({ root, installedAs }: Repository): Step {
  const disk = diskSnapshot(root);
  const open = (file: string): Document | undefined => {
    const { kind, path } = resolve(disk, file);
    return kind === "file" ? new Document(path, disk.read(path)) : undefined;
  };
  const ours = [FILE, LOCAL_FILE].find((file) => CALLS_US.test(open(file)?.text ?? ""));
  if (ours) return { state: "done", message: `${ours} runs agents-lint already.` };

  const hooks = [{ type: "command", command: `${programOf(installedAs)} hook`, timeout: TIMEOUT_SECONDS }];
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
  const text = old?.text.trim()
    ? groups.reduce<string | undefined>(
        (sofar, [event, group]) => sofar && appendJson(old.withText(sofar), ["hooks", event], group),
        old.text,
      )
    : snippet;
  if (text === undefined) return manual('is not strict JSON with a list for each event under "hooks"');
  const message = `Add the hook for Claude Code to ${FILE}`;
  return { state: "ready", message, path: join(root, path), old: old?.text, text, snippet };
}

/** A hook runs in whatever folder the agent has gone to. Never through npx, which may fetch another package. */
function programOf(installedAs: string | undefined): string {
  if (installedAs?.startsWith("yarn")) return 'yarn --cwd "$CLAUDE_PROJECT_DIR" agents-lint';
  if (installedAs) return `"$CLAUDE_PROJECT_DIR"/${installedAs}`;
  return `"$(command -v agents-lint || git -C "$CLAUDE_PROJECT_DIR" config ${BIN_SETTING} || echo agents-lint)"`;
}
