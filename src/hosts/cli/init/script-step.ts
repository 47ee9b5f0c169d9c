// Adds the check to one hook file, or creates the file.
import fs from "node:fs";
import { basename } from "node:path";
import { projectPath } from "../../../repo/resolve.ts";
import { checkLines } from "./commands.ts";
import { isOwnFile, type Repository } from "./repository.ts";
import { runsUs } from "./runs-us.ts";
import { checkBlock, withCheck } from "./shell-insert.ts";
import { readIfThere, type Step, type Write } from "./step.ts";

const OTHER_INTERPRETER = /^#!(?!.*\b(ba|da|a|k|z)?sh\b)/;
/** How scripts read the name that they were called by: `$0`, `sys.argv[0]`, `basename(__file__)` and the like. */
const OWN_NAME =
  /\$\{?0|BASH_SOURCE|argv\[0\]|process\.argv\[1\]|PROGRAM_NAME|basename\W+__file|__file__\)\.(name|stem)/i;
const GENERATOR = /simple.git.hooks|overcommit/i;

/** `runner` is what starts the file. "later" stands for a tracked folder that git does not use in this clone yet. */
export function scriptStep(repository: Repository, path: string, runner: "git" | "husky" | "later"): Step {
  const name = projectPath(repository.root, path);
  const old = readIfThere(path);
  if (runsUs(old ?? "")) return { state: "done", message: `${name} runs agents-lint already.` };

  const lines = checkLines(repository);
  const snippet = checkBlock(lines);
  const manual = (reason: string): Step => ({
    state: "manual",
    message: `${name} ${reason}. Make it run this:`,
    snippet,
  });
  const ready = (write: Write, note?: string): Step => ({
    state: "ready",
    message: name,
    writes: [write],
    snippet,
    note,
  });

  if (!isOwnFile(repository, path, { followsLink: false }))
    return manual("lies outside this repository, so others may use it too");
  const link = fs.lstatSync(path, { throwIfNoEntry: false });
  if (!link) return ready({ path, text: `#!/bin/sh\n${snippet}`, isExecutable: true });
  if (old === undefined) return manual("is not a file");

  const { mode, nlink } = fs.statSync(path);
  const isExecutable = process.platform === "win32" || Boolean(mode & 0o100);
  if (runner === "git" && !isExecutable) return manual("is switched off: it is not executable");
  const generator = GENERATOR.exec(old)?.[0];
  if (generator && runner === "git") return manual(`would lose the check when ${generator} writes it again`);

  const real = fs.realpathSync(path);
  const isShared =
    nlink > 1 || !isOwnFile(repository, path) || projectPath(repository.root, real).includes("node_modules/");
  if (!isShared && !OTHER_INTERPRETER.test(old) && !/[\0\uFFFD]/.test(old))
    return ready({ path: real, old, text: withCheck(old, lines, link.isSymbolicLink()) });

  // A hook that cannot be edited moves to another name in its folder, and a new one calls it.
  const keepAs = `${path}-original`;
  const needsItsName = old.includes("\0") || OWN_NAME.test(old.replace(/dirname\W*\w+(\[\d\])?/g, ""));
  if (runner !== "git" || needsItsName || fs.lstatSync(keepAs, { throwIfNoEntry: false }))
    return manual("can be neither edited nor renamed safely");
  const text = `#!/bin/sh\n"\${0%/*}/${basename(keepAs)}" "$@" || exit\n${snippet}`;
  return ready({ path, text, isExecutable: true, keepAs }, `The earlier hook is now ${name}-original, and runs first.`);
}
