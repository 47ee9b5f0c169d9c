import { expect, test } from "vitest";
import { BIN, repository } from "../support/repository.ts";
import { CONFLICT, FILES, finding, RULE, STALE } from "../support/review.ts";

const TOKEN = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"].join("_");
const BASELINE = "agents-lint.baseline.jsonl";

function answerFile(repo, ...findings) {
  repo.write({ "../answer.json": JSON.stringify({ findings }) });
  return ["review", "--answer", "../answer.json"];
}
const materialOf = (prompt) => JSON.parse(/^\{\n[^]*\n\}$/m.exec(prompt)[0]);

test("the prompt has the texts, how they load and the manifests, and nothing private or secret", () => {
  const repo = repository({
    ...FILES,
    ".gitignore": "CLAUDE.local.md\nsalary/\n",
    "agents-lint.config.json": '{ "ignore": ["vendor"] }',
    "CLAUDE.md": `Token: ${TOKEN}\n\n<!-- salary -->\n\nWrite to @ana.\n\n@salary/a.md\n`,
    "CLAUDE.local.md": "My salary.\n\n@docs/mine.md\n",
    "docs/mine.md": "salary",
    "salary/a.md": "hidden words",
    "web/CLAUDE.md": { link: "../salary/a.md" },
    "vendor/CLAUDE.md": "hidden words",
    "api/CLAUDE.md": "Use cents.\n",
    "package.json": JSON.stringify({ author: "salary", scripts: { ship: `ship ${TOKEN}` }, engines: { node: "22" } }),
  });
  const { stdout, stderr, status } = repo.lint("review", "--print-prompt");
  expect([status, stderr]).toEqual([0, expect.stringMatching(/about [\d,]+ tokens\n$/)]);
  expect(stdout).not.toMatch(new RegExp(`${TOKEN.slice(8, 20)}|salary(?!/a)|hidden words|@|CLAUDE.local`));
  const { files, manifests, folders } = materialOf(stdout);
  expect(files.map(({ file, loads }) => `${file} ${loads}`).sort()).toEqual([
    `${RULE} Claude Code: always`,
    "CLAUDE.md Claude Code: always",
    "api/CLAUDE.md Claude Code: always, for work in api/",
  ]);
  expect(files.flatMap(({ lines }) => lines)).toContain("Write to @ana.");
  expect(manifests[0].lines).toContain('"engines": {"node":"22"}');
  expect(folders).toContain("src/: orders.ts");
});

test("only findings whose quotes stand in shared files are kept, as warnings that never fail the run", () => {
  const repo = repository({ ...FILES, "agents-lint.config.json": '{ "rules": { "review-stale": "error" } }' });
  repo.write({ "CLAUDE.local.md": "My salary.", "../outside.md": "Outside." });
  const args = answerFile(
    repo,
    CONFLICT,
    { ...CONFLICT, places: CONFLICT.places.toReversed() },
    { ...STALE, message: `It is \u001b[31m ${TOKEN}` },
    finding("stale", ["CLAUDE.md", "kept in Redis"]),
    finding("stale", ["src/orders.ts", "Pool"]),
    finding("contradiction", ["CLAUDE.md", "Shop"], ["CLAUDE.local.md", "My salary."]),
    finding("contradiction", ["CLAUDE.md", "Shop"], ["../outside.md", "Outside."]),
    finding("stale", ["CLAUDE.md", " "]),
    null,
  );
  const { findings } = repo.json(...args);
  expect(findings.map((each) => [each.rule, each.severity, each.line, each.related[0].file])).toEqual([
    ["review-contradiction", "warning", 3, RULE],
    ["review-stale", "warning", 5, "src/orders.ts"],
  ]);
  const { status, stdout, stderr } = repo.lint(...args);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/dropped 4 findings whose.*\n.*dropped 2 findings/)]);
  for (const text of [TOKEN.slice(8), "\u001b", "agents-lint baseline"]) expect(stdout).not.toContain(text);
});

test("an answer may come on stdin, in a code fence, and a bad one gets one line", () => {
  const repo = repository(FILES);
  const answer = (input) => repo.run(process.execPath, [BIN, "review", "--answer", "-"], { input });
  const fenced = `\uFEFFHere {it} is:\r\n\`\`\`json\r\n${JSON.stringify({ findings: [STALE] })}\r\n\`\`\`\r\nBye {}`;
  expect(answer(fenced).stdout).toContain("warning[review-stale]");
  const refusals = [
    ...["I could not.", '{"findings": 1}', '{"findings": [{}]}'].map(answer),
    repo.lint("review"),
    repo.lint("review", "--answer", "none.json"),
    repo.lint("review", "--print-prompt", "--part", "2"),
  ];
  for (const { status, stdout, stderr } of refusals)
    expect([status, stdout, stderr]).toEqual([2, "", expect.stringMatching(/^agents-lint: (?!internal).+\n$/)]);
});

test("a disable comment and the baseline silence findings, and ordinary runs leave both alone", () => {
  const comment = "<!-- agents-lint-disable-next-line review-contradiction -->";
  const repo = repository({ ...FILES, [RULE]: FILES[RULE].replace("Tests inject", `${comment}\nTests inject`) });
  expect(repo.found(...answerFile(repo, CONFLICT, STALE), "--accept")).toEqual(["review-stale CLAUDE.md:5"]);
  const accepted = repo.read(BASELINE);
  const again = answerFile(repo, finding("stale", ["CLAUDE.md", "Orders are kept"]));
  expect(repo.found(...again)).toEqual([]);
  expect(repo.found(...again, "--no-baseline")).toHaveLength(1);
  expect(repo.found("--advice").join()).not.toContain("unused");
  repo.write({ [BASELINE]: `<<<<<<< ours\n${accepted}=======\n${accepted}>>>>>>> theirs\n` }).sh("lint baseline");
  expect(repo.read(BASELINE)).toBe(accepted);
});

test("--since tells what changed, hides a secret that was removed, and leaves out older findings", () => {
  const repo = repository({ ...FILES, [RULE]: `# Tests\n\nToken: ${TOKEN}\n` });
  const since = ["--since", "HEAD"];
  expect(repo.lint("review", "--print-prompt", ...since)).toMatchObject({ status: 0, stdout: "" });
  const change = () => materialOf(repo.lint("review", "--print-prompt", ...since).stdout).change;
  const args = [...answerFile(repo.write(FILES), CONFLICT, STALE), ...since];
  expect(change()).toEqual({
    agentFiles: [
      { file: RULE, added: ["Tests inject a fake repository."], removed: [expect.stringMatching(/: ghp_\*+$/)] },
    ],
    otherFiles: [],
  });
  expect(repo.found(...args)).toEqual(["review-contradiction CLAUDE.md:3"]);
  repo.commit().write({ "src/orders.ts": 'import pg from "pg";\n', "src/new.ts": "" });
  expect(change().otherFiles).toEqual(["edits src/orders.ts", "adds src/new.ts"]);
  expect(repo.found(...args)).toEqual(["review-stale CLAUDE.md:5"]);
});

test("init adds the skill, which the linter accepts, and keeps one that was edited", () => {
  const repo = repository(FILES);
  const skill = ".claude/skills/agents-lint-review/SKILL.md";
  repo.sh("lint init --yes");
  expect(repo.read(skill)).toContain("agents-lint review --print-prompt");
  expect(repo.found("--advice", skill)).toEqual([]);
  repo.write({ [skill]: "Mine." }).sh("lint init --yes");
  expect(repo.read(skill)).toBe("Mine.");
});
