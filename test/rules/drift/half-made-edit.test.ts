import fc from "fast-check";
import { expect, test } from "vitest";
import { findingsOf, rulesOf, testerOf, withFrontMatter } from "../../support/memory.ts";
import { repository } from "../../support/repository.ts";

const SKILL = ".claude/skills/s/SKILL.md";
const skill = (body) => withFrontMatter("name: s\ndescription: Ships a release", `${body}\n`);

/** The skill's text after the fix, when CLAUDE.md goes from `old` to `now`. Undefined if nothing is reported. */
async function carried(old, now, other, code = {}) {
  const before = { ...code, "CLAUDE.md": `# Shop\n\n${old}\n`, [SKILL]: skill(other) };
  const after = { ...before, "CLAUDE.md": `# Shop\n\n${now}\n` };
  const rule = testerOf("half-made-edit", { before });
  return rule.severities(after).includes("warning")
    ? (await rule.fixed(after))[SKILL].split("---\n")[2].trim()
    : undefined;
}

test.each([
  ["a class", "Orders enter through `%`.", "Call % twice: `%.place()`.", "OrderFacade", "OrderService"],
  ["a path", "Prices are in `%`.", "Read ./% first.", "lib/prices.py", "shop/costs.py"],
  ["a folder", "Widgets are in `%/ui/`.", "Start from `%/forms/a.tsx`.", "src/parts", "src/widgets"],
  ["a command", "Check it with `%`.", "```sh\n% # first\n```", "npm run check", "pnpm run check"],
  ["a slash command", "Then run % on it.", "User: %", "/make_plan", "/draft_plan"],
  ["a count", "The shop has % warehouses in all.", "| Warehouses | % |", "12", "14"],
  ["a count in two languages", "There are % commands.", "Hay % comandos.", "31", "33"],
  ["a version", "La base es Postgres % con réplica.", "Probá contra Postgres % antes.", "15.4", "16.2"],
  ["a major version", "We build on Node % here.", "Install Node v%.", "20", "22"],
  ["a port", "The API listens on port %.", "Open http://localhost:%/docs.", "3000", "4100"],
  ["a limit", "Keep files under % lines.", "Split any file over % lines.", "300", "250"],
  ["a share", "Coverage must reach %%.", "Check that coverage is %% or more.", "80", "85"],
  ["a task", "Run `make %` before a commit.", "1. Run `make %`.", "check", "verify"],
  ["a variable", "Set `%` first.", "export %=x; psql $%", "DB_URL", "DATABASE_URL"],
  [
    "a port in Spanish",
    "Escucha en el puerto %.",
    "API_PORT=%\r\nuvicorn --port %\r\ncurl 127.0.0.1:%",
    "8000",
    "8080",
  ],
  ["a name in Chinese text", "订单通过%进入。", "调用%下单。", "OrderFacade", "OrderService"],
  ["a count in Chinese text", "系统共有%个仓库，分布各地。", "先通知%个仓库。", "12", "14"],
  ["a count in German", "Es gibt % Lagerhäuser.", "Alle % Lagerhäuser prüfen.", "12", "14"],
  ["a name in Russian text", "Заказы идут через `%`.", "Вызовите `%`.", "place_order", "submit_order"],
])("carries over %s", async (_, line, other, from, to) => {
  const fill = (text, value) => text.replace(/%(%?)/g, (_, sign) => value + sign);
  const code = { "shop/costs.py": "", "src/widgets/ui/a.tsx": "" };
  expect(await carried(fill(line, from), fill(line, to), fill(other, from), code)).toBe(fill(other, to));
});

