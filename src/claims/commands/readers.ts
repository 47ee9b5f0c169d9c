// Reads the tasks of each kind of manifest. Nothing is run, so a manifest that computes its tasks is marked `isOpen`.
import { parse as parseToml, TomlError } from "smol-toml";
import { withoutExtension } from "../../support/paths.ts";
import { escapeRegExp } from "../../support/wording.ts";
import { toPlain } from "../../syntax/data.ts";
import type { Document } from "../../syntax/document.ts";
import { parseJsonc } from "../../syntax/json.ts";
import { parseYaml } from "../../syntax/yaml.ts";

export interface Tasks {
  /** What each task does, by its name. That tells a renamed task, and is empty where it is not known. */
  tasks: Map<string, string>;
  /** Whether it may have tasks that we cannot list. */
  isOpen: boolean;
  /** Patterns of further tasks. */
  patterns: RegExp[];
  /** The files whose tasks it has too. */
  includes: string[];
  /** The package's name, if the manifest is for a package. */
  name?: string | undefined;
  dependencies: string[];
}

type Table = Partial<Record<string, unknown>>;

export function tasksOf(entries: [string, unknown][], rest: Partial<Tasks> = {}): Tasks {
  const tasks = new Map(
    entries.map(([name, body]) => [name, typeof body === "string" ? body : JSON.stringify(body ?? "")]),
  );
  return { tasks, isOpen: false, patterns: [], includes: [], dependencies: [], ...rest };
}

/** package.json, composer.json and deno.json. */
export function scripts(document: Document): Tasks {
  const { data } = document.parsed(parseJsonc);
  const { name, scripts, tasks, dependencies, devDependencies } = tableOf(data && toPlain(data));
  return tasksOf(Object.entries({ ...tableOf(scripts), ...tableOf(tasks) }), {
    isOpen: !data,
    name: typeof name === "string" ? name : undefined,
    dependencies: Object.keys({ ...tableOf(dependencies), ...tableOf(devDependencies) }),
  });
}

export function makefile(document: Document): Tasks {
  const text = textOf(document).replace(/\\\n/g, " ").replace(/#.*/g, "");
  const rules = [...text.matchAll(/^(?!\t)([^:=\n]+?)&?::?(?![:=])(.*(?:\n\t.*){0,50})/gm)];
  const targets = rules.flatMap(([, names = "", body = ""]) =>
    names
      .trim()
      .replace(/\$[({][^)}]*[)}]+/g, "%")
      .split(/\s+/)
      .map((name): [string, string] => [name, body.trim()]),
  );
  const includes = [...text.matchAll(/^[-s]?include[ \t]+(.+)/gm)].flatMap(([, files = ""]) =>
    files.trim().split(/\s+/),
  );
  return tasksOf(
    targets.filter(([name]) => !/^\.|%/.test(name)),
    {
      patterns: targets.flatMap(([name]) => (name.includes("%") ? wildcard(name, "%") : [])),
      isOpen: /^\.DEFAULT\s*:|\$\(eval\b/m.test(text),
      includes: includes.filter((file) => !/(^|\/)\.env\b|\.d$/.test(file)),
    },
  );
}

