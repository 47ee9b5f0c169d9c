import { RULE_IDS, RULES } from "../../../rules/index.ts";
import { formatRuleList, formatRuleListJson } from "../../report/rule-list.ts";
import { formatRulePage } from "../../report/rule-page.ts";
import { UsageError } from "../../support/errors.ts";
import { unknownName } from "../../support/nearest.ts";
import { print, terminalStyle } from "./terminal.ts";

export function listRules(format: string | undefined): void {
  print(format === "json" ? formatRuleListJson() : formatRuleList(terminalStyle()));
}

export function explainRule(id: string): void {
  const rule = RULES.find((candidate) => candidate.id === id);
  if (!rule) throw new UsageError(unknownName("rule", id, RULE_IDS));
  print(formatRulePage(rule));
}
