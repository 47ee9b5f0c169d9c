import { falseClaimsOf } from "../../src/claims/claim.ts";
import { evidenceFor } from "../../src/claims/evidence.ts";
import { linkClaims, partName, successorOf, targetOf } from "../../src/claims/links.ts";
import { mentionsOf, placesOf, sinceWhen } from "../../src/claims/mentions.ts";
import { isUnreal } from "../../src/claims/wording.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "stale-link",
  severity: "warning",
  severityVaries:
    "It is advice for a link within one file, and for a named section outside instruction files, unless the heading existed while the text named it.",
  summary: "Instructions point to an anchor or a section that its file lacks",
  explanation: `The agent opens the file, does not find the part, and goes on without it. The rule reads anchors such as
\`guide.md#releasing\`, and sections that are named beside their file, as in \`the "Releasing" section of guide.md\` or
\`guide.md § Releasing\`.

Anchors are made as GitHub makes them, but only their letters and digits must agree. An HTML \`id\` counts. A named section
is not reported if its words appear anywhere in the file. A file that is missing is reported by \`stale-path\`.`,
  fix: { safety: "unsafe", summary: "Writes the anchor of the heading that took the place of the lost one." },
  examples: () => {
    const guide = { "docs/guide.md": "# Guide\n\n## Shipping\n\nTag the commit.\n" };
    return {
      bad: { "CLAUDE.md": "Follow [the steps](docs/guide.md#releasing).\n", ...guide },
      good: { "CLAUDE.md": "Follow [the steps](docs/guide.md#shipping).\n", ...guide },
    };
  },
  alsoSilencedAt: "related",
  *check(project) {
    for (const mentions of mentionsOf(falseClaimsOf(linkClaims, project), ({ name }) => name)) {
      const { claim, text } = mentions[0];
      const { file } = claim.span;
      const target = targetOf(claim, project, file);
      const message = `${target?.path ?? file} has no ${partName(claim)}`;
      yield {
        ...placesOf(claim, mentions),
        subject: claim.name,
        severity: "advice",
        message,
        help: "Point to the heading that has this text now, or remove the reference.",
        involves: [target?.path ?? file],
        withPast(past) {
          const evidence = evidenceFor(linkClaims, claim, project, past);
          const isProven = evidence.held === "when-written";
          if (!isProven && isUnreal(text.document, claim.span)) return undefined;
          const successor = evidence.state && successorOf(claim, targetOf(claim, evidence.state, file), target);
          const isSure = claim.path !== "" && (claim.form !== "section" || text.role === "instructions");
          return {
            severity: isProven || isSure ? "warning" : "advice",
            message: message + sinceWhen(evidence, successor && `#${successor}`),
            ...(successor && {
              help: `Write #${successor}.`,
              edits: mentions.map((each) => ({ ...each.claim.span, text: successor })),
            }),
          };
        },
      };
    }
  },
});
