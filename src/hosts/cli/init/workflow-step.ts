// Writes the GitHub workflow. The Action has no published address, so the workflow must say where to find it.
import fs from "node:fs";
import { join } from "node:path";
import { diskSnapshot } from "../../../repo/disk.ts";
import { resolve } from "../../../repo/resolve.ts";
import type { Repository } from "./repository.ts";
import { mentionsUs, readIfThere, type Step } from "./step.ts";

const FOLDER = ".github/workflows";
const FILE = `${FOLDER}/agents-lint.yml`;

const INSTALLS = {
  "package-lock.json": "npm ci --ignore-scripts",
  "pnpm-lock.yaml": "corepack pnpm install --frozen-lockfile --ignore-scripts",
};

const FROM_VARIABLE = `      - name: Check that the Action's repository is named
        if: vars.AGENTS_LINT_REPOSITORY == ''
        run: echo "::error::Set the variable AGENTS_LINT_REPOSITORY to OWNER/NAME of agents-lint" && exit 1
      - uses: actions/checkout@v5
        with:
          repository: \${{ vars.AGENTS_LINT_REPOSITORY }}
          path: .agents-lint
          persist-credentials: false
      - uses: ./.agents-lint
`;

export function workflowStep({ root, installedAs }: Repository, defaultBranch: string): Step {
  const disk = diskSnapshot(root);
  const existing = disk
    .list(FOLDER)
    .map((name) => `${FOLDER}/${name}`)
    .filter((file) => disk.entry(file)?.kind === "file");
  const ours = existing.find((file) => mentionsUs(readIfThere(join(root, file))));
  if (ours) return { state: "done", message: `${ours} runs agents-lint already.` };

  const install =
    installedAs && Object.entries(INSTALLS).find(([lockfile]) => fs.existsSync(join(root, lockfile)))?.[1];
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
${install ? `      - run: ${install}\n      - uses: ./node_modules/agents-lint\n` : FROM_VARIABLE}`;

  if (disk.entry(FILE) || resolve(disk, FILE).kind !== "missing")
    return { state: "manual", message: `${FILE} is taken. Save this under another name:`, snippet: text };
  const note = install
    ? undefined
    : "On GitHub, set the Actions variable AGENTS_LINT_REPOSITORY to the OWNER/NAME that agents-lint came from.";
  return {
    state: "ready",
    message: `Create the GitHub workflow ${FILE}`,
    path: join(root, FILE),
    text,
    snippet: text,
    note,
  };
}
