import { INSTRUCTION_MODES, type InstructionMode } from "../../agents/claude/tables.ts";
import { CONTEXTS } from "../../agents/contexts.ts";
import type { AgentName } from "../../agents/names.ts";
import { sourcesOf } from "../../documents/document-cache.ts";
import { formatContext, formatContextJson } from "../../report/context.ts";
import { diskSnapshot } from "../../snapshot/disk.ts";
import { projectPath } from "../../snapshot/resolve.ts";
import { leavesRoot } from "../../support/paths.ts";
import { configOf, pathInProject, rootOf, type ProjectFlags } from "../locate.ts";
import { print, terminalFor } from "./terminal.ts";

export interface ContextFlags extends ProjectFlags {
  agent?: AgentName;
  read?: string[];
  instructionFiles?: InstructionMode;
  text?: boolean;
  format?: "pretty" | "json";
}

export async function runContext(flags: ContextFlags): Promise<void> {
  const root = rootOf(flags);
  // The disk, not git's list: a client also loads ignored files and those of nested repositories.
  const snapshot = diskSnapshot(root);
  const { bytesPerToken } = await configOf(flags, snapshot);
  const here = projectPath(root, process.cwd());
  const read = (flags.read ?? []).map((typed) => pathInProject(root, typed));

  const context = CONTEXTS[flags.agent ?? "claude"](sourcesOf(snapshot), {
    launchFolder: leavesRoot(here) ? "" : here,
    read,
    mode: flags.instructionFiles ?? INSTRUCTION_MODES[0],
  });
  const options = { bytesPerToken, withText: flags.text ?? false, hasReads: read.length > 0 };
  print(
    flags.format === "json" ? formatContextJson(context, options) : formatContext(context, options, terminalFor(root)),
  );
}
