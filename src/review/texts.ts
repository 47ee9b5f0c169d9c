// The agent texts that a review shows to the model, each with the way in which it loads.
import type { Load } from "../agents/common/agent.ts";
import { isInstructions, originOf } from "../agents/common/loads.ts";
import type { AgentText } from "../context/graph.ts";
import type { Project } from "../context/project.ts";
import { compareText, groupBy } from "../support/collections.ts";
import { isPersonal } from "../support/paths.ts";

export interface ReviewedText extends AgentText {
  /** What an agent gets of the file. A skill, subagent or command keeps its front matter. */
  text: string;
  loads: readonly Load[];
  /** The most direct of `loads`. */
  load: Load;
}

/**
 * The texts in an order that keeps together those that load together: by folder, with each file beside those that it
 * imports or points to. Ignored files, personal files and those that only a personal file brings in are left out.
 */
export function reviewedTexts({ graph, settings }: Project): ReviewedText[] {
  const texts = graph.texts().flatMap(({ document, role }): ReviewedText[] => {
    const loads = graph.loadsAt(document.path).filter((load) => !isPersonal(originOf(load).path));
    const [load] = loads;
    if (!load || isPersonal(document.path) || settings.ignores(document.path)) return [];
    const sent = loads.map(({ sent }) => sent.text).reduce((a, b) => (b.length > a.length ? b : a));
    const text = role === "instructions" ? sent : document.text.slice(document.start);
    return text.trim() ? [{ document, role, text, loads, load }] : [];
  });
  const keyOf = ({ load }: ReviewedText): string => {
    const origin = originOf(load);
    const rank = !isInstructions(origin) ? 2 : origin.when === "always" ? 0 : 1;
    return [load.folder, rank, origin.path, load.parent ? load.path : ""].join("\0");
  };
  return texts.sort((a, b) => compareText(keyOf(a), keyOf(b)));
}

/** When the text reaches which agent, as in "Claude Code, Codex: always". */
export function describeLoads({ loads }: ReviewedText): string[] {
  return [...groupBy(loads, describeLoad)].map(
    ([when, alike]) => `${[...new Set(alike.map(({ agent }) => agent.title))].join(", ")}: ${when}`,
  );
}

function describeLoad({ kind, when, folder, parent, inPlugin }: Load): string {
  if (inPlugin) return "part of a plugin, which is used in other projects";
  const where = folder ? `, for work in ${folder}/` : "";
  if (typeof when !== "string") return `for work on ${when.patterns.map(({ written }) => written).join(", ")}`;
  if (when === "always") return `always${where}`;
  return when === "told-to-read" && parent
    ? `only if the agent opens it, which ${parent.document.path} suggests`
    : `a ${kind}, on request${where}`;
}
