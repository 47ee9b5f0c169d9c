// markdownlint's rules, and a team's custom ones, as rules of our engine.
import type { LintError, Options, Rule as MarkdownlintRule } from "markdownlint";
import { lint } from "markdownlint/sync";
import builtIn from "../../../../node_modules/markdownlint/lib/rules.mjs";
import { markdownOf } from "../../../syntax/body.ts";
import { sourcesOf } from "../../../syntax/document-cache.ts";
import type { Document } from "../../../syntax/document.ts";
import type { AddedRule } from "../../../engine/added-rules.ts";
import { objectIn } from "../../../engine/config-file.ts";
import { valueOf } from "../../../syntax/data.ts";
import type { Config } from "../../../engine/config.ts";
import { settle, type Snapshot } from "../../../repo/snapshot.ts";
import { groupBy } from "../../../support/collections.ts";
import { redactText } from "../../../secrets/redact.ts";
import { messageOf, UsageError } from "../../../support/errors.ts";
import { UNSAFE_FIXES } from "./preset.ts";
import { problemOf } from "./problem.ts";
import { entriesIn, settingOf, type Entry } from "./settings.ts";

/** The built-in rules, if the configuration uses them, and `customRules`. Throws `ConfigError` for a wrong setting. */
export async function markdownlintRules(
  config: Config,
  snapshot: Snapshot,
  customRules: MarkdownlintRule[],
): Promise<AddedRule[]> {
  const document = config.documents.findLast((file) => valueOf(objectIn(file), "markdownlint"));
  const entries = document
    ? await settledEntries(
        document,
        snapshot,
        customRules.flatMap(({ names }) => names),
      )
    : [];
  const settings: Record<string, false | object> = { default: false };
  const options: Options = { config: settings, customRules, markdownItFactory: await markdownItFor(customRules) };
  // markdownlint runs once on a file, for all of its rules.
  const errorsByRule = (file: Document): Map<string | undefined, LintError[]> =>
    groupBy(errorsIn(file, options), ({ ruleNames }) => ruleNames[0]);

  return [...(config.usesMarkdownlint ? builtIn : []), ...customRules].map((source) => {
    const [name = ""] = source.names;
    const setting = settingOf(source, entries);
    const rule: AddedRule = {
      ...describe(source),
      severity: setting.severity,
      isOff: !setting.isOn,
      isPerFile: true,
      check: ({ documents }) =>
        documents.flatMap((file) => (file.parsed(errorsByRule).get(name) ?? []).map((error) => problemOf(file, error))),
    };
    settings[name] = !config.isOffEverywhere(rule) && setting.options;
    return rule;
  });
}

/** The settings. An extended file looks broken until it is read from git, so only the last attempt's error is thrown. */
async function settledEntries(document: Document, snapshot: Snapshot, customNames: string[]): Promise<Entry[]> {
  const outcome = await settle([snapshot], () => {
    try {
      return entriesIn(document, sourcesOf(snapshot), customNames);
    } catch (error) {
      return error as Error;
    }
  });
  if (outcome instanceof Error) throw outcome;
  return outcome;
}

function describe(source: MarkdownlintRule): Omit<AddedRule, "severity" | "check"> {
  const { names, description, information } = source;
  const [name = "", ...others] = names;
  const isBuiltIn = builtIn.includes(source);
  const prefixed = (each: string): string => `${isBuiltIn ? "markdownlint" : "markdownlint-custom"}/${each}`;
  return {
    id: prefixed(name),
    aliases: [...others.map(prefixed), ...(isBuiltIn ? [name] : [])],
    summary: description,
    explanation: `This is markdownlint's rule ${names.join("/")}${information ? `: ${information.href}` : "."}`,
    fix: { safety: UNSAFE_FIXES.has(name) ? "unsafe" : "safe", summary: "Applies markdownlint's fix, if it has one." },
    examples: () => ({ bad: {}, good: {} }),
  };
}

async function markdownItFor(customRules: readonly MarkdownlintRule[]): Promise<Options["markdownItFactory"]> {
  if (!customRules.some(({ parser = "markdownit" }) => parser === "markdownit")) return undefined;
  const { default: markdownIt } = await import("markdown-it");
  return () => markdownIt({ html: true });
}

function errorsIn(document: Document, options: Options): LintError[] {
  if (!/\.(md|mdc|markdown)$/i.test(document.path) || !document.isUtf8) return [];
  // A file that holds only imports is skipped. So is one that is too large to parse, which `unreadable` reports.
  const hasOnlyImports = !/^(?![ \t]*(@\S+[ \t]*)?$)/m.test(document.text.slice(document.start));
  markdownOf(document);
  if (hasOnlyImports || document.exceededLimits.size) return [];
  try {
    return lint({ ...options, strings: { [document.path]: document.text } })[document.path] ?? [];
  } catch (error) {
    throw new UsageError(`markdownlint failed on ${document.path}: ${redactText(messageOf(error), [document])}`);
  }
}
