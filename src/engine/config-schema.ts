// The shape of agents-lint.config.json. The shipped JSON Schema is generated from it.
import * as v from "valibot";
import type { Rule } from "../../rules/define-rule.ts";
import { RULES } from "../../rules/index.ts";
import type { NewerNames } from "../agents/claude/tables.ts";
import { DEFAULT_BYTES_PER_TOKEN } from "../agents/common/context.ts";
import agentIds from "../agents/ids.precomputed.ts";
import type { Choice } from "../prose/data/choices.ts";
import { hasTooManyWildcards, TOO_MANY_WILDCARDS } from "../support/limits.ts";
import { unknownName } from "../support/nearest.ts";
import { namesOf, type AddedRule } from "./added-rules.ts";

const LEVELS = ["error", "warning", "advice", "off"] as const;
const AGENTS = agentIds();
export const NOT_MARKDOWNLINTS = "expected true, false or a configuration of markdownlint";

export type Level = (typeof LEVELS)[number];

export type RuleSetting = Level | [Level, Record<string, unknown>?];
export type RuleSettings = Record<string, RuleSetting | undefined>;

export interface ConfigFile {
  locked: string[];
  ignore: string[];
  rules: RuleSettings;
  overrides: { files: string[]; rules: RuleSettings }[];
  bytesPerToken?: number;
  choices: Choice[];
  agents?: string[];
  claude: NewerNames;
  markdownlint?: boolean | Record<string, unknown>;
}

/** An object whose keys are all known. A stray key is answered with the nearest one. */
function closed(kind: string, entries: v.ObjectEntries): v.GenericSchema {
  return v.strictObject(entries, ({ expected, input }) => {
    // To valibot a list is an object too, with a key "0".
    if (expected === "Object" || input === "0") return "expected an object";
    if (expected !== "never") return `${expected} is missing`;
    const names = Object.keys(entries);
    return names.length
      ? unknownName(kind, String(input), names)
      : `unknown ${kind} "${String(input)}"; this rule has none`;
  });
}

function setting(options: v.GenericSchema): v.GenericSchema {
  const level = v.picklist(LEVELS, ({ input, received }) =>
    typeof input === "string"
      ? unknownName("severity", input, LEVELS)
      : `expected one of ${LEVELS.join(", ")}, or a pair such as ["error", { "option": 1 }], not ${received}`,
  );
  return v.union([level, v.strictTuple([level, v.optional(options)], "expected [severity, options]")]);
}

function ruleSetting({ options = {}, summary }: Rule): v.GenericSchema {
  // The defaults are left out here, or an override that sets one option would reset the others.
  const given = Object.fromEntries(
    Object.entries(options).map(([name, schema]) => [name, v.exactOptional(schema.wrapped)]),
  );
  return v.optional(v.pipe(setting(closed("option", given)), v.description(summary)));
}

function ruleSettings(added: readonly AddedRule[], notLoaded: readonly string[]): v.GenericSchema {
  const entries: (readonly [string, v.GenericSchema])[] = [
    ...[...RULES, ...added].flatMap((rule) => namesOf(rule).map((name) => [name, ruleSetting(rule)] as const)),
    ...notLoaded.map((name) => [name, v.optional(setting(v.looseObject({})))] as const),
  ];
  const patternProperties = { "/|^MD\\d{3}$": { description: "A rule of markdownlint or of a --plugin." } };
  return v.pipe(closed("rule", Object.fromEntries(entries)), v.metadata({ patternProperties }));
}

/** `notLoaded` are the names of rules that may be set although nothing is known about them. */
export function configSchema(
  added: readonly AddedRule[] = [],
  notLoaded: readonly string[] = [],
): v.GenericSchema<unknown, ConfigFile> {
  const rules = ruleSettings(added, notLoaded);
  const names = [...[...RULES, ...added].flatMap(namesOf), ...notLoaded];
  const globs = v.array(
    v.pipe(
      v.string(),
      v.regex(/^!?[^!]/, "expected a glob"),
      v.maxLength(1000),
      v.check((glob) => !hasTooManyWildcards(glob), TOO_MANY_WILDCARDS),
    ),
  );
  const described = <Schema extends v.GenericSchema>(schema: Schema, text: string): v.GenericSchema =>
    v.pipe(schema, v.description(text));
  const schema = closed("option", {
    $schema: v.optional(v.string()),
    version: v.optional(
      described(
        v.literal(1, "this file is for a newer agents-lint: only version 1 is known"),
        "The version of this format.",
      ),
    ),
    extends: v.optional(
      described(
        v.union([v.string(), v.array(v.string())], "expected a path or a list of paths"),
        "JSON files to start from: paths that begin with ./ or ../, or files of packages. Later ones win.",
      ),
    ),
    locked: v.optional(
      described(
        v.array(v.picklist(names, ({ input }) => unknownName("rule", String(input), names))),
        "Rules that no later configuration file, disable comment or baseline can weaken.",
      ),
      [],
    ),
    ignore: v.optional(
      described(
        globs,
        "Globs of files and folders that are not linted. A glob that starts with ! includes its files again.",
      ),
      [],
    ),
    rules: v.optional(described(rules, "For each rule, a severity or [severity, options]."), {}),
    overrides: v.optional(
      described(
        v.array(closed("option", { files: globs, rules })),
        "Rule settings for some files. The last match wins.",
      ),
      [],
    ),
    bytesPerToken: v.optional(
      described(
        v.pipe(v.number(), v.minValue(0.5)),
        `Tokens are estimated as UTF-8 bytes divided by this: ${DEFAULT_BYTES_PER_TOKEN} by default. About 2.8 fits Spanish.`,
      ),
    ),
    choices: v.optional(
      described(
        v.array(
          closed("option", {
            name: v.string(),
            values: v.pipe(
              v.array(
                v.pipe(
                  v.string(),
                  v.regex(
                    /^[^|\s][^|]*(\|[^|]+)*$/,
                    'expected a name, or several spellings of it with "|" between them',
                  ),
                ),
              ),
              v.minLength(2, "expected two or more values"),
            ),
            topic: v.optional(v.string()),
            needs: v.optional(v.picklist(["topic", "subject"])),
          }),
        ),
        "Sets of alternatives, such as rival tools, of which the project uses one. Instructions that pick different ones conflict.",
      ),
      [],
    ),
    agents: v.optional(
      described(
        v.array(v.picklist(AGENTS, ({ input }) => unknownName("agent", String(input), AGENTS))),
        "The agents that the project is for. By default they are detected from its files.",
      ),
    ),
    markdownlint: v.optional(
      described(
        v.union([v.boolean(), v.looseObject({})], NOT_MARKDOWNLINTS),
        "Runs markdownlint's rules too: true for the preset of agents-lint, or a markdownlint configuration that overrides the preset.",
      ),
    ),
    claude: v.optional(
      closed("option", {
        tools: v.optional(described(v.array(v.string()), "Tool names that are newer than this release."), []),
        keys: v.optional(
          described(v.array(v.string()), "Keys of front matter and settings whose values are not checked."),
          [],
        ),
        events: v.optional(described(v.array(v.string()), "Hook events that are newer than this release."), []),
        models: v.optional(
          described(v.array(v.string()), "Model names that are newer than this release, or your gateway's."),
          [],
        ),
      }),
      {},
    ),
  });
  return schema as v.GenericSchema<unknown, ConfigFile>;
}
