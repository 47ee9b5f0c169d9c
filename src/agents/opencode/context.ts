// The answer to `agents-lint context` for OpenCode.
import { compareText, uniqueBy } from "../../support/collections.ts";
import { chainTo, childOf, folderOf, isWithin, leavesRoot, nameOf } from "../../support/paths.ts";
import { fieldsOf, isTrue, scalarOf, valueOf, type Data } from "../../syntax/data.ts";
import type { Sources } from "../../syntax/document-cache.ts";
import { countLines, type Context, type ContextFile, type ContextRequest, type Named } from "../common/context.ts";
import { chainFromMarker, fileAt } from "../common/discovery.ts";
import { faultsIn } from "../common/setup/faults.ts";
import type { SetupFile } from "../common/setup/format.ts";
import { droppedSkills, instructionFilesIn, listedSkills, refusalOf } from "../common/skipped.ts";
import { configsOn, definitionsOn, missingFilesIn } from "./config.ts";
import { entriesOf, MAIN_NAMES, mainFilesOn } from "./instructions.ts";
import { AGENT, COMMAND, REFUSAL } from "./setup.ts";
import { opencodeSkillsIn } from "./skills.ts";

const BUILT_IN_AGENTS = /^(build|plan|general|explore|title|summary|compaction)$/;

export function opencodeContext(sources: Sources, { launchFolder, read }: ContextRequest): Context {
  const { snapshot } = sources;
  const chain = chainFromMarker(snapshot, launchFolder, [".git"]);
  const configs = configsOn(sources, chain);
  const agents = definitionsOn(sources, chain, AGENT);
  const [refusal] = [
    ...[...configs, ...agents, ...definitionsOn(sources, chain, COMMAND)]
      .flatMap(faultsIn)
      .filter(({ outcome }) => outcome === REFUSAL),
    ...configs.flatMap((config) => missingFilesIn(sources, config)),
  ];
  if (refusal) return refusalOf(refusal);

  const atStart = startupPaths(sources, chain, configs);
  const found = new Set(atStart);
  // A file that the agent reads by itself is not added a second time.
  const later = read.flatMap((file) =>
    chainTo(folderOf(file))
      .filter((folder) => folder !== launchFolder && isWithin(launchFolder, folder))
      .reverse()
      .flatMap((folder) => mainFilesOn(snapshot, [folder]))
      .filter((path) => path !== file && !found.has(path) && found.add(path)),
  );
  const [startup, onRead] = [contextFilesOf(sources, atStart), contextFilesOf(sources, later)];
  const sent = new Set([...startup, ...onRead].map(({ file }) => file));
  const folders = [...new Set([launchFolder, ...read.map(folderOf)].flatMap(chainTo))];
  const unsent = instructionFilesIn(snapshot, folders).filter(
    (path) => !sent.has(fileAt(snapshot, path) ?? "") && !read.includes(path),
  );
  const whyUnsent = (path: string): string => {
    if (found.has(path)) return "it is empty";
    if (!MAIN_NAMES.includes(nameOf(path))) return "the client does not look for this name";
    const folder = folderOf(path);
    if (!chain.includes(folder) && !isWithin(launchFolder, folder)) return "it lies outside the launch folder";
    const [winner] = mainFilesOn(snapshot, chain.includes(folder) ? chain : [folder]);
    return winner && fileAt(snapshot, path) ? `${winner} takes its place` : "it is not a file";
  };
  const skills = uniqueBy(
    chain.flatMap((folder) => opencodeSkillsIn(sources, folder, configs)),
    ({ file }) => file,
  );
  return {
    startup,
    onRead,
    skipped: [...unsent.map((file) => ({ file, reason: whyUnsent(file) })), ...droppedSkills(skills)],
    agents: subagentsOf(configs, agents),
    commands: listedSkills(skills),
    uncounted: ["the descriptions of skills and subagents", "instructions from web addresses", "your own files"],
  };
}

/** A file that two paths lead to is sent twice. */
export function startupPaths({ snapshot }: Sources, chain: readonly string[], configs: readonly SetupFile[]): string[] {
  const added = configs.flatMap((config) => entriesOf(snapshot, chain, config)).flatMap(({ paths = [] }) => paths);
  return [...new Set([...mainFilesOn(snapshot, chain), ...added])];
}

/** An empty file is not sent. */
export function contextFilesOf({ snapshot, open }: Sources, paths: readonly string[]): ContextFile[] {
  return paths.flatMap((path) => {
    const file = fileAt(snapshot, path);
    const document = file === undefined || leavesRoot(file) ? undefined : open(file);
    if (file === undefined || document?.size === 0) return [];
    const text = document?.text.trim();
    const via = nameOf(path) === "AGENTS.md" ? "agents-md" : "instructions";
    return { file, via, link: path === file ? undefined : path, hops: 0, lines: countLines(text ?? ""), text };
  });
}

/** The project's own agents that the model can hand a task to. One name may be set up in several files. */
function subagentsOf(configs: readonly SetupFile[], files: readonly SetupFile[]): Named[] {
  const all: (Named & { data: Data | undefined })[] = [
    ...configs.flatMap(({ data, document }) =>
      ["agent", "agents"]
        .flatMap((key) => fieldsOf(valueOf(data, key)))
        .map(({ key, value }) => ({ name: key, file: document.path, data: value })),
    ),
    ...files.map(({ data, document, path, folder }) => ({
      name: String(
        scalarOf(valueOf(data, "name")) ??
          path.slice(childOf(folder, "").length).replace(/^\.opencode\/agents?\/|\.md$/g, ""),
      ),
      file: document.path,
      data,
    })),
  ];
  const isWithheld = ({ data }: (typeof all)[number]): boolean =>
    isTrue(valueOf(data, "disable")) || scalarOf(valueOf(data, "mode")) === "primary";
  const withheld = new Set(all.filter(isWithheld).map(({ name }) => name));
  return [...new Map(all.map(({ name, file }) => [name, { name, file }])).values()]
    .filter(({ name }) => !withheld.has(name) && !BUILT_IN_AGENTS.test(name))
    .sort((a, b) => compareText(a.name, b.name));
}