test.each([
  ["the same number of another thing", "It has 12 warehouses.", "It has 14 warehouses.", "Wait 12 minutes."],
  [
    "another thing with the same unit",
    "Uploads stop after 30 seconds.",
    "Uploads stop after 60 seconds.",
    "Poll every 30 seconds.",
  ],
  ["a longer number", "It has 12 warehouses.", "It has 14 warehouses.", "They plan 120 warehouses."],
  ["a step's number", "We are in phase 12 now.", "We are in phase 13 now.", "Phase 12 added carts."],
  ["a level's number", "The bot is at level 1 today.", "The bot is at level 2 today.", "A bot at level 1 only reads."],
  ["an item's number", "11. Deploy the shop.", "12. Deploy the shop.", "11. Deploy the docs."],
  ["a heading's number", "### Source 3: the defaults", "### Source 4: the defaults", "### Source 3: local defaults"],
  ["a path that goes to the home folder", "Read `conf/a.json`.", "Read `~/conf/a.json`.", "Read `conf/a.json` too."],
  ["a path that goes below a variable", "Read `conf/a.json`.", "Read `${TOP}/conf/a.json`.", "Edit `conf/a.json`."],
  ["a path that goes two folders up", "Read `../conf/a.json`.", "Read `../../conf/a.json`.", "Edit `../conf/a.json`."],
  ["a placeholder's name", "Edit `src/<id>/a.ts`.", "Edit `src/<name>/a.ts`.", "Read `src/<id>/a.ts` too."],
  ["each document's version", "VERSION: 2.0.0", "VERSION: 2.0.1", "VERSION: 2.0.0"],
  ["a date", "Updated 2025-01-02.", "Updated 2025-03-04.", "Updated 2025-01-02."],
  ["a line with both names", "Use `OrderFacade`.", "Use `OrderService`.", "`OrderFacade` is `OrderService` now."],
  ["a line that says it is gone", "Use `OrderFacade`.", "Use `OrderService`.", "We removed `OrderFacade`."],
  [
    "a name that the change also writes",
    "Use `OrderFacade`.",
    "Use `OrderService`.\n\nRefunds need `OrderFacade`.",
    "See `OrderFacade`.",
  ],
  [
    "a name that was split",
    "Read `a_old` now.\n\nWrite to `a_old` later.",
    "Read `a_in` now.\n\nWrite to `a_out` later.",
    "See `a_old`.",
  ],
  [
    "another of the known values",
    "- `DRAFT`: carts\n- `LIVE`: tax",
    "- `LIVE`: carts\n- `LIVE`: tax",
    "- `DRAFT`: refunds",
  ],
  ["a folder's name as a plain word", "- `store/`: saved carts", "- `state/`: saved carts", "Never store cards."],
  [
    "the count of another entry",
    "- cart.py (9 tests)\n- tax.py (11 tests)\n- ship.py (4 tests)",
    "- cart.py (9 tests)\n- tax.py (13 tests)\n- ship.py (4 tests)",
    "- auth.py (11 tests)",
  ],
  ["another setting's value", "MAIN_MODEL=tiny-2.0", "MAIN_MODEL=tiny-2.1", "FALLBACK_MODEL=tiny-2.0"],
  ["a bare file name", "Add it to `Cart.tsx` now.", "Add it to `parts/Cart.tsx` now.", "- Cart.tsx draws the cart"],
  ["a bare folder name", "- `jobs`: the workers", "- `src/jobs`: the workers", "It has `jobs/` and `routes/`."],
  ["another unit", "Uploads stop after 30 seconds.", "Uploads stop after 2 minutes.", "Uploads stop after 30 seconds."],
  ["a shorter number", "It takes 100,000 orders.", "It takes 100k orders.", "Load 100,000 orders."],
  ["another mail address", "Log in as qa@shop.test.", "Log in as qa@eu.shop.test.", "Write to boss@shop.test."],
  ["an example's variable", "```ts\nsave(oldCart);\n```", "```ts\nsave(newCart);\n```", "```ts\nload(oldCart);\n```"],
  ["a shell's variable", "Write `$wt/state.json`.", "Write `$root/state.json`.", "Read `$wt/state.json`."],
  ["a name that is only qualified", "Grant `shop-pty`.", "Grant `shop-pty:default`.", "The plugin is `shop-pty`."],
  [
    "a log",
    "Coverage is 94% now.",
    "Coverage is 95% now.",
    "Coverage: 92%\n\nA\n\nB\n\nCoverage: 93%\n\nC\n\nD\n\nCoverage: 94%",
  ],
  ["a lower bound", "It has 40 modules.", "It has 49 modules.", "Check all 40+ modules."],
  ["the home folder", "Builds are in `~/out/app`.", "Builds are in `/home/ci/out/app`.", "Go to `~/out/app`."],
  ["a date with a month's name", "## Faults (14-Feb-2026)", "## Faults (10-Mar-2026)", "## State (14-Feb-2026)"],
  [
    "an example's number",
    "```sql\nicon VARCHAR(50),\n```",
    "```sql\nicon VARCHAR(100),\n```",
    "Add theme VARCHAR(50).",
  ],
  ["a section's number", "### 4.1 Check the build", "### 1.1 Check the build", "### 4.1 Check the lockfile"],
  ["a command with a folder", "Run `bun run db`.", "Run `cd api && bun run db`.", "In api/, start `bun run db`."],
  ["a list in another order", "CI runs types/lint/test.", "CI runs lint/types/test/build.", "Run types/lint/test."],
  ["a shortened name", "The voice is voices/es/vits.", "The voice is es/vits.", "Load voices/es/vits."],
  [
    "a path that is only extended",
    "Write it to `out/plans/`.",
    "Write it to `out/plans/today.md`.",
    "Read `out/plans/`.",
  ],
])("passes %s", async (_, old, now, other) => {
  expect(await carried(old, now, other)).toBeUndefined();
});

