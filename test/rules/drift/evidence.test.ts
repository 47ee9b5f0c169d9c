// What turns a claim that merely looks false into a finding, and what excuses it.
import { describe, expect, test } from "vitest";
import { findingsOf, fixedFiles, testerOf } from "../../support/memory.ts";
import { repository } from "../../support/repository.ts";

const filesAt = (...paths) => Object.fromEntries(paths.map((path) => [path, "x\n"]));
const fenced = (...lines) => ["```", ...lines, "```", ""].join("\n");
const npm = (...names) => JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, "1"])) });
const stale = (repo) =>
  repo
    .json("--advice")
    .findings.flatMap(({ rule, severity, message }) => (rule.startsWith("stale-") ? `${severity} ${message}` : []));

describe("paths", () => {
  const { severities, findings } = testerOf("stale-path");
  const code = filesAt("bin/rails", "src/features/a.ts", "src/features/a.bench.ts", "test/models/a_test.rb");

  test.each([
    [fenced("bun tools/read.ts --limit 1"), "warning"],
    [fenced("docker compose -f compose.http.yml up"), "warning"],
    ["Tests are inside their src/feature folders.", "warning"],
    ["See [the router](mdc:web/src/router).", "warning"],
    ["Do not edit the types, instead edit src/features/types.ts first.", "advice"],
  ])("reports %j", (text, severity) => expect(severities({ "CLAUDE.md": text, ...code })).toEqual([severity]));

  test.each([
    ["Each has a `.bench.ts` or a `.spec.ts` beside it."],
    ["Add tests in `src/features/useMyHook.test.ts`."],
    ["Mocks are in `*_mock.go`."],
    ["Run `bin/rails test test/models/a_test.rb`."],
    [fenced("cd ../site", "node build.js")],
    [fenced("src/", "  features/", "    features/a.ts", "    features/a.bench.ts")],
  ])("passes %j", (text) => expect(severities({ "CLAUDE.md": text, ...code })).toEqual([]));

  test("an only child is held against the rest of its tree", () => {
    const names = ["a", "b", "c", "d", "e"];
    const tree = fenced("src/", ...names.map((name) => `├── ${name}.ts`), "└── db/", "    └── seed.sql  # legacy");
    const files = { "CLAUDE.md": tree, ...filesAt(...names.map((name) => `src/${name}.ts`), "src/db/other.sql") };
    expect(findings(files)).toMatchObject([{ severity: "warning", message: "src/db/seed.sql does not exist" }]);
  });

  test("a subagent's list counts once the subagent is shown to be about this repository", () => {
    const paths = ["a", "b", "c", "d"].map((name) => `src/lib/${name}.ts`);
    const list = [...paths, "src/lib/token.ts"].map((path) => `- \`${path}\``).join("\n");
    const agent = { ".claude/agents/a.md": `---\nname: a\ndescription: Reviews\n---\n${list}\n` };
    expect(severities({ ...agent, ...filesAt(...paths) })).toEqual(["warning"]);
    expect(severities({ ...agent, ...filesAt("src/lib/a.ts") })).toEqual([]);
  });

  test("a skill's link is a warning only where the skill keeps its files", () => {
    const skill = (link) => ({
      ".claude/skills/a/SKILL.md": `---\nname: a\ndescription: A\n---\nSee [it](${link}).\n`,
    });
    expect(severities(skill("references/api.md"))).toEqual(["warning"]);
    expect(severities(skill("docs/api.md"))).toEqual(["advice"]);
  });

  test("a deleted file that only shows how to name one is advice, at the change and afterwards", () => {
    const repo = repository({ "CLAUDE.md": "Name tasks like `task_001.txt`.\n", "task_001.txt": "x" });
    repo.sh("git rm -q task_001.txt");
    expect(repo.json("--staged", "--advice").findings).toMatchObject([{ severity: "advice" }]);
    expect(stale(repo.commit())).toEqual([expect.stringMatching(/^advice task_001.txt/)]);
  });

  test("a plan, a skill's output and a link from the skill's folder stay right", () => {
    const repo = repository({
      "CLAUDE.md": "Before any work, read `docs/redesign-plan.md`, `docs/guide.md` and `docs/agents/tax.md`.\n",
      "docs/redesign-plan.md": "Tax is in `src/tax.ts`.\n",
      "docs/guide.md": "Tax is in `src/tax.ts`.\n",
      "docs/agents/tax.md": "Tax is in `src/tax.ts`.\n",
      ".claude/skills/a/SKILL.md":
        "---\nname: a\ndescription: A\n---\nReport in `./bugs.md`. Read [b](references/b.md).\n",
      ".claude/skills/a/references/b.md": "See [c](references/c.md).\n",
      ...filesAt("src/tax.ts", "bugs.md", ".claude/skills/a/references/c.md"),
    });
    repo.sh("git rm -q src/tax.ts bugs.md");
    expect(repo.commit().json("--advice").findings).toMatchObject([
      { file: "docs/agents/tax.md", severity: "warning" },
      { file: "docs/guide.md", severity: "advice" },
    ]);
  });

  test.each([
    ["We put v1 into `src/v1/`.\n\n`src/v1/` no longer exists.\n"],
    [`## Example layout\n\n${fenced("src/", "├── v1/", "└── a.ts")}`],
  ])("a removal does not block %j", (text) => {
    const after = { "CLAUDE.md": text, ...filesAt("src/a.ts") };
    const found = findingsOf(after, {}, { before: { ...after, ...filesAt("src/v1/a.ts") } });
    expect(found).toMatchObject([{ rule: "reference-removed", severity: "warning" }]);
  });

  test("history convicts a path that has a namesake elsewhere, and a module behind an alias", () => {
    const text = `${fenced("ui/", "├── cart/", "└── menu/")}\nImport from \`@/lib/money\`.\n`;
    const repo = repository({
      "CLAUDE.md": text,
      ...filesAt("ui/cart/a.ts", "ui/menu/a.ts", "old/ui/cart/b.ts", "src/lib/money.ts", "src/lib/b.ts"),
    });
    repo.sh("git rm -qr ui/cart src/lib/money.ts");
    expect(stale(repo.commit())).toEqual([
      expect.stringMatching(/^warning ui\/cart\/ does not exist: it was removed/),
      expect.stringMatching(/^warning lib\/money does not exist: it was removed/),
    ]);
  });

  test("history alone makes a warning of a file, and only advice of a folder", () => {
    const repo = repository({
      "CLAUDE.md": "Drafts belong in `docs/drafts/`.\n\nPrices are in `docs/prices.md`.\n",
      ...filesAt("docs/drafts/a.md", "docs/prices.md", "docs/b.md"),
    });
    repo.sh("git rm -qr docs/drafts docs/prices.md");
    expect(stale(repo.commit())).toEqual([
      expect.stringMatching(/^advice docs\/drafts\//),
      expect.stringMatching(/^warning docs\/prices.md/),
    ]);
  });

  test("a safe fix does not follow a folder whose files joined another", () => {
    const text = "Experiments are in `tools/trials/`.\n";
    const repo = repository({
      "CLAUDE.md": text,
      "tools/trials/a.sh": "Trials are worked out here.\n".repeat(20),
      "tools/b.sh": "b",
    });
    repo.sh("git mv tools/trials/a.sh tools/a.sh && rmdir tools/trials");
    expect(stale(repo.commit())).toEqual([expect.stringContaining("renamed to tools")]);
    repo.lint("--fix");
    expect(repo.sh("cat CLAUDE.md")).toBe(text);
  });

  test("history does not convict a denial, a general place, or one name of an invented list", () => {
    const repo = repository({
      "CLAUDE.md": "We do not have a live `src/sites/` tree.\n\n- `notes/`\n- `ideas/`\n- `weeks/`\n- `plans/`\n",
      ".claude/commands/review.md": "Read the relevant `.claude/rules/` files.\n",
      ...filesAt("src/a.ts", "src/sites/a.ts", "notes/a.md", ".claude/rules/a.md"),
    });
    repo.sh("git rm -qr src/sites notes .claude/rules");
    expect(stale(repo.commit())).toEqual([]);
  });
});

describe("names", () => {
  const { findings } = testerOf("stale-symbol");

  test("a type in a list of defined ones is a warning, and one that resembles a file is advice", () => {
    const text = "Parts: `CartView`, `MenuView`, `LoginScreen`.\n\nAccounts are synced by `SyncAccountsJob`.\n";
    const code = { "a.ts": "class CartView {}\nclass MenuView {}\n", "jobs/sync_job.rb": "class SyncJob\nend\n" };
    expect(findings({ "CLAUDE.md": text, ...code })).toMatchObject([
      { severity: "warning", line: 1 },
      { severity: "advice", help: expect.stringContaining("jobs/sync_job.rb") },
    ]);
  });

  test("finds what was defined before a commit or before uncommitted work, but not in a copied library", () => {
    const repo = repository({
      "CLAUDE.md": "Call `roundCents()`, `addTax()` and `fromLibrary()`.\n",
      "a.js": "function roundCents() {}\n",
      "b.js": "function addTax() {}\n",
      "vendor/c.js": "function fromLibrary() {}\n",
    });
    repo.commit({ "a.js": "", "vendor/c.js": "" }).write({ "b.js": "" });
    expect(stale(repo)).toEqual([expect.stringContaining("which a.js had"), expect.stringContaining("which b.js had")]);
  });
});

describe("dependencies and versions", () => {
  test.each([["# Koa Agent Blueprint"], ["Sigue el patrón SWR."], ["Style with Tailwind."], ["Format with Prettier."]])(
    "%j alone proves nothing",
    (text) => expect(findingsOf({ "CLAUDE.md": text, "package.json": npm("react") })).toEqual([]),
  );

  test("a formatter is missing where another tool does its work and it has no settings", () => {
    const files = { "CLAUDE.md": "Format with Prettier.\n", "package.json": npm("@biomejs/biome") };
    const { severities } = testerOf("stale-dependency");
    expect(severities(files)).toEqual(["warning"]);
    expect(severities({ ...files, ".prettierrc": "{}" })).toEqual([]);
  });

  test("any package is reported at the change that removes it, and afterwards", () => {
    const text = "Style with Tailwind.\n\nErrors go to `@sentry/node`.\n";
    const repo = repository({ "CLAUDE.md": text, "package.json": npm("tailwindcss", "@sentry/node") });
    repo.stage({ "package.json": npm("react") });
    expect(repo.found("--staged")).toEqual(["reference-removed CLAUDE.md:1", "reference-removed CLAUDE.md:3"]);
    expect(stale(repo.commit())).toEqual([
      expect.stringMatching(/^advice .* Tailwind CSS.*since/),
      expect.stringMatching(/^warning .* @sentry\/node.*since/),
    ]);
  });

  test("a cell's version is not held against the last of several products", () => {
    const table = (names) => ({
      "CLAUDE.md": `| Part | Version |\n|---|---|\n| ${names} | 18.3.1 |\n`,
      "package.json": npm("typescript"),
    });
    expect(testerOf("stale-version").severities(table("TypeScript"))).toEqual(["warning"]);
    expect(testerOf("stale-version").severities(table("React + TypeScript"))).toEqual([]);
  });
});

test.each([
  ["mise NAME", "mise.toml", '[tasks.NAME]\nrun = "a"\n'],
  ["tox -e NAME", "pyproject.toml", '[tool.tox.env.NAME]\ncommands = [["a"]]\n'],
  ["tox -e NAME", "tox.toml", '[env.NAME]\ncommands = [["a"]]\n'],
  ["rake db:NAME", "Rakefile", "namespace :db do\r\n  task :NAME do\r\n    puts 1\r\n  end\r\nend\r\n"],
  ["cargo test -p NAME", "Cargo.toml", '[package]\nname = "NAME"\n'],
])("follows the rename of `%s` in %s", async (command, file, manifest) => {
  const named = (text, name) => text.replace("NAME", name);
  const before = { "CLAUDE.md": `Run \`${named(command, "audit")}\`.\n`, [file]: named(manifest, "audit") };
  const fixed = await fixedFiles({ ...before, [file]: named(manifest, "review") }, { change: { before } });
  expect(fixed["CLAUDE.md"]).toBe(`Run \`${named(command, "review")}\`.\n`);
});

test("a section is found in a file with accents in its name, and an anchor in backticks by its first words", () => {
  const { severities } = testerOf("stale-link");
  const guide = { "guía.md": "# Guía\n\n## Why we ship\n" };
  expect(severities({ "CLAUDE.md": 'Ver la sección "Instalación" de `guía.md`.\n', ...guide })).toEqual(["warning"]);
  expect(severities({ "CLAUDE.md": "Ver `guía.md#why`.\n", ...guide })).toEqual([]);
});

test("a renamed command is named, and a word that came after a command had gone is not taken for it", () => {
  const steps = "Sort the new reports by how much they matter.\n".repeat(5);
  const repo = repository({
    "CLAUDE.md": "Run `/triage` daily.\n",
    ".claude/commands/triage.md": steps,
    ".claude/commands/router.md": "Route.\n",
  });
  repo.sh("cd .claude/commands && git mv triage.md sort.md && git rm -q router.md");
  expect(repo.found("--staged")).toEqual(["reference-removed CLAUDE.md:1"]);
  repo.commit().commit({ "CLAUDE.md": "Run `/triage` daily.\n\nImport from `/router`.\n" });
  expect(stale(repo)).toEqual([expect.stringContaining("`triage` (renamed to `sort` in")]);
});

test("a removed skill that only a command names is advice", () => {
  const skill = (name) => ({
    [`.claude/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: A\n---\n${name}\n`,
  });
  const repo = repository({
    ".claude/commands/ship.md": "Use the `do-task` skill.\n",
    ...skill("do-task"),
    ...skill("audit"),
  });
  repo.sh("git rm -qr .claude/skills/do-task");
  expect(stale(repo.commit())).toEqual([expect.stringMatching(/^advice .*`do-task` \(removed in/)]);
});

test("a rule that never matched is a warning at the change that adds it, and advice in a long history", () => {
  const rule = (pattern) => ({ ".claude/rules/a.md": `---\npaths: "${pattern}"\n---\nScenes are small.\n` });
  const repo = repository(filesAt("src/a.ts"));
  const severities = (...flags) =>
    repo
      .json("--advice", ...flags)
      .findings.flatMap(({ rule, severity }) => (rule === "unmatched-paths" ? severity : []));
  repo.sh("for n in $(seq 31); do echo $n > src/a.ts; git commit -qam next; done");
  repo.stage(rule("game/**"));
  expect(severities("--staged")).toEqual(["warning"]);
  repo.commit();
  expect(severities()).toEqual(["advice"]);
  repo.stage({ ".claude/rules/a.md": rule("game/**")[".claude/rules/a.md"].replace("paths: ", "paths:  ") });
  expect(severities("--staged")).toEqual([]);
});
