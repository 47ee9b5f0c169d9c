import picomatch from "picomatch";
import * as v from "valibot";
import { DEFAULT_BYTES_PER_TOKEN } from "../agents/common/context.ts";
import { fieldsOf, itemsOf, toPlain, valueOf, type Data, type Mapping, type Parsed } from "../syntax/data.ts";
import type { Document } from "../syntax/document.ts";
import { parseJsonc } from "../syntax/json.ts";
import { follow } from "../syntax/schema.ts";
import type { Span } from "../syntax/span.ts";
import type { ProjectSettings } from "../context/project.ts";
import { cached } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import { chainTo } from "../support/paths.ts";
import { isNotLoaded, namesOf, type AddedRule } from "./added-rules.ts";
import { configSchema, type ConfigFile, type Level, type RuleSetting, type RuleSettings } from "./config-schema.ts";

export interface Config extends ProjectSettings {
  levelOf(rule: AddedRule, file: string): Level;
  /** Whether the configuration gives the rule a severity for this file. */
  setsLevelOf(rule: AddedRule, file: string): boolean;
  optionsOf(rule: AddedRule, file: string): Record<string, unknown>;
  isOffEverywhere(rule: AddedRule): boolean;
  usesMarkdownlint: boolean;
  /** False for one that the user gave in place of the project's. The baseline and disable comments are not written for it. */
  isProjectsOwn: boolean;
  /** Set by a host that can load code. It is called only once rules are to run. */
  loadAddedRules?(): Promise<readonly AddedRule[]>;
}

export function defaultConfig(): Config {
  return configOf({
    ignore: [],
    rules: {},
    overrides: [],
    bytesPerToken: DEFAULT_BYTES_PER_TOKEN,
    choices: [],
    claude: { tools: [], keys: [], events: [], models: [] },
  });
}

/** Throws `UsageError`, with the line of the first fault. The settings of `added` rules are checked too. */
export function parseConfig(document: Document, added: readonly AddedRule[] = []): Config {
  const data = objectIn(document);
  const layers = [data, ...itemsOf(valueOf(data, "overrides"))];
  const named = layers.flatMap((layer) => fieldsOf(valueOf(layer, "rules")).map(({ key }) => key));
  const notLoaded = named.filter((name) => isNotLoaded(name, added));

  const result = v.safeParse(configSchema(added, notLoaded), toPlain(data), { abortEarly: true });
  if (result.success) return configOf(result.output);
  const [outer] = result.issues;
  // Of a rule's two forms, the one that the user wrote explains the fault.
  const isRuleSetting = outer.path?.at(-2)?.key === "rules";
  const issue = (isRuleSetting && outer.issues?.at(Array.isArray(outer.input) ? 1 : 0)) || outer;
  const keys = [...new Set([outer, issue])].flatMap(({ path = [] }) => path.map(({ key }) => key));
  const message = issue.message.replace(/^Invalid \w+: E/, "e");
  throw new ConfigError(
    document,
    message.startsWith("unknown") ? message : `${keys.join(".")}: ${message}`,
    placeOf(data, keys),
  );
}

/** A fault in a file of configuration. */
export class ConfigError extends UsageError {
  constructor(
    readonly document: Document,
    readonly reason: string,
    readonly at?: Span,
  ) {
    super(`${document.path}${at ? `:${document.positionAt(at.start).line}` : ""}: ${reason}`);
  }
}

/** The object that a file of configuration holds. Throws `ConfigError`. */
export function objectIn(document: Document, parse: (document: Document) => Parsed = parseJsonc): Mapping {
  const fail = (reason: string, at?: Span): never => {
    throw new ConfigError(document, reason, at);
  };
  if (!("bytes" in document.contents))
    return fail("reason" in document.contents ? document.contents.reason : "it is too large");
  if (!document.isUtf8) return fail("not UTF-8");
  const { data, fault } = document.parsed(parse);
  const language = parse === parseJsonc ? "JSON" : "YAML";
  if (!data)
    return fail(
      fault ? `not valid ${language}: ${fault.message}` : [...document.exceededLimits].join("; "),
      fault?.span,
    );
  return data.kind === "map" ? data : fail("expected an object", data.span);
}

function placeOf(data: Data, keys: unknown[]): Span {
  const { value, keySpan } = follow(data, keys);
  return keySpan ?? value.span;
}

function configOf(file: ConfigFile): Config {
  const { ignore, rules, overrides, bytesPerToken, choices, agents, claude, markdownlint } = file;
  const layers: { applies(file: string): boolean | undefined; rules: RuleSettings }[] = [
    { applies: () => true, rules },
    ...overrides.map((override) => ({ applies: globList(override.files), rules: override.rules })),
  ];
  const settingIn = (settings: RuleSettings, rule: AddedRule): RuleSetting | undefined =>
    namesOf(rule)
      .map((name) => settings[name])
      .find(Boolean);
  const defaultLevel = ({ isOff, severity }: AddedRule): Level => (isOff ? "off" : severity);
  const settingsOf = (rule: AddedRule, file: string): RuleSetting[] =>
    layers.flatMap((layer) => {
      const setting = settingIn(layer.rules, rule);
      return setting && layer.applies(file) ? [setting] : [];
    });
  const defaults = new Map<AddedRule, Record<string, unknown>>();
  const levelIn = (setting: RuleSetting): Level => (Array.isArray(setting) ? setting[0] : setting);

  return {
    ignores: globList(ignore),
    bytesPerToken,
    choices,
    agents,
    newer: claude,
    isProjectsOwn: true,
    usesMarkdownlint: Boolean(markdownlint),
    levelOf: (rule, file) => levelIn(settingsOf(rule, file).at(-1) ?? defaultLevel(rule)),
    setsLevelOf: (rule, file) => settingsOf(rule, file).length > 0,
    optionsOf: (rule, file) =>
      settingsOf(rule, file).reduce<Record<string, unknown>>(
        (options, setting) => ({ ...options, ...(Array.isArray(setting) ? setting[1] : {}) }),
        cached(defaults, rule, () => v.getDefaults(v.object(rule.options ?? {}))),
      ),
    isOffEverywhere: (rule) =>
      layers.every(
        (layer, index) => levelIn(settingIn(layer.rules, rule) ?? (index ? "off" : defaultLevel(rule))) === "off",
      ),
  };
}

/** The last glob that matches a path, or a folder above it, decides: true, or false if it starts with `!`. */
function globList(globs: readonly string[]): (path: string) => boolean | undefined {
  const tests = globs.map((glob) => ({
    verdict: !glob.startsWith("!"),
    matches: picomatch(glob.replace(/^!/, "").replace(/^\.?\/(?=.)|(?<=.)\/$/g, ""), { dot: true }),
  }));
  return (path) => tests.findLast(({ matches }) => chainTo(path).some((part) => matches(part)))?.verdict;
}
