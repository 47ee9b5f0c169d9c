// Runs the user's own client in an empty temporary folder, with the prompt on stdin.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import spawn from "cross-spawn";
import { messageOf, UsageError } from "../../support/errors.ts";
import { LIMITS } from "../../support/limits.ts";
import { count, excerpt } from "../../support/wording.ts";
import { CLIENTS, type ClientName } from "./clients.ts";

/** The variables that would lead a client back to the project. */
const PROJECT_VARIABLE = /^(GIT_(DIR|WORK_TREE|INDEX_FILE)|(OLD)?PWD|INIT_CWD|(CLAUDE|GEMINI)_PROJECT_DIR)$/;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** A client starts processes of its own. In a group they can all be stopped at once. */
const HAS_GROUPS = process.platform !== "win32";

export interface Question {
  prompt: string;
  seconds: number;
  /** Called once the client has started, before it is sent anything. */
  onStart(): void;
}

/** Resolves to the model's answer. Throws `UsageError` if the client is missing, fails, takes too long or gives none. */
export async function ask(name: ClientName, question: Question): Promise<string> {
  const { args, files = {}, env, read } = CLIENTS[name]();
  const folder = fs.mkdtempSync(join(tmpdir(), "agents-lint-review-"));
  try {
    for (const [file, text] of Object.entries(files)) {
      fs.mkdirSync(dirname(join(folder, file)), { recursive: true });
      fs.writeFileSync(join(folder, file), text);
    }
    const inherited = Object.entries(process.env).filter(([variable]) => !PROJECT_VARIABLE.test(variable));
    const options = { cwd: folder, env: { ...Object.fromEntries(inherited), ...env }, detached: HAS_GROUPS };
    const { status, stdout, stderr } = await outputOf(name, spawn(name, args, options), question);
    const { answer, failure } = read(stdout, stderr);
    if (status === 0 && !failure && typeof answer === "string" && answer.trim()) return answer;
    // Codex repeats the prompt on stderr, so the cause is looked for after it.
    const remarks = stripVTControlCharacters(stderr.split(question.prompt.trim()).at(-1) ?? "");
    const lines = remarks.split("\n").filter((line) => /\w/.test(line) && !/^\s+at /.test(line));
    const cause =
      typeof failure === "string" ? failure : (lines.findLast((line) => /error\b/i.test(line)) ?? lines.at(-1));
    throw new UsageError(
      `${name} ${status === 0 ? "gave no answer" : "failed"}${cause ? `: ${excerpt(cause, 300)}` : ""}`,
    );
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new UsageError(
      isMissing
        ? `${name} is not installed, or not on PATH; install it, or use --print-prompt and --answer`
        : `cannot run ${name}: ${messageOf(error)}`,
    );
  } finally {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Sends the prompt and waits for the client to end. If it is given up on, it is stopped with all that it started. */
async function outputOf(
  name: string,
  client: ChildProcessWithoutNullStreams,
  { prompt, seconds, onStart }: Question,
): Promise<{ status: unknown; stdout: string; stderr: string }> {
  await once(client, "spawn");
  const waiting = new AbortController();
  const giveUp = (reason: string): void => waiting.abort(new UsageError(`${name} ${reason}`));
  const interrupt = (): void => giveUp("was interrupted");
  const late = `gave no answer in ${count(seconds, "second")}; allow it more with --timeout`;
  const timer = setTimeout(() => giveUp(late), seconds * 1000);
  for (const signal of SIGNALS) process.on(signal, interrupt);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const)
    client[stream].setEncoding("utf8").on("data", (text: string) => {
      if ((output[stream] += text).length > LIMITS.fileBytes)
        giveUp(`printed more than ${LIMITS.fileBytes / 2 ** 20} MiB, which is too much for an answer`);
    });
  try {
    onStart();
    // A client that fails at once does not read its input, and its exit code tells that.
    client.stdin.on("error", () => undefined).end(prompt);
    const [status] = (await once(client, "close", { signal: waiting.signal })) as unknown[];
    return { status, ...output };
  } catch (error) {
    stop(client);
    throw waiting.signal.aborted ? waiting.signal.reason : error;
  } finally {
    clearTimeout(timer);
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

function stop(client: ChildProcessWithoutNullStreams): void {
  try {
    if (HAS_GROUPS && client.pid) process.kill(-client.pid, "SIGKILL");
    else spawn("taskkill", ["/pid", String(client.pid), "/t", "/f"], {});
  } catch {
    // It has ended by itself.
  }
  for (const stream of [client.stdin, client.stdout, client.stderr]) stream.destroy();
}
