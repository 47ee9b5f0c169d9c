// The answer to `agents-lint context` for Claude Code.
import type { Sources } from "../../syntax/document-cache.ts";
import { findBelow, resolve } from "../../repo/resolve.ts";
import { uniqueBy } from "../../support/collections.ts";
import { chainTo, isMarkdown, isWithin } from "../../support/paths.ts";
import type { Context, ContextFile, Skipped } from "../context.ts";
import { catalogueOf, writtenPatterns } from "./definitions/catalogue.ts";
import { discover } from "./discovery.ts";
import type { Import, Loaded, Outcome } from "./instructions/loader.ts";
import { looksLikeFile } from "./instructions/missed-imports.ts";
import { scopeOfLoaded, Session, type FolderLoad } from "./session.ts";
import { ADDED_FOLDERS_VARIABLE } from "./surroundings.ts";
import { MAX_HOPS, type InstructionMode } from "./tables.ts";

export interface ContextRequest {
  launchFolder: string;
  read: readonly string[];
  /** Undefined for the user's choice, if the snapshot reaches it, or else the default. */
  mode?: InstructionMode | undefined;
  /** Whether to search the whole project for what loads on demand. */
  survey?: boolean;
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
  home: "in the home folder, so each user must approve it",
};

/** Documented. */
const AFTER_COMPACT =
  "What loads at start is read again from disk. What loaded on reading a file is lost until such a file is read again.";

export function claudeContext(sources: Sources, { launchFolder, read, mode, survey }: ContextRequest): Context {
  const session = new Session(sources, launchFolder, mode);
  const onRead = session.read(read);
  const inContext = new Set([...session.startup, ...onRead].map(({ file }) => file));
  const below = survey ? foldersBelow(session) : [];
  const waiting = survey ? waitingIn(session, below).filter(({ file }) => !inContext.has(file)) : [];
  const { hidden, ...catalogue } = catalogueOf(session, below);

  const canLoad = new Set(waiting.filter((loaded) => !scopeOfLoaded(loaded)).map(({ file }) => file));
  const skipped = [
    ...[...session.folders.flatMap((load) => skippedIn(load, session)), ...unreadAdded(session)].filter(
      ({ file }) => !inContext.has(file) && !canLoad.has(file),
    ),
    ...hidden,
  ];
  const onDemand = (loaded: Loaded): ContextFile => ({ ...describe(session, loaded), trigger: triggerOf(loaded) });
  return {
    startup: session.startup.map((loaded) => describe(session, loaded)),
    onRead: onRead.map(onDemand),
    onDemand: survey ? waiting.map(onDemand) : undefined,
    skipped: uniqueBy(skipped, ({ file }) => file),
    ...catalogue,
    idleImports: session.folders.flatMap(idleImportsOf),
    afterCompact: AFTER_COMPACT,
    uncounted: [
      "plugins",
      "what hooks add",
      ...(sources.snapshot.machine?.user ? [] : ["your own files and auto memory (--user adds them)"]),
    ],
  };
}

/** The folders below the launch folder that hold something of the client's. */
function foldersBelow({ sources, launchFolder }: Session): string[] {
  const { folders } = discover(sources.snapshot, ({ folder }) => !isWithin(launchFolder, folder));
  return folders.filter((folder) => folder !== launchFolder && isWithin(launchFolder, folder));
}

/** What some read would load. */
function waitingIn(session: Session, below: readonly string[]): Loaded[] {
  const scoped = chainTo(session.launchFolder).flatMap((folder) => session.folder(folder).scoped);
  const nested = below.map((folder) => session.folder(folder)).flatMap((load) => [...load.always, ...load.scoped]);
  return uniqueBy([...scoped, ...nested], ({ file }) => file);
}

function triggerOf(loaded: Loaded): string | undefined {
  const { folder } = loaded.origin;
  const scope = scopeOfLoaded(loaded);
  if (scope) return `a file${folder ? ` in ${folder}/` : ""} matching ${writtenPatterns(scope)}`;
  return loaded.chain.length ? undefined : `a file in ${folder}/`;
}

function describe({ autoMemory }: Session, loaded: Loaded): ContextFile {
  const { file, memory, origin, chain } = loaded;
  return {
    file,
    via: chain.length ? "import" : scopeOfLoaded(loaded) ? "scoped-rule" : origin.kind,
    level: origin.level,
    link: chain.length || origin.path === file ? undefined : origin.path,
    importedBy: chain.at(-1)?.from.file,
    hops: chain.length,
    lines: memory?.lines ?? 0,
    truncated: (origin.kind === "auto-memory" && autoMemory?.limit !== undefined) || undefined,
    text: memory?.text,
  };
}

/** Not a mention that reads as a package or a handle. */
function isMeant({ written, outcome }: Import): boolean {
  return looksLikeFile(written) || !["missing", "folder", "external"].includes(outcome);
}

function idleImportsOf({ imports }: FolderLoad): NonNullable<Context["idleImports"]> {
  const reasons = { ...REASONS, repeated: "loaded already", cycle: "closes a cycle" };
  return imports.filter(isMeant).flatMap(({ from, target, outcome }) => {
    const reason = reasons[outcome];
    return reason ? { file: target, reason, importedBy: from.file } : [];
  });
}

function skippedIn(load: FolderLoad, { mode, launchFolder }: Session): Skipped[] {
  const { always, scoped, passedOver, refused, imports } = load;
  const explain = (file: string, outcome: Outcome): Skipped[] => {
    const reason = REASONS[outcome];
    return reason ? [{ file, reason }] : [];
  };
  const byChoice = `the instruction files are set to ${mode}`;
  const passedOverReason = mode === "claude-md-or-agents-md" ? "a CLAUDE file takes its place" : byChoice;
  const switchedOff =
    mode === "managed-only" ? always.filter(({ origin }) => isWithin(origin.folder, launchFolder)) : [];
  return [
    ...switchedOff.map(({ file }) => ({ file, reason: byChoice })),
    ...passedOver.map(({ file }) => ({ file, reason: passedOverReason })),
    ...refused.flatMap(({ file, refusal }) => explain(file, refusal)),
    ...imports.filter(isMeant).flatMap(({ target, outcome }) => explain(target, outcome)),
    ...scoped.flatMap((loaded) => {
      const scope = scopeOfLoaded(loaded);
      return scope
        ? { file: loaded.file, reason: `waits until a file matching ${writtenPatterns(scope)} is read` }
        : [];
    }),
  ];
}

/** The instructions of the folders that `--add-dir` names, which load only if a variable says so. */
function unreadAdded({ surroundings, sources }: Session): Skipped[] {
  if (!surroundings || surroundings.after.length) return [];
  const { snapshot } = sources;
  return surroundings.added
    .flatMap(({ claudeFiles, rules, localFiles }) => [
      ...[...claudeFiles, ...localFiles].map((path) => resolve(snapshot, path)),
      ...findBelow(snapshot, rules).map(({ target }) => target),
    ])
    .filter(({ kind, path }) => kind === "file" && isMarkdown(path))
    .map(({ path }) => ({ file: path, reason: `an added folder's files need ${ADDED_FOLDERS_VARIABLE}=1` }));
}
