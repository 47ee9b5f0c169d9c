// Holds `context --user` against what the real client was seen to load from beyond the repository.
import path from "node:path";
import { expect, test } from "vitest";
import { BIN, Folder } from "../support/repository.ts";
import { WITHOUT_CLIENT_VARIABLES } from "../support/home.ts";
import { readCases } from "./cases.mjs";
import { USER_CASES, withMachine } from "./user-cases.mjs";

const byFile = (entries) => entries.toSorted((a, b) => a.file.localeCompare(b.file));

test.each(readCases([USER_CASES]))("%s", (_, testCase) =>
  withMachine(testCase, ({ root, etc, env, args, brief }) => {
    const { cwd, read = [], worktree, observed } = testCase;
    const reads = read.flatMap((file) => ["--read", path.join(root, file)]);
    const { stdout, stderr } = new Folder(root).run(
      process.execPath,
      [BIN, "context", "--user", "--text", "--format", "json", ...args, ...reads],
      { cwd, env: { ...WITHOUT_CLIENT_VARIABLES, ...env, AGENTS_LINT_MANAGED_DIR: path.join(etc, "claude-code") } },
    );
    expect(stderr).toBe("");
    const context = JSON.parse(stdout);
    const describe = ({ file, text }) => brief(path.resolve(root, worktree ?? "", file.replace(/^~/, env.HOME)), text);

    const startup = context.startup.map(describe);
    expect(byFile(startup)).toEqual(byFile(observed.startup));
    // Rules arrive in the file system's own order.
    const isRule = (index) => context.startup[index].via === "rule";
    const order = (entries) => entries.map(({ file }, index) => (isRule(index) ? "a rule" : file));
    expect(order(startup)).toEqual(order(observed.startup));
    expect(byFile(context.onRead.map(describe))).toEqual(byFile(observed.onRead));
    expect(context.commands.map(({ name }) => name)).toEqual(observed.commands);
    expect(context.descriptions.flatMap(({ text }) => text || []).sort()).toEqual(observed.descriptions);
  }),
);
