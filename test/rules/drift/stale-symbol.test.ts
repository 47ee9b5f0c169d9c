import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";
import { repository } from "../../support/repository.ts";

/** The messages about a change that empties one file of code. */
function onRemoval(text, code, others = {}) {
  const after = { "CLAUDE.md": text, "code.src": "", ...others };
  return testerOf("stale-symbol", { before: { ...after, "code.src": code } }).messages(after);
}

test.each([
  ["Round with `round_cents()`.", "def round_cents(x):"],
  ["Call `settle()` last.", "func (s *Shop) settle() {"],
  ["La validación está en OrderValidator.", "public sealed class OrderValidator"],
  ["An `Invoice` is immutable.", "pub struct Invoice {"],
  ["Orders are in the `orders` table.", "CREATE TABLE IF NOT EXISTS orders ("],
  ["The address is in `SHOP_DB_URL`.", "connect(process.env.SHOP_DB_URL);"],
  ["```\nSHOP_KEY=...\n```", 'os.getenv("SHOP_KEY")'],
  ["Use `cart.addItem()`.", "  async addItem(item: Item): Promise<void> {\r\n"],
])("%s", (text, code) => {
  expect(onRemoval(text, code)).toHaveLength(1);
  expect(onRemoval(text, code, { "moved.src": code })).toEqual([]);
  expect(onRemoval(text, code, { "CHANGELOG.md": code })).toHaveLength(1);
});

test.each([
  ["Fetch in `useEffect`.", 'import { useEffect } from "react";\nuseEffect(() => {});'],
  ["`roundCents` was removed.", "function roundCents() {"],
  ["Never call `roundCents`.", "function roundCents() {"],
  ["Use verbs, e.g. `roundCents`.", "function roundCents() {"],
  ["```js\nroundCents(1);\n```", "function roundCents() {"],
])("%s", (text, code) => expect(onRemoval(text, code)).toEqual([]));

test("without history, only a name among real ones is reported, as advice", () => {
  const files = {
    "CLAUDE.md": "Forms: `LoginForm`, `SignupForm`.\n\nUse `TestClient`.\n",
    "a.ts": "class LoginForm {}",
  };
  expect(testerOf("stale-symbol").findings(files)).toMatchObject([{ severity: "advice", line: 1, column: 22 }]);
});

test("a full run warns of a name that the code defined when it was written", () => {
  const repo = repository({
    "CLAUDE.md": "Use `round_cents()`.\n\nUse `TestClient`.\n",
    "a.py": "def round_cents(x): TestClient()\n",
  });
  expect(repo.commit({ "a.py": "def to_cents(x): pass\n" }).found()).toEqual(["stale-symbol CLAUDE.md:1"]);
});

test.each([
  [1, "src/model.py", "created_at = 1"],
  [1, ".claude/skills/a/scripts/model.py", "created_at = 1"],
  [0, ".claude/skills/b/assets/model.py", "created_at = 1"],
  [0, ".gemini/commands/a.toml", 'prompt = """\ncreated_at=1\n"""'],
])("a skill gets %i findings when %s is deleted", (count, file, code) => {
  const after = { ".claude/skills/a/SKILL.md": "Sort by `created_at`.", "GEMINI.md": "Be brief." };
  expect(testerOf("stale-symbol", { before: { ...after, [file]: code } }).messages(after)).toHaveLength(count);
});
