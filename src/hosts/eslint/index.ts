// `agents-lint/eslint`: each of our rules as an ESLint rule, for any of ESLint's languages.
import type { Linter, Rule } from "eslint";
import manifest from "../../../package.json" with { type: "json" };
import { RULES } from "../../../rules/index.ts";
import { GuestRun } from "../guest-run.ts";
import { isOurs } from "./files.ts";
import { parser } from "./parser.ts";
import { eslintRule } from "./rule.ts";

export interface Plugin {
  meta: { name: string; namespace: string; version: string };
  rules: Record<string, Rule.RuleModule>;
  configs: { recommended: Linter.Config };
}

const LEVELS = { error: "error", warning: "warn", advice: "off" } as const;

const run = new GuestRun();

const recommended: Linter.Config = {
  name: "agents-lint/recommended",
  // ESLint takes a function here, though its types do not say so. A glob cannot follow imports.
  files: [((path: string) => isOurs(run, path)) as unknown as string],
  // A `language` here would replace the one from @eslint/markdown or @eslint/json. A parser does not: they ignore it.
  languageOptions: { parser },
  rules: {
    ...Object.fromEntries(RULES.map(({ id, severity }) => [`agents-lint/${id}`, LEVELS[severity]])),
    // This is the only recommended rule of ESLint that reads raw text, so it would report on Markdown too.
    "no-irregular-whitespace": "off",
  },
};

const plugin: Plugin = {
  meta: { name: "agents-lint/eslint", namespace: "agents-lint", version: manifest.version },
  rules: Object.fromEntries(RULES.map((rule) => [rule.id, eslintRule(rule, run)])),
  configs: { recommended },
};
recommended.plugins = { "agents-lint": plugin };

export default plugin;