test("passes another example while the old file stays", async () => {
  const edit = ["Read `a/one.ts` first.", "Read `a/two.ts` first.", "Sessions are in `a/one.ts`."] as const;
  expect(await carried(...edit, { "a/one.ts": "", "a/two.ts": "" })).toBeUndefined();
  expect(await carried(...edit, { "a/two.ts": "" })).toBe("Sessions are in `a/two.ts`.");
});

test("passes another task while the old one stays", async () => {
  const edit = ["Run `make check` first.", "Run `make verify` first.", "Run `make check`."] as const;
  expect(await carried(...edit, { Makefile: "check:\n\ttrue\nverify:\n\ttrue\n" })).toBeUndefined();
});

test("is the one finding where the edit also makes two sentences conflict", () => {
  const before = {
    "CLAUDE.md": "- Keep lines under 100 characters.\n",
    ".claude/rules/a.md": "- The maximum line length is 100 characters.\n",
  };
  const after = { ...before, "CLAUDE.md": "- Keep lines under 120 characters.\n" };
  expect(rulesOf(after, {}, { before })).toEqual(["half-made-edit"]);
});

test("a line that is written anew gives advice, unless the code has the new name", () => {
  const severities = (code) => {
    const before = {
      ...code,
      "CLAUDE.md": "Orders always enter through `OrderFacade`, which checks them first.\n",
      [SKILL]: skill("Call `OrderFacade`."),
    };
    const after = { ...before, "CLAUDE.md": "Orders enter through `OrderService`, which logs.\n" };
    return testerOf("half-made-edit", { before }).severities(after);
  };
  expect(severities({})).toEqual(["advice"]);
  expect(severities({ "a.ts": "class OrderService {}" })).toEqual(["warning"]);
});

test.each([
  ["a path that is in neither spelling", "Write to `out/notes/a.md`.", "out/notes/a.md", "out/drafts/a.md"],
  ["a folder put in front", "Run `scripts/find.sh` first.", "scripts/find.sh", "tools/scripts/find.sh"],
  ["a launcher put in front", "Run `ship --prod` last.", "ship --prod", "npx ship --prod"],
  ["an unrelated name", "It redirects to `/units`.", "/units", "/contexts"],
])("%s gives advice", (_, line, from, to) => {
  const before = { "CLAUDE.md": `${line}\n`, [SKILL]: skill(`See \`${from}\`.`), "tools/scripts/find.sh": "" };
  const after = { ...before, "CLAUDE.md": `${line.replace(from, to)}\n` };
  expect(testerOf("half-made-edit", { before }).severities(after)).toEqual(["advice"]);
});

test.each([
  ["\n", "advice"],
  ["\r\n", "advice"],
  ["\n\nSo far.\n\n", "warning"],
])("a value that stays in a row after %j gives %s", (gap, severity) => {
  const table = (model) => `| Job | Model |\n|---|---|\n| plan | ${model} |${gap}| review | tiny-model-1 |\n`;
  const before = { "CLAUDE.md": table("tiny-model-1") };
  const after = { "CLAUDE.md": table("tiny-model-2") };
  expect(testerOf("half-made-edit", { before }).severities(after)).toEqual([severity]);
});

