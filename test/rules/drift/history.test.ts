import { expect, test } from "vitest";
import { repository } from "../../support/repository.ts";

const SAVE = "git add -A && git commit -qm next";
const code = (word) => `${word} is worked out here.\n`.repeat(20);

test("--fix follows a file and a folder through several renames, in mentions, patterns and imports", () => {
  const texts = (file, folder, guide) => ({
    "CLAUDE.md": `@${guide}\n\nLegacy tax is in \`${file}\`.\n\nNever edit [it](${file}) or \`${folder}/\`.\n`,
    ".claude/rules/a.md": `---\npaths: ["*.md", "${folder}/**"]\n---\nAmounts are cents.\n`,
  });
  const repo = repository({
    ...texts("src/tax.ts", "db", "a.md"),
    "src/tax.ts": code("Tax"),
    "db/a.sql": code("Stock"),
    "a.md": code("Pay"),
  });
  repo.sh(`git mv src/tax.ts src/vat.ts && git mv db store && git mv a.md b.md && ${SAVE}`);
  const commit = repo.sh("git rev-parse --short=7 HEAD").trim();
  repo.sh(`git mv src lib && git mv store data && ${SAVE}`);
  expect(repo.json().findings.map(({ message }) => message)).toContain(
    `src/tax.ts does not exist: it was renamed to lib/vat.ts in ${commit}`,
  );
  repo.lint("--fix");
  for (const [file, text] of Object.entries(texts("lib/vat.ts", "data", "b.md")))
    expect(repo.sh(`cat ${file}`)).toBe(text);
});

test("--fix follows a script behind many later edits of its manifest", () => {
  const repo = repository({
    "CLAUDE.md": "Run `npm test` and `pnpm typegen`.\n",
    "package.json": '{ "scripts": { "test": "a", "typegen": "b" } }',
  });
  repo.sh(`echo '{ "scripts": { "unit": "a", "types": "b" } }' > package.json && ${SAVE}`);
  const commit = repo.sh("git rev-parse --short=7 HEAD").trim();
  repo.sh(`for i in $(seq 8); do echo >> package.json && ${SAVE}; done`);
  expect(repo.json().findings[1].message).toBe(
    `package.json has no script \`typegen\`: it was renamed to \`types\` in ${commit}`,
  );
  repo.lint("--fix");
  expect(repo.sh("cat CLAUDE.md")).toBe("Run `npm run unit` and `pnpm types`.\n");
});

test("does not follow a file that only has the same few bytes, nor convict sample output that came later", () => {
  const repo = repository({ "CLAUDE.md": "See `a/one.py`.\n", "a/one.py": "", "lib/cart.ts": "x" });
  repo.sh(`git rm -qr a lib && mkdir -p b .claude/commands && touch b/two.py && ${SAVE}`);
  repo.sh(`echo 'Report a place as lib/cart.ts:4.' > .claude/commands/a.md && ${SAVE}`);
  expect(repo.json().findings).toMatchObject([
    { message: expect.stringMatching(/^a\/one.py .* removed in/), fix: null },
  ]);
});

test("does not call a repository without commits shallow", () => {
  const repo = repository().write({ "CLAUDE.md": "See `src/one.py`.\n", "src/two.py": "2" });
  expect(repo.lint().stderr).toBe("");
  expect(repo.lint("--since", "HEAD")).toMatchObject({ status: 2, stderr: expect.stringContaining("no commit yet") });
});

test("says once what a shallow clone could not check, and nothing if no claim fails", () => {
  const repo = repository({ "CLAUDE.md": "See `one.py` and `two.py`.\n", "one.py": "1", "two.py": "2" });
  repo.sh(
    `git clone -q --depth 1 file://$PWD ../sound && git rm -q *.py && ${SAVE} && git clone -q --depth 1 file://$PWD ../stale`,
  );
  expect(repo.lint("--root", "../sound").stderr).toBe("");
  expect(repo.lint("--root", "../stale").stderr).toMatch(/^agents-lint: this clone is shallow.*not checked\n$/);
  expect(repo.lint().stderr).toBe("");
});

test("--unsafe-fixes follows a heading that was renamed some commits ago", () => {
  const guide = (title) => `# Guide\n\n## ${title}\n\nTag the commit.\n\n## Support\n`;
  const repo = repository({ "CLAUDE.md": "See [the steps](guide.md#releasing).\n", "guide.md": guide("Releasing") });
  repo.commit({ "guide.md": guide("Shipping") }).commit({ "a.txt": "a\n" });
  repo.lint("--unsafe-fixes");
  expect(repo.read("CLAUDE.md")).toBe("See [the steps](guide.md#shipping).\n");
});
