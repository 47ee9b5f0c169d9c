import { expect, test } from "vitest";
import { findingsOf, hook, settings, skill, subagent, testerOf } from "../../support/memory.ts";
import { repository } from "../../support/repository.ts";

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
  "Run `/release patch`, then `/clear`.",
  "Use `/health` as the endpoint.",
  "The dashboard is at `/admin`.",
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

test("a slash command", () => {
  expect(messages(saying("Use `/open-pr` to open a pull request."))).toEqual([
    "The repository has no command called `open-pr`",
  ]);
});

test("a change that renames a subagent mends the text, and blocks only where the text orders its use", () => {
  const named = (name) => ({ ".claude/agents/a.md": `---\nname: ${name}\ndescription: Knows tokens\n---\nHelp.\n` });
  const after = (text) =>
    findingsOf(saying(text, named("auth-expert")), {}, { before: saying(text, named("oauth-expert")) });
  expect(after("Use the `oauth-expert` subagent.")).toMatchObject([{ severity: "error", help: "Write auth-expert." }]);
  expect(after("Ask `oauth-expert` about tokens.")).toMatchObject([{ rule: "reference-removed", severity: "warning" }]);
});

test("a name that the text only hints at is reported if the repository once had it", () => {
  const repo = repository(
    saying("- `/check`: all checks\n- `/admin`: the dashboard", {
      ".claude/commands/check.md": "Check.\n",
      ".claude/commands/ship.md": "Ship.\n",
    }),
  );
  repo.sh("git rm -q .claude/commands/check.md; git commit -qm x");
  expect(repo.found()).toEqual(["stale-agent CLAUDE.md:1"]);
});
