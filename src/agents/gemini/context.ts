// The answer to `agents-lint context` for Gemini CLI.
import { join } from "node:path";
import type { Sources } from "../../syntax/document-cache.ts";
import { applyEdits } from "../../syntax/span.ts";
import { uniqueBy } from "../../support/collections.ts";
import { chainTo, folderOf, nameOf } from "../../support/paths.ts";
import type { ContextRequest } from "../claude/context.ts";
import { looksLikeFile } from "../claude/instructions/missed-imports.ts";
import { droppedSkills, instructionFilesIn, listedSkills, refusalOf } from "../common/context.ts";
import { fileAt } from "../common/discovery.ts";
import { countLines } from "../common/model.ts";
import type { Context, ContextFile, Skipped } from "../context.ts";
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
    loads.flatMap(({ loaded }) => loaded).map((loaded) => describe(session, loaded)),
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

/** An import's text is listed by itself, although the client puts it between the two comments that it leaves. */
function describe({ settings, sources }: Session, loaded: Loaded): ContextFile {
  const { path, file, document, importer, hops, imports } = loaded;
  const edits = settings.isFlat
    ? []
    : imports.map((entry) => ({ ...entry.mention.span, text: replacementOf(entry, sources.snapshot.root) }));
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

/** Of several reasons for one file, the first is shown. */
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
      chain.includes(folderOf(file)) ? "it is not a file" : "above the nearest .git",
    ),
    ...read.flatMap((path) => {
      const denial = session.denialOf(path);
      return inFolders(folderOf(path), () =>
        denial ? `the client does not read ${path}: ${denial}` : "it is not a file",
      );
    }),
  ];
}
