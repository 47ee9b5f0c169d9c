// Real folders and git repositories, and the built command line.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

export const PROJECT = path.join(import.meta.dirname, "../..");
export const BIN = path.join(PROJECT, "dist/cli.cjs");

export class Folder {
  constructor(readonly root: string) {
    fs.mkdirSync(root, { recursive: true });
  }

  path(file) {
    return path.join(this.root, file);
  }

  write(files) {
    for (const [file, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
      if (typeof content === "object" && "link" in content) fs.symlinkSync(content.link, this.path(file));
      else fs.writeFileSync(this.path(file), content);
    }
    return this;
  }

  read(file) {
    return fs.readFileSync(this.path(file), "utf8");
  }

  run(command, args, { cwd = ".", env = {}, input = undefined } = {}) {
    return spawnSync(command, args, { cwd: this.path(cwd), env: { ...process.env, ...env }, input, encoding: "utf8" });
  }

  /** Runs a script that must succeed. `lint` in it is the command line. */
  sh(script) {
    const { status, stdout, stderr } = this.trySh(script);
    if (status !== 0) throw new Error(`${script}\n${stdout}${stderr}`);
    return stdout;
  }

  trySh(script) {
    return this.run("sh", ["-ec", `lint() { "${process.execPath}" "${BIN}" "$@"; }; ${script}`]);
  }

  lint(...args) {
    return this.run(process.execPath, [BIN, ...args]);
  }

  json(...args) {
    const { stdout, stderr, status } = this.lint(...args, "--format", "json");
    if (status === 2) throw new Error(stderr);
    return JSON.parse(stdout);
  }

  /** Each finding as "rule file:line". */
  found(...args) {
    return this.json(...args).findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`);
  }

  commit(files = {}) {
    this.write(files).sh("git add -A && git commit -q --allow-empty --no-verify -m change");
    return this;
  }

  stage(files = {}) {
    this.write(files).sh("git add -A");
    return this;
  }

  /** Makes the project under test an installed package. */
  install() {
    return this.write({
      "node_modules/agents-lint": { link: PROJECT },
      "node_modules/.bin/agents-lint": { link: BIN },
    });
  }
}

/** Removed after the test. Its parent is the test's own too. */
export function folder(files = {}) {
  const parent = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "agents-lint-")));
  onTestFinished(() => fs.rmSync(parent, { recursive: true, force: true }));
  return new Folder(path.join(parent, "project")).write(files);
}

/** With one commit of `files`, or with none. */
export function repository(files?) {
  const created = folder();
  created.sh("git init -q -b main");
  return files ? created.commit(files) : created;
}
