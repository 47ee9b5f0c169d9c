// Which script or target a command line runs.
import type { CommandReference, Runner } from "./reference.ts";

type Invocation = Pick<CommandReference, "runner" | "name" | "folder" | "workspace" | "mayBeProgram">;

interface Syntax {
  /** Flags whose value is a folder. */
  folder: string;
  /** Flags whose value is a workspace. */
  workspace?: string;
  /** Other flags that take a value. */
  valued?: string;
  /** Flags after which we cannot say what must exist. */
  opaque: string;
  /** The runner's own commands, which no script can replace. */
  builtIn?: string;
}

const SYNTAX: Record<Runner, Syntax> = {
  npm: { folder: "--prefix -C", workspace: "-w --workspace", valued: "--loglevel", opaque: "--if-present -g --global" },
  pnpm: {
    folder: "-C --dir --prefix",
    workspace: "--filter -F",
    valued: "--reporter --loglevel --workspace-concurrency",
    opaque: "--if-present -g --global",
    builtIn: `add approve-builds audit bin cache config create dedupe deploy dlx doctor env exec fetch help i import init
      install licenses link list login ls outdated pack patch prune publish rebuild remove rm root self-update server setup
      store uninstall unlink up update upgrade version view why`,
  },
  yarn: {
    folder: "--cwd",
    opaque: "",
    builtIn: `add audit bin cache check config constraints create dedupe dlx exec explain global help import info init
      install licenses link list login node npm outdated pack patch plugin publish rebuild remove set tag unlink unplug up
      upgrade version why workspaces`,
  },
  bun: {
    folder: "--cwd",
    workspace: "--filter -F",
    opaque: "--if-present -e --eval",
    builtIn:
      "a add audit build create exec i info init install link outdated patch pm publish remove repl rm test unlink update upgrade why x",
  },
  make: { folder: "-C --directory", valued: "-I -o -W", opaque: "-f --file --makefile" },
  just: {
    folder: "-d --working-directory",
    opaque: "-f --justfile -g --global-justfile -l --list -s --show --set --evaluate --completions",
  },
};

const NAME = /^\w[\w:./+-]*(?<![:.-])$/;

export function invocationsOf(program: string, args: readonly string[]): Invocation[] {
  if (!Object.hasOwn(SYNTAX, program)) return [];
  const runner = program as Runner;
  const has = (list: keyof Syntax, word: string): boolean => SYNTAX[runner][list]?.split(/\s+/).includes(word) ?? false;
  const place: Pick<Invocation, "folder" | "workspace"> = {};
  const words: string[] = [];

  const queue = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).reverse();
  for (let arg = queue.pop(); arg !== undefined; arg = queue.pop()) {
    const [flag = "", inline] = arg.split(/=(.*)/);
    // Only npm and make read their own flags after the name.
    if (arg.startsWith("-") && runner !== "npm" && runner !== "make" && words.some((word) => word !== "run")) break;
    if (flag && has("opaque", flag)) return [];
    if (has("folder", flag)) place.folder = inline ?? queue.pop();
    else if (has("workspace", flag)) place.workspace = inline ?? queue.pop();
    else if (["-r", "--recursive", "--workspaces", "-ws"].includes(flag) && runner !== "make") place.workspace ??= "*";
    else if (has("valued", flag) && inline === undefined) queue.pop();
    else if (runner === "yarn" && arg === "workspace" && !words.length) place.workspace = queue.pop();
    else if (!arg.startsWith("-") && inline === undefined) words.push(arg);
  }

  const named = (name: string | undefined, mayBeProgram = false): Invocation[] =>
    name && NAME.test(name) && !/^\d+$/.test(name) ? [{ runner, name, mayBeProgram, ...place }] : [];
  const [first = "", second] = words;
  // More words than this are a sentence: "make sure that it builds".
  if (runner === "make") return words.length > 3 ? [] : words.flatMap((word) => named(word));
  if (runner === "just") return named(first);
  if (first === "run" || first === "run-script") return named(second, runner === "yarn" || runner === "bun");
  if (runner === "npm") return first === "test" || first === "start" ? named(first) : [];
  return has("builtIn", first) ? [] : named(first, true);
}

/** For a message: "script `build`". */
export function taskName({ runner, name }: Invocation): string {
  return `${runner === "make" ? "target" : runner === "just" ? "recipe" : "script"} \`${name}\``;
}
