// The agent files as a plugin's rule sees them.
import { frontMatterOf } from "../../syntax/front-matter.ts";
import { toPlain } from "../../syntax/data.ts";
import type { Project } from "../../context/project.ts";
import type { AgentFile } from "../library/types.ts";

export function kindsOf({ claude, graph }: Project): Map<string, AgentFile["kind"]> {
  return new Map<string, AgentFile["kind"]>([
    ...graph.loads.filter(({ kind }) => kind === "skill").map(({ document }) => [document.path, "skill"] as const),
    ...graph.instructions.map(({ file }) => [file, "instructions"] as const),
    ...claude.rules.map(({ memory }) => [memory.document.path, "rule"] as const),
    ...claude.definitions.map(({ file, kind }) => [file, kind] as const),
  ]);
}

export function agentFilesOf(project: Project): AgentFile[] {
  const kinds = kindsOf(project);
  const atStart = new Set(project.claude.startup.map(({ file }) => file));
  return project.documents.map((document) => ({
    path: document.path,
    kind: kinds.get(document.path) ?? "other",
    text: document.text,
    loadsAtStart: atStart.has(document.path),
    get frontMatter() {
      const data = frontMatterOf(document)?.data;
      return data?.kind === "map" ? (toPlain(data) as Record<string, unknown>) : undefined;
    },
    span: (start = 0, end = start) => document.span(start, end),
  }));
}
