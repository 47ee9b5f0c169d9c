import { expect, test } from "vitest";
import { subagent, withFrontMatter } from "../support/memory.ts";
import { BIN, folder, Folder, repository } from "../support/repository.ts";

const files = {
  "CLAUDE.md": "<!-- free -->\n@docs/a.md\n",
  "AGENTS.md": "For others.\n",
  "docs/a.md": "Año.\n",
  "api/CLAUDE.md": "API.\n",
  ".claude/rules/ts.md": withFrontMatter('paths: "*.ts"'),
  ".claude/agents/a.md": subagent(""),
  ".claude/commands/git/ship.md": "Ship.\n",
};

test("writes the JSON contract", () => {
  expect(repository(files).json("context", "--agent", "claude", "--text", "--read", "api/new.ts")).toEqual({
    version: 1,
    startup: [
      { file: "CLAUDE.md", via: "claude-md", lines: 1, tokens: 3, text: "@docs/a.md" },
      { file: "docs/a.md", via: "import", importedBy: "CLAUDE.md", lines: 1, tokens: 2, text: "Año." },
    ],
    onRead: [
      {
        file: ".claude/rules/ts.md",
        via: "scoped-rule",
        trigger: "a file matching *.ts",
        lines: 1,
        tokens: 2,
        text: "Text.",
      },
      { file: "api/CLAUDE.md", via: "claude-md", trigger: "a file in api/", lines: 1, tokens: 2, text: "API." },
    ],
    onDemand: [],
    skipped: [{ file: "AGENTS.md", reason: "a CLAUDE file takes its place" }],
    agents: [{ name: "a", file: ".claude/agents/a.md" }],
    commands: [{ name: "git:ship", file: ".claude/commands/git/ship.md" }],
    descriptions: [
      {
        kind: "subagent",
        name: "a",
        file: ".claude/agents/a.md",
        tokens: 8,
        bodyTokens: 2,
        text: "- a: d (Tools: All tools)",
      },
      {
        kind: "command",
        name: "git:ship",
        file: ".claude/commands/git/ship.md",
        tokens: 5,
        bodyTokens: 2,
        text: "- git:ship: Ship.",
      },
    ],
    totals: { startup: 18, descriptions: 13, onRead: 4, onDemand: 8 },
  });
});

test("starts in the current folder, and follows --instruction-files", () => {
  const { stdout } = repository(files).run(
    process.execPath,
    [BIN, "context", "--instruction-files", "claude-md-and-agents-md"],
    { cwd: "api" },
  );
  expect(stdout).toMatch(/est\. tokens.*\n.* \.\.\/CLAUDE\.md\n.* \.\.\/AGENTS\.md\n.* CLAUDE\.md\n.*\n.*from 3 files/);
  expect(stdout).toContain("../docs/a.md  outside the launch folder");
});

test("lists a link out of the repository without reading it", () => {
  const repo = repository({ "../outside.md": "SECRET\n", "CLAUDE.md": { link: "../outside.md" } });
  expect(repo.json("context", "--text").startup).toEqual([
    { file: "../outside.md", via: "claude-md", link: "CLAUDE.md", lines: 0, tokens: 0, outside: true },
  ]);
});

test("lists what waits with its trigger, and answers --read", () => {
  const repo = repository({
    ...files,
    "api/AGENTS.md": "Lost.\n",
    "api/CLAUDE.md": "@notes.md\n",
    "api/notes.md": "Notes.\n",
  });
  const { stdout } = repo.lint("context");
  expect(stdout).toMatch(/api\/CLAUDE\.md {2}on reading a file in api\/\n.*└─ api\/notes\.md\n/);
  expect(stdout).toContain(".claude/rules/ts.md  on reading a file matching *.ts\n");
  expect(stdout).toMatch(/Not loaded\n {2}AGENTS\.md .*\n {2}api\/AGENTS\.md .*\n\n/);
  expect(repo.lint("context", "--read", "a.ts").stdout).toMatch(
    /Added on reading a\.ts\n.*ts\.md.*\n +3 +20 {2}with what loads at start, from 3 files\n\nLoaded on reading other files\n.*api\/CLAUDE/,
  );
  expect(repo.lint("context", "--read", "api")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is a folder"),
  });
});

test("counts only the descriptions that the model gets at start", () => {
  const skill = (yaml) => withFrontMatter(`description: Ships\n${yaml}`);
  const { descriptions, totals } = folder({
    ".claude/skills/a/SKILL.md": skill(""),
    ".claude/skills/b/SKILL.md": skill("disable-model-invocation: true"),
    ".claude/skills/c/SKILL.md": skill("paths: src/**"),
    "web/.claude/skills/d/SKILL.md": skill(""),
  }).json("context");
  expect(descriptions.map(({ name, tokens, note }) => [name, tokens, note])).toEqual([
    ["a", 3, undefined],
    ["b", 0, "only the user can invoke it"],
    ["c", 0, "listed once a file matching src/** is read"],
    ["d", 0, "listed once a file in web/ is read"],
  ]);
  expect(totals).toMatchObject({ startup: 3, descriptions: 3 });
});

