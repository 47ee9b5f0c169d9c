import { basename, resolve as absolute } from "node:path";
import { agentWithId, contextOf } from "../../context/listing.ts";
import type { InstructionMode } from "../../agents/claude/tables.ts";
import type { Context, ContextRequest } from "../../agents/common/context.ts";
import { DocumentCache, sourcesOf } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { redactorOf } from "../../secrets/redact.ts";
import { formatContextJson } from "../../report/context.ts";
import type { ContextOptions } from "../../report/context/costs.ts";
import { formatContext } from "../../report/context/pretty.ts";
import { diskSnapshot } from "../../repo/disk.ts";
import { reachBeyond } from "../../repo/machine.ts";
import { projectPath, resolve } from "../../repo/resolve.ts";
import { settle, type Snapshot } from "../../repo/snapshot.ts";
import { withUntracked } from "../../repo/with-untracked.ts";
import { UsageError } from "../../support/errors.ts";
import { leavesRoot } from "../../support/paths.ts";
import { runOf } from "../lint-run.ts";
import { changeOf, gitAt } from "../subject.ts";
import { existingFolder, pathInProject, rootOf, type ProjectFlags } from "../locate.ts";
import { configOf } from "../load-config.ts";
import { print, terminalFor } from "./terminal.ts";

export interface ContextFlags extends ProjectFlags {
  agent?: string;
  read?: string[];
  since?: string;
  user?: boolean;
  addDir?: string[];
  instructionFiles?: InstructionMode;
  text?: boolean;
  all?: boolean;
  format?: "pretty" | "json" | "html";
}

export async function runContext(flags: ContextFlags): Promise<void> {
  const { since } = flags;
  const agent = agentWithId(flags.agent);
  if (agent.id !== "claude") refuseClaudeFlags(flags);
  const root = rootOf(flags);
  // The disk, not git's list: a client also loads ignored files and those of nested repositories.
  const disk = diskSnapshot(root);
  const { bytesPerToken } = await configOf(flags, disk);
  const request = requestOf(flags, disk);
  const extend = extenderFor(flags, root);
  const cache = new DocumentCache();
  const opened = new Set<Document>();
  const contextIn = (snapshot: Snapshot): Promise<Context> =>
    settle([snapshot], () => {
      const sources = sourcesOf(extend(snapshot), cache);
      const open = (path: string): Document => {
        opened.add(sources.open(path));
        return sources.open(path);
      };
      return contextOf(agent, { ...sources, open }, request);
    });

  const context = await contextIn(disk);
  const options: ContextOptions = {
    ...{ agent, bytesPerToken, read: request.read, all: flags.all, withText: flags.text ?? false },
    since: since === undefined ? undefined : { ref: since, context: await contextSince(since, disk, contextIn) },
  };
  const redact = redactorOf(opened);
  if (flags.format === "json") print(redact(formatContextJson(context, options)));
  else if (flags.format === "html") print(redact(await pageOf(context, options, flags, root)));
  else print(redact(formatContext(context, options, terminalFor(root))));
}

function requestOf({ read = [], addDir = [], instructionFiles }: ContextFlags, disk: Snapshot): ContextRequest {
  const here = projectPath(disk.root, process.cwd());
  const fileAt = (typed: string): string => {
    // Reading a file of an added folder is allowed, and loads nothing.
    const isAdded = addDir.some((folder) => !leavesRoot(projectPath(folder, absolute(typed))));
    const path = isAdded ? projectPath(disk.root, absolute(typed)) : pathInProject(disk.root, typed);
    if (resolve(disk, path).kind !== "folder") return path;
    throw new UsageError(`--read: ${typed} is a folder; name a file in it, which need not exist`);
  };
  return { launchFolder: leavesRoot(here) ? "" : here, read: read.map(fileAt), mode: instructionFiles, survey: true };
}

/** Returns a function that extends a snapshot with the files outside the project that the flags ask for. */
function extenderFor({ user = false, addDir = [] }: ContextFlags, root: string): (snapshot: Snapshot) => Snapshot {
  if (!user && !addDir.length) return (snapshot) => snapshot;
  return reachBeyond(root, { user, addedFolders: addDir.map((typed) => existingFolder("--add-dir", typed)) }, process);
}

function refuseClaudeFlags({ agent, user, addDir, instructionFiles }: ContextFlags): void {
  const flag = (user && "--user") ?? (addDir && "--add-dir") ?? (instructionFiles && "--instruction-files");
  if (flag) throw new UsageError(`${flag} is for Claude Code only, so it cannot go with --agent ${agent}`);
}

async function contextSince(
  since: string,
  disk: Snapshot,
  contextIn: (snapshot: Snapshot) => Promise<Context>,
): Promise<Context> {
  const change = await changeOf(gitAt(disk.root), { since }, disk.root);
  const commit = change?.bases[0]?.snapshot;
  if (!commit) return contextIn(disk);
  const asked = new Set<string>();
  const noting: Snapshot = { ...commit, read: (path) => (asked.add(path), commit.read(path)) };
  const context = await contextIn(withUntracked(noting, disk, change.snapshot));
  // Counting such a file as empty would show a cost that the change did not add.
  const lacking = [...asked].find((path) => commit.entry(path) && "reason" in commit.read(path));
  if (lacking === undefined) return context;
  throw new UsageError(`--since: this partial clone does not have ${lacking} as it was at ${since}; use a full clone`);
}

async function pageOf(context: Context, options: ContextOptions, flags: ContextFlags, root: string): Promise<string> {
  const { formatContextPage } = await import("../../report/context/page.ts");
  const { filesIn, withoutPrivateText, withoutPrivateQuotes } = await import("../../report/context/page-privacy.ts");
  const { privateAmong, sharedSnapshot } = await import("../../repo/ignored.ts");
  const [name, git] = [basename(root), gitAt(root)];
  const { linter, snapshot } = await runOf(root, git, undefined, flags);
  const result = await linter(snapshot);
  // A page is often shared, so it has private text only if one of these two flags asks for it.
  if (flags.text || flags.user) return formatContextPage(context, options, { name, result });
  const shared = await sharedSnapshot(git, snapshot);
  return formatContextPage(withoutPrivateText(context, await privateAmong(git, snapshot, filesIn(context))), options, {
    name,
    result: shared === snapshot ? result : withoutPrivateQuotes(result, await linter(shared)),
  });
}
