// The docs agree with the product. `npm run docs` writes the generated ones again.
import fs from "node:fs";
import path from "node:path";
import { toJsonSchema } from "@valibot/to-json-schema";
import GithubSlugger from "github-slugger";
import { marked } from "marked";
import { expect, test } from "vitest";
import { RULE_GROUPS, RULE_IDS, RULES } from "../rules/index.ts";
import { configSchema } from "../src/engine/config-schema.ts";
import { formatRulePage } from "../src/report/rule-page.ts";
import { folder, Folder, PROJECT } from "./support/repository.ts";

const project = new Folder(PROJECT);

test.each(RULES)("the page of $id is current", (rule) =>
  expect(formatRulePage(rule)).toMatchFileSnapshot(`../docs/rules/${rule.id}.md`),
);

test("the index of the rules is current", async () => {
  const tables = Object.entries(RULE_GROUPS).map(([title, rules]) => {
    const rows = rules.map(
      ({ id, severity, fix, summary }) => `| [${id}](${id}.md) | ${severity} | ${fix?.safety ?? ""} | ${summary} |`,
    );
    return [`## ${title}`, "", "| Rule | Severity | Fix | Reports |", "|---|---|---|---|", ...rows].join("\n");
  });
  const intro = "An error fails the run, a warning is probably a mistake, and advice is listed with `--advice`.";
  await expect(`${["# Rules", intro, ...tables].join("\n\n")}\n`).toMatchFileSnapshot("../docs/rules/README.md");
  expect(
    fs
      .readdirSync(path.join(PROJECT, "docs/rules"))
      .filter((name) => name !== "README.md" && !RULE_IDS.includes(name.slice(0, -3))),
  ).toEqual([]);
});

test("the JSON Schema is current", async () => {
  const schema = toJsonSchema(configSchema(), { ignoreActions: ["check"] });
  await expect(`${JSON.stringify(schema, undefined, 2)}\n`).toMatchFileSnapshot("../agents-lint.schema.json");
});

test("the example has the mistakes that its page lists", () => {
  const listed = Array.from(project.read("examples/README.md").matchAll(/^\| `([a-z-]+)`/gm), ([, rule]) => rule);
  const copy = folder();
  fs.cpSync(project.path("examples/shop"), copy.root, { recursive: true });
  const found = copy.json().findings.map(({ rule }) => rule);
  expect(found.sort()).toEqual(listed.sort());
});

test("the example's recipe blocks the commit as the README shows, and the fix lets it pass", () => {
  const [block, mend] = Array.from(
    project.read("examples/README.md").matchAll(/```sh\n([^]+?)```/g),
    ([, code]) => code,
  );
  const [, shown] = /^\$ git commit .*\n([^]+?)```/m.exec(project.read("README.md"));
  const temporary = folder();
  // Some versions of mktemp do not follow TMPDIR.
  const mktemp = `mktemp() { echo "${temporary.root}"; }`;
  const { stderr } = project.run("sh", ["-c", [mktemp, block, mend].join("\n")]);
  expect(stderr).toContain(shown);
  expect(temporary.sh("git log --format=%s")).toBe("Rename tax to vat\nStart\n");
  expect(temporary.sh("git show HEAD:CLAUDE.md")).toContain("src/billing/vat.ts");
});

/** The tokens of one type in a Markdown page, at any depth. */
function tokensIn(page, type) {
  const found = [];
  marked.walkTokens(marked.lexer(project.read(page)), (token) => void (token.type === type && found.push(token)));
  return found;
}

test("every link in the manual leads to a file and a heading that exist", () => {
  const inDocs = fs.readdirSync(project.path("docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
  const pages = ["README.md", "CHANGELOG.md", "examples/README.md", ...inDocs.map((name) => path.join("docs", name))];
  const isBroken = (page, href) => {
    const [file, anchor] = href.split("#");
    const target = file ? path.join(path.dirname(page), file) : page;
    if (!fs.existsSync(project.path(target))) return true;
    const slugger = new GithubSlugger();
    return anchor && !tokensIn(target, "heading").some(({ text }) => slugger.slug(text) === anchor);
  };
  const broken = pages.flatMap((page) =>
    [...tokensIn(page, "link"), ...tokensIn(page, "image")]
      .filter(({ href }) => !URL.canParse(href) && isBroken(page, href))
      .map(({ href }) => `${page}: ${href}`),
  );
  expect(broken).toEqual([]);
});

test("this repository passes", () => expect(project.found("--max-warnings", "0")).toEqual([]));
