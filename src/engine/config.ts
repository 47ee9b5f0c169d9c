// Lays the files of a configuration over each other, and answers what a rule is set to.
import picomatch from "picomatch";
import * as v from "valibot";
import { DEFAULT_BYTES_PER_TOKEN } from "../agents/common/context.ts";
import type { NewerNames } from "../agents/claude/tables.ts";
import type { Document } from "../syntax/document.ts";
import type { ProjectSettings } from "../context/project.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { cached } from "../support/collections.ts";
import { chainTo } from "../support/paths.ts";
import { namesOf, type AddedRule } from "./added-rules.ts";
import { parseConfigFile } from "./config-file.ts";
import type { ConfigFile, Level, RuleSetting, RuleSettings } from "./config-schema.ts";

export interface Config extends ProjectSettings {
  levelOf(rule: AddedRule, file: string): Level;
  /** Whether the configuration gives the rule a severity for this file. */
  setsLevelOf(rule: AddedRule, file: string): boolean;
  optionsOf(rule: AddedRule, file: string): Record<string, unknown>;
  isOffEverywhere(rule: AddedRule): boolean;
  usesMarkdownlint: boolean;
  /** False for one that the user gave in place of the project's. The baseline and disable comments are not written for it. */
  isProjectsOwn: boolean;
  /** The files that it was read from, each after those that it extends. */
  documents: readonly Document[];
  locks: readonly Lock[];
  /** Equal for two configurations if a project has the same model under both. */
  modelKey: string;
  /** The absolute paths that `extends` looked at on disk, because no snapshot holds them. */
  diskPaths?: readonly string[];
  /**
   * The configuration that an earlier state of the project had, or undefined if that is this one. Throws `UsageError`
   * if it cannot be read.
   */
  earlierIn?(base: Snapshot): Config | undefined;
  /** Set by a host that can load code. It is called only once rules are to run. */
  loadAddedRules?(): Promise<readonly AddedRule[]>;
}

/** A rule that some file locks. It also runs under that file's configuration, without comments or the baseline. */
export interface Lock {
  rule: string;
  /** The path of the locking file. */
  file: string;
  /** The configuration that results from only that file and those that it extends. */
  config: Config;
  /** The lock's settings as text, so that two locks can be compared. */
  terms: string;
}

/** A file of configuration, and those that it extends. */
export interface ConfigTree {
  document: Document;
  extended: readonly ConfigTree[];
}

export function defaultConfig(): Config {
  return layered([]);
}

/** Throws `ConfigError`. */
export function configOfTree(tree: ConfigTree): Config {
  const filesOf = (top: ConfigTree): ConfigFile[] =>
    treesIn(top).map(({ document }) => document.parsed(parseConfigFile));
  const locks = treesIn(tree).flatMap((part) => {
    const { locked } = part.document.parsed(parseConfigFile);
    if (!locked.length) return [];
    const files = filesOf(part);
    const config = layered(files);
    return locked.map((rule) => ({ rule, file: part.document.path, config, terms: termsOf(rule, files) }));
  });
  return { ...layered(filesOf(tree)), documents: treesIn(tree).map(({ document }) => document), locks };
}

/** Each file in the order in which it applies. */
export function treesIn(tree: ConfigTree): ConfigTree[] {
  return [...tree.extended.flatMap(treesIn), tree];
}

function termsOf(rule: string, files: readonly ConfigFile[]): string {
  const settings = files.flatMap(({ rules, overrides, ignore }) => [
    rules[rule] ?? [],
    overrides.filter((override) => override.rules[rule]).map((override) => [override.files, override.rules[rule]]),
    ignore,
  ]);
  return JSON.stringify([rule, settings.flat()]);
}

/** Merges the files into one configuration. Lists are joined, and for any other value the last file wins. */
function layered(files: readonly ConfigFile[]): Config {
  const last = <Key extends keyof ConfigFile>(key: Key): ConfigFile[Key] | undefined =>
    files.findLast((file) => file[key] !== undefined)?.[key];
  const newer = (key: keyof NewerNames): string[] => files.flatMap(({ claude }) => claude[key]);
  const ignore = files.flatMap((file) => file.ignore);
  const model = {
    bytesPerToken: last("bytesPerToken") ?? DEFAULT_BYTES_PER_TOKEN,
    choices: files.flatMap(({ choices }) => choices),
    agents: last("agents"),
    newer: { tools: newer("tools"), keys: newer("keys"), events: newer("events"), models: newer("models") },
  };
  // A layer without `applies` is for every file.
  const layers = files.flatMap(({ rules, overrides }): { applies?: Matches; rules: RuleSettings }[] => [
    { rules },
    ...overrides.map((override) => ({ applies: globList(override.files), rules: override.rules })),
  ]);
  const settingsIn = (chosen: typeof layers, rule: AddedRule): RuleSetting[] =>
    chosen.flatMap((layer) => {
      const setting = namesOf(rule)
        .map((name) => layer.rules[name])
        .find(Boolean);
      return setting ? [setting] : [];
    });
  const settingsOf = (rule: AddedRule, file: string): RuleSetting[] =>
    layers.flatMap((layer) => settingsIn([layer], rule).filter(() => !layer.applies || layer.applies(file)));
  const defaultLevel = ({ isOff, severity }: AddedRule): Level => (isOff ? "off" : severity);
  const levelIn = (setting: RuleSetting): Level => (Array.isArray(setting) ? setting[0] : setting);
  const defaults = new Map<AddedRule, Record<string, unknown>>();

  return {
    ...model,
    ignores: globList(ignore),
    modelKey: JSON.stringify([model, ignore]),
    documents: [],
    locks: [],
    isProjectsOwn: true,
    usesMarkdownlint: Boolean(last("markdownlint")),
    levelOf: (rule, file) => levelIn(settingsOf(rule, file).at(-1) ?? defaultLevel(rule)),
    setsLevelOf: (rule, file) => settingsOf(rule, file).length > 0,
    optionsOf: (rule, file) =>
      settingsOf(rule, file).reduce<Record<string, unknown>>(
        (options, setting) => ({ ...options, ...(Array.isArray(setting) ? setting[1] : {}) }),
        cached(defaults, rule, () => v.getDefaults(v.object(rule.options ?? {}))),
      ),
    isOffEverywhere(rule) {
      const start = layers.findLastIndex((layer) => !layer.applies && settingsIn([layer], rule).length);
      const settings =
        start < 0 ? [defaultLevel(rule), ...settingsIn(layers, rule)] : settingsIn(layers.slice(start), rule);
      return settings.every((setting) => levelIn(setting) === "off");
    },
  };
}

type Matches = (path: string) => boolean | undefined;

/** The last glob that matches a path, or a folder above it, decides: true, or false if it starts with `!`. */
function globList(globs: readonly string[]): Matches {
  const tests = globs.map((glob) => ({
    verdict: !glob.startsWith("!"),
    matches: picomatch(glob.replace(/^!/, "").replace(/^\.?\/(?=.)|(?<=.)\/$/g, ""), { dot: true }),
  }));
  return (path) => tests.findLast(({ matches }) => chainTo(path).some((part) => matches(part)))?.verdict;
}
