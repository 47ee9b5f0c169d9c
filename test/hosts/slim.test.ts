import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { notes } from "../support/memory.ts";
import { BIN, Folder, PROJECT, repository } from "../support/repository.ts";

const list = (count, text) => Array.from({ length: count }, (_, index) => `${text.replace("#", index)}\n`).join("");
const TEXT = `# Shop\n\n## API\n\n${list(60, "- Handler # returns JSON.")}\n## Error codes\n\n- Never reuse a code.\n${list(170, "- E#: the carrier refused the parcel.")}`;
const FILES = { "CLAUDE.md": TEXT, "api/a.ts": "", "api/b.ts": "", "web/a.ts": "" };
const statusOf = (repo) => repo.sh("git status --porcelain -uall");

test("without a terminal it prints the plan that its page shows, and changes nothing", () => {
  const repo = repository(FILES);
  const [, output] = /```console\n\$ agents-lint slim\n([^]*?)```/.exec(new Folder(PROJECT).read("docs/slim.md"));
  expect([repo.lint("slim"), statusOf(repo)]).toMatchObject([{ status: 0, stdout: output }, ""]);
});

test("--yes does what --diff shows, the hook passes, and a second run has nothing to do", () => {
  const [repo, patched] = [repository(FILES), repository(FILES)];
  patched.run("git", ["apply"], { input: patched.lint("slim", "--diff").stdout });
  expect(repo.lint("slim", "--yes").status).toBe(0);
  expect(repo.sh("git add -A; git write-tree")).toBe(patched.sh("git add -A; git write-tree"));
  expect([repo.lint("--staged").status, repo.found()]).toEqual([0, []]);
  expect(repo.lint("slim", "--yes").stdout).toContain("Nothing to do");
});

test.skipIf(process.platform !== "linux" || spawnSync("script", ["--version"]).status !== 0).each([
  ["n\n", ""],
  ["o\nn\ny\n", " M CLAUDE.md\n?? docs/agents/error-codes.md\n"],
])("in a terminal, the answers %j choose the moves", (input, status) => {
  const repo = repository(FILES);
  repo.run("script", ["-qec", `'${process.execPath}' '${BIN}' slim`, "/dev/null"], { input });
  expect(statusOf(repo)).toBe(status);
});

test("follows the configured limit, and says when it stops short", () => {
  const config = { rules: { "max-lines": ["error", { max: 20 }] } };
  const repo = repository({
    "CLAUDE.md": `## Rules\n\n${notes(30)}`,
    "agents-lint.config.json": JSON.stringify(config),
  });
  expect(repo.lint("slim", "--yes").stdout).toContain("Still over the limit: the lines of CLAUDE.md.");
  expect(statusOf(repo)).toBe("");
});

test("puts shared text only where git keeps it, and overwrites no ignored file", () => {
  const repo = repository({
    ...FILES,
    "CLAUDE.md": `${TEXT}\n## Rules\n\n${notes(50)}`,
    ".gitignore": ".claude/\napi.md\n",
    "docs/agents/api.md": "Mine.\n",
  });
  repo.lint("slim", "--yes");
  expect([statusOf(repo), repo.read("docs/agents/api.md")]).toEqual([
    " M CLAUDE.md\n?? docs/agents/api-2.md\n?? docs/agents/error-codes.md\n",
    "Mine.\n",
  ]);
});

test("finds another folder if git ignores docs", () => {
  const repo = repository({ "CLAUDE.md": TEXT, ".gitignore": "docs/\n" });
  repo.lint("slim", "--yes");
  expect(statusOf(repo)).toContain("?? .agents/notes/error-codes.md\n");
});

test.skipIf(process.platform === "win32")("keeps private text out of git, and its mode", () => {
  const repo = repository({ "CLAUDE.local.md": TEXT, ".gitignore": "CLAUDE.local.md\n" });
  expect(repo.lint("slim", "--yes").stdout).toContain("would share your private text");
  expect(statusOf(repo)).toBe("");
  repo.sh("echo '*.local.md' >> .git/info/exclude; chmod 600 CLAUDE.local.md; lint slim --yes");
  expect([statusOf(repo), fs.statSync(repo.path("docs/agents/error-codes.local.md")).mode & 0o777]).toEqual([
    "",
    0o600,
  ]);
});

test("leaves out a move that would cause an error", () => {
  const key = `<!-- agents-lint-disable secret -->\n\n${TEXT}- ghp_${"a1B2c3D4e5F6".repeat(3)}\n`;
  const repo = repository({ ...FILES, "CLAUDE.md": key });
  expect(repo.lint("slim", "--yes").stdout).toContain(
    "Left as it is: Error codes, because changing it would cause an error[secret].",
  );
  expect(statusOf(repo)).toBe(" M CLAUDE.md\n?? .claude/rules/api.md\n");
});
