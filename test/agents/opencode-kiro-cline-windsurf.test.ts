// The general rules, the list of new powers and `context` on the files of these four agents.
import { expect, test } from "vitest";
import { agentWithId, contextOf } from "../../src/context/listing.ts";
import { projectOf } from "../../src/context/project.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { sourcesOf } from "../../src/syntax/document-cache.ts";
import { configOf, notes, resultOf, rulesOf, testerOf, withFrontMatter } from "../support/memory.ts";

const TOKEN = ["ghp", "Zq81mVx0pLr7TnB4kWc9YhD2sFg6JaU3eNo5"].join("_");
const json = JSON.stringify;
const windsurf = (text) => withFrontMatter("trigger: always_on", text);

const INSTRUCTIONS = [
  ["an entry of OpenCode", (text) => ({ "opencode.json": json({ instructions: ["docs/*.md"] }), "docs/a.md": text })],
  ["a steering file", (text) => ({ ".kiro/steering/a.md": text })],
  ["Cline's single file", (text) => ({ ".clinerules": text })],
  ["a rule of Cline", (text) => ({ ".cline/rules/a.txt": text })],
  ["Windsurf's single file", (text) => ({ ".windsurfrules": text })],
  ["a rule of Windsurf", (text) => ({ ".windsurf/rules/a.md": windsurf(text) })],
] as const;

test.each(INSTRUCTIONS)("the general rules work in %s", (_, filesWith) => {
  const rulesIn = (text, more = {}) => rulesOf({ ...filesWith(text), "src/b.ts": "", ...more });
  expect(rulesIn(notes(201))).toEqual(["max-lines"]);
  expect(rulesIn(`The key is ${TOKEN}\n`)).toEqual(["secret"]);
  expect(rulesIn("Tax is in `src/tax.ts`.\n")).toEqual(["stale-path"]);
  expect(rulesIn("Always use pnpm.\n", { "AGENTS.md": "Never use pnpm.\n" })).toEqual(["contradiction"]);
});

test.each([
  ".opencode/agents/a.md",
  ".opencode/commands/a.md",
  ".kiro/agents/a.md",
  ".kiro/skills/a/SKILL.md",
  ".clinerules/workflows/a.md",
  ".windsurf/workflows/a.md",
])("secrets and stale facts are found in %s", (file) => {
  const rulesIn = (text) => rulesOf({ [file]: withFrontMatter("name: a\ndescription: d", text), "src/b.ts": "" });
  expect(rulesIn(`The key is ${TOKEN}\n`)).toEqual(["secret"]);
  const before = { [file]: withFrontMatter("name: a\ndescription: d", "Tax is in `src/tax.ts`.\n"), "src/b.ts": "" };
  expect(rulesOf(before, undefined, { before: { ...before, "src/tax.ts": "tax" } })).toEqual(["reference-removed"]);
});

test("a long file is an error only if a client is known to send it at start", () => {
  const { severities } = testerOf("max-lines");
  expect(severities({ ".clinerules": notes(201) })).toEqual(["error"]);
  expect(severities({ ".kiro/steering/a.md": notes(201), ".windsurfrules": notes(202) })).toEqual([
    "warning",
    "warning",
  ]);
});

test.each([
  [["claude", "codex"], { "AGENTS.md": "", ".kiro/specs/a/design.md": "", ".devin/wiki.json": "", ".clineignore": "" }],
  [["codex", "opencode"], { "AGENTS.md": "", "opencode.jsonc": "{}" }],
  [["kiro", "cline", "windsurf"], { ".kiro/steering/a.md": "", ".clinerules": "", ".devin/rules/a.md": "" }],
])("a project is for %j", (ids, files) => {
  expect(projectOf(sourcesOf(memorySnapshot(files)), configOf()).graph.agents.map(({ id }) => id)).toEqual(ids);
});

test.each([
  ["opencode.json", json({ permission: { bash: { "git push *": "allow" } } }), /may run `git push \*`/],
  ["opencode.json", json({ mcp: { docs: { type: "local", command: ["npx", "docs"] } } }), /`docs` runs `npx docs`/],
  ["opencode.json", json({ plugin: ["notify"] }), /plugin `notify`/],
  [".opencode/plugins/a.js", "export const a = 1;\n", /a\.js/],
  [".kiro/settings/mcp.json", json({ mcpServers: { docs: { command: "docs", autoApprove: ["drop"] } } }), /drop/],
  [
    ".kiro/hooks/a.json",
    json({ hooks: [{ trigger: "Stop", action: { type: "command", command: "make" } }] }),
    /`Stop` hook runs `make`/,
  ],
  [".kiro/hooks/a.kiro.hook", json({ when: { type: "fileEdited" }, then: { command: "make" } }), /runs `make`/],
  [".kiro/agents/a.json", json({ allowedTools: ["shell"] }), /without asking/],
  [".clinerules/hooks/PreToolUse", "#!/bin/sh\nmake\n", /`PreToolUse` hook/],
  [".windsurf/hooks.json", json({ hooks: { post_write_code: [{ command: "make" }] } }), /runs `make`/],
])("a change lists the new power in %s", (file, text, words) => {
  const { powers } = resultOf({ [file]: text }, undefined, { before: { "a.txt": "" } });
  expect(powers.map(({ message }) => message).join("\n")).toMatch(words);
});

test("OpenCode's own default is no risk, but a deny rule that goes is", () => {
  const files = (bash) => ({ "opencode.json": json({ permission: { bash } }) });
  expect(rulesOf(files({ "*": "allow" }))).toEqual([]);
  const before = files({ "*": "allow", "rm *": "deny" });
  expect(rulesOf(files({ "*": "allow" }), undefined, { before })).toEqual(["risky-config"]);
});

test.each([
  [
    "kiro",
    ".kiro/steering",
    "inclusion: always",
    "inclusion: fileMatch\nfileMatchPattern: '*.ts'",
    "inclusion: manual",
  ],
  ["windsurf", ".windsurf/rules", "trigger: always_on", "trigger: glob\nglobs: *.ts", "trigger: manual"],
])("context lists when %s loads each file", (id, folder, ...modes) => {
  const [always, scoped, manual] = modes.map((_, index) => `${folder}/${index}.md`);
  const rules = Object.fromEntries(modes.map((yaml, index) => [`${folder}/${index}.md`, withFrontMatter(yaml)]));
  const sources = sourcesOf(memorySnapshot({ ...rules, "AGENTS.md": "A.\n", "api/AGENTS.md": "B.\n" }));
  const { startup, onRead, onDemand } = contextOf(agentWithId(id), sources, { launchFolder: "", read: ["api/a.ts"] });
  expect([startup, onRead, onDemand].map((files) => files.map(({ file }) => file))).toEqual([
    ["AGENTS.md", always],
    ["api/AGENTS.md", scoped],
    [manual],
  ]);
});
