import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";
import { repository } from "../../support/repository.ts";

const { places, severities } = testerOf("stale-path");
const code = { "src/a.ts": "", "packages/core/lib/errors.ts": "", "docs/a b.md": "", ".gitignore": "src/gen/\n" };

test.each([
  ["Tax is in `src/tax.ts`.", "1:12-22"],
  ["El IVA está en `./src/iva/tipos.ts:12`.", "1:17-35"],
  ["See [the guide](docs/gone.md#top).", "1:17-29"],
  ["[guide]: docs/gone.md", "1:10-22"],
  ["| `src/tax.ts` | tax |\n| `src/tax.ts` | again |", "1:4-14"],
])("reports %j", (text, place) => expect(places({ "CLAUDE.md": text, ...code })).toEqual([`CLAUDE.md:${place}`]));

test.each([
  "Rebase on `origin/main` in `America/Lima`; the route is `/api/login.json`.",
  "Errors are in `lib/errors.ts`, imported as `src/a.js`.",
  "Output is in `src/gen/api.ts`.",
  "Name them `src/NNNN_name.ts`, `src/<name>/page.tsx` or `src/MyThing.tsx`.",
  "Each change is in `src/v_YYMMDD.sql` or `src/log-MM-DD.md`.",
  "We deleted `src/old.ts`. There is no `src/index.ts`. Ya no existe `src/viejo.ts`.",
  "Create `src/thing.ts` first. Put a helper beside it, e.g. `src/dates.ts`.",
  "See [it](docs/a%20b.md), [that](https://example.com/a.md), [up](../other/a.md) and [issues](../../issues).",
  "```ts\nimport x from 'src/gone.ts';\n```\n<!-- `src/gone.ts` -->",
])("accepts %j", (text) => expect(places({ "CLAUDE.md": text, ...code })).toEqual([]));

test("tries a path from the file's folder and from the root", () => {
  expect(places({ "packages/core/CLAUDE.md": "`lib/errors.ts`, `src/a.ts` and `lib/gone.ts`", ...code })).toEqual([
    "packages/core/CLAUDE.md:1:34-45",
  ]);
});

test("a long history acquits a path that it never held, unless a namesake is near", () => {
  const repo = repository({
    "CLAUDE.md": "State is in `src/state.json` and locks in `src/lock.ts`.\n",
    "src/db/lock.ts": "",
  });
  expect(repo.found()).toHaveLength(2);
  repo.sh("for i in $(seq 30); do git commit -q --allow-empty -m $i; done");
  expect(repo.json().findings).toMatchObject([{ help: "Did you mean src/db/lock.ts?" }]);
});

test("history convicts what the text alone does not", () => {
  const text = "Jobs are in `workers/mail.ts`, helpers in src/util/ and nothing in `other/never.ts`.\n";
  const repo = repository({ "CLAUDE.md": text, "workers/mail.ts": "a", "src/util/a.ts": "b", "src/b.ts": "c" });
  repo.sh("git rm -qr workers src/util && git commit -qm remove && git clone -q --depth 1 file://$PWD ../shallow");
  const commit = repo.sh("git rev-parse --short HEAD").trim();
  expect(repo.json("--advice").findings.map(({ severity, message }) => `${severity} ${message}`)).toEqual([
    `warning workers/mail.ts does not exist: it was removed in ${commit}`,
    `advice src/util/ does not exist: it was removed in ${commit}`,
    "advice other/never.ts does not exist",
  ]);
  repo.lint("baseline");
  repo.sh("cp agents-lint.baseline.jsonl ../shallow");
  expect(repo.found("--root", "../shallow")).toEqual([]);
});

