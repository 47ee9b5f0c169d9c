// The answer to `agents-lint context` for Gemini CLI.
import { join } from "node:path";
import type { Sources } from "../../syntax/document-cache.ts";
import { applyEdits } from "../../syntax/span.ts";
import { uniqueBy } from "../../support/collections.ts";
import { chainTo, folderOf, nameOf } from "../../support/paths.ts";
import { looksLikeFile } from "../common/mentions.ts";
import { droppedSkills, instructionFilesIn, listedSkills, refusalOf } from "../common/skipped.ts";
import { fileAt } from "../common/discovery.ts";
import { countLines, type Context, type ContextFile, type ContextRequest, type Skipped } from "../common/context.ts";
import { MAX_HOPS, type Import, type Loaded } from "./imports.ts";
import { Session, type ContextLoad } from "./session.ts";
import { geminiSkillsIn } from "./skills.ts";

const REASONS: Partial<Record<Import["outcome"], string>> = {
  "too-deep": `imported more than ${MAX_HOPS} hops deep`,
  missing: "imported, but there is no such file",
  folder: "a folder cannot be imported",
  outside: "imported from outside the repository",
};

export function geminiContext(sources: Sources, { launchFolder, read }: ContextRequest): Context {
  const session = new Session(sources, launchFolder);
  if (session.settings.refusal) return refusalOf(session.settings.refusal);
  const later = session.read(read);
  const [startup = [], onRead = []] = [session.startup, later].map((loads) =>
    contextFilesOf(session, loads, sources.snapshot.root),
  );
  const sent = new Set([...startup, ...onRead].map(({ file }) => file));
  const skipped = skippedIn(session, [...session.startup, ...later], read).filter(
    ({ file }) => !sent.has(fileAt(sources.snapshot, file) ?? ""),
  );
  const skills = geminiSkillsIn(sources, launchFolder);
  return {
    startup,
    onRead,
    skipped: [...uniqueBy(skipped, ({ file }) => file), ...droppedSkills(skills)],
    agents: [],
    commands: uniqueBy(listedSkills(skills), ({ name }) => name),
  };
}

/** `root` is the project's absolute path, which the client writes into the comment for a failed import. */
export function contextFilesOf(session: Session, loads: readonly ContextLoad[], root: string): ContextFile[] {
  return loads.flatMap(({ loaded }) => loaded).map((loaded) => describe(session, loaded, root));
}

/** An import is listed as a file of its own, although the client puts its text between two comments in the importer. */
function describe({ settings }: Session, loaded: Loaded, root: string): ContextFile {
  const { path, file, document, importer, hops, imports } = loaded;
  const edits = settings.isFlat
    ? []
    : imports.map((entry) => ({ ...entry.mention.span, text: replacementOf(entry, root) }));
  return {
    file,
    via: importer ? "import" : nameOf(path) === "AGENTS.md" ? "agents-md" : "gemini-md",
    link: path === file ? undefined : path,
    importedBy: importer?.file,
    hops,
    lines: countLines(document?.text ?? ""),
    text: document && applyEdits(document.text, edits).trim(),
  };
}

function replacementOf({ mention: { written }, path, outcome }: Import, root: string): string {
  const failed = (error: string): string => `<!-- Import failed: ${written} - ${error} -->`;
  switch (outcome) {
    case "loaded":
      return `<!-- Imported from: ${written} -->\n<!-- End of import from: ${written} -->`;
    case "cycle":
      return `<!-- File already processed: ${written} -->`;
    case "missing":
      return failed(`ENOENT: no such file or directory, access '${join(root, path)}'`);
    case "folder":
      return failed("EISDIR: illegal operation on a directory, read");
    case "outside":
      return failed("Path traversal attempt");
    default:
      return `@${written}`;
  }
}

/** The files that do not load, with the reason. A file may come twice, and then its first reason is shown. */
function skippedIn(session: Session, loads: readonly ContextLoad[], read: readonly string[]): Skipped[] {
  const { sources, settings, launchFolder, chain } = session;
  const failed = loads
    .flatMap(({ loaded }) => loaded.flatMap(({ imports }) => imports))
    .flatMap(({ mention, path, outcome }) => {
      const reason = REASONS[outcome];
      return reason && looksLikeFile(mention.written) ? [{ file: path, reason }] : [];
    });
  const blank = loads.flatMap(({ path, loaded }) => (loaded.length ? [] : [{ file: path, reason: "it is blank" }]));
  const inFolders = (folder: string, reasonFor: (file: string) => string): Skipped[] =>
    instructionFilesIn(sources.snapshot, chainTo(folder)).map((file) => ({
      file,
      reason: settings.names.includes(nameOf(file)) ? reasonFor(file) : "the client does not look for this name",
    }));
  return [
    ...blank,
    ...failed,
    ...inFolders(launchFolder, (file) =>
      chain.includes(folderOf(file)) ? "it is not a file" : "it lies above the nearest folder with .git",
    ),
    ...read.flatMap((path) => {
      const denial = session.denialOf(path);
      return inFolders(folderOf(path), () =>
        denial ? `the client does not read ${path}: ${denial}` : "it is not a file",
      );
    }),
  ];
}
