import { parseRule, PATH_TOOL_OF, ruleFaultOf } from "../../src/agents/claude/settings/permission-faults.ts";
import { PERMISSION_LISTS, type PermissionList } from "../../src/agents/claude/settings/schema.ts";
import { permissionsOf } from "../../src/agents/claude/settings/permissions.ts";
import { shadowingRule } from "../../src/agents/claude/settings/shadowed-rules.ts";
import type { Document } from "../../src/syntax/document.ts";
import { itemsOf, stringOf, stringsOf, valueOf, type Data } from "../../src/syntax/data.ts";
import { meantData, replacedFields } from "../../src/syntax/json-faults.ts";
import { describe } from "../../src/syntax/schema.ts";
import type { Project } from "../../src/context/project.ts";
import { groupBy } from "../../src/support/collections.ts";
import { count, excerpt } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { jsonAt } from "../examples.ts";

const EFFECTS: Record<PermissionList, string> = { allow: "allows", deny: "denies", ask: "asks about" };

export default defineRule({
  id: "ineffective-permission",
  severity: "error",
  severityVaries: "An allow rule that another rule overrides is a warning, since the agent only gets less.",
  summary: "A permission rule can never match or is overridden, or a duplicate key discards rules",
  explanation: `A deny rule that matches nothing protects nothing, and looks as if it did. Claude Code skips or never
matches \`read(.env)\`, \`Read (.env)\`, \`Read(".env")\`, \`Read(.env:*)\`, \`Read(*.{pem,key})\`, \`Bash(git:push)\` and
\`WebFetch(example.com)\`. Paths count for \`Read\` and \`Edit\` only, so \`Write(migrations/**)\` does nothing, and \`/etc/x\`
is inside the project: the absolute path is \`//etc/x\`. Of two \`deny\` or \`permissions\` keys, the first is lost.

Deny rules are tried first, then ask rules, however narrow an allow rule is. So \`Bash(npm test)\` under \`allow\` makes no
exception to \`Bash\` under \`deny\` or \`ask\` in the same file.

Not reported: a rule beside the working form of itself, such as \`Write(x)\` beside \`Edit(x)\`, and a heading in the list.`,
  fix: {
    safety: "unsafe",
    summary: "Writes the rule that was probably meant. It then takes effect, so read it first.",
  },
  examples: () => {
    const denying = (rule: string): ReturnType<typeof jsonAt> =>
      jsonAt(".claude/settings.json", { permissions: { deny: [rule] } });
    return { bad: denying("Write(migrations/**)"), good: denying("Edit(migrations/**)") };
  },
  *check(project) {
    for (const { document, folder } of project.setup.settings) {
      const data = meantData(document);
      yield* discarded(data);
      yield* shadowed(document);
      for (const list of PERMISSION_LISTS) yield* inList(project, valueOf(data, "permissions"), list, folder ?? "");
    }
  },
});

function* inList(
  { settings, snapshot }: Project,
  permissions: Data | undefined,
  list: PermissionList,
  folder: string,
): Iterable<Problem> {
  const items = itemsOf(valueOf(permissions, list));
  const written = new Set(items.map((item) => stringOf(item)?.replace("(./", "(")));
  const faults = items.flatMap((item) => {
    const text = stringOf(item);
    if (text === undefined)
      return [
        { item, name: describe(item), reason: "is not text", help: 'Write it as "Tool(pattern)".', instead: undefined },
      ];
    const fault = ruleFaultOf(text, list, settings.newer.tools, (name) => snapshot.list(folder).includes(name));
    return fault && !isCovered(text, fault.instead, list, written) ? [{ ...fault, item, name: text }] : [];
  });
  // One misunderstanding is one finding, however many rules it spoilt.
  for (const [reason, [first, ...others]] of groupBy(faults, (fault) => fault.reason)) {
    if (!first) continue;
    yield {
      at: first.item.span,
      subject: `${list} ${reason}`,
      amount: others.length,
      message: `\`${excerpt(first.name, 60)}\` ${EFFECTS[list]} nothing: it ${reason}${others.length ? ` (and likewise ${count(others.length, "more rule")})` : ""}`,
      help: first.help,
      related: others.map(({ item, help }) => ({ at: item.span, message: help })),
      edits: [first, ...others].flatMap(({ item, instead }) =>
        instead ? [{ ...item.span, text: JSON.stringify(instead) }] : [],
      ),
    };
  }
}

function* shadowed(document: Document): Iterable<Problem> {
  const { allow, deny, ask } = permissionsOf([document]);
  // A pattern that starts with `!` takes paths out of the rules before it.
  const [denying = [], asking = []] = [deny, ask].map((rules) =>
    rules.some(({ text }) => text.includes("(!")) ? rules.filter(({ tool }) => tool === "Bash") : rules,
  );
  const byWinner = groupBy(allow, (rule) => shadowingRule(denying, rule) ?? shadowingRule(asking, rule));
  for (const [winner, [first, ...others]] of byWinner) {
    if (!winner || !first) continue;
    const list = deny.includes(winner) ? "deny" : "ask";
    yield {
      severity: "warning",
      at: first.span,
      subject: `overridden by ${winner.text}`,
      amount: others.length,
      message: `\`${excerpt(first.text, 60)}\` allows nothing: the ${list} rule \`${excerpt(winner.text, 60)}\` overrides it${others.length ? ` (and likewise ${count(others.length, "more rule")})` : ""}`,
      help: `Narrow the ${list} rule, or remove the allow rule.`,
      related: [
        { at: winner.span, message: "this rule wins" },
        ...others.map(({ span }) => ({ at: span, message: "this allows nothing either" })),
      ],
    };
  }
}

/** Whether the author gets what the rule says anyway. */
function isCovered(
  text: string,
  instead: string | undefined,
  list: PermissionList,
  written: Set<string | undefined>,
): boolean {
  const { tool = "", specifier = "" } = parseRule(text) ?? {};
  const meant = parseRule(instead ?? "")?.tool;
  if (meant && [instead?.replace("(./", "("), meant, `${meant}(*)`, `${meant}(**)`].some((rule) => written.has(rule)))
    return true;
  if (!PATH_TOOL_OF.has(tool)) return false;
  // A path that may not be read may not be edited either, and listing the project's files needs no approval.
  return list === "allow"
    ? written.has(tool) || (tool === "Glob" && !/^[~/]/.test(specifier))
    : written.has(`Read(${specifier.replace(/^\.\//, "")})`);
}

function* discarded(data: Data | undefined): Iterable<Problem> {
  const rulesIn = (key: string, value: Data): string[] =>
    PERMISSION_LISTS.flatMap((list) =>
      stringsOf(key === "permissions" ? valueOf(value, list) : key === list ? value : undefined).map(
        (rule) => `${list} ${rule.value}`,
      ),
    );
  for (const { lost, kept } of [...replacedFields(data), ...replacedFields(valueOf(data, "permissions"))]) {
    const left = new Set(rulesIn(kept.key, kept.value));
    const gone = rulesIn(lost.key, lost.value).filter((rule) => !left.has(rule)).length;
    if (!gone) continue;
    yield {
      at: lost.keySpan,
      subject: `twice ${lost.key}`,
      amount: gone,
      message: `A second \`${lost.key}\` replaces this one, which discards ${count(gone, "rule")}`,
      help: "Merge the two.",
      related: [{ at: kept.keySpan, message: "only this one counts" }],
    };
  }
}
