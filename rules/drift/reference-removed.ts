import { lostClaims } from "../../src/claims/removals.ts";
import { placesOf } from "../../src/claims/mentions.ts";
import { groupBy } from "../../src/support/collections.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "reference-removed",
  severity: "error",
  severityVaries: `It is a warning where the text may not rely on what is gone: a line that the same change wrote, a layout
or an agent's usual folder in a skill, a file that was named without its folder, a file's own old name, a heading, or one
of several patterns whose files were deleted. It is advice for a deleted scratch folder such as \`tmp\`, where a deleted
file's bare name stands in a skill or in an example, and where a skill names a dependency of a package that it never mentions.`,
  summary: "This change removes or renames something that instructions rely on",
  explanation: `Instructions mostly become false when the code changes, not when someone edits them. Under \`--staged\`
and \`--since\`, this rule checks each [claim](../stale-facts.md) of instructions, detail files, subagents, skills and
commands against the project before and after the change. It reports those that were true and no longer are, so that the
text can be corrected in the same commit. One cause gives one finding, which lists every place.

Not reported: a path that git now ignores, a thing that its sentence says is gone, a file or folder that the text only
tells the agent to write to, and a log of past work. Cursor's \`globs\` and Copilot's \`applyTo\` count as \`paths:\`. A
removed import is reported by \`import-missing\`.`,
  fix: {
    safety: "safe",
    summary: "Writes the new name in every place, where the change renames a file, a folder or a task.",
  },
  examples: () => {
    const before = { "CLAUDE.md": "Tax is worked out in `src/tax.ts`.\n", "src/tax.ts": "" };
    return {
      before,
      renames: { "src/tax.ts": "src/vat.ts" },
      bad: { "CLAUDE.md": before["CLAUDE.md"], "src/vat.ts": "" },
      good: { "CLAUDE.md": "Tax is worked out in `src/vat.ts`.\n", "src/vat.ts": "" },
    };
  },
  *checkChange(change) {
    for (const places of groupBy(lostClaims(change), ({ cause }) => cause).values()) {
      const first = places.find(({ isCertain }) => isCertain) ?? places.find(({ isVague }) => !isVague) ?? places[0];
      if (!first) continue;
      yield {
        ...placesOf(first.claim, places),
        subject: first.claim.name,
        severity: first.isCertain ? "error" : first.isVague ? "advice" : "warning",
        message: `This change ${first.cause}, but ${places.length > 1 ? `${places.length} places still rely` : "this line still relies"} on it`,
        help: first.help,
        edits: places.flatMap(({ edits = [] }) => edits),
        safety: places.some(({ isUnsafe }) => isUnsafe) ? "unsafe" : "safe",
      };
    }
  },
});
