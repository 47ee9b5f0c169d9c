// Loads the rules that a run adds to ours. This is the only place where a project's code runs, and only if it was named.
import fs from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Rule as MarkdownlintRule } from "markdownlint";
import type { AddedRule } from "../../engine/added-rules.ts";
import { parseConfigFile } from "../../engine/config-file.ts";
import type { Config } from "../../engine/config.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { redactText } from "../../secrets/redact.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import { teamRule } from "./team-rule.ts";

/**
 * Returns the plugins' rules, and markdownlint's if the configuration uses them. `plugins` are names of modules, or what
 * such a module exports. Throws `UsageError` if one does not load, is not a rule or repeats an id.
 */
export async function loadAddedRules(
  config: Config,
  snapshot: Snapshot,
  plugins: readonly unknown[],
): Promise<AddedRule[]> {
  const rules: AddedRule[] = [];
  const custom: MarkdownlintRule[] = [];
  for (const plugin of new Set(plugins)) {
    try {
      for (const rule of [typeof plugin === "string" ? await exportOf(plugin, snapshot.root) : plugin].flat()) {
        if (!isMarkdownlintRule(rule)) rules.push(teamRule(rule));
        else if (rule.asynchronous) throw new Error(`${rule.names[0]} is asynchronous, and rules here cannot be`);
        else custom.push(rule);
      }
    } catch (error) {
      const reason = redactText(messageOf(error), config.documents).split("\n", 1).join("");
      throw new UsageError(`${typeof plugin === "string" ? `--plugin ${plugin}` : "plugins"}: ${reason}`);
    }
  }
  if (config.usesMarkdownlint || custom.length) {
    const { markdownlintRules } = await import("../markdownlint/built-in/rules.ts");
    rules.push(...(await markdownlintRules(config, snapshot, custom)));
  }
  const twice = rules.find((rule) => rule !== rules.find(({ id }) => id === rule.id));
  if (twice) throw new UsageError(`two plugins' rules have the id ${twice.id}`);
  // The configuration is parsed again, because the added rules' options can only be checked now.
  for (const document of config.documents) parseConfigFile(document, rules);
  return rules;
}

/** The default export of `name`, which is a file relative to the current folder, or else a package of the project. */
async function exportOf(name: string, root: string): Promise<unknown> {
  const isFile = fs.statSync(name, { throwIfNoEntry: false })?.isFile() || name.startsWith(".");
  const path = createRequire(join(root, "package.json")).resolve(isFile ? resolve(name) : name);
  const module = (await import(pathToFileURL(path).href)) as { default?: unknown };
  if (module.default === undefined) throw new Error("its default export must be a rule or a list of rules");
  return module.default;
}

function isMarkdownlintRule(rule: unknown): rule is MarkdownlintRule {
  return Array.isArray((rule as Partial<MarkdownlintRule> | null | undefined)?.names);
}
