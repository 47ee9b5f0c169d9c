import fs from "node:fs";
import { expect, test } from "vitest";
import { notes } from "../support/memory.ts";
import { folder, Folder, PROJECT, repository } from "../support/repository.ts";

const TEXT = "# Shop\n\n## Tax\n\nSee @docs/tax.md and [the code](src/tax.ts).\n\n## Other\n\nPrices are in cents.\n";
const FILES = { "CLAUDE.md": TEXT, "docs/tax.md": "Round down.\n", "src/tax.ts": "" };
const TAX = ["extract", "CLAUDE.md", "--section", "Tax"];
const pasted = (command) => command.replace(/^.*?agents-lint extract/, "lint extract");

test("the page shows what it prints", () => {
  const codes = Array.from({ length: 230 }, (_, index) => `- E${index}: see [the handler](src/tax.ts).\n`).join("");
  const repo = repository({ ...FILES, "CLAUDE.md": `${TEXT}\n## Error codes\n\n${codes}` });
  const [, command, output] = /```console\n\$ (.*)\n([^]*?)```/.exec(new Folder(PROJECT).read("docs/extract.md"));
  expect(repo.sh(pasted(command))).toBe(output);
});

test("the commands of the findings, pasted in a subfolder, leave a short file and no problem", () => {
  const steps = Array.from({ length: 7 }, (_, index) => `${index + 1}. Run the script ${index}.\n`).join("");
  const odd = 'It\'s $(touch ran) `touch ran`; "x" \\ !';
  const long = (title) => `## ${title}\n\n${notes(190).replaceAll("Note", `${title.length}`)}`;
  const text = [
    "# Shop\n",
    `## Web\n\n${notes(6)}`,
    `## Release\n\n${steps}`,
    long(odd),
    long("-Ñandú 🚀"),
    long("--diff"),
  ];
  const repo = repository({ "CLAUDE.md": text.join("\n"), "web/a.ts": "", "api/a.ts": "" });
  const { findings } = repo.json("--advice");
  expect(findings.map(({ rule }) => rule)).toEqual(["scopable-section", "procedure-in-memory", "max-lines"]);
  repo.sh(
    `cd api; ${findings
      .slice(0, 2)
      .map(({ help }) => pasted(help))
      .concat("lint slim --yes")
      .join("\n")}`,
  );
  expect(repo.found("--advice")).toEqual([]);
  expect(repo.sh("git status --porcelain -uall").split("\n")).toEqual([
    " M CLAUDE.md",
    "?? .claude/rules/web.md",
    "?? .claude/skills/release/SKILL.md",
    "?? docs/agents/diff.md",
    "?? docs/agents/it-s-touch-ran-touch.md",
    "?? docs/agents/nandu.md",
    "",
  ]);
  expect(repo.json("context").commands).toMatchObject([{ name: "release" }]);
  expect(repo.json("context", "--read", "web/a.ts").onRead).toMatchObject([{ file: ".claude/rules/web.md" }]);
});

test("--diff changes nothing, and its patch makes the same move", () => {
  const files = { ...FILES, "CLAUDE.md": `\uFEFF${TEXT.replaceAll("\n", "\r\n")}` };
  const [patched, moved] = [repository(files), folder(files)];
  const { stdout, stderr } = patched.lint(...TAX, "--doc", "docs/guía.md", "--diff");
  expect([stderr.split("\n")[0], patched.sh("git status --porcelain")]).toEqual([
    'Would move "Tax" to docs/guía.md',
    "",
  ]);
  patched.run("git", ["apply"], { input: stdout });
  moved.lint(...TAX, "--doc", "docs/guía.md");
  for (const file of ["CLAUDE.md", "docs/guía.md"]) expect(patched.read(file)).toBe(moved.read(file));
});

test("copies of a file stay copies, and share only a detail file that holds the very text", () => {
  const repo = repository({ ...FILES, "AGENTS.md": TEXT, "more/other.md": "Mine.\n" });
  const move = (file, ...more) => repo.lint("extract", file, "--section", "Tax", "--doc", "more/", ...more).stdout;
  expect(move("CLAUDE.md")).toContain("AGENTS.md has this text too");
  move("AGENTS.md");
  expect(repo.read("AGENTS.md")).toBe(repo.read("CLAUDE.md"));
  repo.sh("git checkout -q AGENTS.md");
  move("AGENTS.md", "--section", "Other");
  expect([fs.readdirSync(repo.path("more")).sort(), repo.read("more/other.md")]).toEqual([
    ["other-2.md", "other.md", "tax.md"],
    "Mine.\n",
  ]);
});

test("goes through links, and keeps them", () => {
  const links = { "CLAUDE.md": { link: "AGENTS.md" }, ".claude/skills": { link: "../skills" } };
  const repo = repository({ ...FILES, ...links, "AGENTS.md": TEXT, "skills/.keep": "" });
  expect(repo.lint(...TAX, "--skill", "tax").stdout).toContain("Other agents read AGENTS.md");
  expect([fs.readlinkSync(repo.path("CLAUDE.md")), repo.read("AGENTS.md").includes("Tax")]).toEqual([
    "AGENTS.md",
    false,
  ]);
  expect(repo.read("skills/tax/SKILL.md")).toContain("See @../../docs/tax.md and [the code](../../src/tax.ts).");
});

test.each([
  [["--rule", "tax", "--paths", "src/**"], "New warning[import-defeats-scope] at .claude/rules/tax.md:8"],
  [["--doc", "a.md"], "No longer imported at start: docs/tax.md."],
])("says what else %j does", (flags, remark) => {
  expect(repository(FILES).lint(...TAX, ...flags).stdout).toContain(remark);
});

test.each([
  [TAX, "one of --rule, --skill and --doc"],
  [[...TAX, "--rule", "a"], "--rule and --paths go together"],
  [["extract", "CLAUDE.md", "--doc", "a.md"], "--section"],
  [["extract", "gone.md", "--section", "Tax", "--doc", "a.md"], "there is no file gone.md"],
  [[...TAX, "--doc", "ignored.md"], "ignored.md exists already"],
  [[...TAX, "--doc", "../a.md"], "outside the project"],
  [[...TAX, "--doc", "src/tax.ts/a.md"], "Nothing was moved"],
])("refuses %j in one line, and changes nothing", (args, reason) => {
  const repo = repository({ ...FILES, ".gitignore": "ignored.md\n", "ignored.md": "Mine.\n" });
  const { status, stdout, stderr } = repo.lint(...args);
  expect([status, stdout, stderr.split("\n")]).toEqual([2, "", [expect.stringContaining(reason), ""]]);
  expect([repo.sh("git status --porcelain"), repo.read("ignored.md")]).toEqual(["", "Mine.\n"]);
});

test.skipIf(process.platform === "win32")("takes the new file back if the source cannot be written", () => {
  const repo = repository({ ...FILES, "CLAUDE.md": TEXT + notes(500) });
  const { status, stderr } = repo.trySh(`ulimit -f 2; lint ${TAX.join(" ")} --skill tax`);
  expect([status, stderr]).toEqual([2, "agents-lint: cannot write CLAUDE.md: file too large. Nothing was moved\n"]);
  expect([repo.sh("git status --porcelain"), fs.existsSync(repo.path(".claude"))]).toEqual(["", false]);
});
