// A project with one contradiction and one stale statement, and the findings of a model about it.
export const RULE = ".claude/rules/tests.md";
export const FILES = {
  "CLAUDE.md": "# Shop\n\nInternal collaborators always run for real.\n\nOrders are kept in memory.\n",
  [RULE]: "# Tests\n\nTests inject a fake repository.\n",
  "src/orders.ts": 'import { Pool } from "pg";\n',
};
export const finding = (kind, ...places) => ({
  kind,
  message: "They disagree.",
  places: places.map(([file, quote]) => ({ file, quote })),
});
export const CONFLICT = finding("contradiction", ["CLAUDE.md", "always run for real"], [RULE, "inject a fake"]);
export const STALE = finding("stale", ["CLAUDE.md", "kept in memory"], ["src/orders.ts", 'from "pg"']);
