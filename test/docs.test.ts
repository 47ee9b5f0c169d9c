// The generated files. `npm run docs` writes them again.
import fs from "node:fs";
import path from "node:path";
import { toJsonSchema } from "@valibot/to-json-schema";
import { expect, test } from "vitest";
import { RULE_GROUPS, RULE_IDS, RULES } from "../rules/index.ts";
import { configSchema } from "../src/engine/config-schema.ts";
import { formatRulePage } from "../src/report/rule-page.ts";
import { Folder, PROJECT } from "./support/repository.ts";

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

test("the README shows what the example prints", () => {
  const { stdout, status } = project.lint("--root", "examples/shop", "--exit-zero");
  expect(status).toBe(0);
  expect(stdout).toContain(/```text\n([^]+?)```/.exec(project.read("README.md"))[1]);
});

test("this repository passes", () => expect(project.found("--max-warnings", "0")).toEqual([]));
