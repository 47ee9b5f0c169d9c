// Reads the `markdownlint` key of our configuration, and the files that it extends.
import type { Rule as MarkdownlintRule } from "markdownlint";
import all from "markdownlint/style/all";
import cirosantilli from "markdownlint/style/cirosantilli";
import prettier from "markdownlint/style/prettier";
import relaxed from "markdownlint/style/relaxed";
import { fieldsOf, stringOf, toPlain, valueOf, type Data, type Parsed } from "../../../syntax/data.ts";
import type { Sources } from "../../../syntax/document-cache.ts";
import type { Document } from "../../../syntax/document.ts";
import { parseJsonc } from "../../../syntax/json.ts";
import { parseYaml } from "../../../syntax/yaml.ts";
import { NOT_MARKDOWNLINTS } from "../../../engine/config-schema.ts";
import { ConfigError, objectIn } from "../../../engine/config-file.ts";
import { resolve } from "../../../repo/resolve.ts";
import { folderOf, joinPath, nameOf } from "../../../support/paths.ts";
import { checkField } from "./check-settings.ts";
import { PRESET } from "./preset.ts";

/** A rule, alias, tag or "default" with its value. Of those that name a rule, the last decides. */
export type Entry = [key: string, value: unknown];

export interface Setting {
  isOn: boolean;
  severity: "error" | "warning";
  options: Record<string, unknown>;
}

const STYLES = new Map<string, object>(
  Object.entries({ all, cirosantilli, prettier, relaxed }).map(([name, style]) => [
    `markdownlint/style/${name}`,
    style,
  ]),
);

/**
 * All settings, with those of extended files first. Paths in our own configuration start at the project's root. Throws
 * `ConfigError` for a wrong setting, or a file that cannot be extended.
 */
export function entriesIn(config: Document, sources: Sources, customNames: readonly string[]): Entry[] {
  const read = (document: Document, data: Data | undefined, chain: string[]): Entry[] => {
    const fields = fieldsOf(data).filter(({ key }) => !["extends", "$schema"].includes(key));
    for (const field of fields) if (!customNames.includes(field.key)) checkField(document, field);
    const base = valueOf(data, "extends");
    const inherited = base && toPlain(base) !== null ? extended(document, base, chain) : [];
    return [...inherited, ...fields.map(({ key, value }): Entry => [key, toPlain(value)])];
  };

  const extended = (from: Document, base: Data, chain: string[]): Entry[] => {
    const written = stringOf(base) ?? "";
    const style = STYLES.get(written.replace(/\.json$/, ""));
    if (style) return Object.entries(style);
    const { kind, path } = resolve(sources.snapshot, joinPath(folderOf(chain.at(-1) ?? ""), written));
    const refuse = (reason: string): never => {
      throw new ConfigError(from, `extends: ${JSON.stringify(toPlain(base))} ${reason}`, base.span);
    };
    if (kind !== "file") refuse("is not a file of the project");
    if (/\.([cm]?js|toml)$/.test(path)) refuse("is not JSON or YAML");
    if (chain.includes(path)) refuse("extends itself");
    const document = sources.open(path);
    const data = objectIn(document, /\.ya?ml$/.test(path) ? parseYamlFile : parseJsonc);
    const isOfCli2 = nameOf(path).includes(".markdownlint-cli2.");
    return read(document, isOfCli2 ? valueOf(data, "config") : data, [...chain, path]);
  };

  const own = valueOf(objectIn(config), "markdownlint");
  // The configuration's schema accepts a list as an object, so it is refused here.
  if (own?.kind === "list") throw new ConfigError(config, `markdownlint: ${NOT_MARKDOWNLINTS}`, own.span);
  return read(config, own, []);
}

function parseYamlFile(document: Document): Parsed {
  return document.withinLimits(() => parseYaml(document.text, (start, end) => document.span(start, end))) ?? {};
}

/** A rule's setting. The last entry for its name or a tag wins; without one, our preset applies on top of `default`. */
export function settingOf({ names, tags }: MarkdownlintRule, entries: readonly Entry[]): Setting {
  const lastOf = (keys: readonly string[]): Entry | undefined =>
    entries.findLast(([key]) => keys.some((name) => name.toUpperCase() === key.toUpperCase()));
  const own = lastOf([...names, ...tags]);
  if (own) return settingFrom(own[1]);
  const byDefault = settingFrom(lastOf(["default"])?.[1] ?? true);
  const preset = PRESET[names[0] ?? ""] ?? {};
  return preset ? { ...byDefault, options: preset } : { ...byDefault, isOn: false };
}

function settingFrom(value: unknown): Setting {
  const isObject = typeof value === "object" && value !== null;
  const fields = isObject ? (value as Record<string, unknown>) : { enabled: value, severity: value };
  const { enabled = true, severity, ...options } = fields;
  return { isOn: Boolean(enabled), severity: severity === "warning" ? "warning" : "error", options };
}
