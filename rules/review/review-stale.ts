import { defineRule } from "../define-rule.ts";

const CODE = { "src/orders.ts": 'import { Pool } from "pg";\n' };

export default defineRule({
  id: "review-stale",
  severity: "warning",
  summary: "A model that read the agent files found a statement that the repository shows to be false",
  explanation: `An agent trusts what its files say about the architecture and behaviour of the code. No search of the
text can tell when that has stopped being true, but a model that reads the code can.

Only \`agents-lint review\` reports this, and it never fails a run. The quotes are checked against the files, but the
judgement is the model's and may be wrong. To silence a finding, put a disable comment that names this rule above the
statement, or add it to the baseline with \`agents-lint review --accept\`.`,
  examples: () => ({
    bad: { "CLAUDE.md": "Orders are kept in memory, and are lost at a restart.\n", ...CODE },
    good: { "CLAUDE.md": "Orders are kept in a database.\n", ...CODE },
  }),
});
