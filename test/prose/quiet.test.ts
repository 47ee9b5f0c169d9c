import { expect, test } from "vitest";
import { findingsOf } from "../support/memory.ts";

/** Advice counts too. */
const reportingRules = (files) => findingsOf(files).map(({ rule }) => rule);
const conflictsIn = (files) => reportingRules(files).filter((rule) => rule.endsWith("contradiction"));
const verdictOn = (first, second = "") => conflictsIn({ "CLAUDE.md": `${first}\n\n@b.md\n`, "b.md": `${second}\n` });
const table = (...rows) =>
  [rows[0], rows[0].map(() => "---"), ...rows.slice(1)].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

const PLANS = table(["Job", "Small plan", "Large plan"], ["Log retention", "3 days", "9 days"]);

test.each([
  [
    "two value columns, in two copies of a table",
    `Small and large plans:\n\n${PLANS}`,
    `Small and large plans:\n\n${PLANS.replace("Log retention", "**Log retention**")}`,
  ],
  [
    "one row name under two column headings",
    `Timeouts and intervals:\n\n${table(["Job", "Timeout"], ["Backup", "5 minutes"])}`,
    `Timeouts and intervals:\n\n${table(["Job", "Interval"], ["Backup", "2 hours"])}`,
  ],
  ["keywords as the names of rows", table(["Part", "Points"], ["NEVER rules", "3"], ["ALWAYS rules", "3"])],
  ["keywords as the names of sections", "- NEVER section\n- ALWAYS section"],
  ["keywords as the names of rules", "Put NEVER rules in bold.", "Put ALWAYS rules in bold."],
  ["two bans in either order", "No threads, no sockets.", "Plain types, no sockets, no threads."],
  ["two bans in either order, in Spanish", "No hilos, no sockets.", "Tipos simples, no sockets, no hilos."],
  ["two rows of a table", table(["Tier", "Share"], ["Gold", "20%"], ["Gold", "35%"])],
  [
    "a folder tree in a plain fence",
    "```\nbundle/\n  .meta/\n    info.json\n  tasks/\n```",
    "**Important**: Task folders (`tasks/`, `jobs/`) must be at the bundle root, NOT inside `.meta/`.",
  ],
  ["a list of supported versions", "Supported:\n\n- Node 20\n- Node 22"],
  ["a list of what there is", "## Integrations\n\n- gRPC services\n- REST API clients"],
  ["estimates", "Suite timeout: ~4 minutes", "Suite timeout: ~6 minutes"],
  ["branches of a decision", "Small if:\n\n- at most 3 modules", "Large if:\n\n- at least 6 modules"],
  ["steps", "Then: Go to step 3.", "Then: Go to step 7."],
  ["classes of status codes", "Always log 4xx upload errors.", "Always log 5xx upload errors."],
  ["a count and a measure", "- Keep under 300 lines changed.", "- Keep under 12 files changed."],
  ["a form filled in twice", "## Slack\n\nChannel type: `slack`\n\n## Matrix\n\nChannel type: `matrix`"],
  ["an empty field", "- Queue: N/A", "All queues run on Sidekiq."],
  ["a description in a field", "- Test functions: Descriptive names", "Write all test functions with Hypothesis."],
  ["a naming case and a tool", "Widgets: PascalCase", "Build all widgets with Lit."],
  ["two names of one tool", "Use `hg` for all version tracking.", "Use Mercurial (`hg`) for version tracking."],
  ["an optional item", "Use Tailwind classes for all styling.", "- Styling: Scoped CSS (optional)"],
  [
    "a value's words on both sides of an and",
    "Components and classes should use PascalCase.",
    "Use function components.",
  ],
  ["a subject of two nouns", "## Branches\n\nThe dev and build servers share one disk.", "Open PRs against main."],
  ["a word and its negation", "Do not comment obvious code.", "Use comments to explain non-obvious code."],
  ["finding a thing and making it", "- ❌ Create import cycles", "- ✅ Detect import cycles"],
  ["new things and those that exist", "Do not create a new worktree.", "Use the existing worktree."],
  ["cosas nuevas y las que existen", "No crear tablas nuevas.", "Usar las tablas existentes."],
  ["a ban on a list that is narrowed", "Don't add icons, badges, and labels to hidden tabs.", "Add icons for menus."],
  ["a setter", "Never return a value from a setter.", "Make sure getters always return a value."],
  ["the any type", "Don't use the any type.", "Use `import type` for types."],
  ["another verb", "Don't assign values in predicates.", "Make sure predicates are compared to known values."],
  ["an adjective after have", "Don't have duplicate shebangs.", "Use shebangs in scripts."],
  ["a ban on a quoted text", 'Do not include any "written by a bot" footers.', "Add footers to pages."],
  ["a ban and the detail below it", "- Do not rely on environment variables\n  - Set mock environment variables"],
  ["a ban for the moment", "Do not run the linter now.", "Run the linter."],
  ["the blanks of a template", "- [Risk 1 with required owner]\n- [Risk 2 with required owner]"],
  ["an answer in a table", table(["Agent", "Slow"], ["plan-reviewer", "No"]), "Review plans before merging."],
  ["what a tool does not do", "**The bot will not:**\n\n- Merge branches", "Do not merge branches."],
  ["a report", "No warnings logged.", "Log warnings."],
  ["a negation without its verb", "Totals add up, but session counts don't.", "Include session counts."],
  ["a verb that shares only its object", "Do not critique patterns.", "Include test patterns."],
  ["skipping ahead", "Skip to the summary.", "Always write the summary."],
  ["a named mistake", "## Common mistakes\n\n- No alt text", "Add alt text."],
  ["a mistaken preference", "## Anti-patterns\n\n- Using enums instead of unions", "Prefer unions over enums."],
  ["an order with its only case", "Do not ask the user.", "Only ask the user if the lookup fails."],
  [
    "a case that one list excepts",
    "- Don't add focus styles to static list rows.\n- Add focus styles to static list rows with `role`.",
  ],
])("sees no conflict in %s", (_, first, second = "") => {
  expect(verdictOn(first, second)).toEqual([]);
});

test("confines a ban with 'here' to its folder", () => {
  const order = "Handlers should contain business logic.\n";
  expect(conflictsIn({ "CLAUDE.md": order, "db/CLAUDE.md": "No business logic here.\n" })).toEqual([]);
  expect(conflictsIn({ "CLAUDE.md": `${order}\nNo business logic here.\n` })).toEqual(["possible-contradiction"]);
});

test("still compares one column of two tables", () => {
  const [short, long] = ["5 minutes", "9 minutes"].map((value) => table(["Job", "Timeout"], ["Backup", value]));
  expect(verdictOn(short, long)).toEqual(["contradiction"]);
});

test.each(["- Max line length: 80\n- Max line length: 120", "- Package manager: npm\n- Package manager: pnpm"])(
  "still reports one setting that a list gives twice: %j",
  (list) => {
    expect(verdictOn(list)).toEqual(["possible-contradiction"]);
  },
);

test("is never certain of one value among several in a row", () => {
  expect(verdictOn(PLANS, "Log retention: 5 days")).toEqual(["possible-contradiction"]);
});

test("takes the placeholder of an empty section for no instruction", () => {
  const text = "<notes>\n\n# Tasks\n\n*No pending tasks*\n</notes>\n";
  expect(reportingRules({ "CLAUDE.md": text, "api/CLAUDE.md": text })).not.toContain("duplicate-instruction");
});
