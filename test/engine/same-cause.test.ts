import { expect, test } from "vitest";
import { repository } from "../support/repository.ts";

/** The staged findings when the code and the first line of CLAUDE.md take a new name. */
function afterRename({ from = "OrderFacade", to = "OrderService", written = "%", more = {} } = {}) {
  const text = (name) =>
    `Orders enter through \`${written.replace("%", name)}\`.\n\nCall \`${written.replace("%", from)}\` in tests.\n`;
  const project = repository({ "CLAUDE.md": text(from), "orders.py": `class ${from}:\n    pass\n`, ...more });
  project.stage({ "CLAUDE.md": text(to), "orders.py": `class ${to}:\n    pass\n` });
  return project.json("--staged", "--advice").findings;
}

test.each([
  {},
  { written: "%.place()" },
  { from: "place_order", to: "submit_order", written: "%()" },
  { from: "place_order", to: "submit_order", written: "orders.%()" },
  { from: "placeOrder", to: "submitOrder", written: "Shop.%" },
])("a name that is renamed in the code and in one line gives one finding: %o", (options) => {
  expect(afterRename(options)).toMatchObject([{ severity: "warning", line: 3 }]);
});

test("the finding that stays has the fix, and lists the places that only the other rule sees", () => {
  const more = { ".claude/rules/a.md": "Keep `OrderFacade` as thin as `OrderService`.\n" };
  const [finding, ...others] = afterRename({ more });
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ rule: "half-made-edit", fix: "unsafe" });
  expect(finding.related.map(({ file, line }) => `${file}:${line}`)).toEqual(["CLAUDE.md:1", ".claude/rules/a.md:1"]);
});

test.each([
  ["half-made-edit", "stale-symbol"],
  ["stale-symbol", "half-made-edit"],
])("with %s off, %s reports it", (off, rule) => {
  const more = { "agents-lint.config.json": JSON.stringify({ rules: { [off]: "off" } }) };
  expect(afterRename({ more })).toMatchObject([{ rule }]);
});

test("a rule that is raised to an error still blocks", () => {
  const more = { "agents-lint.config.json": JSON.stringify({ rules: { "stale-symbol": "error" } }) };
  expect(afterRename({ more })).toMatchObject([{ rule: "stale-symbol", severity: "error" }]);
});
