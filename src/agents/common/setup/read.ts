// Finds and parses the files of a `setup` table.
import { findBelow, resolve } from "../../../repo/resolve.ts";
import type { Snapshot } from "../../../repo/snapshot.ts";
import { childOf, isWithin, nameOf } from "../../../support/paths.ts";
import { matchesWildcards } from "../../../support/wildcards.ts";
import { lastFieldsOf, type Data, type Field, type Parsed } from "../../../syntax/data.ts";
import { documentAt } from "../../../syntax/document-cache.ts";
import type { Document } from "../../../syntax/document.ts";
import { frontMatterAt, parseLeniently } from "../../../syntax/front-matter.ts";
import { parseJson, parseJsonc, parseJsonWithComments } from "../../../syntax/json.ts";
import { parseToml } from "../../../syntax/toml.ts";
import { parseYaml } from "../../../syntax/yaml.ts";
import type { Workspace } from "../agent.ts";
import type { SetupFile, SetupFormat } from "./format.ts";

const PARSERS: Record<SetupFormat["syntax"], (document: Document) => Parsed> = {
  json: parseJson,
  "json-with-comments": parseJsonWithComments,
  jsonc: parseJsonc,
  toml: parseToml,
  text: noFields,
  "front-matter": (document) => parseFrontMatter(document, false),
  "lenient-front-matter": (document) => parseFrontMatter(document, true),
};

/** Files that are for people, in a folder of definitions. */
const NOTES = /^(readme|licen[cs]e|changelog|contributing)\b|^(AGENTS|CLAUDE|GEMINI)\.md$/i;

export function filesOf(workspace: Workspace, format: SetupFormat): SetupFile[] {
  return format.paths.flatMap((pattern) => {
    const fixed = pattern.replace(/\/[^/]*\*.*/, "");
    // A candidate above the fixed part is a link to a folder.
    const signs = workspace.discovery.candidates.filter(
      ({ local }) => isWithin(fixed, local) || isWithin(local, fixed),
    );
    const folders = [...(fixed === pattern ? [""] : []), ...signs.map(({ folder }) => folder)];
    return [...new Set(folders)].flatMap((folder) =>
      expand(workspace.snapshot, folder, pattern.split("/")).flatMap((path): SetupFile[] => {
        const document = documentAt(workspace, path);
        if (!document || (fixed !== pattern && NOTES.test(nameOf(path))) || format.passesOver?.(document, path))
          return [];
        return [
          {
            format,
            document,
            path,
            folder,
            get data() {
              return parsedOf(this).data;
            },
          },
        ];
      }),
    );
  });
}

export function parsedOf({ document, format }: Pick<SetupFile, "document" | "format">): Parsed {
  return document.parsed(format.parse ?? PARSERS[format.syntax]);
}

/** The fields that a path with dots and `*` leads to, each with its own path. */
export function fieldsAt(data: Data | undefined, path: string): (Field & { path: string })[] {
  let found = data ? [{ key: "", keySpan: data.span, value: data, path: "" }] : [];
  for (const step of path ? path.split(".") : []) {
    found = found.flatMap((parent) =>
      lastFieldsOf(parent.value)
        .filter(({ key }) => step === "*" || key === step)
        .map((field) => ({ ...field, path: parent.path ? `${parent.path}.${field.key}` : field.key })),
    );
  }
  return found;
}

export function valueAt(data: Data | undefined, path: string): Data | undefined {
  return fieldsAt(data, path)[0]?.value;
}

function expand(snapshot: Snapshot, folder: string, [step, ...rest]: readonly string[]): string[] {
  if (step === undefined) return [folder];
  if (!step.includes("*")) return expand(snapshot, childOf(folder, step), rest);
  if (step === "**")
    return findBelow(snapshot, folder).flatMap(({ path }) =>
      matchesWildcards(rest.join("/"), nameOf(path)) ? path : [],
    );
  const { kind, path: real } = resolve(snapshot, folder);
  return (kind === "folder" ? snapshot.list(real) : [])
    .filter((name) => matchesWildcards(step, name))
    .flatMap((name) => expand(snapshot, childOf(folder, name), rest));
}

function noFields(document: Document): Parsed {
  return { data: { kind: "map", fields: [], span: document.span(document.start, document.start) } };
}

function parseFrontMatter(document: Document, isLenient: boolean): Parsed {
  const none = noFields(document);
  const block = frontMatterAt(document, document.start);
  if (!block?.closed || block.language) return none;
  const { inner } = block;
  if (!document.slice(inner).trim()) return none;
  if (isLenient) return parseLeniently(document, inner);
  const locate = (start: number, end: number): typeof inner => document.span(inner.start + start, inner.start + end);
  return document.withinLimits(() => parseYaml(document.slice(inner), locate)) ?? {};
}