export function justfile(document: Document): Tasks {
  const text = textOf(document);
  const recipes = text.matchAll(/^(?:alias[ \t]+|@?(?=[\w-][^:\n]*:(?!=)))([A-Za-z_][\w-]*)(.*(?:\n[ \t].*){0,50})/gm);
  return tasksOf(
    Array.from(recipes, ([, name = "", body]) => [name, body]),
    {
      patterns: Array.from(text.matchAll(/^mod\??[ \t]+([\w-]+)/gm), ([, name]) => new RegExp(`^${name}($|::|/)`)),
      isOpen: /^set[ \t]+fallback/m.test(text),
      includes: Array.from(text.matchAll(/^import\??[ \t]+["'](.+)["']/gm), ([, file = ""]) => file),
    },
  );
}

export function taskfile(document: Document): Tasks {
  const data = yamlOf(document);
  const tasks = withAliases(data?.tasks, "aliases");
  const includes = withAliases(data?.includes, "aliases");
  return tasksOf(tasks, {
    patterns: [
      ...tasks.flatMap(([name]) => (name.includes("*") ? wildcard(name, "*") : [])),
      ...includes.map(([name]) => new RegExp(`^${escapeRegExp(name)}(:|$)`)),
    ],
    isOpen: !data || includes.some(([, include]) => tableOf(include).flatten),
  });
}

export function mise(document: Document): Tasks {
  // A script in the folder of tasks is a task, named after its path.
  const script = /mise[-/]tasks\/(.+)/
    .exec(document.path)?.[1]
    ?.replace(/\/_default$/, "")
    .replaceAll("/", ":");
  if (script)
    return tasksOf(
      [
        [script, ""],
        [withoutExtension(script), ""],
      ],
      { isOpen: /MISE.*alias/.test(document.text) },
    );
  const data = tomlOf(document);
  return tasksOf(withAliases(data?.tasks, "alias"), { isOpen: !data || "includes" in tableOf(data.task_config) });
}

export function poe(document: Document): Tasks | undefined {
  const data = tomlOf(document);
  const settings = tableOf(data?.tool).poe ?? (document.path.endsWith("poe_tasks.toml") ? data : undefined);
  if (data && !settings) return undefined;
  const { tasks, include, include_script: script, groups } = tableOf(settings);
  return tasksOf(Object.entries(tableOf(tasks)), { isOpen: !data || Boolean(include ?? script ?? groups) });
}

/** tox accepts any name that is made of factors which its file mentions, or of versions of Python. */
export function tox(document: Document): Tasks | undefined {
  const text = textOf(document);
  if (document.path.endsWith(".ini")) return toxIni(text);
  const data = tomlOf(document);
  const settings = document.path.endsWith("tox.toml") ? data : tableOf(data?.tool).tox;
  if (!settings) return data ? undefined : tasksOf([], { isOpen: true });
  const { legacy_tox_ini: ini, env, env_list: list } = tableOf(settings);
  if (typeof ini === "string") return toxIni(ini);
  const environments = Object.entries(tableOf(env));
  return tasksOf(environments, {
    patterns: [factorsIn([JSON.stringify(list ?? ""), ...environments.map(([name]) => name)])],
  });
}

function toxIni(text: string): Tasks {
  const lists = text.match(/^\[testenv:.*|^env_?list.*(?:\n[ \t].*){0,200}|^[ \t]+[\w,!{}-]+:/gm) ?? [];
  return tasksOf(
    Array.from(text.matchAll(/^\[testenv:([\w.-]+)\]((?:\n[^[\n].*){0,50})/gm), ([, name = "", body]) => [name, body]),
    { patterns: [factorsIn(lists)] },
  );
}

function factorsIn(lists: readonly string[]): RegExp {
  const factors = new Set(lists.flatMap((list) => list.match(/[A-Za-z][A-Za-z_]*/g) ?? []));
  const factor = `(?:${[...factors, "py", "pypy", "ALL", ""].join("|")})[\\d.]*`;
  return new RegExp(`^${factor}(?:[-_]${factor})*$`);
}

/** Namespaces are not followed: a task counts under any of them. */
export function rakefile(document: Document): Tasks {
  const text = textOf(document);
  const tasks = Array.from(
    text.matchAll(/^([ \t]*)(?:multi)?task[ (]+:?["']?([\w:-]*\w)(?=(.*(?:\n\1[ \t].*){0,50}))/gm),
    ([, , name = "", body = ""]): [string, string] => [name, body.includes("\n") ? body : ""],
  );
  return tasksOf(tasks, {
    patterns: tasks.map(([name]) => new RegExp(`:${name}$`)),
    // Gems, and Rails above all, bring tasks of their own.
    isOpen: /^[ \t]*(require(_relative)?|load|import)\b|Task\.new|_tasks\b|\btask[ (]+(\w+\b(?!:)|\S*#\{)/m.test(text),
  });
}

export function cargo(document: Document): Tasks {
  const data = tomlOf(document);
  const { name } = tableOf(data?.package);
  return tasksOf(typeof name === "string" ? [[name, "the manifest's one package"]] : [], { isOpen: !data });
}

export function compose(document: Document): Tasks {
  const data = yamlOf(document);
  return tasksOf(Object.entries(tableOf(data?.services)), { isOpen: !data || "include" in data });
}

function withAliases(table: unknown, key: string): [string, unknown][] {
  return Object.entries(tableOf(table)).flatMap(([name, body]) =>
    [name, tableOf(body)[key]]
      .flat()
      .flatMap((each): [string, unknown][] => (typeof each === "string" ? [[each, body]] : [])),
  );
}

/** Only the text before the first wildcard and after the last must match, which keeps matching quick. */
function wildcard(name: string, mark: string): RegExp {
  const parts = name.split(mark).map(escapeRegExp);
  return new RegExp(`^${parts[0]}.*${parts.at(-1)}$`);
}

function tableOf(value: unknown): Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? value : {};
}

function textOf({ text, start }: Document): string {
  return text.slice(start).replaceAll("\r\n", "\n");
}

function yamlOf(document: Document): Table | undefined {
  const data = document.withinLimits(() => parseYaml(textOf(document), () => document.span(0, 0)).data);
  return data && tableOf(toPlain(data));
}

function tomlOf(document: Document): Table | undefined {
  try {
    return parseToml(textOf(document));
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}
