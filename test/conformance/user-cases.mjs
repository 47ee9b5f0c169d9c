// Cases with files beyond the repository. See docs/user.md.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { withRepository } from "./cases.mjs";

export const USER_CASES = path.join(import.meta.dirname, "user-cases");

/**
 * Lays a case out, and calls `use` with its places. Beside the repository, `../home` is the home folder and `../etc`
 * stands for /etc. `{parent}` is the folder around them, and `{project}` the repository's path with dashes.
 */
export function withMachine(testCase, use) {
  return withRepository({ files: { "README.md": "" }, read: testCase.read }, (root) => {
    const parent = path.dirname(root);
    const project = root.replace(/[^a-zA-Z0-9]/g, "-");
    const filled = JSON.stringify(testCase).replaceAll("{parent}", parent).replaceAll("{project}", project);
    const { files, symlinks = {}, env, worktree } = JSON.parse(filled);
    const place = (name) => {
      fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
      return path.join(root, name);
    };
    for (const folder of ["../home", "../etc"]) fs.mkdirSync(place(folder));
    for (const [name, file] of Object.entries(files))
      fs.writeFileSync(place(name), file.text?.repeat(file.repeat) ?? file);
    for (const [name, target] of Object.entries(symlinks)) fs.symlinkSync(target, place(name));
    if (worktree) {
      const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
      execFileSync("git", [...identity, "commit", "-qm", "first"], { cwd: root });
      execFileSync("git", ["worktree", "add", "-q", worktree], { cwd: root });
    }
    return use({
      root,
      etc: path.join(parent, "etc"),
      env: { HOME: path.join(parent, "home"), ...env },
      args: (testCase.addDirs ?? []).flatMap((folder) => ["--add-dir", path.join(root, folder)]),
      /** A loaded file as a case holds it: by its real path, and a long text by its length. */
      brief(absolute, whole) {
        const text = whole.replaceAll("\r", "");
        const file = path.relative(root, fs.realpathSync(absolute)).replace(project, "{project}");
        return text.length > 200
          ? { file, characters: text.length }
          : { file, text: text.replaceAll(parent, "{parent}") };
      },
    });
  });
}