test.each([
  "shop/\n├── src/\n│   ├── a.ts   # one\n│   └── ...\n├── docs/\n├── jobs/\n│   └── mail.ts\n└── packages/",
  ".\r\n|-- src/\r\n|   `-- a.ts\r\n|-- docs/\r\n|-- <name>/\r\n|   `-- page.ts\r\n|-- jobs/\r\n|   `-- mail.ts\r\n`-- packages/",
  "src/\n  a.ts   the start\ndocs/\njobs/\n  mail.ts\npackages/",
])("reports a tree's missing folder once, with what is in it: %j", (tree) => {
  const found = testerOf("stale-path").findings({ "CLAUDE.md": `\`\`\`\n${tree}\n\`\`\`\n`, ...code });
  expect(found).toMatchObject([{ severity: "warning", sourceLine: expect.stringContaining("jobs/"), related: [{}] }]);
});

test.each([
  ["CLAUDE.md", "- `src/` code\n- `docs/` manual\n- `jobs/` workers"],
  ["CLAUDE.md", "Sync with `scr/a.ts`."],
  ["CLAUDE.md", "Copy `.env.example` to `.env`."],
  ["CLAUDE.md", "```sh\nbash src/deploy.sh --all\n```"],
  [".claude/skills/a/SKILL.md", "Follow `references/layout.md`."],
])("warns without history in %s: %j", (file, text) => {
  const skills = { ".claude/skills/a/references/x.md": "", ".claude/skills/b/references/layout.md": "" };
  expect(testerOf("stale-path").severities({ [file]: text, ...code, ...skills })).toEqual(["warning"]);
});

test("the boxes of a diagram are no folder tree", () => {
  const boxes = [
    "│  │  src/ (the app)     │  │",
    "│  │  docs/ + more       │  │",
    "│  │  Redis (cache)      │  │",
    "│  └──────────┬─────────┘  │",
    "└─────────────┼────────────┘",
    "              │ HTTP calls",
  ];
  expect(places({ "CLAUDE.md": `\`\`\`\n${boxes.join("\n")}\n\`\`\`\n`, ...code })).toEqual([]);
});

test.each([
  ["- `src/`: code\n- `docs/`: manual\n- `.indexer/notes/`: notes", "advice"],
  ["- `src/`: code\n- `docs/`: manual\n- `.github/scripts/labels.json`: labels", "warning"],
  ["```sh\n# Run a single test\npytest src/test_tax.py\n```", "advice"],
  ["```sh\npytest src/test_tax.py  # un archivo específico\n```", "advice"],
  ["```sh\n# Check the taxes\npytest src/test_tax.py\n```", "warning"],
])("what need never have been committed is advice: %j", (text, severity) => {
  expect(severities({ "CLAUDE.md": text, ...code })).toEqual([severity]);
});

test.each([
  ["```sh\n# Run a single test\npytest src/test_tax.py\n```\n", "src/test_tax.py"],
  ["Roles are in `.crew/roles.yaml`.\n", ".crew/roles.yaml"],
])("it is a warning once git shows that the file was deleted: %j", (text, file) => {
  const project = repository({ "CLAUDE.md": text, [file]: "x", "src/a.ts": "" });
  project.sh(`git rm -q ${file} && git commit -qm delete`);
  expect(project.json().findings).toMatchObject([{ rule: "stale-path", severity: "warning" }]);
});

test.each([
  ["This guide supersedes `src/a.md` and `src/old.ts`.", 0],
  ["Este módulo reemplaza a `src/old.ts`.", 0],
  ["`src/old.ts` replaces the tokens of a template.", 1],
])("a file whose place another took is not relied on: %j", (text, found) => {
  expect(places({ "CLAUDE.md": text, ...code })).toHaveLength(found);
});

test.each([
  ["# refunds (to build)", false],
  ["# refunds - coming soon", false],
  ["# devoluciones (por implementar)", false],
  ["# run it to build the refunds", true],
])("an entry of a tree with the comment %j is a warning: %s", (comment, expected) => {
  const files = { "src/a.ts": "", "src/b.ts": "", "src/c.ts": "" };
  const tree = `\`\`\`\nsrc/\n├── a.ts\n├── b.ts\n├── c.ts\n└── refunds.ts  ${comment}\n\`\`\`\n`;
  expect(severities({ "CLAUDE.md": tree, ...files }).includes("warning")).toBe(expected);
});
