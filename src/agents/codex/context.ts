// The answer to `agents-lint context` for Codex.
import type { Sources } from "../../syntax/document-cache.ts";
import { uniqueBy } from "../../support/collections.ts";
import { chainTo, folderOf, leavesRoot } from "../../support/paths.ts";
import { formatNumber } from "../../support/wording.ts";
import { droppedSkills, instructionFilesIn, listedSkills, refusalOf } from "../common/skipped.ts";
import { fileAt } from "../common/discovery.ts";
import { countLines, type Context, type ContextFile, type ContextRequest, type Skipped } from "../common/context.ts";
import { keptText, launchIn, type Launch } from "./launch.ts";
import { codexSkillsIn } from "./skills.ts";

export function codexContext(sources: Sources, { launchFolder, read }: ContextRequest): Context {
  const launch = launchIn(sources, launchFolder);
  const { chain, config } = launch;
  if (config.refusal) return refusalOf(config.refusal);
  const startup = startupOf(sources, launch);
  const skills = uniqueBy(
    chain.flatMap((folder) => codexSkillsIn(sources, folder)),
    (skill) => skill.drop() ?? skill.file,
  );
  const sent = new Set(startup.map(({ file }) => file));
  const skipped = skippedIn(sources, launch, read).filter(
    ({ file }) => !sent.has(fileAt(sources.snapshot, file) ?? ""),
  );
  return {
    startup,
    onRead: [],
    skipped: [...uniqueBy(skipped, ({ file }) => file), ...droppedSkills(skills)],
    agents: [],
    commands: listedSkills(skills),
  };
}

export function startupOf(sources: Sources, { config, picks, loop }: Launch): ContextFile[] {
  if (config.refusal) return [];
  return [
    ...promptOf(sources, config.promptPath),
    ...picks
      .filter(({ isSent }) => isSent && !loop)
      .map(({ path, file, document, kept }) => ({
        ...describe(path, file, document && keptText(document, kept)),
        truncated: kept < (document?.size ?? 0) || undefined,
      })),
  ];
}

function describe(path: string, file: string, text: string | undefined): ContextFile {
  const link = path === file ? undefined : path;
  return { file, via: "agents-md", link, hops: 0, lines: countLines(text ?? ""), text: text?.trim() };
}

function promptOf({ snapshot, open }: Sources, path: string | undefined): ContextFile[] {
  const file = path && fileAt(snapshot, path);
  return path && file ? [describe(path, file, leavesRoot(file) ? undefined : open(file).text)] : [];
}

/** The files that do not load, with the reason. A file may come twice, and then its first reason is shown. */
function skippedIn({ snapshot }: Sources, launch: Launch, read: readonly string[]): Skipped[] {
  const { folder, chain, config, picks, loop } = launch;
  const ofPicks = picks.flatMap(({ path, hides, spent }) => {
    const budget = `the files in the folders above it use up all ${formatNumber(config.maxBytes)} bytes`;
    const reason = loop ? `${loop} is a looping link` : spent >= config.maxBytes ? budget : "it is blank";
    return [{ file: path, reason }, ...hides.map((file) => ({ file, reason: `${path} takes its place` }))];
  });
  const folders = [folder, ...read.map(folderOf)].flatMap(chainTo);
  const others = instructionFilesIn(snapshot, [...new Set(folders)]).map((file) => {
    if (!config.names.some((name) => `/${file}`.endsWith(`/${name}`)))
      return { file, reason: "the client does not look for this name" };
    if (chain.includes(folderOf(file))) return { file, reason: "it is not a file" };
    const isAbove = chainTo(folder).includes(folderOf(file));
    return {
      file,
      reason: isAbove
        ? "it lies above the nearest folder with .git"
        : "the client reads nothing below the launch folder",
    };
  });
  return [...ofPicks, ...others];
}