test("passes the model of another subagent", () => {
  const agent = (name, model) => ({
    [`.claude/agents/${name}.md`]: withFrontMatter(`name: ${name}\ndescription: d\nmodel: ${model}`),
  });
  const before = { ...agent("a", "claude-opus-4-1"), ...agent("b", "claude-opus-4-1") };
  expect(testerOf("half-made-edit", { before }).findings({ ...before, ...agent("a", "claude-opus-4-5") })).toEqual([]);
});

test("passes a name that the code still has", async () => {
  const edit = ["Start at `OrderFacade`.", "Start at `OrderService`.", "Mock `OrderFacade`."] as const;
  expect(await carried(...edit, { "a.ts": "class OrderFacade {}\nclass OrderService {}" })).toBeUndefined();
  expect(await carried(...edit, { "a.ts": "class OrderService {}" })).toBe("Mock `OrderService`.");
});

test("gives one finding for one edit, and names every place", () => {
  const before = {
    "CLAUDE.md": "Use `OrderFacade`.\n\nMock `OrderFacade` here.\n",
    "GEMINI.md": "See `OrderFacade`.\n",
    ".claude/notes.md": "Ask `OrderFacade`.\n",
    ".claude/plans/a.md": "Add `OrderFacade`.\n",
  };
  const after = { ...before, "CLAUDE.md": before["CLAUDE.md"].replace("Facade", "Service") };
  const [finding, ...others] = testerOf("half-made-edit", { before }).findings(after);
  expect(others).toEqual([]);
  expect(finding.message).toBe(
    "This change turns `OrderFacade` into `OrderService` in CLAUDE.md:1, but 3 other lines still say `OrderFacade`",
  );
  expect([finding, ...finding.related].map(({ file, line }) => `${file}:${line}`)).toEqual([
    "CLAUDE.md:3",
    "CLAUDE.md:1",
    "GEMINI.md:1",
    ".claude/notes.md:1",
  ]);
});

test.each([
  ["api/CLAUDE.md", "CLAUDE.md", 1],
  ["api/CLAUDE.md", "web/CLAUDE.md", 0],
  ["CLAUDE.local.md", "CLAUDE.md", 0],
])("an edit in %s and a leftover in %s give %i", (edited, other, findings) => {
  const before = { [edited]: "It listens on port 3000.\n", [other]: "Open port 3000.\n" };
  const after = { ...before, [edited]: "It listens on port 4000.\n" };
  expect(testerOf("half-made-edit", { before }).findings(after)).toHaveLength(findings);
});

test("leaves a renamed file to reference-removed, and a flat contradiction to its rule", () => {
  const before = { "CLAUDE.md": "See `src/tax.ts`.\n\nTax is in `src/tax.ts`.\n", "src/tax.ts": "" };
  const after = { "CLAUDE.md": before["CLAUDE.md"].replace("tax", "vat"), "src/vat.ts": "" };
  expect(rulesOf(after, {}, { before, renames: { "src/tax.ts": "src/vat.ts" } })).toEqual(["reference-removed"]);
  const twice = { "CLAUDE.md": "Use Node 20.\n", "api/CLAUDE.md": "Use Node 20.\n" };
  expect(rulesOf({ ...twice, "CLAUDE.md": "Use Node 22.\n" }, {}, { before: twice })).toEqual(["contradiction"]);
});

const SHARED = "- Prices are in cents.\n- Ids are strings.\n- Dates are in UTC.\n- Always squash first.\n";

test("carries an edited line over to Cursor's copy, as its one finding", async () => {
  const cursor = (text) => withFrontMatter("alwaysApply: true", text);
  const before = { "AGENTS.md": SHARED, "CLAUDE.md": "@AGENTS.md\n", ".cursor/rules/main.mdc": cursor(SHARED) };
  const edited = SHARED.replace("Always squash", "Rebase on main");
  const after = { ...before, "AGENTS.md": edited };
  expect(rulesOf(after, {}, { before })).toEqual(["half-made-edit"]);
  expect(rulesOf(after)).toEqual(["agent-divergence"]);
  expect((await testerOf("half-made-edit", { before }).fixed(after))[".cursor/rules/main.mdc"]).toBe(cursor(edited));
});

