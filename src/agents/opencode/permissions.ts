// OpenCode's `permission` tables: what they grant, and the rules in them that do nothing.
// https://opencode.ai/docs/permissions/
import { cached } from "../../support/collections.ts";
import { matchesWildcards } from "../../support/wildcards.ts";
import { excerpt, listOf, words } from "../../support/wording.ts";
import { canonical, lastFieldsOf, stringOf, valueOf, type Data, type Field } from "../../syntax/data.ts";
import type { Access, Power } from "../common/powers.ts";
import type { SetupFault } from "../common/setup/format.ts";
import { meantBy, SAME_TOOLS } from "../common/setup/names.ts";

const TOOLS = words("read edit glob grep bash task skill webfetch websearch todowrite external_directory doom_loop");
const ACTIONS: Readonly<Record<string, Access["action"]>> = {
  bash: "run",
  read: "read",
  edit: "edit",
  external_directory: "read",
  webfetch: "fetch",
};
/** At most this many rules with wildcards are tried as the one that overrides a rule, which keeps the time linear. */
const MOST_WILDCARDS = 50;

interface Rule {
  tool: string;
  pattern: string;
  action: string;
  field: Field;
}

/** In the order in which the client tries them. The last one that matches decides. */
function rulesOf(table: Data | undefined): Rule[] {
  const whole = table && stringOf(table) ? [{ key: "*", keySpan: table.span, value: table }] : [];
  return [...whole, ...lastFieldsOf(table)].flatMap((parent) =>
    [parent, ...lastFieldsOf(parent.value)].flatMap((field) => {
      const action = stringOf(field.value);
      return action ? { tool: parent.key, pattern: field === parent ? "*" : field.key, action, field } : [];
    }),
  );
}

const nameOf = ({ tool, pattern }: Rule): string => (pattern === "*" ? tool : `${tool}: ${pattern}`);

/** `path` says where in its file the table stands. */
export function permissionFaults(table: Data | undefined, path: string): SetupFault[] {
  return [...otherNames(table, path), ...overriddenRules(rulesOf(table), path)];
}

function otherNames(table: Data | undefined, path: string): SetupFault[] {
  return lastFieldsOf(table).flatMap(({ key, keySpan, value }) => {
    const meant = /^(write|patch)$/.test(key) ? "edit" : meantBy(key, TOOLS, SAME_TOOLS);
    const inForce = meant && (valueOf(table, meant) ?? valueOf(table, "*"));
    // Without a rule, the tool is allowed.
    if (!meant || canonical(value) === (inForce ? canonical(inForce) : '"allow"')) return [];
    // An ignored "allow" is harmless where a working rule decides for that tool anyway.
    if (inForce && stringOf(value) === "allow") return [];
    return {
      ...{ at: keySpan, subject: `${path}.${key}`, outcome: { effect: "ignores this permission" } },
      reason: `it has no permission called \`${excerpt(key)}\``,
      help: meant === "edit" ? "Use `edit`, which covers every change to a file." : `Write \`${meant}\`.`,
    };
  });
}

function overriddenRules(rules: readonly Rule[], path: string): SetupFault[] {
  // Overriding rules are the widest, so the shortest are kept.
  const wide = [...rules.entries()]
    .filter(([, { pattern }]) => pattern.includes("*"))
    .sort(([, a], [, b]) => a.pattern.length - b.pattern.length)
    .slice(0, MOST_WILDCARDS)
    .sort(([a], [b]) => a - b);
  const lost = new Map<Rule, Rule[]>();
  for (const [index, rule] of rules.entries()) {
    const [position = 0, last] =
      wide.findLast(
        ([, { tool, pattern }]) => matchesWildcards(tool, rule.tool) && matchesWildcards(pattern, rule.pattern),
      ) ?? [];
    if (last && position > index && last.action !== rule.action) cached(lost, last, () => []).push(rule);
  }
  return [...lost].map(([rule, earlier]) => ({
    at: rule.field.keySpan,
    subject: `${path} ${nameOf(rule)}`,
    outcome: {
      effect: `never applies ${listOf(
        earlier.map((each) => `\`${excerpt(nameOf(each))}\``),
        4,
      )}`,
    },
    reason: `the last rule that matches decides, and this later \`${excerpt(rule.field.key)}\` says "${excerpt(rule.action)}"`,
    help: "Move this rule above the narrower ones.",
  }));
}

/** The client allows nearly everything unless it is told otherwise, so a blanket allow is a setting like any other. */
export function permissionPowers(table: Data | undefined): Power[] {
  return rulesOf(table).flatMap((rule): Power[] => {
    const { tool, pattern, action: kind, field } = rule;
    if (kind !== "allow" && kind !== "ask" && kind !== "deny") return [];
    const [name, at] = [nameOf(rule), field.keySpan];
    if (kind === "allow" && pattern === "*" && tool !== "external_directory")
      return [{ kind: "setting", name: `permission.${tool}`, value: kind, at }];
    const action = Object.hasOwn(ACTIONS, tool) ? ACTIONS[tool] : undefined;
    const target = tool === "external_directory" && pattern === "*" ? "/**" : pattern.replace(/^\$HOME\//, "~/");
    return [
      {
        kind,
        name,
        at,
        restricts: kind !== "allow",
        access: action ? { action, target } : { action: "use", target: name },
      },
    ];
  });
}
