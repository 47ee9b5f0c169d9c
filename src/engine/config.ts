import picomatch from "picomatch";
import * as v from "valibot";
import type { Rule } from "../../rules/define-rule.ts";
import { DEFAULT_BYTES_PER_TOKEN } from "../agents/context.ts";
import { fieldOf, itemsOf, toPlain, type Data } from "../documents/data.ts";
import type { Document } from "../documents/document.ts";
import { parseJsonc } from "../documents/json.ts";
import type { Span } from "../documents/span.ts";
import type { ProjectSettings } from "../project/project.ts";
import { UsageError } from "../support/errors.ts";
import { chainTo } from "../support/paths.ts";
import { configSchema, type ConfigFile, type Level, type RuleSetting, type RuleSettings } from "./config-schema.ts";

export const CONFIG_NAME = "agents-lint.config.json";

export interface Config extends ProjectSettings {
  levelOf(rule: Rule, file: string): Level;
  optionsOf(rule: Rule, file: string): Record<string, unknown>;
  isOffEverywhere(rule: Rule): boolean;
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

/** Throws `UsageError`, with the line of the first fault. */
export function parseConfig(document: Document): Config {
  const fail = (message: string, at?: Span): never => {
    throw new UsageError(`${document.path}${at ? `:${document.positionAt(at.start).line}` : ""}: ${message}`);
  };
  if (!("bytes" in document.contents))
    return fail("reason" in document.contents ? document.contents.reason : "it is too large");
  if (!document.isUtf8) return fail("not UTF-8");
  const { data, fault } = document.parsed(parseJsonc);
  if (!data)
    return fail(fault ? `not valid JSON: ${fault.message}` : [...document.exceededLimits].join("; "), fault?.span);
  if (data.kind !== "map") return fail("expected an object", data.span);

  const result = v.safeParse(configSchema(), toPlain(data), { abortEarly: true });
  if (result.success) return configOf(result.output);
  const [outer] = result.issues;
  // Of a rule's two forms, the one that the user wrote explains the fault.
  const issue = outer.issues?.at(Array.isArray(outer.input) ? 1 : 0) ?? outer;
  const keys = [...new Set([outer, issue])].flatMap(({ path = [] }) => path.map(({ key }) => key));
  const message = issue.message.replace(/^Invalid \w+: E/, "e");
  return fail(message.startsWith("unknown") ? message : `${keys.join(".")}: ${message}`, placeOf(data, keys));
}

function placeOf(data: Data, [key, ...rest]: unknown[]): Span {
  const field = typeof key === "string" ? fieldOf(data, key) : undefined;
  const next = typeof key === "number" ? itemsOf(data)[key] : field?.value;
  return next && rest.length ? placeOf(next, rest) : (field?.keySpan ?? next?.span ?? data.span);
}

function configOf({ ignore, rules, overrides, bytesPerToken, choices, agents, claude }: ConfigFile): Config {
  const layers: { applies(file: string): boolean | undefined; rules: RuleSettings }[] = [
    { applies: () => true, rules },
    ...overrides.map((override) => ({ applies: globList(override.files), rules: override.rules })),
  ];
  const settingsOf = (rule: Rule, file: string): RuleSetting[] =>
    layers.flatMap((layer) => {
      const setting = layer.rules[rule.id];
      return setting && layer.applies(file) ? [setting] : [];
    });
  const levelIn = (setting: RuleSetting): Level => (Array.isArray(setting) ? setting[0] : setting);

  return {
    ignores: globList(ignore),
    bytesPerToken,
    choices,
    agents,
    newer: claude,
    levelOf: (rule, file) => levelIn(settingsOf(rule, file).at(-1) ?? rule.severity),
    optionsOf: (rule, file) =>
      settingsOf(rule, file).reduce<Record<string, unknown>>(
        (options, setting) => ({ ...options, ...(Array.isArray(setting) ? setting[1] : {}) }),
        v.getDefaults(v.object(rule.options ?? {})),
      ),
    isOffEverywhere: (rule) =>
      layers.every((layer, index) => levelIn(layer.rules[rule.id] ?? (index ? "off" : rule.severity)) === "off"),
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
