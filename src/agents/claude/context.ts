// The answer to `agents-lint context` for Claude Code.
import type { Sources } from "../../documents/document-cache.ts";
import { compareText, uniqueBy } from "../../support/collections.ts";
import { chainTo } from "../../support/paths.ts";
import type { Context, ContextFile, Named, Skipped } from "../context.ts";
import { definitionsIn, isUserInvocable, subagentName, type Definition } from "./definitions.ts";
import type { Loaded, Outcome } from "./loader.ts";
import { looksLikeFile } from "./missed-imports.ts";
import { scopeOf } from "./scope.ts";
import { scopeOfLoaded, Session, type FolderLoad } from "./session.ts";
import { dropOf } from "./subagents.ts";
import { MAX_HOPS, type InstructionMode } from "./tables.ts";

export interface ContextRequest {
  launchFolder: string;
  read: readonly string[];
  mode: InstructionMode;
}

const REASONS: Partial<Record<Outcome, string>> = {
  excluded: "claudeMdExcludes matches it",
  extension: "the client does not load this file type",
  external: "outside the launch folder, so each user must approve it",
  "too-large": "over 4 MiB",
  unreadable: "it cannot be read",
  empty: "nothing in it reaches the model",
  "too-deep": `imported more than ${MAX_HOPS} hops deep`,
  folder: "a folder cannot be imported",
  missing: "imported, but there is no such file",
  home: "in the user's home folder, which is not read here",
};

/** The client keeps this folder of `.claude/skills` for itself. */
const RESERVED_SKILL = "synced";

export function claudeContext(sources: Sources, { launchFolder, read, mode }: ContextRequest): Context {
  const session = new Session(sources, launchFolder, mode);
  const onRead = session.read(read);
  // Of two definitions with one name, the one nearer the launch folder wins.
  const definitions = uniqueBy(
    chainTo(launchFolder)
      .reverse()
      .flatMap((folder) => definitionsIn(sources, folder)),
    ({ kind, file }) => `${kind} ${file}`,
  );
  const subagents = definitions
    .filter(({ kind }) => kind === "subagent")
    .map((subagent) => ({ subagent, drop: subagent.document && dropOf(subagent.document) }));

  const inContext = new Set([...session.startup, ...onRead].map(({ file }) => file));
  const skipped = [
    ...session.folders.flatMap((load) => skippedIn(load, mode)).filter(({ file }) => !inContext.has(file)),
    ...subagents.flatMap(({ subagent, drop }) =>
      drop ? [{ file: subagent.file, reason: `no subagent: ${drop.reason}` }] : [],
    ),
  ];
  return {
    startup: session.startup.map(describe),
    onRead: onRead.map(describe),
    skipped: uniqueBy(skipped, ({ file }) => file),
    agents: byName(
      subagents.flatMap(({ subagent, drop }) => (drop ? [] : [{ name: subagentName(subagent), file: subagent.file }])),
    ),
    commands: byName(typedCommands(definitions).map(({ pathName, file }) => ({ name: pathName, file }))),
  };
}

function describe(loaded: Loaded): ContextFile {
  const { file, memory, origin, chain } = loaded;
  return {
    file,
    via: chain.length ? "import" : scopeOfLoaded(loaded) ? "scoped-rule" : origin.kind,
    link: chain.length || origin.path === file ? undefined : origin.path,
    importedBy: chain.at(-1)?.from.file,
    hops: chain.length,
    lines: memory?.lines ?? 0,
    text: memory?.text,
  };
}

function skippedIn({ scoped, passedOver, refused, imports }: FolderLoad, mode: InstructionMode): Skipped[] {
  const explain = (file: string, outcome: Outcome): Skipped[] => {
    const reason = REASONS[outcome];
    return reason ? [{ file, reason }] : [];
  };
  const patterns = (loaded: Loaded): string =>
    (scopeOfLoaded(loaded)?.patterns ?? []).map(({ written }) => written).join(", ");
  const passedOverReason =
    mode === "claude-md-or-agents-md" ? "a CLAUDE file takes its place" : `the instruction files are set to ${mode}`;
  return [
    ...passedOver.map(({ file }) => ({ file, reason: passedOverReason })),
    ...refused.flatMap(({ file, refusal }) => explain(file, refusal)),
    ...imports
      .filter(({ written, outcome }) => looksLikeFile(written) || !["missing", "folder", "external"].includes(outcome))
      .flatMap(({ target, outcome }) => explain(target, outcome)),
    ...scoped.map((loaded) => ({
      file: loaded.file,
      reason: `waits until a file matching ${patterns(loaded)} is read`,
    })),
  ];
}

/** A skill hides a command of its name, even if it cannot be typed itself. One with `paths:` is not there yet. */
function typedCommands(definitions: Definition[]): Definition[] {
  const skills = definitions.filter(
    ({ kind, document, pathName }) =>
      kind === "skill" && pathName !== RESERVED_SKILL && !(document && scopeOf(document)),
  );
  const commands = definitions.filter(({ kind }) => kind === "command");
  return uniqueBy([...skills, ...commands], ({ pathName }) => pathName).filter(isUserInvocable);
}

function byName(entries: Named[]): Named[] {
  return uniqueBy(entries, ({ name }) => name).sort((a, b) => compareText(a.name, b.name));
}
