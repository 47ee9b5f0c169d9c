import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "review-contradiction",
  severity: "warning",
  summary: "A model that read the agent files found two statements that cannot both hold",
  explanation: `Most real contradictions share few words, so it takes a person or a model to find them. An agent that
gets both statements may follow either.

Only \`agents-lint review\` reports this, and it never fails a run. The quotes are checked against the files, but the judgement
is the model's and may be wrong. To silence a finding, put a disable comment that names this rule at either place, or add it to
the baseline with \`agents-lint review --accept\`.`,
  examples: () => ({
    bad: {
      "CLAUDE.md": "Internal collaborators run for real in tests.\n",
      "api/CLAUDE.md": "Tests inject a fake repository.\n",
    },
    good: {
      "CLAUDE.md": "Internal collaborators run for real in tests, except for the repository.\n",
      "api/CLAUDE.md": "Tests inject a fake repository.\n",
    },
  }),
  alsoSilencedAt: "related",
});