test("carries an edited line over to a copy with other bullets and line ends", async () => {
  const restyled = (text) => text.replaceAll("- ", "* ").replaceAll("\n", "\r\n");
  const before = { "AGENTS.md": SHARED, "GEMINI.md": restyled(SHARED) };
  const edited = SHARED.replace("Always squash", "Rebase on main");
  const fixed = await testerOf("half-made-edit", { before }).fixed({ ...before, "AGENTS.md": edited });
  expect(fixed["GEMINI.md"]).toBe(restyled(edited));
});

test.each([
  ["Never squash first.", "warning"],
  ["Always squash first, for example with a rebase.", "advice"],
])("a copy that lacks the edit %j gives %s", (edited, severity) => {
  const before = { "AGENTS.md": SHARED, "GEMINI.md": SHARED };
  const after = { ...before, "AGENTS.md": SHARED.replace("Always squash first.", edited) };
  expect(testerOf("half-made-edit", { before }).severities(after)).toEqual([severity]);
});

test.each([
  ["Review the branch before you merge it into main.", ["advice"]],
  ["Rename the branch before you merge it.", []],
  ["Rename the branch before you merge it into main, and tag it.", []],
  ["Branches get renamed, then merged into main.", []],
])("a line that two unlike files share, edited to %j, gives %j", (edited, severities) => {
  const line = "Rename the branch before you merge it into main.";
  const before = { "CLAUDE.md": `Prices are in cents.\n\n${line}\n`, ".claude/rules/git.md": `${line}\n` };
  const after = { ...before, "CLAUDE.md": before["CLAUDE.md"].replace(line, edited) };
  expect(testerOf("half-made-edit", { before }).severities(after)).toEqual(severities);
});

test("wrapping one copy anew is no edit", () => {
  const before = { "AGENTS.md": SHARED + "Keep every order small and\neasy to undo.\n" };
  before["GEMINI.md"] = before["AGENTS.md"];
  const after = { ...before, "AGENTS.md": SHARED + "Keep every order small and easy to undo.\n" };
  expect(testerOf("half-made-edit", { before }).findings(after)).toEqual([]);
});

test("takes two commands of different names for variants", () => {
  const before = { ".claude/commands/ship.md": SHARED, ".claude/commands/ship-fast.md": SHARED };
  const after = { ...before, ".claude/commands/ship.md": SHARED.replace("Always squash", "Rebase on main") };
  expect(testerOf("half-made-edit", { before }).findings(after)).toEqual([]);
});

test("moving lines and changing line ends is no edit", () => {
  const lines = ["Use `OrderFacade`.", "Use `OrderService`.", "It has 12 shops.", "It has 14 shops.", "Port 3000."];
  const before = { "CLAUDE.md": lines.join("\n"), [SKILL]: skill(lines.join("\n")) };
  const orders = fc.shuffledSubarray(lines, { minLength: lines.length });
  fc.assert(
    fc.property(orders, fc.constantFrom("\n", "\r\n", "\n\n"), (shuffled, end) => {
      const found = findingsOf({ ...before, "CLAUDE.md": `\uFEFF${shuffled.join(end)}` }, {}, { before });
      expect(found.filter(({ rule }) => rule === "half-made-edit")).toEqual([]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("reports in the hook, and fixes only when unsafe fixes are allowed", () => {
  const repo = repository({ "CLAUDE.md": "It has 12 warehouses.\r\n", [SKILL]: skill("Warn the 12 warehouses.") });
  expect(repo.stage({ "CLAUDE.md": "It has 14 warehouses.\r\n" }).found("--staged")).toEqual([
    `half-made-edit ${SKILL}:5`,
  ]);
  repo.lint("--since", "HEAD", "--fix");
  expect(repo.read(SKILL)).toContain("12 warehouses");
  repo.lint("--since", "HEAD", "--fix", "--unsafe-fixes");
  expect(repo.read(SKILL)).toContain("14 warehouses");
});
