// Tells whether some powers already include another, as `npm *` includes `npm test`.
import { matcherOf } from "../agents/common/globs.ts";
import type { Access, Power } from "../agents/common/powers.ts";
import { cached, compareText, groupBy } from "../support/collections.ts";
import { LiteralIndex } from "../support/literal-index.ts";
import { matchesWildcards } from "../support/wildcards.ts";

/** The most wider rules that are tried for one rule. The limit keeps the time linear. */
const MOST_TRIES = 50;

/** Returns a function that tells whether `powers` grant or forbid all that another power does. */
export function coverageBy(powers: readonly Power[]): (power: Power) => boolean {
  const exact = new Set(powers.map((power) => meaningOf(power)));
  const rules = groupBy(powers, ({ kind, access }) => `${kind} ${access?.action}`);
  const indexes = new Map<string, LiteralIndex<string>>();
  const hasWider = (kind: string, access: Access): boolean => {
    const key = `${kind} ${access.action}`;
    const index = cached(indexes, key, () => {
      const targets = (rules.get(key) ?? []).flatMap((rule) => rule.access?.target ?? []);
      return new LiteralIndex(targets, (target) => target.split(/[[\\].*|[*?/\s]/s));
    });
    return index
      .candidates(access.target)
      .slice(0, MOST_TRIES)
      .some((target) => includes(target, access));
  };
  return (power) => {
    const { kind, access, matcher } = power;
    if (exact.has(meaningOf(power)) || (matcher !== undefined && exact.has(meaningOf(power, "*")))) return true;
    // What is denied need not be asked about.
    return !!access && (hasWider(kind, access) || (kind === "ask" && hasWider("deny", access)));
  };
}

function meaningOf(power: Power, matcher = power.matcher): string {
  const { kind, name, access, value, details = {}, tools } = power;
  const others = Object.entries(details).sort(([a], [b]) => compareText(a, b));
  return JSON.stringify(access ? [kind, access] : [kind, name, matcher, value, others, tools]);
}

function includes(wide: string, { action, target }: Access): boolean {
  if (wide === "*" || wide === target) return true;
  // A trailing ` *` also matches the command without arguments.
  if (action !== "read" && action !== "edit") return matchesWildcards(wide, target) || wide === `${target} *`;
  const startOf = (glob: string): string => /^(~?\/|\.\.\/)?/.exec(glob)?.[0] ?? "";
  if (target === "*" || startOf(wide) !== startOf(target)) return false;
  // A glob is tried as paths that it matches, with a character that only a wildcard matches.
  const [glob = "", narrow = ""] = [wide, target].map((text) => text.slice(startOf(text).length));
  const { matches } = matcherOf([`/${glob}`]);
  return ["\u0001", "\u0001/\u0001"].every(
    (any) => narrow && matches(narrow.replaceAll("**", any).replaceAll("*", "\u0001")),
  );
}
