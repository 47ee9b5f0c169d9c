// Loads conformance cases and lays one out as a git repository.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** The case files named on the command line (files or folders), or all of cases/. */
export function caseFiles(args) {
  return (args.length ? args : [path.join(import.meta.dirname, "cases")]).flatMap((arg) =>
    fs.statSync(arg).isDirectory()
      ? fs
          .readdirSync(arg, { recursive: true })
          .filter((name) => name.endsWith(".json"))
          .sort()
          .map((name) => path.join(arg, name))
      : [arg],
  );
}

/** Those cases, parsed, as `[name, case]`. */
export function readCases(args) {
  return caseFiles(args).map((file) => [
    file.split(path.sep).slice(-2).join("/"),
    JSON.parse(fs.readFileSync(file, "utf8")),
  ]);
}

/** Calls `use` with the root of a fresh repository that holds the case's files, then removes it. */
export async function withRepository({ files, symlinks = {}, executables = [], read = [] }, use) {
  const parent = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "case-")));
  const root = path.join(parent, "repo");
  const place = (name) => {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    return path.join(root, name);
  };
  try {
    for (const name of read) fs.writeFileSync(place(name), "content\n");
    for (const [name, content] of Object.entries(files)) fs.writeFileSync(place(name), bytes(content));
    for (const [name, target] of Object.entries(symlinks)) fs.symlinkSync(target, place(name));
    for (const name of executables) fs.chmodSync(place(name), 0o755);
    execFileSync("git", ["init", "-q"], { cwd: root });
    execFileSync("git", ["add", "-A"], { cwd: root });
    return await use(root);
  } finally {
    await removeFolder(parent);
  }
}

/** Tries again after a failure, because a client's hook may still be writing there when the client has ended. */
export function removeFolder(folder) {
  return fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** A file is a string, or `{ text, encoding?, repeat? }`. */
function bytes(content) {
  if (typeof content === "string") return content;
  return Buffer.from(content.text.repeat(content.repeat ?? 1), content.encoding ?? "utf8");
}
