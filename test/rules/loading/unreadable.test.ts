import { expect, test } from "vitest";
import { rulesOf, testerOf, withFrontMatter } from "../../support/memory.ts";

const { messages } = testerOf("unreadable");

const aliases = Array.from({ length: 12 }, (_, i) => `k${i + 1}: &k${i + 1} [${Array(9).fill(`*k${i}`)}]`).join("\n");

test.each([
  ["CLAUDE.md", `${"> ".repeat(5000)}text`, "Markdown is nested more than 100"],
  ["CLAUDE.md", `- a\n${"b\n".repeat(6000)}`, "longer than 5,000 lines"],
  ["CLAUDE.md", "> a\nb\n".repeat(3000), "longer than 5,000 lines"],
  ["CLAUDE.md", `${"- ".repeat(5000)}text`, "Markdown is nested more than 100"],
  [".claude/skills/a/SKILL.md", withFrontMatter("description: d", "- a\n".repeat(50_001)), "more than 50,000"],
  [".claude/skills/a/SKILL.md", withFrontMatter("description: d", "a\n\n".repeat(50_001)), "more than 50,000"],
  [
    ".claude/settings.json",
    JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command: "a;".repeat(70_000) }] }] } }),
    "longer than 131,072 characters",
  ],
  ["CLAUDE.md", `a${"\n".repeat(4_000_000)}b`, "too long for the Markdown parser"],
  ["CLAUDE.md", "@a ".repeat(50_001), "more than 50,000 imports"],
  ["CLAUDE.md", "A. ".repeat(50_001), "more than 50,000 sentences"],
  ["CLAUDE.md", `\`\`\`\n${"ls\n".repeat(50_001)}\`\`\``, "more than 50,000 lines in one code block"],
  [".claude/settings.json", `{"a":[${"1,".repeat(250_000)}1]}`, "more than 250,000 JSON values"],
  [".claude/settings.json", `{"env":${"[".repeat(50_000)}`, "JSON is nested more than 100"],
  [".claude/rules/a.md", withFrontMatter(`k0: &k0 [a]\n${aliases}\npaths: *k12`), "more than 100,000 values"],
  [
    ".claude/rules/a.md",
    withFrontMatter(`paths: ${"[".repeat(20_000)}${"]".repeat(20_000)}`),
    "YAML is nested more than 100",
  ],
  [".claude/rules/a.md", withFrontMatter("paths: &a [*a]"), "YAML is nested more than 100"],
  [".claude/agents/a.md", withFrontMatter(`a: ${"x".repeat(300_000)}`), "longer than 262,144 characters"],
])("names the limit that %s is past, and goes on (%#)", (file, text, limit) => {
  const files = { [file]: text, "api/CLAUDE.md": "@gone.md\n" };
  expect(messages(files)).toEqual([expect.stringContaining(limit)]);
  expect(
    rulesOf(files)
      .filter((rule) => rule !== "max-lines" && rule !== "startup-budget")
      .sort(),
  ).toEqual(["import-missing", "unreadable"]);
});

test("a path with more folders than any system allows is read like any other", () => {
  const files = { ".claude/rules/a.md": withFrontMatter(`paths: ${"a/".repeat(20_000)}b`), "a.ts": "" };
  expect(rulesOf(files)).toEqual(["unmatched-paths"]);
});
