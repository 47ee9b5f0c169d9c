// Runs the steps of action.yml as GitHub's runner would, on the kind of checkout that actions/checkout makes.
import fs from "node:fs";
import path from "node:path";
import { parse } from "yaml";
import { Folder, PROJECT } from "./repository.ts";

export const ACTION = parse(fs.readFileSync(path.join(PROJECT, "action.yml"), "utf8"));

/** A depth-1 checkout of one ref, from a bare copy of `source`. */
export function checkout(source, ref) {
  source.sh("git clone -q --mirror . ../remote.git");
  const workspace = new Folder(source.path("../workspace"));
  workspace.sh(`git init -q && git remote add origin file://${source.path("../remote.git")}`);
  workspace.sh(`git fetch -q --no-tags --depth=1 origin ${ref} && git checkout -q --detach FETCH_HEAD`);
  return workspace;
}

export function runAction(workspace, name, event, inputs = {}) {
  const runner = new Folder(workspace.path("../runner")).write({
    event: JSON.stringify(event),
    summary: "",
    output: "",
  });
  const expand = (text) =>
    text.replace(/\$\{\{ inputs\.([\w-]+) \}\}/g, (_, input) => inputs[input] ?? ACTION.inputs[input].default);
  const env = {
    GITHUB_ACTION_PATH: PROJECT,
    GITHUB_EVENT_NAME: name,
    GITHUB_EVENT_PATH: runner.path("event"),
    GITHUB_STEP_SUMMARY: runner.path("summary"),
    GITHUB_OUTPUT: runner.path("output"),
  };
  let [status, log] = [0, ""];
  for (const step of ACTION.runs.steps) {
    if (status) break;
    const own = Object.fromEntries(Object.entries(step.env ?? {}).map(([key, value]) => [key, expand(value)]));
    // The steps use nothing of bash, which a machine that runs the tests may lack.
    const result = workspace.run("sh", ["-ec", expand(step.run)], {
      env: { ...env, ...own },
    });
    [status, log] = [result.status, log + result.stdout + result.stderr];
  }
  const outputs = Object.fromEntries(
    runner
      .read("output")
      .split("\n")
      .filter(Boolean)
      .map((line) => line.split("=")),
  );
  return {
    status,
    log,
    annotations: log.split("\n").filter((line) => line.startsWith("::")),
    summary: runner.read("summary"),
    outputs,
  };
}
