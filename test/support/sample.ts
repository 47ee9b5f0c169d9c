// Projects on which each host is held against the command line.
import fs from "node:fs";
import path from "node:path";
import { RULES } from "../../rules/index.ts";
import { PROJECT, repository } from "./repository.ts";

export function shop() {
  const project = repository().install().write({ ".gitignore": "node_modules\n" });
  fs.cpSync(path.join(PROJECT, "examples/shop"), project.root, { recursive: true });
  return project;
}

/** The bad example of each rule that needs no git, each as a project in a folder named after the rule. */
export function badExamples() {
  const parent = repository().install().write({ ".gitignore": "node_modules\n" });
  const rules = RULES.filter(({ check, examples }) => check && !examples().before);
  for (const { id, examples } of rules) {
    parent.write(Object.fromEntries(Object.entries(examples().bad).map(([file, text]) => [`${id}/${file}`, text])));
  }
  parent.sh(`for id in ${rules.map(({ id }) => id).join(" ")}; do git init -q --template= $id; done`);
  return { parent, ids: rules.map(({ id }) => id) };
}

export const spanOf = ({ rule, file, line, column, endLine, endColumn }) =>
  `${rule} ${file}:${line}:${column}-${endLine}:${endColumn}`;

/** What `lint` reports on the bad examples, by paths from their parent. Its own test holds it against the command line. */
export async function findingsOn({ parent, ids }) {
  const { lint } = await import("../../dist/library.js");
  const results = await Promise.all(ids.map((id) => lint({ root: parent.path(id) })));
  return results.flatMap(({ findings }, index) =>
    findings
      .filter(({ severity }) => severity !== "advice")
      .map((finding) => ({ ...finding, file: `${ids[index]}/${finding.file}` })),
  );
}

export const NO_TODO = `
import { defineRule } from "agents-lint";
export default defineRule({
  id: "team/no-todo",
  severity: "error",
  summary: "A note to self reaches the model",
  fix: "safe",
  options: { word: "TODO" },
  *check({ files, optionsFor }) {
    for (const file of files) {
      for (const { index, 0: word } of file.text.matchAll(new RegExp(optionsFor(file.path).word + " ?", "g"))) {
        const at = file.span(index, index + word.length);
        yield { at, message: "A note in " + file.kind, edits: [{ ...at, text: "" }] };
      }
    }
  },
});
`;
