import fs from "node:fs";
import { dirname } from "node:path";
import { createInterface } from "node:readline/promises";
import { claudeCode } from "../../../agents/claude/agent.ts";
import { Workspaces } from "../../../context/workspaces.ts";
import { safeText } from "../../../report/safe-text.ts";
import type { Git } from "../../../repo/git.ts";
import { workTreeSnapshot } from "../../../repo/work-tree.ts";
import { writeWhole } from "../../../repo/write.ts";
import { systemReason, UsageError } from "../../../support/errors.ts";
import { sourcesOf } from "../../../syntax/document-cache.ts";
import { configOf } from "../../load-config.ts";
import { gitAt } from "../../subject.ts";
import { print } from "../terminal.ts";
import { agentHookStep } from "./agent-hook-step.ts";
import { rememberThisCopy } from "./commands.ts";
import { hookSteps } from "./hook-step.ts";
import { inspect } from "./repository.ts";
import { skillStep } from "./skill-step.ts";
import { indent, type Write } from "./step.ts";
import { workflowStep } from "./workflow-step.ts";

export interface InitFlags {
  yes?: boolean;
  dryRun?: boolean;
}

/** Resolves to the exit code: 1 if a step is left to the user. */
export async function runInit({ yes, dryRun }: InitFlags): Promise<number> {
  const git = gitAt(process.cwd());
  if (!git) throw new UsageError("init needs a git repository: run git init first");
  const repository = await inspect(git);
  const steps = [
    ...hookSteps(repository),
    workflowStep(repository, await defaultBranch(git)),
    ...((await isForClaudeCode(git)) ? [agentHookStep(repository), skillStep(repository)] : []),
  ];
  if (!yes && !dryRun && !process.stdin.isTTY && steps.some(({ state }) => state === "ready")) {
    throw new UsageError("init asks before it changes anything, and there is no terminal: pass --yes, or --dry-run");
  }

  // In a teammate's clone the committed hooks are there already, and only need to learn where this copy is.
  let isInUse = steps.some(({ state }) => state !== "ready");
  for (const step of steps) {
    const message = safeText(step.message);
    if (step.state === "done") print(`${message}\n`);
    else if (step.state === "manual") print(`${message}\n${indented(step.snippet)}`);
    else if (dryRun)
      print(`Would ${message.replace(/^./, (first) => first.toLowerCase())}:\n${indented(step.snippet)}`);
    else if (yes || (await agrees(message))) {
      step.writes.forEach(carryOut);
      isInUse = true;
      print(`${message}: done.${step.note ? ` ${safeText(step.note)}` : ""}\n`);
    }
  }
  if (isInUse && !dryRun) await rememberThisCopy(git);
  return steps.some(({ state }) => state === "manual") ? 1 : 0;
}

/** A `.claude` folder would turn a project for other agents into one for Claude Code too. */
async function isForClaudeCode(git: Git): Promise<boolean> {
  const snapshot = await workTreeSnapshot(git);
  return new Workspaces(sourcesOf(snapshot), await configOf({}, snapshot)).isLinted(claudeCode);
}

function carryOut({ path, old, text, isExecutable, keepAs }: Write): void {
  try {
    fs.mkdirSync(dirname(path), { recursive: true });
    if (keepAs) fs.renameSync(path, keepAs);
    writeWhole(path, { before: old, after: text }, isExecutable ? 0o755 : undefined);
  } catch (error) {
    if (keepAs && !fs.existsSync(path)) fs.renameSync(keepAs, path);
    throw new UsageError(`cannot write ${path}: ${systemReason(error)}`);
  }
}

async function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  try {
    return /^(y|yes|s|s[ií]|)$/i.test((await terminal.question(`${question}? [Y/n] `)).trim());
  } catch {
    throw new UsageError("init was interrupted");
  } finally {
    terminal.close();
  }
}

async function defaultBranch(git: Git): Promise<string> {
  const refs = await git.text([
    "for-each-ref",
    "--format=%(refname) %(symref)",
    "refs/remotes/origin/HEAD",
    "refs/heads/main",
    "refs/heads/master",
  ]);
  return /HEAD refs\/remotes\/origin\/(\S+)/.exec(refs)?.[1] ?? /refs\/heads\/(\S+)/.exec(refs)?.[1] ?? "main";
}

function indented(snippet: string): string {
  return `\n${indent(snippet, 4)}\n`;
}
