import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { withCheck } from "../../src/hosts/cli/init/shell-insert.ts";

const STATEMENTS = [
  ...[
    "true",
    "false",
    "false && echo never",
    "! true",
    "echo $? $PWD $#",
    "set -e",
    "set -u",
    "cd /",
    "exit",
    "exit 0",
  ],
  ...["exit 3", "exit $?", "exec true", "exec false", "exec 2>&1", "[ $? = 0 ] || exit 0", "(exit 4)", "false | true"],
  ...["if false; then exit; fi", "leave() { exit 0; }", "leave 2>/dev/null", "trap 'echo bye' EXIT", "echo 'a\nexit'"],
];
const scripts = fc
  .array(fc.tuple(fc.constantFrom(...STATEMENTS), fc.constantFrom("\n", "; ", " # exit\n")), { maxLength: 7 })
  .map((lines) => `#!/bin/sh\n${lines.flat().join("")}`);

const run = (script) => spawnSync("sh", ["-c", script, "pre-commit", "argument"], { encoding: "utf8" });

test("a passing check changes nothing that a script does, and a failing one always fails it", () => {
  const property = fc.property(scripts, fc.boolean(), (script, isLinked) => {
    const { status, stdout } = run(script);
    expect(run(withCheck(script, ["true"], isLinked))).toMatchObject({ status, stdout });
    expect(run(withCheck(script, ["false"], isLinked)).status).not.toBe(0);
  });
  fc.assert(property, { seed: 12, numRuns: Number(process.env.PROPERTY_RUNS ?? 150) });
});
