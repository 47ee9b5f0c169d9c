import { expect, test } from "vitest";
import { rulesOf, testerOf } from "../../support/memory.ts";

const { places } = testerOf("broken-symlink");

test("reports dangling and looping links where the client looks", () => {
  const files = {
    "CLAUDE.md": { link: "AGENTS.md" },
    "AGENTS.md": { link: "CLAUDE.md" },
    ".claude/skills/a": { link: "../../gone" },
    "docs/b.md": { link: "gone" },
  };
  expect(places(files)).toEqual([".claude/skills/a:1:1-1", "AGENTS.md:1:1-1", "CLAUDE.md:1:1-1"]);
});

test("gives a link that became text one finding", () => {
  expect(rulesOf({ "CLAUDE.md": "AGENTS.md", "AGENTS.md": "Text.\n" })).toEqual(["broken-symlink"]);
  expect(places({ ".claude/skills/a": "../../shared/a", "shared/a/SKILL.md": "Text.\n" })).toEqual([
    ".claude/skills/a:1:1-1",
  ]);
});

test("accepts a link into an ignored folder", () => {
  expect(places({ ".claude/skills/a": { link: "../../node_modules/a" }, ".gitignore": "node_modules/\n" })).toEqual([]);
});
