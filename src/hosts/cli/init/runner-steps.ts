// Adds the check to the configuration of lefthook (https://lefthook.dev) or the pre-commit framework (https://pre-commit.com).
import fs from "node:fs";
import { join } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { checkLines } from "./commands.ts";
import { isOwnFile, type Repository } from "./repository.ts";
import { parsedWith, runsUs, stringsUnder } from "./runs-us.ts";
import { readIfThere, type Step } from "./step.ts";
import { insertYaml, parseYaml, yamlLines } from "./yaml-insert.ts";

export const LEFTHOOK_FILES = ["lefthook", ".lefthook", ".config/lefthook"].flatMap((name) =>
  ["yml", "yaml", "toml", "json", "jsonc"].map((type) => `${name}.${type}`),
);
export const FRAMEWORK_FILE = ".pre-commit-config.yaml";

type Addition = [keys: string[], value: object];

export function lefthookStep(repository: Repository, file: string, hooks: string[], note: string | undefined): Step {
  const parse = file.endsWith("toml") ? parseToml : /jsonc?$/.test(file) ? parseJsonc : parseYaml;
  const config = parsedWith(parse, readIfThere(join(repository.root, file)));
  const run = checkLines(repository).join("; ");
  const additions = hooks
    .filter((hook) => !stringsUnder(config?.[hook], "run").some((command) => runsUs(command)))
    .map((hook): Addition =>
      Object.hasOwn(config?.[hook] ?? {}, "jobs")
        ? [[hook, "jobs"], [{ name: "agents-lint", run }]]
        : [[hook, "commands"], { "agents-lint": { run } }],
    );
  return yamlStep(repository, file, additions, note);
}

export function frameworkStep(repository: Repository, stages: string[], note: string | undefined): Step {
  const config = parsedWith(parseYaml, readIfThere(join(repository.root, FRAMEWORK_FILE)));
  const isThere =
    stringsUnder(config, "id").includes("agents-lint") || stringsUnder(config, "entry").some((entry) => runsUs(entry));
  const hook = {
    id: "agents-lint",
    name: "agents-lint",
    entry: `sh -c '${checkLines(repository).join("; ")}'`,
    language: "system",
    // Without always_run the framework skips a commit that only deletes files.
    always_run: true,
    pass_filenames: false,
    verbose: true,
    stages,
  };
  return yamlStep(repository, FRAMEWORK_FILE, isThere ? [] : [[["repos"], [{ repo: "local", hooks: [hook] }]]], note);
}

function yamlStep(repository: Repository, file: string, additions: Addition[], note: string | undefined): Step {
  if (!additions.length) return { state: "done", message: `${file} runs agents-lint already.` };
  const path = fs.realpathSync(join(repository.root, file));
  const old = readIfThere(path);
  const snippet = additions.map(([keys, value]) => yamlLines(keys, value, 0)).join("");
  const isEditable = /\.ya?ml$/.test(file) && !old?.includes("\uFFFD") && isOwnFile(repository, path);
  let text = isEditable ? old : undefined;
  for (const [keys, value] of additions) if (text !== undefined) text = insertYaml(text, keys, value);
  return text === undefined
    ? { state: "manual", message: `${file} cannot be edited safely. Add this to it:`, snippet }
    : { state: "ready", message: file, writes: [{ path, old, text }], snippet, note };
}
