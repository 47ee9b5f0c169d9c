// Writes the GitHub workflow. The Action has no published address, so the workflow must say where to find it.
import fs from "node:fs";
import { join } from "node:path";
import manifest from "../../../../package.json" with { type: "json" };
import { diskSnapshot } from "../../../repo/disk.ts";
import { resolve } from "../../../repo/resolve.ts";
import type { Repository } from "./repository.ts";
import { parsedWith, runsUs, stringsUnder } from "./runs-us.ts";
import { readIfThere, type Step } from "./step.ts";
import { parseYaml } from "./yaml-insert.ts";

const FOLDER = ".github/workflows";
const FILE = `${FOLDER}/agents-lint.yml`;

const INSTALLS = {
  "package-lock.json": "npm ci --ignore-scripts",
  "pnpm-lock.yaml": "corepack pnpm install --frozen-lockfile --ignore-scripts",
};
/** A dependency that a runner can install with no token of ours: a version, or a tarball inside the repository. */
const INSTALLABLE = /^([~^<>=*\d][^/]*|npm:.*|file:(?![/~]|\.\.|\w:).*\.tgz)$/;
/** Captures OWNER/NAME of a dependency such as `github:acme/agents-lint#v1` or `git+ssh://git@github.com/acme/agents-lint.git`. */
const ON_GITHUB = /^(?:github:|.*\bgithub\.com[:/])?(\w[\w-]*\/[\w.-]+?)(?:\.git)?(?:#.*)?$/;

const NEEDS_VARIABLE = `      - name: Check that the Action's repository is named
        if: vars.AGENTS_LINT_REPOSITORY == ''
        run: echo "::error::Set the variable AGENTS_LINT_REPOSITORY to OWNER/NAME of agents-lint" && exit 1
`;
const VARIABLE_NOTE =
  "On GitHub, set the Actions variable AGENTS_LINT_REPOSITORY to the OWNER/NAME that agents-lint came from. ";
const TOKEN_NOTE =
  "If your copy of agents-lint is private, set the Actions secret AGENTS_LINT_TOKEN to a token that can read it.";

export function workflowStep(repository: Repository, defaultBranch: string): Step {
  const { root } = repository;
  const disk = diskSnapshot(root);
  const ours = disk
    .list(FOLDER)
    .map((name) => `${FOLDER}/${name}`)
    .find((file) => /\.ya?ml$/.test(file) && workflowRunsUs(readIfThere(join(root, file))));
  if (ours) return { state: "done", message: `${ours} runs agents-lint already.` };

  const { steps, note } = stepsThatRunUs(repository);
  const text = `name: agents-lint

on:
  pull_request:
  merge_group:
  push:
    branches: [${JSON.stringify(defaultBranch)}]

permissions:
  contents: read

jobs:
  agents-lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
${steps}`;

  if (disk.entry(FILE) || resolve(disk, FILE).kind !== "missing")
    return { state: "manual", message: `${FILE} exists already. Save this under another name:`, snippet: text };
  const writes = [{ path: join(root, FILE), text }];
  return { state: "ready", message: `Create the GitHub workflow ${FILE}`, writes, snippet: text, note };
}

function workflowRunsUs(text: string | undefined): boolean {
  const jobs = parsedWith(parseYaml, text)?.jobs;
  return (
    stringsUnder(jobs, "uses").some((action) => /\/\.?agents-lint\/?(@|$)/.test(action)) ||
    stringsUnder(jobs, "run").some((script) => runsUs(script.replace(/\$\{\{.*?\}\}/g, "expression")))
  );
}

/** Either way the linter is pinned: by the project's lockfile, or to the revision that this copy was built from. */
function stepsThatRunUs({ root, dependency = "" }: Repository): { steps: string; note?: string } {
  const install = Object.entries(INSTALLS).find(([lockfile]) => fs.existsSync(join(root, lockfile)))?.[1];
  if (install && INSTALLABLE.test(dependency))
    return { steps: `      - run: ${install}\n      - uses: ./node_modules/agents-lint\n` };

  const source = ON_GITHUB.exec(dependency)?.[1];
  const lockfile = parsedWith(JSON.parse, readIfThere(join(root, "package-lock.json")));
  const locked = (lockfile?.packages as Record<string, unknown> | undefined)?.["node_modules/agents-lint"];
  const lockedCommit = /#([0-9a-f]{40})$/.exec(stringsUnder(locked, "resolved").join())?.[1];
  // The build fills in this variable, with nothing if it did not run in a git checkout.
  const revision = lockedCommit ?? (process.env.AGENTS_LINT_BUILT_FROM || `v${manifest.version}`);
  const steps = `${source ? "" : NEEDS_VARIABLE}      - uses: actions/checkout@v5
        with:
          repository: ${source ?? "${{ vars.AGENTS_LINT_REPOSITORY }}"}
          ref: ${revision}
          token: \${{ secrets.AGENTS_LINT_TOKEN || github.token }}
          path: .agents-lint
          persist-credentials: false
      - uses: ./.agents-lint
`;
  return { steps, note: (source ? "" : VARIABLE_NOTE) + TOKEN_NOTE };
}
