import { expect, test } from "vitest";
import { WithHome } from "../support/home.ts";
import { notes, subagent, withFrontMatter } from "../support/memory.ts";
import { folder, repository } from "../support/repository.ts";

const withHome = (files, homeFiles?) => new WithHome(repository(files), homeFiles);
const startup = (repo, ...flags) => repo.json("context", ...flags).startup.map(({ file }) => file);

test("nothing beyond the project counts without --user", () => {
  const repo = withHome({ "CLAUDE.md": "Always use pnpm.\n" }, { ".claude/CLAUDE.md": "Never use pnpm.\n" });
  repo.write({ "../managed/CLAUDE.md": notes(201) }).home.write({ [repo.memory]: notes(201) });
  expect(repo.found()).toEqual([]);
  expect(startup(repo)).toEqual(["CLAUDE.md"]);
  expect(repo.found("--user")).toEqual([
    `max-lines ${repo.path("../managed/CLAUDE.md")}:201`,
    "contradiction CLAUDE.md:1",
    `memory-index ~/${repo.memory}:201`,
  ]);
});

test("lints the user's instructions, rules, subagents, skills and links", () => {
  const repo = withHome(
    { ".gitignore": "*~\n.claude/\n", "README.md": "" },
    {
      ".claude/CLAUDE.md": "@~/notes/gone.md\n\n@README.md\n",
      ".claude/rules/ts.md": withFrontMatter('globs: "*.ts"'),
      ".claude/agents/a.md": subagent("tools: Task"),
      ".claude/skills/deploy.md": "Deploy.\n",
      ".claude/commands/ship.md": { link: "../../dotfiles/ship.md" },
    },
  );
  const { findings } = repo.json("--user");
  expect(findings.map(({ rule, file }) => `${rule} ${file}`)).toEqual([
    "import-missing ~/.claude/CLAUDE.md",
    "import-missing ~/.claude/CLAUDE.md",
    "invalid-tool ~/.claude/agents/a.md",
    "broken-symlink ~/.claude/commands/ship.md",
    "ineffective-paths ~/.claude/rules/ts.md",
    "unread-file ~/.claude/skills/deploy.md",
  ]);
  expect(findings.slice(0, 2).map(({ message }) => message)).toEqual([
    "@~/notes/gone.md loads nothing: there is no ~/notes/gone.md",
    "@README.md loads nothing: there is no ~/.claude/README.md",
  ]);
  expect(repo.found("--user", repo.home.path(".claude/agents"))).toEqual(["invalid-tool ~/.claude/agents/a.md:4"]);
  expect(repo.lint("--user").stdout).toContain("--> ~/.claude/agents/a.md:4:8");
});

test("does not hold the user's files against this one project", () => {
  const repo = withHome(
    {
      "CLAUDE.md": "Prices are in cents.\n",
      "package.json": '{"scripts":{"test":""}}',
      "src/old.ts": "",
      "src/a.ts": "",
    },
    {
      ".claude/CLAUDE.md": "Read `src/old.ts`, then run `npm run deploy`.\n",
      ".claude/rules/go.md": withFrontMatter('paths: "**/*.go"'),
      ".claude/rules/tone.md": "Answer in Spanish.\n",
    },
  );
  repo.sh("git rm -q src/old.ts");
  expect(repo.found("--user", "--staged")).toEqual([]);
  expect(repo.commit().found("--user")).toEqual([]);
});

test("--fix writes nothing outside the project", () => {
  const agent = subagent("tools: Task");
  const repo = withHome({ ".claude/agents/a.md": agent }, { ".claude/agents/a.md": agent });
  expect(repo.lint("--user", "--diff").stdout).not.toContain("~");
  const { findings } = repo.json("--user", "--unsafe-fixes");
  expect(findings).toMatchObject([{ file: "~/.claude/agents/a.md", fix: null }]);
  expect(repo.home.read(".claude/agents/a.md")).toBe(agent);
  expect(repo.read(".claude/agents/a.md")).toBe(subagent("tools: Agent"));
});

test("a change is blamed for a conflict with the user's files, not for their own faults", () => {
  const repo = withHome(
    { "CLAUDE.md": "Ids are strings.\n" },
    { ".claude/CLAUDE.md": `Never use pnpm.\n${notes(201)}` },
  );
  repo.stage({ "CLAUDE.md": "Always use pnpm.\n" });
  expect(repo.found("--user", "--staged")).toEqual(["contradiction CLAUDE.md:1"]);
});

test("the configuration can name the user's files", () => {
  const repo = withHome(
    { "agents-lint.config.json": '{"ignore":["~/.claude/CLAUDE.md"]}' },
    { ".claude/CLAUDE.md": notes(201) },
  );
  expect(repo.found("--user")).toEqual([]);
});

test("a project's links and imports do not reach into the home folder", () => {
  const repo = withHome(
    {
      "CLAUDE.md": "@~/private.md @./~/private.md @../home/private.md\n",
      "CLAUDE.local.md": { link: "~/private.md" },
      ".claude/CLAUDE.md": { link: "../../home/private.md" },
      "~/other.md": "",
    },
    { "private.md": "PRIVATE\n" },
  );
  const { stdout, status } = repo.lint("context", "--user", "--text");
  expect([status, stdout.includes("PRIVATE")]).toEqual([0, false]);
});

test("--instruction-files overrides the user's choice, and a broken settings file has none", () => {
  const choice = {
    pluginConfigs: { "cc-plugin-agents-md@builtin": { options: { instructionFiles: "claude-md-and-agents-md" } } },
  };
  const repo = withHome(
    { "CLAUDE.md": "One.\n", "AGENTS.md": "Two.\n" },
    { ".claude/settings.json": `\uFEFF${JSON.stringify(choice)}` },
  );
  expect(startup(repo, "--user")).toEqual(["CLAUDE.md", "AGENTS.md"]);
  expect(repo.found("--user")).toEqual([]);
  expect(startup(repo, "--user", "--instruction-files", "claude-md")).toEqual(["CLAUDE.md"]);
  repo.home.write({ ".claude/settings.json": `${JSON.stringify(choice)},` });
  expect(startup(repo, "--user")).toEqual(["CLAUDE.md"]);
});

test("marks auto memory that is cut", () => {
  const repo = withHome({});
  repo.home.write({ [repo.memory]: notes(205) });
  expect(repo.json("context", "--user").startup).toMatchObject([{ via: "auto-memory", lines: 200, truncated: true }]);
});

test("--add-dir reads that folder and not the user's files", () => {
  const repo = new WithHome(folder({ "../lib/CLAUDE.md": "Lib.\n" }), { ".claude/CLAUDE.md": "Mine.\n" });
  const file = repo.path("../lib/CLAUDE.md");
  expect(repo.json("context", "--add-dir", "../lib")).toMatchObject({
    startup: [],
    skipped: [{ file, reason: expect.stringContaining("CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD=1") }],
  });
  repo.env = { CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: "1" };
  expect(startup(repo, "--add-dir", "../lib")).toEqual([file]);
  expect(repo.lint("context", "--add-dir", "../nowhere")).toMatchObject({
    status: 2,
    stderr: "agents-lint: --add-dir: there is no folder ../nowhere\n",
  });
});
