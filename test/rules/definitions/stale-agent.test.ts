import { expect, test } from "vitest";
import { hook, settings, skill, subagent, testerOf } from "../../support/memory.ts";

const { messages, places } = testerOf("stale-agent");
const own = { ".claude/agents/a.md": subagent(""), ...skill("description: d", "release") };
const saying = (text, others = own) => ({ "CLAUDE.md": `${text}\n`, ...others });

test("prose, in English and Spanish", () => {
  expect(places(saying("Use the `auditor` subagent."))).toEqual(["CLAUDE.md:1:10-17"]);
  expect(messages(saying("Antes, usá la skill **publicar**."))).toEqual([
    "The repository has no skill called `publicar`",
  ]);
});

test.each([
  "Use the `release` agent.",
  "Use the `general-purpose` subagent.",
  "Use the `auditor` subagent of the audit plugin.",
  "Use the `audit:auditor` subagent.",
  "The `billing` agent sends invoices.",
])("%s", (text) => expect(places(saying(text))).toEqual([]));

test("only where the repository has others of the kind, and no plugin may have it", () => {
  const text = "Use the `auditor` subagent.";
  expect(places(saying(text, skill("description: d")))).toEqual([]);
  expect(
    places({
      ...saying(text, { ".claude/agents/a.md": subagent("name: tester") }),
      ...settings({ enabledPlugins: { "a@b": true } }),
    }),
  ).toEqual([]);
});

test("fields and matchers", () => {
  const files = {
    ...own,
    ".claude/agents/a.md": subagent("skills: release, gone"),
    ...skill("description: d\ncontext: fork\nagent: Old Hand"),
    ...settings(hook({}, { event: "SubagentStop", matcher: "a|Explore|left" })),
  };
  expect(messages(files).map((message) => /`(.*)`/.exec(message)[1])).toEqual(["gone", "left", "Old Hand"]);
});
