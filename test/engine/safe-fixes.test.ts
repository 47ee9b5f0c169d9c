// No safe fix adds a permission. What a file permits is worked out here, apart from how the rules weigh their fixes.
import fc from "fast-check";
import { expect, test } from "vitest";
import { dropOf } from "../../src/agents/claude/definitions/subagents.ts";
import { dropsOf } from "../../src/agents/claude/settings/drop.ts";
import { toPlain } from "../../src/syntax/data.ts";
import { frontMatterOf } from "../../src/syntax/front-matter.ts";
import { runs } from "../support/arbitraries.ts";
import { documentOf, findingsOf, fixedFiles } from "../support/memory.ts";

const [AGENT, SKILL, SETTINGS] = [".claude/agents/a.md", ".claude/skills/s/SKILL.md", ".claude/settings.json"];

/** What the client reads of a file: nothing, if it drops the file. */
function valuesOf(file, text) {
  const document = documentOf(text, file);
  if (file === SETTINGS) return dropsOf(document).length ? {} : JSON.parse(text);
  const data = file === AGENT && dropOf(document) ? undefined : frontMatterOf(document)?.data;
  return data?.kind === "map" ? toPlain(data) : {};
}

const toolsIn = (list) =>
  String(list ?? "")
    .replaceAll("Task", "Agent")
    .match(/\b[A-Z]\w+/g) ?? [];

/** Each thing that the file lets happen without a prompt. */
function grantsOf(file, text) {
  const { permissions = {}, hooks, permissionMode, tools, ...values } = valuesOf(file, text);
  const fired = ["PreToolUse", "Stop"].flatMap((event) =>
    [hooks?.[event] ?? []]
      .flat()
      .flatMap(({ matcher }) => toolsIn(matcher ?? "Bash Read").map((tool) => `${event} ${tool}`)),
  );
  return [
    ...fired,
    ...toolsIn(file === SKILL ? values["allowed-tools"] : permissions.allow).map((tool) => `approves ${tool}`),
    ...(file === AGENT && permissionMode === "bypassPermissions" ? toolsIn(tools ?? "Bash Read Write Agent") : []),
    ...["mcpServers", "env", "enableAllProjectMcpServers"].filter((key) => values[key]),
    ...["defaultMode", "additionalDirectories"].filter((key) => permissions[key]),
  ];
}

function denialsOf(file, text) {
  const values = valuesOf(file, text);
  return toolsIn(values[file === AGENT ? "disallowedTools" : "disallowed-tools"] ?? values.permissions?.deny);
}

const oneOf = (choices) => fc.constantFrom(...choices.split("¦"));
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? oneOf(part) : part))).map((texts) => texts.join(""));
const some = (item, separator) => fc.array(item, { minLength: 1, maxLength: 2 }).map((texts) => texts.join(separator));

const hooks = joined(
  '{"',
  "PreToolUse¦PreToolUse¦pretooluse¦stop",
  '": [{"',
  "matcher¦matcher¦matchers",
  '": "',
  "Bash¦bash¦Read|bash¦Task",
  '", "hooks": [{"type": "command", "command": "true"}]}]}',
);
const line = fc.oneof(
  joined(
    "tools¦allowed-tools¦allowed-tools¦allowed_tools¦allowedTools¦disallowedTools¦disallowed-tools¦disallowed_tools",
    ": ",
    "Read¦Bash¦bash¦Read, bash¦Task¦[Read, write]¦Read but no bash",
    "¦¦ # never bash¦ # and Write",
  ),
  joined("permissionMode¦permission-mode", ": bypassPermissions", "¦ # for now"),
  joined("hooks: ¦Hooks: ", hooks),
  joined("mcpServers¦mcp-servers", ": [db]"),
);
const definition = joined(
  "¦¦¦\n¦# Title\n¦<!-- agents-lint-disable import-missing -->\n",
  "---\nname: a\ndescription: ",
  'Reviews¦Reviews¦Use when: asked¦"Use "it" now"¦One\nand two: three',
  "\n",
  some(line, "\n"),
  "\n---\nText.\n",
);
const permission = joined(
  '"',
  "allow¦allowed¦Allow¦deny¦denied¦default_mode¦additional_directories",
  '": ["',
  "Bash¦bash¦Task",
  '"]',
);
const setting = fc.oneof(
  joined('"permissions": {¦"permission": {', some(permission, ", "), "}"),
  joined('"hooks": ¦"Hooks": ', hooks),
  joined('"env"¦"Env"', ': {"A": "b"}'),
  joined('"enableAllProjectMcpServers"¦"enableAllProjectMCPServers"', ": true"),
);
const settings = joined("{", some(setting, ", "), "}¦,}");

test.each([
  [AGENT, definition],
  [SKILL, definition],
  [SETTINGS, settings],
])("no safe fix adds a permission to %s, or takes a denial away", async (file, texts) => {
  const seen = { safeFixes: 0, unsafeGrants: 0 };
  await fc.assert(
    fc.asyncProperty(texts, async (before) => {
      const added = (after) => grantsOf(file, after).filter((grant) => !grantsOf(file, before).includes(grant));
      const after = (await fixedFiles({ [file]: before }))[file];
      expect(added(after)).toEqual([]);
      expect(denialsOf(file, after)).toEqual(expect.arrayContaining(denialsOf(file, before)));
      seen.safeFixes += Number(after !== before);
      seen.unsafeGrants ||= added((await fixedFiles({ [file]: before }, { unsafe: true }))[file]).length;
    }),
    runs(300),
  );
  // The inputs do call for fixes, and for some that grant.
  expect(Math.min(seen.safeFixes, seen.unsafeGrants)).toBeGreaterThan(0);
});

test("a comment's words never become tools, not even by an unsafe fix", async () => {
  const agent = (description) => `---\nname: a\ndescription: ${description}\ntools: Read # never bash\n---\nText.\n`;
  const files = { [AGENT]: agent("Use when: asked") };
  expect(findingsOf(files).map(({ rule }) => rule)).not.toContain("invalid-tool");
  expect(await fixedFiles(files)).toEqual(files);
  expect(await fixedFiles(files, { unsafe: true })).toEqual({ [AGENT]: agent('"Use when: asked"') });
});

test("no safe fix takes prose for a list of tools", async () => {
  const files = { [AGENT]: "---\nname: a\ndescription: d\ntools: Read but no bash\n---\nText.\n" };
  expect(await fixedFiles(files)).toEqual(files);
});
