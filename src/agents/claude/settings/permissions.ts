// The permission rules of a project's settings.
import { matcherOf } from "../../common/globs.ts";
import { stringsOf, valueOf, type Data } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import { parseJson } from "../../../syntax/json.ts";
import type { Span } from "../../../syntax/span.ts";
import { cached } from "../../../support/collections.ts";
import { LiteralIndex } from "../../../support/literal-index.ts";
import { matchesWildcards } from "../../../support/wildcards.ts";
import { parseRule } from "./permission-faults.ts";
import type { PermissionList } from "./schema.ts";

export interface PermissionRule {
  text: string;
  tool: string;
  /** Undefined for a rule on the whole tool. */
  specifier: string | undefined;
  span: Span;
}

export function permissionsOf(settings: readonly Document[]): Record<PermissionList, PermissionRule[]> {
  const rulesUnder = (key: string): PermissionRule[] =>
    settings
      .flatMap((document) => stringsOf(valueOf(valueOf(dataOf(document), "permissions"), key)))
      .flatMap(({ value: text, span }) => {
        const rule = parseRule(text);
        return rule ? [{ ...rule, text, span }] : [];
      });
  return { allow: rulesUnder("allow"), deny: rulesUnder("deny"), ask: rulesUnder("ask") };
}

/** The first of `rules` that matches a shell command. Letter case does not count here. */
export function denyingRule(rules: readonly PermissionRule[], command: string): PermissionRule | undefined {
  return candidatesOf(rules, command).find(({ tool, specifier = "*" }) => {
    // A trailing ` *`, or the older `:*`, also matches the command without arguments.
    const pattern = specifier.toLowerCase().replace(/:\*$/, " *");
    return (
      tool === "Bash" &&
      [pattern, pattern.replace(/ \*$/, "")].some((form) => matchesWildcards(form, command.toLowerCase()))
    );
  });
}

/** The first of `rules` that keeps `tool` from a project path. */
export function guardingRule(
  rules: readonly PermissionRule[],
  tool: "Read" | "Edit",
  path: string,
): PermissionRule | undefined {
  const inside = [path, `${path.replace(/\/$/, "")}/x`];
  return candidatesOf(rules, path).find(
    (rule) =>
      rule.tool === tool &&
      (rule.specifier === undefined || inside.some(matcherOf([rule.specifier.replace(/^\.\//, "/")]).matches)),
  );
}

const indexes = new WeakMap<readonly PermissionRule[], LiteralIndex<PermissionRule>>();

/** The rules that may match a command or a path. The index is built once for each list. */
export function candidatesOf(rules: readonly PermissionRule[], text: string): PermissionRule[] {
  const literalsOf = ({ specifier = "" }: PermissionRule): string[] => specifier.split(/[[\\].*|[*?:/\s]/s);
  return cached(indexes, rules, () => new LiteralIndex(rules, literalsOf)).candidates(text);
}

function dataOf(settings: Document): Data | undefined {
  return settings.parsed(parseJson).data;
}
