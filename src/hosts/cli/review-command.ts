import fs from "node:fs";
import { parseAnswer, type Answer } from "../../review/answer.ts";
import type { Format } from "../../report/formats.ts";
import { systemReason, UsageError } from "../../support/errors.ts";
import { LIMITS } from "../../support/limits.ts";
import { count, formatNumber } from "../../support/wording.ts";
import { BASELINE_NAME } from "../../syntax/baseline.ts";
import { accept } from "../review/accept.ts";
import { ask } from "../review/ask.ts";
import type { ClientName } from "../review/clients.ts";
import { openReview, promptsOf, resultOf, wholePromptOf, type Review } from "../review/review.ts";
import type { RunFlags } from "../subject.ts";
import { reportOf } from "./lint-command.ts";
import { notify, print } from "./terminal.ts";

export interface ReviewFlags extends RunFlags {
  with?: ClientName;
  printPrompt?: boolean;
  answer?: string[];
  part?: number;
  timeout: number;
  accept?: boolean;
  format?: Format;
}

/** Resolves to the exit code, which no finding affects. It is 2 if the client answered only some of the parts. */
export async function runReview(flags: ReviewFlags): Promise<number> {
  checkUsage(flags);
  const review = await openReview(flags);
  if (flags.printPrompt) {
    printPrompt(review, flags.part);
    return 0;
  }

  const answers: Answer[] = [];
  let isWhole = true;
  for (const file of flags.answer ?? []) answers.push(await readAnswer(file));
  try {
    if (flags.with) for await (const answer of askForParts(review, flags.with, flags)) answers.push(answer);
  } catch (error) {
    // The answers so far were paid for, so they are still reported.
    if (!answers.length || !(error instanceof UsageError)) throw error;
    notify(`${error.message}. The report covers only the parts before it; go on with --part ${answers.length + 1}`);
    isWhole = false;
  }
  await report(review, answers, flags);
  return isWhole ? 0 : 2;
}

function checkUsage(flags: ReviewFlags): void {
  if ([flags.with, flags.printPrompt, flags.answer].filter(Boolean).length !== 1)
    throw new UsageError("review takes exactly one of --with claude|codex|gemini, --print-prompt and --answer FILE");
  if (flags.staged || flags.user) throw new UsageError(`review does not take ${flags.staged ? "--staged" : "--user"}`);
  if (flags.answer && flags.part) throw new UsageError("--part cannot go with --answer");
  if (flags.accept && (flags.printPrompt || flags.baseline === false))
    throw new UsageError(`--accept cannot go with ${flags.printPrompt ? "--print-prompt" : "--no-baseline"}`);
}

function chosenPrompts(review: Review, part: number | undefined): string[] {
  const prompts = promptsOf(review);
  if (part && part > prompts.length) throw new UsageError(`--part: this review has ${count(prompts.length, "part")}`);
  return part ? prompts.slice(part - 1, part) : prompts;
}

function describeSize({ project }: Review, prompts: readonly string[]): string {
  return `about ${formatNumber(prompts.reduce((sum, prompt) => sum + project.tokensOf(prompt), 0))} tokens`;
}

function printPrompt(review: Review, part: number | undefined): void {
  const { prompt, parts } = part ? { prompt: chosenPrompts(review, part).join(""), parts: 1 } : wholePromptOf(review);
  if (!parts) return notify("there is nothing to review");
  const hint =
    parts > 1 ? `; a model does better with one of its ${parts} parts at a time: --part 1 to --part ${parts}` : "";
  notify(`the prompt has ${describeSize(review, [prompt])}${hint}`);
  print(prompt);
}

async function* askForParts(review: Review, client: ClientName, { part, timeout }: ReviewFlags): AsyncIterable<Answer> {
  const prompts = chosenPrompts(review, part);
  if (!prompts.length) notify("there is nothing to review");
  for (const [index, prompt] of prompts.entries()) {
    const onStart = (): void => {
      if (!index) notify(`sending ${describeSize(review, prompts)} to ${client}, in ${count(prompts.length, "part")}`);
      if (prompts.length > 1) notify(`part ${index + 1} of ${prompts.length}: ${describeSize(review, [prompt])}`);
    };
    yield parseAnswer(await ask(client, { prompt, seconds: timeout, onStart }), `the answer of ${client}`);
  }
}

async function readAnswer(file: string): Promise<Answer> {
  const source = file === "-" ? "the answer on stdin" : `the answer in ${file}`;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === "-" ? process.stdin : fs.createReadStream(file)) as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > LIMITS.fileBytes) throw new Error(`it is over ${LIMITS.fileBytes / 2 ** 20} MiB`);
      chunks.push(chunk);
    }
    return parseAnswer(new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks)), source);
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`cannot read ${source}: ${systemReason(error)}`);
  }
}

async function report(review: Review, answers: readonly Answer[], flags: ReviewFlags): Promise<void> {
  const { root } = review.project.snapshot;
  const { format = "pretty" } = flags;
  const claimed = answers.flatMap(({ findings }) => findings);
  const { result, dropped } = resultOf(review, claimed);
  const malformed = answers.reduce((sum, answer) => sum + answer.malformed, 0);
  if (dropped) notify(`dropped ${count(dropped, "finding")} whose quotes are not in the agent files`);
  if (malformed) notify(`dropped ${count(malformed, "finding")} without a known kind, a message or a quote`);
  // Setting `preexisting` keeps the report's last line from suggesting `agents-lint baseline`, which cannot accept these
  // findings.
  if (format === "pretty" && result.findings.length) result.preexisting ??= 0;
  print(await reportOf(result, { root, prefix: review.prefix }, { format, advice: true, showAll: true }));
  const accepted = result.findings.filter(({ isLocked }) => !isLocked);
  if (!flags.accept || !accepted.length) return;
  await accept(review.project.snapshot, accepted);
  notify(`added ${count(accepted.length, "finding")} to ${BASELINE_NAME}`);
}
