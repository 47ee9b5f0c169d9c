// The scripts of a package.json, the targets of a Makefile and the recipes of a justfile.
import { fieldsOf, stringOf, valueOf } from "../syntax/data.ts";
import type { Sources } from "../syntax/document-cache.ts";
import type { Document } from "../syntax/document.ts";
import { parseJsonc } from "../syntax/json.ts";
import { resolve } from "../repo/resolve.ts";
import { folderOf, joinPath, nameOf } from "../support/paths.ts";
import type { Runner } from "./reference.ts";

export interface Manifest {
  /** Each task's name, with what it does, where that is one line. */
  tasks: Map<string, string>;
  /** Whether it may have tasks that we cannot list. */
  isOpen: boolean;
  /** Patterns of further targets. */
  patterns: RegExp[];
  /** Of a package. */
  name?: string | undefined;
  dependencies: string[];
}

export const MANIFEST = /(?:^|\/)(?:package\.json|(?:GNUm|[Mm])akefile|\.?[Jj]ustfile|JUSTFILE)$/;

export type ManifestKind = "package" | "make" | "just";

export function manifestKindOf(runner: Runner): ManifestKind {
  return runner === "make" || runner === "just" ? runner : "package";
}

export function kindOfManifest(path: string): ManifestKind | undefined {
  const name = nameOf(path);
  return name === "package.json"
    ? "package"
    : /^(GNUm|[Mm])akefile$/.test(name)
      ? "make"
      : /^\.?justfile$/i.test(name)
        ? "just"
        : undefined;
}

export function readManifest(sources: Sources, path: string): Manifest {
  const kind = kindOfManifest(path);
  const manifest: Manifest = { tasks: new Map(), isOpen: false, patterns: [], dependencies: [] };
  const files = new Set([path]);
  for (const file of files) {
    const target = resolve(sources.snapshot, file);
    const document = target.kind === "file" ? sources.open(target.path) : undefined;
    if (!document || !("bytes" in document.contents)) manifest.isOpen = true;
    else if (kind === "package") return document.parsed(readPackage);
    else {
      const included = (kind === "make" ? addMakefile : addJustfile)(document.text.slice(document.start), manifest);
      for (const other of included) files.add(joinPath(folderOf(kind === "make" ? path : target.path), other));
    }
  }
  return manifest;
}

function readPackage(document: Document): Manifest {
  const { data } = document.parsed(parseJsonc);
  return {
    tasks: new Map(fieldsOf(valueOf(data, "scripts")).map(({ key, value }) => [key, stringOf(value) ?? ""])),
    isOpen: !data,
    patterns: [],
    name: stringOf(valueOf(data, "name")),
    dependencies: ["dependencies", "devDependencies"].flatMap((key) =>
      fieldsOf(valueOf(data, key)).map((field) => field.key),
    ),
  };
}

/** Returns the files that it includes. */
function addMakefile(text: string, manifest: Manifest): string[] {
  const joined = text.replace(/\\\r?\n/g, " ").replace(/#.*/g, "");
  for (const [, targets = ""] of joined.matchAll(/^(?!\t)([^:=\r\n]+?)&?::?(?![:=])/gm)) {
    for (const target of targets
      .trim()
      .replace(/\$[({][^)}]*[)}]+/g, "%")
      .split(/\s+/)) {
      const [before = "", ...rest] = target.split("%").map((part) => part.replace(/\W/g, "\\$&"));
      if (rest.length) manifest.patterns.push(new RegExp(`^${before}.*${rest.at(-1)}$`));
      else if (!target.startsWith(".")) manifest.tasks.set(target, "");
    }
  }
  if (/^\.DEFAULT\s*:|\$\(eval\b/m.test(joined)) manifest.isOpen = true;
  const includes = [...joined.matchAll(/^[-s]?include[ \t]+(.+)/gm)].flatMap(([, files = ""]) =>
    files.trim().split(/\s+/),
  );
  return includes.filter((file) => !/(^|\/)\.env\b|\.d$/.test(file));
}

function addJustfile(text: string, manifest: Manifest): string[] {
  for (const [, name = ""] of text.matchAll(
    /^(?:alias[ \t]+|mod\??[ \t]+|@?(?=[\w-][^:\r\n]*:(?!=)))([A-Za-z_][\w-]*)/gm,
  ))
    manifest.tasks.set(name, "");
  if (/^set[ \t]+fallback/m.test(text)) manifest.isOpen = true;
  return [...text.matchAll(/^import\??[ \t]+["'](.+)["']/gm)].map(([, file = ""]) => file);
}
