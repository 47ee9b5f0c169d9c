import { expect, test } from "vitest";
import { rulesOf, testerOf } from "../../support/memory.ts";

const { fixed, places } = testerOf("import-missing");

test.each([
  ["See @docs/gone.md.", "1:5-18"],
  ["> - é 🙂 a@b `@c` **x @gone.md**", "1:23-31"],
  ["Text\r\n\r\n1. one\r\n\t- two @./gone\r\n", "4:8-15"],
  ["\uFEFF@src/gone.ts, then", "1:1-13"],
  ["@schema.sql", "1:1-12"],
])("places %j", (text, place) => expect(places({ "CLAUDE.md": text, "src/a.ts": "" })).toEqual([`CLAUDE.md:${place}`]));

test.each([
  "Ask @maria or @someone.bsky.org about @Override, @app.config and @pytest.mark.slow.",
  "Use @types/node, @acme/chart.js and @/lib/utils.ts here.",
  "Read @acme/ui/README.md first.",
  "Write @path/to/file.md or @docs/<name>.md to import.",
  "- Run `cat @gone.md now` <!-- @gone.md -->",
  "@~/.claude/mine.md\n@generated/api.md",
])("accepts %j", (text) => {
  expect(
    rulesOf({ "CLAUDE.md": text, "package.json": '{"dependencies":{"@acme/ui":"1"}}', ".gitignore": "generated/\n" }),
  ).toEqual([]);
});

test("does not read imported code as prose", () => {
  expect(places({ "CLAUDE.md": "@a.ts", "a.ts": "// see @gone.md\n" })).toEqual([]);
});

test.each([
  ["See @docs/a.md#top.", "See @../docs/a.md#top."],
  ["@/docs/a.md", "@../docs/a.md"],
  ["@../Docs/A.md", "@../docs/a.md"],
  ["@docs/b\\ c.md", "@../docs/b\\ c.md"],
  ["@../docs/gui\u0301a.md", "@../docs/guía.md"],
  ["@docs/aa.md", "@docs/aa.md"],
])("makes %j into %j", async (before, after) => {
  const files = await fixed({
    ".claude/CLAUDE.md": before,
    "docs/a.md": "A.",
    "docs/b c.md": "B.",
    "docs/guía.md": "C.",
  });
  expect(files[".claude/CLAUDE.md"]).toBe(after);
});
