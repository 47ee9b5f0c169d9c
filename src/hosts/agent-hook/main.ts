// `agents-lint hook`. It answers in JSON and ends with 0, since exit code 2 would make the client block the agent.
import fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { findRoot } from "../../repo/root.ts";
import { safeJson, safeText } from "../../report/safe-text.ts";
import { projectPath } from "../../repo/resolve.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import { leavesRoot } from "../../support/paths.ts";
import { notify, print } from "../cli/terminal.ts";
import { rootOf, type ProjectFlags } from "../locate.ts";
import { parseEvent, type HookEvent } from "./event.ts";

const WRITING_TOOLS = ["Edit", "Write", "MultiEdit"];
/** The client's own subagents that cannot have broken anything. */
const READING_AGENTS = ["Explore", "Plan"];

export async function runHook(flags: ProjectFlags): Promise<void> {
  if (process.stdin.isTTY)
    throw new UsageError(
      "hook is meant to be run by Claude Code, which sends it an event on stdin; set that up with agents-lint init",
    );
  try {
    const answer = await answerTo(parseEvent(await text(process.stdin)), flags);
    if (answer) print(safeJson(answer));
  } catch (error) {
    const message = `hook checked nothing: ${messageOf(error)}`;
    notify(message);
    // The user is shown this, and the model is not.
    print(safeJson({ systemMessage: `agents-lint ${safeText(message)}` }));
  }
}

async function answerTo(event: HookEvent, flags: ProjectFlags): Promise<object | undefined> {
  const { hook_event_name: name, tool_name: tool, tool_input: input } = event;
  if (name === "Stop" || name === "SubagentStop") {
    if (event.stop_hook_active || (name === "SubagentStop" && READING_AGENTS.includes(event.agent_type ?? "")))
      return undefined;
    const [root] = rootsOf(event, flags);
    const reason = root && (await (await import("./at-stop.ts")).atStop(root, event, flags));
    return reason ? { decision: "block", reason } : undefined;
  }
  if (name !== "PostToolUse" || !WRITING_TOOLS.includes(tool ?? "") || !input?.file_path) return undefined;

  const typed = resolve(event.cwd ?? "", input.file_path);
  if (!fs.existsSync(typed)) return undefined;
  const path = join(fs.realpathSync(dirname(typed)), basename(typed));
  const root = rootsOf(event, flags).find((each) => !leavesRoot(projectPath(each, path)));
  const feedback =
    root && (await (await import("./after-edit.ts")).afterEdit(root, projectPath(root, path), event, flags));
  if (!feedback) return undefined;
  return feedback.isError
    ? { decision: "block", reason: feedback.text }
    : { hookSpecificOutput: { hookEventName: name, additionalContext: feedback.text } };
}

/**
 * The folders that may be the project's root, the likeliest first. The agent may be in a worktree of its own, or have left
 * the project.
 */
function rootsOf({ cwd }: HookEvent, flags: ProjectFlags): string[] {
  if (flags.root !== undefined) return [rootOf(flags)];
  const real = (folder: string | undefined): string[] =>
    folder && fs.existsSync(folder) ? [fs.realpathSync(folder)] : [];
  const [here, project] = [real(cwd ?? process.cwd()), real(process.env.CLAUDE_PROJECT_DIR)];
  const found = [...here, ...project].flatMap((folder) => findRoot(folder) ?? []);
  return found.length ? found : [...project, ...here];
}
