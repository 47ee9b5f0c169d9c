// Installs the pre-commit hook in the way that the repository already works.
import fs from "node:fs";
import { join } from "node:path";
import { projectPath } from "../../../repo/resolve.ts";
import { leavesRoot } from "../../../support/paths.ts";
import type { Repository } from "./repository.ts";
import { insertLines, mentionsUs, readIfThere, type Step } from "./step.ts";
import { insertYaml, yamlLines } from "./yaml-insert.ts";

const LEFTHOOK_FILES = ["lefthook", ".lefthook", ".config/lefthook"].flatMap((name) =>
  ["yml", "yaml", "toml", "json", "jsonc"].map((type) => `${name}.${type}`),
);
const PRE_COMMIT_FILE = ".pre-commit-config.yaml";

/** The git setting that says where this program is, on a machine where neither the project nor PATH has it. */
export const BIN_SETTING = "agents-lint.bin";
const FIND_ANYWHERE = `"$(PATH="node_modules/.bin:$PATH" command -v agents-lint || git config ${BIN_SETTING} || echo agents-lint)"`;

export function hookStep(repository: Repository): Step {
  const { root, hooksFolder, installedAs } = repository;
  const command = `${installedAs ?? FIND_ANYWHERE} --staged`;
  const has = (path: string): boolean => fs.existsSync(join(root, path));
  const active = readIfThere(join(hooksFolder, "pre-commit")) ?? "";
  const lefthookFile = LEFTHOOK_FILES.find(has);

  // Where a repository has the files of several runners, the one that git calls decides.
  const huskyFolder = /^(.*\.husky)(?:[\\/]_)?[\\/]?$/.exec(hooksFolder)?.[1];
  const isUnclaimed = !repository.hasHooksPath && !/lefthook|pre-commit\.com/.test(active);
  if (huskyFolder !== undefined || (isUnclaimed && has(".husky"))) {
    const note = huskyFolder
      ? undefined
      : "Husky is not active in this clone: install the dependencies to activate it.";
    return scriptStep(repository, join(huskyFolder ?? join(root, ".husky"), "pre-commit"), command, {
      isHusky: true,
      note,
    });
  }
  if (lefthookFile && (active.includes("lefthook") || isUnclaimed)) {
    const usesJobs = /^pre-commit:\s*\n(?:(?:\s.*|#.*)\r?\n)*?\s+jobs:/m.test(
      readIfThere(join(root, lefthookFile)) ?? "",
    );
    const [key, addition] = usesJobs
      ? ["jobs", [{ name: "agents-lint", run: command }]]
      : ["commands", { "agents-lint": { run: command } }];
    return yamlStep(
      root,
      lefthookFile,
      ["pre-commit", key],
      addition,
      active.includes("lefthook") ? undefined : "lefthook install",
    );
  }
  if (has(PRE_COMMIT_FILE) && (active.includes("pre-commit.com") || isUnclaimed)) {
    // Without always_run the framework skips a commit that only deletes files.
    const entry = installedAs ? command : `sh -c '${command}'`;
    const hook = {
      id: "agents-lint",
      name: "agents-lint",
      entry,
      language: "system",
      always_run: true,
      pass_filenames: false,
      verbose: true,
    };
    return yamlStep(
      root,
      PRE_COMMIT_FILE,
      ["repos"],
      [{ repo: "local", hooks: [hook] }],
      active.includes("pre-commit.com") ? undefined : "pre-commit install",
    );
  }
  // All worktrees share the plain hook, and not each has the dependencies installed.
  const shared = repository.hasHooksPath || installedAs?.startsWith("yarn") ? command : `${FIND_ANYWHERE} --staged`;
  return scriptStep(repository, join(hooksFolder, "pre-commit"), shared, { isHusky: false });
}

function scriptStep(
  { root, ownFolders }: Repository,
  path: string,
  command: string,
  { isHusky, note }: { isHusky: boolean; note?: string | undefined },
): Step {
  const name = projectPath(root, path);
  const old = readIfThere(path);
  if (mentionsUs(old)) return { state: "done", message: `${name} runs agents-lint already.` };
  const line = `${command} || exit $?\n`;
  const manual = (reason: string): Step => ({
    state: "manual",
    message: `${name} ${reason}. Make it run this:`,
    snippet: line,
  });

  const real = old === undefined ? path : fs.realpathSync(path);
  if (ownFolders.every((folder) => leavesRoot(projectPath(folder, real))))
    return manual("lies outside this repository, so others may use it too");
  const message = `Add the pre-commit hook to ${name}`;
  if (old === undefined) {
    if (fs.lstatSync(path, { throwIfNoEntry: false })) return manual("is a link that leads nowhere");
    return { state: "ready", message, path, text: `#!/bin/sh\n${line}`, snippet: line, isExecutable: true, note };
  }
  if (/^#!(?!.*\b(ba|da|k|z)?sh\b)|[\0\uFFFD]/.test(old)) return manual("is not a shell script in UTF-8");
  if (!isHusky && process.platform !== "win32" && !(fs.statSync(path).mode & 0o100))
    return manual("is switched off: it is not executable");

  // Last is best, after any formatter. But a script may leave early, and only husky stops at a failing line by itself.
  const isLastSafe = isHusky && !/^[^#\n]*\b(exit|exec)\b/m.test(old);
  const offset = isLastSafe ? old.length : (/^(?:#.*\r?\n|\. .*husky\.sh.*\r?\n)*/.exec(old)?.[0].length ?? 0);
  return { state: "ready", message, path: real, old, text: insertLines(old, offset, line), snippet: line, note };
}

function yamlStep(root: string, file: string, keys: string[], addition: object, activation: string | undefined): Step {
  const path = fs.realpathSync(join(root, file));
  const old = readIfThere(path) ?? "";
  if (mentionsUs(old)) return { state: "done", message: `${file} runs agents-lint already.` };
  const snippet = yamlLines(addition, 0);
  const isEditable = /\.ya?ml$/.test(file) && !old.includes("\uFFFD") && !leavesRoot(projectPath(root, path));
  const text = isEditable ? insertYaml(old, keys, addition) : undefined;
  if (text === undefined)
    return { state: "manual", message: `${file} cannot be edited safely. Add this under ${keys.join(".")}:`, snippet };
  return {
    state: "ready",
    message: `Add the pre-commit hook to ${file}`,
    path,
    old,
    text,
    snippet,
    note: activation && `Run "${activation}" to activate it in this clone.`,
  };
}
