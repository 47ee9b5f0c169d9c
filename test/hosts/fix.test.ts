import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { expect, test } from "vitest";
import { subagent } from "../support/memory.ts";
import { BIN, folder, repository } from "../support/repository.ts";

const AGENT = ".claude/agents/a.md";
const agent = (tool) =>
  `\uFEFF---\r\nname: a # Task\r\ndescription: Señala cada Task 🙂\r\ntools: Read,  ${tool}\r\n---\r\nA Task.\nNo last line end`;

test("changes no other byte, and keeps the mode and the link", () => {
  const repo = repository({ "shared/a.md": agent("Task"), [AGENT]: { link: "../../shared/a.md" } });
  fs.chmodSync(repo.path("shared/a.md"), 0o764);
  expect(repo.lint("--fix")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Fixed 1 problem in 1 file."),
  });
  expect(repo.read("shared/a.md")).toBe(agent("Agent"));
  expect(fs.statSync(repo.path("shared/a.md")).mode & 0o777).toBe(0o764);
  expect(fs.readlinkSync(repo.path(AGENT))).toBe("../../shared/a.md");
  expect(fs.readdirSync(repo.path("shared"))).toEqual(["a.md"]);
});

test("keeps a hard link", () => {
  const project = folder({ [AGENT]: agent("Task") });
  fs.linkSync(project.path(AGENT), project.path("twin.md"));
  project.lint("--fix");
  expect(project.read("twin.md")).toBe(agent("Agent"));
});

test("writes neither outside the repository nor to a file that is not UTF-8", () => {
  const latin1 = Buffer.from(subagent("tools: Task # añade"), "latin1");
  const repo = repository({
    "../a.md": agent("Task"),
    [AGENT]: { link: "../../../a.md" },
    ".claude/agents/b.md": latin1,
  });
  expect(repo.lint("--unsafe-fixes").status).toBe(1);
  expect(repo.read("../a.md")).toBe(agent("Task"));
  expect(fs.readFileSync(repo.path(".claude/agents/b.md"))).toEqual(latin1);
});

const unsafe = { "CLAUDE.md": "Text.\n", "api/AGENTS.md": "API.\n", [AGENT]: agent("Task") };

test("unsafe fixes wait for their flag", () => {
  const repo = repository(unsafe);
  expect(repo.found("--fix")).toEqual(["nested-agents-md CLAUDE.md:1"]);
  expect(repo.found("--fix", "--unsafe-fixes")).toEqual([]);
  expect(repo.read("api/CLAUDE.md")).toBe("@AGENTS.md\n");
});

test("--diff writes nothing, and its patch does what the fixes would", () => {
  const repo = repository(unsafe);
  const { stdout, status } = repo.lint("--diff", "--unsafe-fixes");
  expect([status, repo.sh("git status --porcelain")]).toEqual([1, ""]);
  expect(repo.run("git", ["apply"], { input: stdout }).status).toBe(0);
  expect([repo.read(AGENT), repo.read("api/CLAUDE.md")]).toEqual([agent("Agent"), "@AGENTS.md\n"]);
});

test("--staged --fix edits the work tree, and fails until that is staged", () => {
  const repo = repository({}).stage({ [AGENT]: agent("Task") });
  expect(repo.lint("--staged", "--fix")).toMatchObject({ status: 1, stdout: expect.stringContaining("git add") });
  expect([repo.read(AGENT), repo.sh(`git show :${AGENT}`)]).toEqual([agent("Agent"), agent("Task")]);
  expect(repo.stage().lint("--staged").status).toBe(0);
});

test("--staged --fix declines a partly staged file", () => {
  const repo = repository({})
    .stage({ [AGENT]: agent("Task") })
    .write({ [AGENT]: `${agent("Task")} more` });
  expect(repo.lint("--staged", "--fix").stderr).toContain("changes that are not staged");
  expect(repo.read(AGENT)).toBe(`${agent("Task")} more`);
});

test("--staged --fix follows git's conversion of line ends", () => {
  const crlf = (tool) => subagent(`tools: ${tool}`).replaceAll("\n", "\r\n");
  const repo = repository({ ".gitattributes": "* text=auto\n" }).stage({ [AGENT]: crlf("Task") });
  repo.lint("--staged", "--fix");
  expect(repo.read(AGENT)).toBe(crlf("Agent"));
});

test.skipIf(process.platform === "win32").each(["SIGINT", "SIGTERM"] as const)(
  "%s stops it between files",
  async (signal) => {
    const agent = (index, tool) => `---\nname: a${index}\ndescription: d\ntools: ${tool}\n---\nText.\n`;
    const names = Array.from({ length: 400 }, (_, index) => `.claude/agents/a${index}.md`);
    const repo = repository(Object.fromEntries(names.map((name, index) => [name, agent(index, "Task")])));
    const child = spawn(process.execPath, [BIN, "--fix"], { cwd: repo.root, stdio: "ignore" });
    const watcher = fs.watch(repo.path(".claude/agents"), () => (watcher.close(), child.kill(signal)));
    expect(await once(child, "exit")).toEqual([null, signal]);
    const fixed = names.filter((name, index) => repo.read(name) === agent(index, "Agent"));
    expect(fixed.length).toBeLessThan(names.length);
    // Every other file is as it was, and no temporary one is left.
    expect(repo.sh("git status --porcelain").split("\n").slice(0, -1).sort()).toEqual(
      fixed.map((name) => ` M ${name}`).sort(),
    );
  },
);

const SKILL = "---\nname: ship\ndescription: Ships\n---\nTag it.\n";
const misplaced = {
  ".claude/skills/team/ship/SKILL.md": `${SKILL}[Notes](../../../../a.md)\n`,
  ".claude/skills/team/ship/logo.png": Buffer.from([0xff, 0, 1]),
  ".claude/settings.json": '{"mcpServers":{"docs":{"command":"docs"}}}',
  "a.md": "A.\n",
};

test("fixes that move things do what their patch says", () => {
  const [repo, patched] = [repository(misplaced), repository(misplaced)];
  const { stdout } = patched.lint("--diff", "--unsafe-fixes");
  expect(patched.run("git", ["apply"], { input: stdout }).status).toBe(0);
  expect(repo.found("--unsafe-fixes")).toEqual([]);
  expect(fs.readdirSync(repo.path(".claude/skills"))).toEqual(["ship"]);
  expect(repo.stage().sh("git write-tree")).toBe(patched.stage().sh("git write-tree"));
});

test("a fix is left out whole if one of its files would overwrite an ignored one", () => {
  const repo = repository(misplaced).write({
    ".git/info/exclude": ".mcp.json\n/.claude/skills/ship/\n",
    ".mcp.json": "mine",
    ".claude/skills/ship/logo.png": "mine",
  });
  repo.lint("--unsafe-fixes");
  expect([repo.sh("git status --porcelain"), repo.read(".mcp.json")]).toEqual(["", "mine"]);
});

test.skipIf(process.platform === "win32")("servers that only their owner could read stay so in their new file", () => {
  const settings = { model: "opus", mcpServers: { docs: { command: "docs" } } };
  const repo = repository({ ".claude/settings.json": JSON.stringify(settings) });
  repo.sh("chmod 600 .claude/settings.json; lint --fix --unsafe-fixes");
  expect(fs.statSync(repo.path(".mcp.json")).mode & 0o777).toBe(0o600);
});
