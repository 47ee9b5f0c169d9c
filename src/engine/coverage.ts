// Tells where a run has seen everything. Only there can it call a disable comment or a baseline entry unused.
import type { Project } from "../context/project.ts";
import { isPersonal } from "../support/paths.ts";
import { conflictMarkersOf } from "../syntax/conflicts.ts";
import type { Document } from "../syntax/document.ts";
import { frontMatterOf } from "../syntax/front-matter.ts";
import { parseJsonc } from "../syntax/json.ts";
import { isNotLoaded, namesOf, type AddedRule } from "./added-rules.ts";
import type { Config } from "./config.ts";

/**
 * Returns a function that tells whether this run would have found every finding of a rule in a file, or without a
 * rule, of all rules. Call it after the rules have run, because parsers note the limits that they meet as they go.
 */
export function coverageOf(
  project: Project,
  config: Config,
  rules: readonly AddedRule[],
  perFile: ReadonlySet<string> | undefined,
): (file: string, ruleName: string | undefined) => boolean {
  const { snapshot, documents, isOutOfSight } = project;
  // A finding in one file can depend on any other, so one gap anywhere leaves all of them in doubt.
  const hasGaps = !config.isProjectsOwn || snapshot.isIncomplete() || !documents.every(isReadWhole);
  const byPath = new Map(documents.map((document) => [document.path, document]));

  const ranOn = (rule: AddedRule, file: string): boolean =>
    config.levelOf(rule, file) !== "off" && (!rule.isPerFile || (perFile?.has(file) ?? true));
  const isSeen = (file: string): boolean => {
    const document = byPath.get(file);
    if (!document) return !config.ignores(file) && !isOutOfSight(file);
    // What is reported in a personal file depends on whether git tracks it.
    return !config.ignores(file) && !hasSyntaxError(document) && (!isPersonal(file) || snapshot.isTracked(file));
  };

  return (file, name) => {
    if (hasGaps || !isSeen(file)) return false;
    if (name === undefined) {
      const lacksMarkdownlint = config.usesMarkdownlint && isNotLoaded("markdownlint/", rules);
      return !lacksMarkdownlint && rules.every((rule) => rule.isOff || ranOn(rule, file));
    }
    const rule = rules.find((known) => namesOf(known).includes(name));
    // A rule without `check` did not run: only a change or a review has its findings.
    return rule ? !!rule.check && !rule.checkChange && ranOn(rule, file) : !isNotLoaded(name, rules);
  };
}

function isReadWhole(document: Document): boolean {
  return "bytes" in document.contents && !document.exceededLimits.size && !conflictMarkersOf(document).length;
}

/** Such a file has one finding about its syntax, which hides those about what it says. */
function hasSyntaxError(document: Document): boolean {
  const parsed = document.path.endsWith(".json") ? document.parsed(parseJsonc) : frontMatterOf(document);
  return !document.isUtf8 || parsed?.fault !== undefined;
}
