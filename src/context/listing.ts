// What `agents-lint context` lists, for any agent.
import type { Agent, Load } from "../agents/common/agent.ts";
import { foldersOf } from "../agents/common/discovery.ts";
import { isInstructions } from "../agents/common/loads.ts";
import type { Context, ContextFile, ContextRequest } from "../agents/common/context.ts";
import { AGENTS } from "../agents/registry.ts";
import type { Sources } from "../syntax/document-cache.ts";
import { uniqueBy } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import { unknownName } from "../support/nearest.ts";
import { childOf, folderOf, isWithin, nameOf, relativePath } from "../support/paths.ts";
import { Workspaces } from "./workspaces.ts";

/** By default the first agent of the registry. Throws `UsageError`, with the nearest id, if no agent has this one. */
export function agentWithId(id: string | undefined): Agent {
  const agent = AGENTS.find((each) => id === undefined || each.id === id);
  if (agent) return agent;
  const ids = AGENTS.map((each) => each.id);
  throw new UsageError(unknownName("agent", String(id), ids));
}

/** What the agent loads, whether or not the project is set up for it. */
export function contextOf(agent: Agent, sources: Sources, request: ContextRequest): Context {
  // A client does not know what the linter's configuration ignores.
  const workspaces = new Workspaces(sources, { agents: [agent.id], ignores: () => false });
  if (!agent.context) return contextFromLoads(agent.load(workspaces.of(agent)).loads, request);
  const context = agent.context(sources, request);
  if (context.onDemand || !request.survey) return context;

  // The client's listing does not say what loads on demand, so have it read a file in each folder that may matter.
  const folders = foldersOf(workspaces.candidates().filter(({ local }) => !local.includes("/")));
  const read = folders.map((folder) => childOf(folder, "any.txt"));
  const { onRead, skipped } = agent.context(sources, { ...request, read });
  const known = new Set([...context.startup, ...context.onRead].map(({ file }) => file));
  return {
    ...context,
    onDemand: onRead
      .filter(({ file }) => !known.has(file))
      .map((entry) => (entry.hops ? entry : { ...entry, trigger: `a file in ${folderOf(entry.link ?? entry.file)}/` })),
    skipped: uniqueBy([...context.skipped, ...skipped.filter(({ file }) => !known.has(file))], ({ file }) => file),
  };
}

function contextFromLoads(loads: readonly Load[], { launchFolder, read }: ContextRequest): Context {
  const isAtStart = ({ when, folder }: Load): boolean => when === "always" && isWithin(folder, launchFolder);
  const isRead = ({ when, folder, globsFrom = "" }: Load): boolean =>
    read.some(
      (file) =>
        isWithin(folder, file) &&
        (typeof when === "string" ? when === "always" : when.matches(relativePath(globsFrom, file))),
    );
  const listed = new Set<string>();
  const take = (isWanted: (load: Load) => boolean): ContextFile[] =>
    loads
      .filter((load) => isInstructions(load) && isWanted(load))
      .filter(({ document: { path } }) => !listed.has(path) && listed.add(path))
      .map((load) => ({ ...contextFileOf(load), trigger: isAtStart(load) ? undefined : triggerOf(load) }));
  const [startup, onRead, onDemand] = [take(isAtStart), take(isRead), take(() => true)];
  const uncounted = ["the descriptions of rules and skills", "your own files"];
  return { startup, onRead, onDemand, skipped: [], agents: [], commands: [], uncounted };
}

function contextFileOf(load: Load): ContextFile {
  const { document, path, parent, sent } = load;
  return {
    file: document.path,
    via: viaOf(load),
    link: path === document.path ? undefined : path,
    importedBy: parent?.document.path,
    hops: parent ? contextFileOf(parent).hops + 1 : 0,
    lines: sent.lines,
    text: sent.text,
  };
}

function viaOf({ kind, when, path }: Load): ContextFile["via"] {
  if (kind === "import") return "import";
  if (kind !== "rule") return nameOf(path) === "AGENTS.md" ? "agents-md" : "instructions";
  return when === "always" ? "rule" : when === "on-request" ? "requested-rule" : "scoped-rule";
}

function triggerOf({ when, folder }: Load): string | undefined {
  const file = folder ? `a file in ${folder}/` : "a file";
  if (typeof when === "string") return when === "always" ? file : undefined;
  return `${file} matching ${when.patterns.map(({ written }) => written).join(", ")}`;
}
