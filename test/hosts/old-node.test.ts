import { expect, test } from "vitest";
import { BIN, folder } from "../support/repository.ts";

function runAs(version, ...args) {
  const project = folder({ "as.cjs": `Object.defineProperty(process.versions, "node", { value: "${version}" });` });
  return project.run(process.execPath, ["--require", "./as.cjs", BIN, ...args]);
}

test.each(["8.17.0", "18.20.4", "20.9.0"])("Node %s gets one line that names the version needed", (version) =>
  expect(runAs(version)).toMatchObject({
    status: 2,
    stderr: `agents-lint: needs Node 20.19 or later, and this is Node ${version}\n`,
  }),
);

test.each(["20.19.0", "100.0.0"])("Node %s runs", (version) => expect(runAs(version, "--version").status).toBe(0));

test("on an old Node the agent hook does not order the agent to keep working", () =>
  expect(runAs("18.0.0", "hook").status).toBe(1));
