import { expect, test } from "vitest";
import { rulesOf, testerOf } from "../../support/memory.ts";

const drift = (before, added, config?) =>
  testerOf("index-drift", { before })
    .findings({ ...before, ...added }, config)
    .map(({ line, message }) => `${line}: ${message}`);
const folders = { "api/a": "", "web/a": "", "db/a": "" };

test.each([
  "- `api/`: x\n- **web/** y\n- db\n",
  "| `api` | x |\n| `web` | y |\n| `db` | z |\n",
  "```\n├── api/\n└── web/ # y\n```\n",
])("sees the list %j", (text) => {
  expect(drift({ "CLAUDE.md": text, ...folders }, { "jobs/a": "" })).toEqual([
    "3: This change adds jobs/, which this list does not have yet",
  ]);
});

test("is quiet without a list, with a selection, and when the list keeps up", () => {
  const list = "- `api/`\n- `web/`\n";
  expect(drift({ "CLAUDE.md": "See `api/` and `web/`.", ...folders }, { "jobs/a": "" })).toEqual([]);
  expect(drift({ "CLAUDE.md": list, ...folders, "x/a": "", "y/a": "" }, { "jobs/a": "" })).toEqual([]);
  expect(drift({ "CLAUDE.md": list, ...folders }, { "jobs/a": "", "CLAUDE.md": `${list}- \`jobs/\`\n` })).toEqual([]);
  expect(drift({ "CLAUDE.md": list, ...folders }, { "api/new/a": "", ".cache/a": "" })).toEqual([]);
});

test("covers workspaces, scripts, hooks and configured globs", () => {
  const scripts = (...names) => JSON.stringify({ scripts: Object.fromEntries(names.map((name) => [name, "x"])) });
  const before = {
    "CLAUDE.md":
      "# A\n- `libs/a`\n- `libs/b`\n# B\n- `npm test`\n- `npm run dev`\n# C\n- `a.sh`\n- `b.sh`\n# D\n- jobs/a.ts\n- jobs/b.ts\n",
    "package.json": scripts("test", "dev"),
    ...Object.fromEntries(
      ["libs/a/go.mod", "libs/b/go.mod", ".claude/hooks/a.sh", ".claude/hooks/b.sh", "jobs/a.ts", "jobs/b.ts"].map(
        (path) => [path, ""],
      ),
    ),
  };
  const added = {
    "libs/c/go.mod": "",
    "package.json": scripts("test", "dev", "lint", "postinstall"),
    ".claude/hooks/c.sh": "",
    "jobs/c.ts": "",
  };
  expect(drift(before, added).map((text) => text.split(",")[0])).toEqual([
    "3: This change adds libs/c/",
    "6: This change adds `lint` to package.json",
    "9: This change adds .claude/hooks/c.sh",
  ]);
  expect(
    drift(before, { "jobs/c.ts": "" }, { rules: { "index-drift": ["warning", { globs: ["jobs/*"] }] } }),
  ).toHaveLength(1);
});

test("does not take a scratch folder for an addition", () => {
  const before = { "CLAUDE.md": "- `api/`\n- `web/`\n", ...folders };
  expect(drift(before, { "tmp/a": "", "Scratch/a": "" })).toEqual([]);
  expect(drift(before, { "tmp/a": "", "templates/a": "" })).toEqual([
    "2: This change adds templates/, which this list does not have yet",
  ]);
});

test("does not take a renamed script for an addition", () => {
  const manifest = (more) => ({ "package.json": JSON.stringify({ scripts: { test: "a", dev: "b", ...more } }) });
  const before = { "CLAUDE.md": "- `npm test`\n- `npm run dev`\n", ...manifest({ seed: "c" }) };
  expect(drift(before, manifest({ "db:seed": "c" }))).toEqual([]);
  expect(drift(before, manifest({ "db:seed": "c", lint: "d" }))).toEqual([
    "2: This change adds `lint` to package.json, which this list does not have yet",
  ]);
});

test("does not take a renamed file for an addition", () => {
  const kept = { "CLAUDE.md": "- `scripts/a.sh`\n- `scripts/b.sh`\n", "scripts/a.sh": "", "scripts/b.sh": "" };
  const messages = (renames) =>
    testerOf("index-drift", { before: { ...kept, "scripts/c.sh": "c" }, renames }).messages({
      ...kept,
      "scripts/d.sh": "c",
    });
  expect(messages({ "scripts/c.sh": "scripts/d.sh" })).toEqual([]);
  expect(messages({})).toHaveLength(1);
});

test("gives a removed entry one finding", () => {
  const after = (text) => ({ "CLAUDE.md": text, "api/a": "", "web/a": "" });
  const rules = (text) => rulesOf(after(text), {}, { before: { ...after(text), "db/a": "" } });
  expect(rules("- api\n- web\n- db\n")).toEqual(["index-drift"]);
  expect(rules("- `api/`\n- `web/`\n- `db/`\n")).toEqual(["reference-removed"]);
});

test("reports a detail file that the index omits", () => {
  const { places } = testerOf("index-drift");
  const details = { "docs/agents/a.md": "A.", "docs/agents/b.md": "B." };
  expect(places({ "CLAUDE.md": "Read docs/agents/a.md.", ...details })).toEqual(["CLAUDE.md:1:11-22"]);
  expect(places({ "CLAUDE.md": "Text.", ...details })).toEqual([]);
});

test("leaves a renamed folder to reference-removed, and is quiet once its row has the new path", () => {
  const table = (last) =>
    ["core", "policy", "replay"]
      .map((name) => `| \`@shop/${name}\` | \`packages/${name === "replay" ? last : name}\` |\n`)
      .join("");
  const files = (last, named = last) => ({
    "CLAUDE.md": `| Package | Folder |\n| - | - |\n${table(named)}`,
    "package.json": '{ "workspaces": ["packages/*"] }',
    ...Object.fromEntries(["core", "policy", last].map((name) => [`packages/${name}/package.json`, "{}"])),
  });
  const change = {
    before: files("replay"),
    renames: { "packages/replay/package.json": "packages/player/package.json" },
  };
  expect(rulesOf(files("player", "replay"), {}, change)).toEqual(["reference-removed"]);
  expect(rulesOf(files("player"), {}, change)).toEqual([]);
});