test("shortens a long list unless asked, and says when the client would too", () => {
  const skill = withFrontMatter(`description: ${"word ".repeat(200)}`);
  const many = folder(
    Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`.claude/skills/s${n}/SKILL.md`, skill])),
  );
  const { stdout } = many.lint("context");
  expect(stdout).toContain("and 10 more, listed with --all");
  expect(stdout).toContain("The descriptions are counted in full.");
  expect(many.lint("context", "--all").stdout.match(/SKILL\.md/g)).toHaveLength(30);
});

test("--since counts a move as a saving, and a file that git never holds as no change", () => {
  const repo = repository({ "CLAUDE.md": `${"x".repeat(339)}\n${"y".repeat(34)}`, ".gitignore": "private/\n" });
  repo.write({
    "CLAUDE.md": "y".repeat(34),
    ".claude/rules/x.md": withFrontMatter('paths: "*.x"', "x".repeat(339)),
    "CLAUDE.local.md": "@private/notes.md",
    "private/notes.md": "z".repeat(34),
  });
  expect(repo.json("context", "--since", "HEAD").since).toEqual({
    ref: "HEAD",
    before: { startup: 125, descriptions: 0, onRead: 0, onDemand: 0 },
    files: [
      { file: "CLAUDE.md", part: "startup", before: 110, after: 10 },
      { file: ".claude/rules/x.md", part: "onDemand", before: 0, after: 100 },
    ],
  });
  expect(repo.lint("context", "--since", "HEAD").stdout).toContain("At start: from 125 to 25 (-100, -80%)");
  expect(repo.lint("context", "--since", "nowhere")).toMatchObject({ status: 2, stdout: "" });
  expect(folder().lint("context", "--since", "HEAD").stderr).toContain("needs a git repository");
});

test("--since invents no change where a clone lacks files", () => {
  const repo = repository({ "CLAUDE.md": "Old.\n", "web/CLAUDE.md": "Web.\n" }).commit({ "CLAUDE.md": "Newer.\n" });
  repo.sh("git config uploadpack.allowFilter true && git clone -q --filter=blob:none --sparse file://$PWD ../clone");
  const clone = new Folder(repo.path("../clone"));
  expect(clone.json("context", "--since", "HEAD").since.files).toEqual([]);
  expect(clone.lint("context", "--since", "HEAD~")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("does not have CLAUDE.md as it was at HEAD~"),
  });
});

test("a project without agent files gets one line", () => {
  expect(repository({ "a.ts": "" }).lint("context")).toMatchObject({
    status: 0,
    stdout: "Claude Code finds no instructions in this project. To give it some, write CLAUDE.md at the root.\n",
  });
});

test("names and text cannot steer the terminal", () => {
  const { stdout } = folder({
    "a\x1b[2J/CLAUDE.md": "\x1b[2J\n",
    ".claude/rules/b.md": withFrontMatter('paths: "\\e[2J"'),
    ".claude/agents/c.md": withFrontMatter('name: "c\\e[2J"\ndescription: "\\e[2J"'),
  }).lint("context", "--text");
  expect(stdout).not.toContain("\x1b");
  expect(stdout.match(/\\u001b\[2J/g).length).toBeGreaterThan(5);
});

test("speaks for the other clients too", () => {
  const project = repository({
    "AGENTS.md": "A note.\n".repeat(5000),
    "GEMINI.md": "@docs/a.md\n",
    "docs/a.md": "Imported.\n",
    "api/AGENTS.md": "API.\n",
    "api/GEMINI.md": "API.\n",
    ".agents/skills/ship/SKILL.md": withFrontMatter("name: ship\ndescription: Ships"),
  });
  expect(project.json("context", "--agent", "codex").startup).toMatchObject([{ file: "AGENTS.md", truncated: true }]);
  expect(project.lint("context", "--agent", "codex").stdout).toMatch(
    /AGENTS\.md {2}cut short\n[^]*Skills\n {2}ship [^]*Not loaded\n {2}api\/AGENTS\.md /,
  );
  expect(project.lint("context", "--agent", "gemini").stdout).toMatch(
    /GEMINI\.md\n.*└─ docs\/a\.md\n[^]*api\/GEMINI\.md {2}on reading a file in api\/\n/,
  );
  expect(project.lint("context", "--agent", "codex", "--user")).toMatchObject({
    status: 2,
    stderr: "agents-lint: --user is for Claude Code only, so it cannot go with --agent codex\n",
  });
});
