import { RULES } from "../../../rules/index.ts";
import { namesOf, type AddedRule } from "../../engine/added-rules.ts";
import { formatRuleList, formatRuleListJson } from "../../report/rule-list.ts";
import { formatRulePage } from "../../report/rule-page.ts";
import { diskSnapshot } from "../../repo/disk.ts";
import { UsageError } from "../../support/errors.ts";
import { unknownName } from "../../support/nearest.ts";
import { rootOf, type ProjectFlags } from "../locate.ts";
import { configOf } from "../load-config.ts";
import { print, terminalStyle } from "./terminal.ts";

export function listRules(format: string | undefined): void {
  print(format === "json" ? formatRuleListJson() : formatRuleList(terminalStyle()));
}

export async function explainRule(id: string, flags: ProjectFlags): Promise<void> {
  // Our own rules are explained even where the configuration is broken.
  const rules = RULES.some((rule) => rule.id === id) ? RULES : [...RULES, ...(await addedRules(flags))];
  const rule = rules.find((candidate) => namesOf(candidate).includes(id));
  if (!rule) throw new UsageError(unknownName("rule", id, rules.flatMap(namesOf)));
  print(formatRulePage(rule));
}

async function addedRules(flags: ProjectFlags): Promise<readonly AddedRule[]> {
  return (await configOf(flags, diskSnapshot(rootOf(flags)))).loadAddedRules?.() ?? [];
}
