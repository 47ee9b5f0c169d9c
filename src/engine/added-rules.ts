// Rules that are not ours: markdownlint's, and those of a --plugin. Each id has a prefix, as in `team/no-todo`.
import type { Rule } from "../../rules/define-rule.ts";

export interface AddedRule extends Rule {
  /** Its other names in the configuration and in disable comments. */
  aliases?: readonly string[];
  /** True if it runs only where the configuration gives it a severity. */
  isOff?: boolean;
  /** True if it judges each file alone, so that a change need only be judged in the files that it touches. */
  isPerFile?: boolean;
}

export function namesOf({ id, aliases = [] }: AddedRule): string[] {
  return [id, ...aliases];
}

/** Whether `name` belongs to a set of rules that this run has not loaded. Such a name is no mistake. */
export function isNotLoaded(name: string, loaded: readonly Rule[]): boolean {
  const prefix = /^MD\d{3}$/.test(name) ? "markdownlint/" : name.slice(0, name.lastIndexOf("/") + 1);
  return !["", "agents-lint/"].includes(prefix) && !loaded.some(({ id }) => id.startsWith(prefix));
}
