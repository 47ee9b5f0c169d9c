import { groupedByPlace, lossInWords, quoterOf } from "../../src/change/power-list.ts";
import { differencesOf, powersOf } from "../../src/change/powers.ts";
import { startOf } from "../../src/syntax/span.ts";
import { groupBy } from "../../src/support/collections.ts";
import { digest } from "../../src/support/digest.ts";
import { count, listOf } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { riskOf } from "./risks.ts";

const SETTINGS = ".claude/settings.json";

export default defineRule({
  id: "risky-config",
  severity: "warning",
  severityVaries:
    "What teams often choose knowingly is a warning only in the change that adds it, and advice afterwards: a proxy, " +
    "an API address on the same machine, a mode that skips prompts, a read of `.env`, and an installer in a hook's " +
    "script.",
  summary: "Shared settings give the agent a dangerous power, or a change takes a guard away",
  explanation: `Settings in git apply to everybody who opens the project, and a reviewer easily misses one line of JSON.
These are reported:

- an allow rule for every command, such as \`Bash(*)\` or \`Bash(sudo:*)\`;
- an allow rule or an added folder that opens credentials, such as \`~/.ssh\` or the whole home folder;
- a hook, MCP server or helper command that downloads code and runs it;
- a token that goes to another machine over plain HTTP;
- another API address, a proxy, or a variable that loads code into every command;
- \`disableAllHooks\`, and a mode that skips every prompt. Where the client ignores the mode, the message says so.

With \`--staged\` or \`--since\` it also reports a deny rule, a guard or a protective setting that the change takes away. A
guard is a hook that runs before a tool and can block it. A rule that is replaced by a wider one is not lost.

Narrow rules such as \`Bash(npm test:*)\` are not reported. Neither is the whole shell in a skill's \`allowed-tools\`,
nor a \`settings.local.json\` that git does not track. JSON has no comments, so to accept a risk on purpose, run
\`agents-lint baseline\`. The report of a change also
[lists every power that it adds](../pull-requests.md#what-a-change-lets-the-agent-do), dangerous or not.`,
  examples: () => ({
    bad: { [SETTINGS]: '{ "permissions": { "allow": ["Bash(*)"] } }\n' },
    good: { [SETTINGS]: '{ "permissions": { "allow": ["Bash(npm test:*)"] } }\n' },
  }),
  *check(project) {
    const quote = quoterOf(project);
    for (const power of powersOf(project)) {
      const risk = riskOf(power, quote);
      if (!risk) continue;
      const { kind, name, access, value = "", at, ignored } = power;
      const weight = ignored && risk.weight === "always" ? "if-new" : risk.weight;
      yield {
        at,
        // The value may be a secret that nothing recognises, and the baseline stores the subject.
        subject: access ? `${access.action} ${access.target}` : `${kind} ${name} ${digest(value).slice(0, 6)}`,
        message: ignored ? `${risk.message}. It has no effect here: ${ignored}` : risk.message,
        help: risk.help,
        // It counts as worse once it takes effect.
        amount: ignored ? 0 : 1,
        severity: weight === "always" ? "warning" : "advice",
        severityIfNew: "warning",
      };
    }
  },
  *checkChange(change): Iterable<Problem> {
    const quote = quoterOf(change.before, change.after);
    // What makes the client ignore a restriction has a finding of its own. Who is asked in place of a rule is a choice.
    const losses = differencesOf(change).filter(
      ({ isLost, before, after }) =>
        isLost && !after?.ignored && before.kind !== "ask" && !before.isMinor && before.scope?.kind !== "definition",
    );
    const byFile = groupBy(groupedByPlace(losses), ([{ before }]) => `${before?.kind === "deny"} ${before?.at.file}`);
    for (const group of byFile.values()) {
      const lost = group.flatMap(([{ before, after }, matchers]) => (before ? [{ before, after, matchers }] : []));
      for (const { before, after, matchers } of lost[0]?.before.kind === "deny" ? lost.slice(0, 1) : lost) {
        const names = before.kind === "deny" ? lost.map((each) => quote(each.before.name)) : [];
        yield {
          at: after?.at ?? startOf(change.renames.get(before.at.file) ?? before.at.file),
          subject: `lost ${before.kind} ${before.name} ${digest(before.value ?? "").slice(0, 6)}`,
          message:
            names.length > 1
              ? `This change takes away ${count(names.length, "deny rule")}: ${listOf(names, 5)}`
              : `After this change ${lossInWords(before, after, matchers, quote)}`,
          help: "Put it back, or tell the reviewer what protects against this now.",
        };
      }
    }
  },
});
