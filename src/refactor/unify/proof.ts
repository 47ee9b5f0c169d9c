// Checks a plan against the model of each client.
import type { Agent, Load } from "../../agents/common/agent.ts";
import { isInstructions } from "../../agents/common/loads.ts";
import type { Project } from "../../context/project.ts";
import { chainTo } from "../../support/paths.ts";
import { excerpt } from "../../support/wording.ts";
import type { Document } from "../../syntax/document.ts";
import { applyEdits } from "../../syntax/span.ts";
import { relink } from "../relink.ts";
import { isContent, pieceTreeOf } from "./pieces.ts";

/** What an agent always gets for work in `folder`, whether or not the project still shows signs of that agent. */
export function alwaysLoaded({ graph }: Project, agent: Agent, folder: string): Load[] {
  const { loads } = graph.modelOf(agent) ?? agent.load(graph.workspaces.of(agent));
  const folders = chainTo(folder);
  return loads.filter((load) => isInstructions(load) && load.when === "always" && folders.includes(load.folder));
}

/** The document with its links and imports spelt as they must be in the file `home`. Its lines keep their numbers. */
export function seenFrom({ snapshot }: Project, document: Document, home: string): Document {
  const edits = relink(snapshot, document, () => home);
  return edits.length ? document.withText(applyEdits(document.text, edits)) : document;
}

/**
 * Says which agent would lose a sentence or a line of code, or would get the source twice. Undefined if each agent of
 * `before` gets all that it got. `touched` has the files that the plan changes.
 */
export function whatGoesWrong(
  before: Project,
  after: Project,
  { folder, source, touched }: { folder: string; source: string; touched: ReadonlySet<string> },
): string | undefined {
  const partsOf = (project: Project, { document, sent }: Load): string[] => {
    if (!touched.has(document.path)) return [document.path];
    const { pieces } = pieceTreeOf(seenFrom(project, document.withText(sent.text), source));
    return pieces.filter(isContent).flatMap(({ parts }) => parts);
  };
  for (const agent of before.graph.agents) {
    const loads = alwaysLoaded(after, agent, folder);
    const got = new Set(loads.flatMap((load) => partsOf(after, load)));
    const had = alwaysLoaded(before, agent, folder);
    const lost = had.flatMap((load) => partsOf(before, load)).find((part) => !got.has(part));
    if (lost !== undefined) return `${agent.title} would no longer get "${excerpt(lost)}"`;
    const timesIn = (all: Load[]): number => all.filter(({ document }) => document.path === source).length;
    if (timesIn(loads) > Math.max(timesIn(had), 1)) return `${agent.title} would get ${source} twice`;
  }
  return undefined;
}
