import { relative, sep } from "node:path";
import { simpleGit, type SimpleGit } from "simple-git";
import { messageOf, UsageError } from "../support/errors.ts";

/** A hook gets these from git. Without GIT_INDEX_FILE, `git commit -a` would look empty. */
const HOOK_VARIABLES = ["GIT_INDEX_FILE", "GIT_DIR", "GIT_WORK_TREE"];
/** Where the user keeps git's configuration, which holds `safe.directory`. */
const USER_VARIABLES = ["GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"];

/** Runs git for a project, which may be a folder inside the work tree. */
export class Git {
  /** The project's folder as git names it: "" or "packages/web/". */
  readonly #prefix: string;

  constructor(
    readonly workTree: string,
    readonly root: string,
  ) {
    this.#prefix = root === workTree ? "" : `${relative(workTree, root).replaceAll(sep, "/")}/`;
  }

  /** The arguments that limit a command to the project. */
  get pathspec(): string[] {
    return this.#prefix ? ["--", `:(literal)${this.#prefix}`] : [];
  }

  /** One of git's paths as a project path; undefined if it lies outside the project. */
  toProjectPath(path: string): string | undefined {
    return path.startsWith(this.#prefix) ? path.slice(this.#prefix.length) : undefined;
  }

  text(args: string[], input?: string): Promise<string> {
    return explained(this.#client(input).raw(args));
  }

  /** The output of a command that was given `-z`. */
  async records(args: string[]): Promise<string[]> {
    return (await this.text(args)).split("\0").slice(0, -1);
  }

  catFile(args: string[], input: string): Promise<Buffer> {
    return explained<Buffer>(this.#client(input).binaryCatFile(args));
  }

  /** The id of the commit that `revision` names, if there is one. */
  async commitOf(revision: string): Promise<string | undefined> {
    // Unlike `rev-parse --quiet`, this always prints, and simple-git waits 50 ms after a silent command.
    return /^([0-9a-f]+) commit /.exec(await this.text(["cat-file", "--batch-check"], `${revision}^{commit}\n`))?.[1];
  }

  #client(input: string | undefined): SimpleGit {
    return simpleGit({
      // A hook's variables are relative to the top of the work tree.
      baseDir: this.workTree,
      // A file system monitor is a command that the repository's configuration chooses.
      config: ["core.fsmonitor=false"],
      allowConfig: ["core.fsmonitor"],
      allowEnvironment: [...HOOK_VARIABLES, ...USER_VARIABLES],
      completion: { onClose: true, onExit: false },
      input: () => input,
    });
  }
}

async function explained<Output>(task: Promise<Output>): Promise<Output> {
  try {
    return await task;
  } catch (error) {
    const message = messageOf(error);
    if (message.includes("spawn git ENOENT")) throw new UsageError("git is not installed, or not on PATH");
    throw new UsageError(
      `git failed: ${message
        .replace(/^fatal: /, "")
        .trim()
        .replace(/\s+/g, " ")}`,
    );
  }
}
