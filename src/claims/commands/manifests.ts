// The files that define a project's tasks, such as package.json and Makefile.
import { isFixtureFolder } from "../../context/fixtures.ts";
import type { Project } from "../../context/project.ts";
import { cached } from "../../support/collections.ts";
import { folderOf, joinPath } from "../../support/paths.ts";
import { documentAt } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import * as read from "./readers.ts";
import type { Tasks } from "./readers.ts";

export interface Manifest extends Tasks {
  path: string;
  /** The folder in which its tasks are run. */
  home: string;
}

interface Format {
  /** Matches the end of a manifest's path, from the folder that it is for. */
  files: RegExp;
  /** Undefined for a file that does not set this runner up. */
  read: (document: Document) => Tasks | undefined;
}

const FORMATS = {
  package: { files: /(?:^|\/)package\.json$/, read: read.scripts },
  deno: { files: /(?:^|\/)(?:deno\.jsonc?|package\.json)$/, read: read.scripts },
  composer: { files: /(?:^|\/)composer\.json$/, read: read.scripts },
  make: { files: /(?:^|\/)(?:GNUm|[Mm])akefile$/, read: read.makefile },
  just: { files: /(?:^|\/)\.?justfile$/i, read: read.justfile },
  task: { files: /(?:^|\/)taskfile(?:\.dist)?\.ya?ml$/i, read: read.taskfile },
  mise: { files: /(?:^|\/)(?:\.config\/)?\.?mise(?:(?:\/config)?(?:\.\w+)?\.toml|[-/]tasks\/.+)$/, read: read.mise },
  poe: { files: /(?:^|\/)(?:pyproject|poe_tasks)\.toml$/, read: read.poe },
  tox: { files: /(?:^|\/)(?:tox\.ini|(?:tox|pyproject)\.toml)$/, read: read.tox },
  rake: { files: /(?:^|\/)(?:[Rr]akefile|(?:rakelib|lib\/tasks)\/.+\.rake)$/, read: read.rakefile },
  cargo: { files: /(?:^|\/)Cargo\.toml$/, read: read.cargo },
  compose: { files: /(?:^|\/)(?:docker-)?compose(?:[.-][\w.-]+)?\.ya?ml$/, read: read.compose },
} satisfies Record<string, Format>;

export type ManifestKind = keyof typeof FORMATS;

export function filesOf(kind: ManifestKind): RegExp {
  return FORMATS[kind].files;
}

export function manifestPaths(project: Project, kind: ManifestKind): string[] {
  return cached(project.derived(newCache).paths, kind, () =>
    project.snapshot.find(filesOf(kind)).filter((path) => !isFixtureFolder(folderOf(path))),
  );
}

export function homeOf(kind: ManifestKind, path: string): string {
  return path.replace(filesOf(kind), "");
}

/** A manifest with the files that it includes. Undefined if it does not set this runner up. */
export function manifestAt(project: Project, kind: ManifestKind, path: string): Manifest | undefined {
  return cached(project.derived(newCache).manifests, `${kind} ${path}`, () => {
    const manifest: Manifest = { ...read.tasksOf([]), path, home: homeOf(kind, path) };
    const files = new Set([path]);
    for (const file of files) {
      const document = documentAt(project, file);
      const isRead = document && "bytes" in document.contents;
      const part = isRead ? document.parsed<Tasks | undefined>(FORMATS[kind].read) : read.tasksOf([], { isOpen: true });
      if (!part) return undefined;
      for (const [name, body] of part.tasks) manifest.tasks.set(name, body);
      Object.assign(manifest, {
        name: part.name,
        dependencies: part.dependencies,
        isOpen: manifest.isOpen || part.isOpen,
      });
      manifest.patterns = manifest.patterns.concat(part.patterns);
      // Make reads its includes from the folder in which it runs.
      for (const other of part.includes) files.add(joinPath(folderOf(kind === "make" ? path : file), other));
    }
    return { ...manifest, includes: [...files].slice(1) };
  });
}

function newCache(): { paths: Map<ManifestKind, string[]>; manifests: Map<string, Manifest | undefined> } {
  return { paths: new Map(), manifests: new Map() };
}
