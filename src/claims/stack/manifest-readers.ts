// What the manifests and version files of each ecosystem declare.
import { parse as parseToml } from "smol-toml";
import type { Document } from "../../syntax/document.ts";
import { nameOf } from "../../support/paths.ts";

export type Ecosystem = "node" | "python" | "go" | "rust" | "ruby" | "php" | "java" | "dotnet";

/** A runtime or a dependency that a file declares. */
export interface Declaration {
  /** In lower case. A runtime has the name of its ecosystem. */
  name: string;
  /** The versions as the file writes them. Empty if it gives none. */
  written: string;
  /** The same as a range in npm's notation, if the file's notation differs. It may be invalid, as `workspace:*` is. */
  range: string;
  /** True if it selects the runtime that is used, as `.nvmrc` does, and does not merely set a minimum. */
  isPin?: boolean;
}

type Reader = (text: string) => Declaration[];
type Table = Record<string, unknown>;

const RUNTIME_ALIASES: Record<string, string> = { nodejs: "node", golang: "go" };

const READERS: [Ecosystem | "any", string, Reader][] = [
  ["node", String.raw`package\.json`, readPackageJson],
  ["node", String.raw`\.nvmrc|\.node-version`, versionFile("node")],
  ["node", String.raw`pnpm-workspace\.yaml`, matches(/^ +["']?([@\w./-]+)["']?: *["']?([~^]?\d[\w.-]*)/gm)],
  ["node", String.raw`deno\.jsonc?`, matches(/"(?:npm|jsr):(@?[\w./-]+)@?([^"/]*)/g)],
  ["python", String.raw`pyproject\.toml|Pipfile`, readPyproject],
  ["python", String.raw`[\w.-]*requirements[\w.-]*\.(?:txt|in)|requirements/[\w.-]+\.(?:txt|in)`, readRequirements],
  ["python", String.raw`setup\.(?:py|cfg)|tox\.ini|environment\.ya?ml`, readLoosely],
  ["python", String.raw`\.python-version`, versionFile("python")],
  ["go", String.raw`go\.mod`, readGoMod],
  ["go", String.raw`\.go-version`, versionFile("go")],
  ["rust", String.raw`Cargo\.toml`, readCargo],
  ["rust", String.raw`rust-toolchain(?:\.toml)?`, pins("rust", /^(?:channel *= *["'])?(\d[\d.]*)/gm)],
  ["ruby", String.raw`Gemfile|[\w.-]+\.gemspec`, readGemfile],
  ["ruby", String.raw`\.ruby-version`, versionFile("ruby")],
  ["php", String.raw`composer\.json`, readComposer],
  ["java", String.raw`pom\.xml`, readPom],
  ["java", String.raw`build\.gradle(?:\.kts)?|libs\.versions\.toml`, readGradle],
  ["java", String.raw`\.java-version`, versionFile("java")],
  ["dotnet", String.raw`[\w.-]+\.(?:cs|fs|vb)proj|Directory\.\w+\.props`, readDotnetProject],
  ["dotnet", String.raw`global\.json`, pins("dotnet", /"version"\s*:\s*"(\d+\.\d+)/g)],
  ["any", String.raw`\.tool-versions|\.?mise\.toml`, readToolVersions],
];

/** Matches the paths of the files that can declare something of an ecosystem, or of any. */
export function manifestPattern(ecosystem: Ecosystem | undefined): RegExp {
  const names = READERS.flatMap(([owner, name]) => (owner === (ecosystem ?? owner) || owner === "any" ? name : []));
  return new RegExp(`(?:^|/)(?:${names.join("|")})$`);
}

/** Whether the file only selects runtimes, and so says nothing of which libraries are in use. */
export function isVersionFile(path: string): boolean {
  return /^\.(?!mise)|toolchain|mise\.toml|global\.json/.test(nameOf(path));
}

/** What a manifest declares. Undefined if it is empty, unreadable or has a syntax error. */
export function readDeclarations({ path, text, start }: Document): Declaration[] | undefined {
  const [, , read] = READERS.find(([, name]) => new RegExp(`(?:^|/)(?:${name})$`).test(path)) ?? [];
  try {
    return text.trim() ? read?.(text.slice(start)) : undefined;
  } catch {
    return undefined;
  }
}

function declare(name: string, written: unknown, toRange = (text: string) => text): Declaration {
  const text = typeof written === "string" ? written.trim() : "";
  return { name: name.toLowerCase(), written: text, range: toRange(text) };
}

function pin(name: string, version: unknown): Declaration {
  return { ...declare(RUNTIME_ALIASES[name] ?? name, version), isPin: true };
}

/** The repository of a library has that library, although it does not depend on it. */
function itself({ name }: Table): Declaration[] {
  return typeof name === "string" ? [declare(name, "")] : [];
}

/** A reader for a pattern whose groups are a name and its versions. */
function matches(pattern: RegExp, toRange?: (text: string) => string): Reader {
  return (text) => Array.from(text.matchAll(pattern), ([, name = "", version]) => declare(name, version, toRange));
}

function pins(runtime: string, pattern: RegExp): Reader {
  return (text) => Array.from(text.matchAll(pattern), ([, version]) => pin(runtime, version));
}

function versionFile(runtime: string): Reader {
  return pins(runtime, /^(?:v|ruby-)?(\d[\d.]*)/gm);
}

function tableOf(value: unknown, ...keys: string[]): Table {
  const inner = keys.reduce((table, key) => tableOf(table)[key], value);
  return typeof inner === "object" && inner ? (inner as Table) : {};
}

/** The entries of a table of dependencies, whose values are versions or tables with a `version`. */
function entriesOf(table: Table, toRange?: (text: string) => string): Declaration[] {
  return Object.entries(table).map(([name, value]) => declare(name, tableOf(value).version ?? value, toRange));
}

/** The tables, at any depth, whose key matches. */
function tablesNamed(table: Table, key: RegExp): Table[] {
  return Object.entries(table).flatMap(([name, value]) =>
    key.test(name) ? [tableOf(value)] : tablesNamed(tableOf(value), key),
  );
}

/** Python's `~=1.2`, Ruby's `~> 1.2` and Composer's `~1.2` all let the last number that is given rise. */
function fromPessimistic(text: string): string {
  return text
    .replace(/~[=>]? *(\d+(?:\.\d+)*)/g, (_, version: string) => (version.split(".").length > 2 ? "~" : "^") + version)
    .replace(/!= *[\d.*]+|["']/g, "")
    .replace(/={2,}/g, "=")
    .replace(/\|+/g, "||")
    .replaceAll(",", " ");
}

function readPackageJson(text: string): Declaration[] {
  const json = tableOf(JSON.parse(text));
  const manager = typeof json.packageManager === "string" ? json.packageManager.split(/[@+]/) : [];
  return [
    ...tablesNamed(json, /ependencies$|^(engines|catalog)$/).flatMap((table) => entriesOf(table)),
    ...itself(json),
    ...Object.entries(tableOf(json.volta)).map(([name, version]) => pin(name, version)),
    ...(manager[0] ? [pin(manager[0], manager[1])] : []),
  ];
}

function readRequirements(text: string): Declaration[] {
  const requirement = /^[ \t]*([A-Za-z][\w.-]*)(?:\[[^\]\n]*\])?[ (]*([<>=~!][<>=~!\d.*, ]*)?/gm;
  return matches(requirement, fromPessimistic)(text.replaceAll("_", "-"));
}

/** For files that are programs or have many layouts: every word counts as a dependency. */
function readLoosely(text: string): Declaration[] {
  return readRequirements(text.replace(/python_requires *= *["']?/, "\npython").replace(/["']|^ *- /gm, "\n"));
}

function readPyproject(text: string): Declaration[] {
  const toml = tableOf(parseToml(text));
  const listed = (value: unknown): Declaration[] =>
    Object.entries(tableOf(value)).flatMap(([key, item]) => {
      if (Array.isArray(value)) return typeof item === "string" ? readRequirements(item) : [];
      return Array.isArray(item) ? listed(item) : entriesOf({ [key]: item }, fromPessimistic);
    });
  const required = tableOf(toml.project)["requires-python"];
  return [
    ...(required ? [declare("python", required, fromPessimistic)] : []),
    ...tablesNamed(toml, /dependencies$|^(dependency-groups|requires|(dev-)?packages)$/).flatMap(listed),
    ...itself(tableOf(toml.project)),
    // A tool that has settings here is in use, however it is installed.
    ...Object.keys(tableOf(toml.tool)).map((name) => declare(name, "")),
  ];
}

function readGoMod(text: string): Declaration[] {
  return [
    ...matches(/^(go) +(\d[\d.]*)/gm, (version) => `>=${version}`)(text),
    ...matches(/^(?:require)?[ \t]+(\w[\w.-]*\/\S+) v(\d[\d.]*)/gm)(text),
    ...matches(/^module +(\S+)/gm)(text),
    ...pins("go", /^toolchain +go(\d[\d.]*)/gm)(text),
  ];
}

function readCargo(text: string): Declaration[] {
  const toml = tableOf(parseToml(text));
  const minimum = { ...tableOf(toml, "workspace", "package"), ...tableOf(toml.package) }["rust-version"];
  return [
    ...itself(tableOf(toml.package)),
    ...(typeof minimum === "string" ? [declare("rust", minimum, (version) => `>=${version}`)] : []),
    ...tablesNamed(toml, /dependencies$/).flatMap((table) =>
      entriesOf(table, (range) => range.replace(/^(?=\d)/, "^")),
    ),
  ];
}

function readGemfile(text: string): Declaration[] {
  const gem = /^[ \t]*(?:gem|\w+\.add_\w*dependency)[ (]+["']([\w-]+)["'](?:, *["']([<>=~ ]*\d[\d.]*)["'])?/gm;
  const ruby = /^[ \t]*(?:\w+\.required_)?(ruby)(?:_version *=)? +["']([<>=~ ]*\d[\d.]*)/gm;
  return [gem, ruby].flatMap((pattern) => matches(pattern, fromPessimistic)(text));
}

function readComposer(text: string): Declaration[] {
  const json = tableOf(JSON.parse(text));
  return [
    ...itself(json),
    ...tablesNamed(json, /^require(-dev)?$/).flatMap((table) => entriesOf(table, fromPessimistic)),
  ];
}

function readPom(text: string): Declaration[] {
  const java = /<(?:java\.version|maven\.compiler\.(?:source|target|release)|release)>(?:1\.)?(\d+)</g;
  return [
    ...matches(/<artifactId>([\w.-]+)<\/artifactId>(?:\s*<version>(\d+(?:\.\d+){0,2}))?/g)(text),
    ...Array.from(text.matchAll(java), ([, version]) => declare("java", version, (least) => `>=${least}`)),
  ];
}

function readGradle(text: string): Declaration[] {
  const java =
    /(?:JavaVersion\.VERSION_|JavaLanguageVersion\.of\(|jvmToolchain\(|Compatibility *= *["']?)(?:1[._])?(\d+)/g;
  return [
    ...matches(/["'][\w.-]+:([\w.-]+)(?::(\d+(?:\.\d+){0,2}))?/g)(text),
    ...matches(/\bid[ (]+["']([\w.-]+)["']\)? +version +["'](\d+(?:\.\d+){0,2})/g)(text),
    ...Array.from(text.matchAll(java), ([, version]) => declare("java", version, (least) => `>=${least}`)),
  ];
}

function readDotnetProject(text: string): Declaration[] {
  const frameworks = text.match(/<TargetFrameworks?>[^<]*/g)?.join() ?? "";
  return [
    ...matches(/<Package(?:Reference|Version) +Include="([\w.-]+)"(?: +Version="(\d+(?:\.\d+){0,2}))?/g)(text),
    ...pins("dotnet", /\bnet(?:coreapp)?(\d+\.\d+)/g)(frameworks),
  ];
}

function readToolVersions(text: string): Declaration[] {
  const line = /^([a-z][\w-]*)(?: *= *["']| +)(?:[a-z]+-)?(\d+(?:\.\d+){0,2})/gm;
  return Array.from(text.matchAll(line), ([, name = "", version]) => pin(name, version));
}
