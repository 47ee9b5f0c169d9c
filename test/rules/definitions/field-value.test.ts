import { expect, test } from "vitest";
import { plugin, settings, skill, subagent, testerOf } from "../../support/memory.ts";

const { messages, places } = testerOf("field-value");
const agent = (yaml) => ({ ".claude/agents/a.md": subagent(yaml) });

test.each(["model: gpt-4", "model: default", "model: claude-opus-4.5", "effort: ultra", "memory: team", "maxTurns: 0"])(
  "%s",
  (yaml) => expect(places(agent(yaml))).toEqual([`.claude/agents/a.md:4:${yaml.indexOf(" ") + 2}-${yaml.length + 1}`]),
);

test.each([
  "model: Sonnet",
  "model: opus[1m]",
  "model: us.anthropic.claude-opus-5-v1:0",
  "model:",
  "model: '{{model}}'",
  "effort: 5",
  "color: mauve",
  "disallowedTools: Bash",
])("%s is fine", (yaml) => expect(places(agent(yaml))).toEqual([]));

test("the configuration or a gateway vouches for a model", () => {
  expect(places(agent("model: glm-5"), { claude: { models: ["glm-5"] } })).toEqual([]);
  expect(
    places({ ...agent("model: glm-5"), ...settings({ env: { ANTHROPIC_BASE_URL: "https://example.com" } }) }),
  ).toEqual([]);
});

test("a description that a comment cuts short", () => {
  expect(places(skill("description: Closes issue #12 and more\r"))).toEqual([".claude/skills/s/SKILL.md:2:27-39"]);
  expect(places(skill('description: "Closes #12" # why'))).toEqual([]);
});

test("skills, styles, settings and a plugin's subagents", () => {
  const style = { ".claude/output-styles/a.md": "---\nkeep-coding-instructions: maybe\n---\n" };
  expect(places({ ...skill("context: forked"), ...style, ...settings({ effortLevel: "ultra" }) })).toHaveLength(3);
  expect(messages({ ...plugin(), "p/agents/a.md": subagent("permissionMode: plan") })).toEqual([
    "`permissionMode` is ignored in a plugin's subagent",
  ]);
});

test("values that a project's settings, a subagent or a marketplace cannot bring into effect", () => {
  const found = (files) => testerOf("field-value").messages(files).join();
  expect(found(settings({ permissions: { defaultMode: "auto" } }))).toContain("ignores the mode `auto`");
  expect(found(settings({ env: { PATH: "bin:$PATH" } }))).toContain("not expanded");
  expect(found(settings({ permissions: { defaultMode: "plan" }, env: { BASH_ENV: "$HOME/.rc", WORD: "a$BCD" } }))).toBe(
    "",
  );

  const asking = { ".claude/agents/a.md": subagent("tools: Read, AskUserQuestion") };
  expect(found(asking)).toContain("never gets `AskUserQuestion`");
  expect(found({ ...asking, ...settings({ agent: "a" }) })).toBe("");
  const preloading = { ".claude/agents/a.md": subagent("skills: s") };
  expect(found({ ...preloading, ...skill("disable-model-invocation: true") })).toContain("does not get the skill `s`");
  expect(found({ ...preloading, ...skill("description: d") })).toBe("");

  const listing = (version) => ({
    ...plugin({ version: "1.0.0" }),
    ".claude-plugin/marketplace.json": JSON.stringify({ plugins: [{ name: "p", source: "./p", version }] }),
  });
  expect([found(listing("1.1.0")), found(listing("1.0.0"))]).toEqual([expect.stringContaining("says 1.0.0"), ""]);
});
