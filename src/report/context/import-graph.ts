// Which file imports which, as nested lists that the style sheet draws from left to right.
import type { ContextFile } from "../../agents/common/context.ts";
import { groupBy, uniqueBy } from "../../support/collections.ts";
import { nameOf } from "../../support/paths.ts";
import { count } from "../../support/wording.ts";
import { treeOf, type Costs, type FileNode } from "./costs.ts";
import { markup, type Markup } from "./html.ts";

export function importGraph(costs: Costs, idOf: (entry: ContextFile) => string): Markup {
  const { idleImports = [] } = costs.context;
  const idle = groupBy(
    uniqueBy(idleImports, ({ importedBy, file }) => `${importedBy}\0${file}`),
    ({ importedBy }) => importedBy,
  );
  const draw = ({ entry, imports }: FileNode): Markup => {
    const branches = [
      ...imports.map(draw),
      ...(idle.get(entry.file) ?? []).map(
        ({ file, reason }) => markup`<li><span class="node idle">${pathOf(file)} <small>${reason}</small></span></li>`,
      ),
    ];
    const cost = count(costs.ofFile(entry), "token") + (entry.trigger ? ", on demand" : "");
    return markup`<li><a class="node" href="#${idOf(entry)}">${pathOf(entry.file)} <small>${cost}</small></a>${branches.length > 0 && markup`<ul>${branches}</ul>`}</li>`;
  };
  // A scoped rule waits, while what it imports loads at start, so an importer can come later in the list.
  const files = costs.files.sort((a, b) => a.hops - b.hops);
  const roots = treeOf(files).filter(({ entry, imports }) => imports.length || idle.has(entry.file));
  if (!roots.length) return markup`<p>No file is loaded through an import.</p>`;
  return markup`<div class="graph" role="group" aria-label="Import graph" tabindex="0"><ul>${roots.map(draw)}</ul></div>`;
}

/** The folder has a line of its own, which keeps a long chain narrow. */
function pathOf(file: string): Markup {
  return markup`<small>${file.slice(0, -nameOf(file).length)}</small>${nameOf(file)}`;
}
