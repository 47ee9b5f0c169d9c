// The answer to `agents-lint context` for Claude Code.
import type { Sources } from "../../syntax/document-cache.ts";
import { findBelow, resolve } from "../../repo/resolve.ts";
import { uniqueBy } from "../../support/collections.ts";
import { chainTo, isMarkdown, isWithin } from "../../support/paths.ts";
import type { Context, ContextFile, ContextRequest, Skipped, Startup } from "../common/context.ts";
import { Discovery } from "../common/discovery.ts";
import { catalogueOf, writtenPatterns } from "./definitions/catalogue.ts";
import { FILES, isSkillMaterial, projectFolders } from "./files.ts";
import type { Import, Loaded, Outcome } from "./instructions/loader.ts";
import { looksLikeFile } from "../common/mentions.ts";
import { scopeOfLoaded, Session, type FolderLoad } from "./session.ts";
import { ADDED_FOLDERS_VARIABLE } from "./surroundings.ts";
import { INSTRUCTION_MODES, MAX_HOPS } from "./tables.ts";

const REASONS: Partial<Record<Outcome, string>> = {
  excluded: "the setting claudeMdExcludes matches it",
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

/** From the client's documentation. */
const AFTER_COMPACT =
  "The files that load at start are read again from disk. Instructions that loaded because the agent read some file are dropped, until it reads such a file again.";

export function claudeContext(sources: Sources, { launchFolder, read, mode, survey }: ContextRequest): Context {
  const session = new Session(
    sources,
    launchFolder,
    INSTRUCTION_MODES.find((known) => known === mode),
  );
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

export function startupOf(session: Session): Startup {
  const startup = session.startup.map((loaded) => describe(session, loaded));
  return { startup, described: catalogueOf(session, []).described };
}

/** The folders below the launch folder that have instructions or a `.claude`. */
function foldersBelow({ sources, launchFolder }: Session): string[] {
  const folders = projectFolders(
    new Discovery(sources.snapshot, FILES, (file) => isSkillMaterial(file, sources.snapshot)),
  );
  return folders.filter((folder) => folder !== launchFolder && isWithin(launchFolder, folder));
}

/** The files that load only once the agent reads a file that they apply to. */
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

/** False for an `@` word that reads as a package or a handle, and not as an import. */
function isMeantAsImport({ written, outcome }: Import): boolean {
  return looksLikeFile(written) || !["missing", "folder", "external"].includes(outcome);
}

function idleImportsOf({ imports }: FolderLoad): NonNullable<Context["idleImports"]> {
  const reasons = { ...REASONS, repeated: "loaded already", cycle: "closes a cycle" };
  return imports.filter(isMeantAsImport).flatMap(({ from, target, outcome }) => {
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
    ...imports.filter(isMeantAsImport).flatMap(({ target, outcome }) => explain(target, outcome)),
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
