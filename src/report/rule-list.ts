import { RULE_GROUPS, RULES } from "../../rules/index.ts";
import { safeJson } from "./safe-text.ts";
import { SEVERITY_COLOURS, type Style } from "./style.ts";

export function formatRuleList(style: Style): string {
  const width = Math.max(...RULES.map(({ id }) => id.length));
  const groups = Object.entries(RULE_GROUPS).map(([title, rules]) => {
    const rows = rules.map(({ id, severity, severityVaries, fix, summary }) => {
      const fixing = fix ? (fix.safety === "safe" ? "fix" : "unsafe fix") : "";
      const level = `${severity}${severityVaries ? "*" : ""}`.padEnd(8);
      return `  ${id.padEnd(width)}  ${style(SEVERITY_COLOURS[severity], level)}  ${fixing.padEnd(10)}  ${summary}`;
    });
    return [style("bold", title), ...rows].join("\n");
  });
  const note = "* The severity of a finding depends on its evidence.";
  return `${groups.join("\n\n")}\n\n${note}\nTo read about one rule: agents-lint explain RULE\n`;
}

export function formatRuleListJson(): string {
  const rules = RULES.map(({ id, severity, severityVaries, summary, fix }) => ({
    id,
    severity,
    severityVaries: severityVaries ?? null,
    summary,
    fix: fix?.safety ?? null,
  }));
  return safeJson({ version: 1, rules });
}
