// The package's main export: see docs/library.md. A fault in the options or the configuration rejects with an Error.
import { resolve as absolute } from "node:path";
import { agentWithId, contextOf } from "../../context/listing.ts";
import { documentAt, sourcesOf } from "../../syntax/document-cache.ts";
import { Document } from "../../syntax/document.ts";
import type { LintResult as EngineResult } from "../../engine/finding.ts";
import { planFixes, withChanges } from "../../engine/fix.ts";
import { redactorOf } from "../../secrets/redact.ts";
import { formatContextJson } from "../../report/context.ts";
import { formatJson } from "../../report/json.ts";
import { diskSnapshot } from "../../repo/disk.ts";
import { overlay } from "../../repo/memory.ts";
import { resolve } from "../../repo/resolve.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { writeTogether } from "../../repo/write-all.ts";
import { UsageError } from "../../support/errors.ts";
import { existingPath, narrowed, openRun, type Run } from "../lint-run.ts";
import { pathInProject, rootOf, type ProjectFlags } from "../locate.ts";
import { configOf } from "../load-config.ts";
import { subjectOf } from "../subject.ts";
import type {
  Context,
  ContextOptions,
  FixOptions,
  FixResult,
  LintOptions,
  LintResult,
  ProjectOptions,
  Rule,
} from "./types.ts";

export type * from "./types.ts";

/** Gives a rule its types. */
export function defineRule<Options extends object = Record<string, never>>(rule: Rule<Options>): Rule<Options> {
  return rule;
}

export async function lint(options: LintOptions = {}): Promise<LintResult> {
  const { snapshot, linter } = await open(options);
  return published(await linter(snapshot));
}

/** Resolves to what was changed, and to the findings that are left. It applies no fix that moves or deletes a file. */
export async function fix(options: FixOptions = {}): Promise<FixResult> {
  const { snapshot, linter } = await open(options);
  const { unsafe = false, write = true, files = {} } = options;
  const given = new Set(Object.keys(files).map((file) => realPath(snapshot, file)));
  const outcome: Pick<FixResult, "changes" | "declined"> = { changes: [], declined: [] };
  for (const group of await planFixes(snapshot, linter, unsafe, false)) {
    const changes = group.changes.filter((change) => "after" in change);
    const onDisk = write ? changes.filter(({ file }) => !given.has(file)) : [];
    const reason = writeTogether(snapshot.root, onDisk)?.reason;
    if (reason) outcome.declined.push(...changes.map(({ file }) => ({ file, reason })));
    else outcome.changes.push(...changes);
  }
  return { ...published(await linter(withChanges(snapshot, outcome.changes))), ...outcome };
}

/** What a client loads. */
export async function context(options: ContextOptions = {}): Promise<Context> {
  const { folder = "", read = [] } = options;
  const agent = agentWithId(options.agent);
  const root = rootOf({ root: options.root });
  const snapshot = withFiles(diskSnapshot(root), options);
  const { bytesPerToken } = await configOf(flagsOf(options), snapshot);
  const launchFolder = realPath(snapshot, folder);
  if (launchFolder && snapshot.entry(launchFolder)?.kind !== "folder")
    throw new UsageError(`there is no folder ${folder}`);
  const files = read.map((file) => pathInProject(root, absolute(root, file)));
  const loaded = contextOf(agent, sourcesOf(snapshot), { launchFolder, read: files, survey: true });
  const shown = [...loaded.startup, ...loaded.onRead, ...(loaded.onDemand ?? []), ...(loaded.described ?? [])];
  const redact = redactorOf(shown.flatMap(({ file }) => documentAt(sourcesOf(snapshot), file) ?? []));
  return JSON.parse(
    redact(formatContextJson(loaded, { agent, bytesPerToken, read: files, withText: true })),
  ) as Context;
}

async function open(options: LintOptions): Promise<Run> {
  const { paths = [], staged, since, baseline, plugins } = options;
  const root = rootOf({ root: options.root });
  // A change comes from git, which cannot see texts that exist only in memory.
  if (options.files && (staged || since !== undefined)) throw new UsageError("files cannot go with staged or since");
  const flags = { ...flagsOf(options), root, staged, since, baseline, plugin: plugins };
  const subject = await subjectOf(flags);
  const snapshot = withFiles(subject.snapshot, options);
  const run = await openRun([], flags, [], { ...subject, snapshot });
  const wanted = paths.map((path) => existingPath(snapshot, absolute(root, path), []));
  return { ...run, linter: wanted.length ? narrowed(run.linter, wanted) : run.linter };
}

function flagsOf({ config }: ProjectOptions): ProjectFlags {
  if (typeof config !== "object") return { config };
  return { config: new Document("config", { bytes: Buffer.from(JSON.stringify(config)) }) };
}

function withFiles(snapshot: Snapshot, { files }: ProjectOptions): Snapshot {
  if (!files) return snapshot;
  return overlay(
    snapshot,
    Object.fromEntries(Object.entries(files).map(([file, text]) => [realPath(snapshot, file), text])),
  );
}

function realPath(snapshot: Snapshot, given: string): string {
  const path = pathInProject(snapshot.root, absolute(snapshot.root, given));
  const target = resolve(snapshot, path);
  return target.kind === "outside" ? path : target.path;
}

function published(result: EngineResult): LintResult {
  const { checked, findings, powers } = JSON.parse(
    formatJson({ ...result, shown: result.findings, prefix: "" }),
  ) as LintResult;
  return { checked, findings, powers };
}
