// The GitHub Action: see action.yml.
import fs from "node:fs";
import { dirname } from "node:path";
import { countOf } from "../../engine/finding.ts";
import { emptyResult, loadProject } from "../../engine/lint.ts";
import { formatGithub, workflowCommand } from "../../report/github.ts";
import { formatMarkdown } from "../../report/markdown.ts";
import type { Report } from "../../report/report.ts";
import { formatSarif } from "../../report/sarif.ts";
import { workTreeChange, type Change } from "../../repo/change.ts";
import type { Git } from "../../repo/git.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import { runOf } from "../lint-run.ts";
import { gitAt } from "../subject.ts";
import { rootOf } from "../locate.ts";
import { eventBase } from "./event-base.ts";
import { fetchHistory } from "./fetch.ts";
import { readInputs, type Inputs } from "./inputs.ts";

const NO_HISTORY =
  "The history of this checkout is missing and could not be fetched, so mentions of files that earlier commits " +
  'deleted were not fully checked. Check out with "fetch-depth: 0".';

try {
  process.env.GIT_TERMINAL_PROMPT = "0";
  const inputs = readInputs();
  const report = await judge(inputs);
  publish(report, inputs);
  const failing = { error: ["error"], warning: ["error", "warning"], never: [""] }[inputs.failOn];
  process.exitCode = report.findings.some(({ severity }) => failing.includes(severity)) ? 1 : 0;
} catch (error) {
  process.stdout.write(`${workflowCommand("error", [messageOf(error)], { title: "agents-lint" })}\n`);
  process.exitCode = 2;
}

async function judge({ mode, folder, config: configFile, plugins }: Inputs): Promise<Report> {
  const root = rootOf({ root: folder });
  const git = gitAt(root);
  if (!git || !(await fetchHistory(git))) warn(NO_HISTORY);
  const change = mode === "all" ? undefined : await changeOf(git, mode);
  const { snapshot, linter, config, prefix } = await runOf(root, git, change, { config: configFile, plugin: plugins });
  const result = await linter(snapshot);
  const base = change?.bases[0] && emptyResult(await loadProject(change.bases[0].snapshot, config));
  const shown = result.findings.filter(({ severity }) => severity !== "advice");
  return { ...result, shown, prefix, startupTokensBefore: base?.startupTokens };
}

async function changeOf(git: Git | undefined, mode: Inputs["mode"]): Promise<Change | undefined> {
  if (!git) throw new UsageError("there is no git checkout here: run actions/checkout first");
  const { GITHUB_EVENT_NAME: name = "", GITHUB_EVENT_PATH: path } = process.env;
  const base = await eventBase(git, name, path ? JSON.parse(fs.readFileSync(path, "utf8")) : {});
  if (!base && mode === "changed") throw new UsageError(`the event "${name}" has no change to check; set "mode: all"`);
  process.stdout.write(
    base?.commit
      ? `Judging the change since ${base.commit}.\n`
      : "This event has no base commit, so the whole project is judged.\n",
  );
  return base && workTreeChange(git, base.commit);
}

function warn(message: string): void {
  process.stdout.write(`${workflowCommand("warning", [message], { title: "agents-lint" })}\n`);
  if (process.env.GITHUB_STEP_SUMMARY) fs.appendFileSync(process.env.GITHUB_STEP_SUMMARY, `> ${message}\n\n`);
}

function publish(report: Report, { sarifFile }: Inputs): void {
  const { GITHUB_STEP_SUMMARY: summaryFile, GITHUB_OUTPUT: outputFile } = process.env;
  const { findings, startupTokens, startupTokensBefore } = report;
  const outputs = {
    errors: countOf(findings, "error"),
    warnings: countOf(findings, "warning"),
    advice: countOf(findings, "advice"),
    "startup-tokens": startupTokens,
    "startup-tokens-change": startupTokensBefore === undefined ? "" : startupTokens - startupTokensBefore,
  };
  process.stdout.write(formatGithub(report));
  if (summaryFile) fs.appendFileSync(summaryFile, formatMarkdown({ ...report, shown: findings }));
  if (outputFile)
    fs.appendFileSync(
      outputFile,
      Object.entries(outputs)
        .map(([name, value]) => `${name}=${value}\n`)
        .join(""),
    );
  if (sarifFile) {
    fs.mkdirSync(dirname(sarifFile), { recursive: true });
    fs.writeFileSync(sarifFile, formatSarif(report));
  }
}
