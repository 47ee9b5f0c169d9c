import { relative, sep } from "node:path";
import { simpleGit, type SimpleGit } from "simple-git";
import { messageOf, UsageError } from "../support/errors.ts";

/**
 * The variables that say where the repository is and how git is set up, which simple-git would remove. A hook gets some
 * from git: without GIT_INDEX_FILE, `git commit -a` would look empty. Containers pass `safe.directory` in GIT_CONFIG_*.
 */
const KEPT_VARIABLE =
  /^GIT_(INDEX_FILE|DIR|COMMON_DIR|WORK_TREE|(ALTERNATE_)?OBJECT_DIRECTOR(Y|IES)|CONFIG_\w+|EXEC_PATH|ATTR_NOSYSTEM|NO_LAZY_FETCH|TERMINAL_PROMPT)$/;

/** Runs git for a project, which may be a folder inside the work tree. */
export class Git {
  /** The project's folder as git names it: "" or "packages/web/". */
  readonly prefix: string;

  constructor(
    readonly workTree: string,
    readonly root: string,
  ) {
    this.prefix = root === workTree ? "" : `${relative(workTree, root).replaceAll(sep, "/")}/`;
  }

  /** The arguments that limit a command to the project. */
  get pathspec(): string[] {
    return this.prefix ? this.pathspecOf([""]) : ["--"];
  }

  pathspecOf(paths: readonly string[]): string[] {
    return ["--", ...paths.map((path) => `:(literal)${this.prefix}${path}`)];
  }

  /** One of git's paths as a project path; undefined if it lies outside the project. */
  toProjectPath(path: string): string | undefined {
    return path.startsWith(this.prefix) ? path.slice(this.prefix.length) : undefined;
  }

  text(args: string[], input?: string): Promise<string> {
    return explained(this.#client(input).raw(args));
  }

  /** The output of a command that was given `-z`. */
  async records(args: string[]): Promise<string[]> {
    return (await this.text(args)).split("\0").slice(0, -1);
  }

  /** The contents of blobs, by id. Undefined if this clone lacks one of them. */
  async blobs(ids: readonly string[]): Promise<Map<string, Buffer> | undefined> {
    // Each answer is "SIZE\nBYTES\n".
    const output = await explained<Buffer>(
      this.#client(`${ids.join("\n")}\n`).binaryCatFile(["--batch=%(objectsize)"]),
    );
    const blobs = new Map<string, Buffer>();
    let offset = 0;
    for (const id of ids) {
      const start = output.indexOf("\n", offset) + 1;
      const size = Number(output.toString("latin1", offset, start));
      if (!start || Number.isNaN(size)) return undefined;
      blobs.set(id, output.subarray(start, start + size));
      offset = start + size + 1;
    }
    return blobs;
  }

  /** For each revision, the id of the commit that it names, if there is one. */
  async commitsOf(revisions: string[]): Promise<(string | undefined)[]> {
    const input = revisions.map((revision) => `${revision.replace(/[\r\n]/g, " ")}^{commit}\n`).join("");
    const answers = (await this.text(["cat-file", "--batch-check"], input)).split("\n");
    return revisions.map((_, index) => /^([0-9a-f]+) commit \d+$/.exec(answers[index] ?? "")?.[1]);
  }

  /** Sets one of our own keys in the repository's configuration. */
  async setLocal(key: string, value: string): Promise<void> {
    await this.text(["config", "--local", key, value]);
  }

  async emptyTree(): Promise<string> {
    const format = await this.text(["rev-parse", "--show-object-format"]);
    const { createHash } = await import("node:crypto");
    return createHash(format.trim() === "sha256" ? "sha256" : "sha1")
      .update("tree 0\0")
      .digest("hex");
  }

  #client(input: string | undefined): SimpleGit {
    return simpleGit({
      // A hook's variables are relative to the top of the work tree.
      baseDir: this.workTree,
      // The file system monitor is off, because the repository's configuration could make it run any command.
      config: ["core.fsmonitor=false"],
      allowConfig: ["core.fsmonitor", "agents-lint.*"],
      allowEnvironment: Object.keys(process.env).filter((name) => KEPT_VARIABLE.test(name)),
      completion: { onClose: true, onExit: false },
      input: () => input,
      // simple-git waits 50 ms after a command that printed nothing, although its output has ended.
    }).outputHandler((_, stdout) => stdout.once("end", () => stdout.emit("data", Buffer.alloc(0))));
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
