import type { Location } from "vscode-languageserver/node";
import { memoryFileOf } from "../../agents/common/memory-file.ts";
import type { Span } from "../../syntax/span.ts";
import type { Project } from "../../context/project.ts";
import { projectPath, resolve } from "../../repo/resolve.ts";
import { folderOf, joinPath } from "../../support/paths.ts";
import { positionOf, urisOf } from "./places.ts";
import type { View } from "./workspace.ts";

/** The `@path` at an offset, and the file of the project that it names, whether or not that loads. */
export function importAt(
  { snapshot, open }: Project,
  file: string,
  offset: number,
): { span: Span; target: string } | undefined {
  const document = open(file);
  const mention = memoryFileOf(document).mentions.find(({ span }) => span.start <= offset && offset <= span.end);
  if (!mention || mention.within === "code") return undefined;
  const target = [...mention.paths, document.slice(mention.span).slice(1).replace(/\W+$/, "")]
    .map((written) =>
      written.startsWith("/") ? projectPath(snapshot.root, written) : joinPath(folderOf(file), written),
    )
    .map((path) => resolve(snapshot, path))
    .find(({ kind }) => kind === "file");
  return target && { span: mention.span, target: target.path };
}

export function definitionAt(view: View, file: string, offset: number): Location | undefined {
  const found = importAt(view.project, file, offset);
  const start = positionOf(1, 1);
  return found && { uri: urisOf(view, found.target)[0], range: { start, end: start } };
}
