import { expect, test } from "vitest";
import { subagent, testerOf, withFrontMatter } from "../../support/memory.ts";

const { fixed, messages, places } = testerOf("subagent-schema");

const AGENT = ".claude/agents/a.md";

test.each([
  [withFrontMatter("description: d"), "1:1-4", "no `name`"],
  [withFrontMatter("name: a"), "1:1-4", "no `description`"],
  [withFrontMatter("name: a:b\ndescription: d"), "2:1-5", "holds a colon"],
  [withFrontMatter("name: a\ndescription: [d]"), "3:1-12", "not text"],
  [withFrontMatter("name: a --- b\ndescription: d"), "2:9-12", "ends early"],
  [subagent("hooks:\n  PreToolUse: ./a.sh"), "5:3-13", "must be a list"],
  [`\n${subagent("")}`, "2:1-4", "very start"],
  [subagent("").replaceAll("\n", "\r"), "1:1-4", "carriage return"],
  ["Eres un revisor de código.\n", "1:1-27", "does not start with front matter"],
])("says why %j is dropped", (text, place, reason) => {
  expect(places({ [AGENT]: text })).toEqual([`${AGENT}:${place}`]);
  expect(messages({ [AGENT]: text })[0]).toContain(reason);
});

test("accepts documents beside the agents", () => {
  const files = {
    ".claude/agents/README.md": "You are welcome.",
    ".claude/agents/notes.md": "# Notes",
    ".claude/agents/b.md": withFrontMatter("title: B\ndescription: d"),
  };
  expect(places(files)).toEqual([]);
});

test("reports the second of two with one name", () => {
  expect(
    places({ [AGENT]: subagent(""), ".claude/agents/b.md": subagent(""), "api/.claude/agents/a.md": subagent("") }),
  ).toEqual([".claude/agents/b.md:2:7-8"]);
});

test("holds a plugin's subagent only to front matter that parses", () => {
  const files = {
    ".claude-plugin/plugin.json": "{}",
    "agents/a.md": withFrontMatter("description: d"),
    "agents/b.md": withFrontMatter('description: "a "b""'),
  };
  expect(messages(files)).toEqual([expect.stringContaining("no description and every tool")]);
});

test.each([
  ['description: "Says "hi", it\'s fine"', "description: 'Says \"hi\", it''s fine'"],
  ["description: Examples:", "description: 'Examples:'"],
  [
    'description: Reviews.\n<example>\nuser: "x"\n</example>\nauthor: me\nmodel: opus',
    'description: |-\n  Reviews.\n  <example>\n  user: "x"\n  </example>\nauthor: me\nmodel: opus',
  ],
])("quotes %j", async (yaml, mended) => {
  for (const lineEnd of ["\n", "\r\n"]) {
    const text = (lines) => withFrontMatter(`name: a\n${lines}`).replaceAll("\n", lineEnd);
    expect((await fixed({ [AGENT]: text(yaml) }))[AGENT]).toBe(text(mended));
  }
});
