// The programs that run a project's named tasks: how each is called, and where its tasks are defined.
import type { ManifestKind } from "./manifests.ts";

export interface Runner {
  manifest: ManifestKind;
  /** What it calls a task. */
  noun: string;
  /** The subcommands that a task's name follows, as in `npm run NAME`. */
  run?: string;
  /** The flags whose value is a task's name, as in `tox -e NAME`. Then no other word is one. */
  named?: string;
  /** Which words are tasks without a subcommand: the first, each of them, or only the listed ones. */
  bare?: "first" | "each" | string[];
  /** The runner's own commands, which no task can replace. With them, a bare word may also be an installed program. */
  builtIn?: string;
  /** Flags whose value is a folder. */
  folder?: string;
  /** Flags whose value is a workspace. */
  workspace?: string;
  /** Other flags that take a value. */
  valued?: string;
  /** Flags after which we cannot say what must exist. */
  opaque?: string;
}

const SCRIPTS = { manifest: "package", noun: "script", run: "run run-script" } as const;

export const RUNNERS: Record<string, Runner> = {
  npm: {
    ...SCRIPTS,
    bare: ["test", "start"],
    folder: "--prefix -C",
    workspace: "-w --workspace",
    valued: "--loglevel",
    opaque: "--if-present -g --global",
  },
  pnpm: {
    ...SCRIPTS,
    bare: "first",
    folder: "-C --dir --prefix",
    workspace: "--filter -F",
    valued: "--reporter --loglevel --workspace-concurrency",
    opaque: "--if-present -g --global",
    builtIn: `add approve-builds audit bin cache config create dedupe deploy dlx doctor env exec fetch help i import init
      install licenses link list login ls outdated pack patch prune publish rebuild remove rm root self-update server setup
      store uninstall unlink up update upgrade version view why`,
  },
  yarn: {
    ...SCRIPTS,
    bare: "first",
    folder: "--cwd",
    workspace: "workspace",
    builtIn: `add audit bin cache check config constraints create dedupe dlx exec explain global help import info init
      install licenses link list login node npm outdated pack patch plugin publish rebuild remove set tag unlink unplug up
      upgrade version why workspaces`,
  },
  bun: {
    ...SCRIPTS,
    bare: "first",
    folder: "--cwd",
    workspace: "--filter -F",
    opaque: "--if-present -e --eval",
    builtIn:
      "a add audit build create exec i info init install link outdated patch pm publish remove repl rm test unlink update upgrade why x",
  },
  deno: {
    manifest: "deno",
    noun: "task",
    run: "task",
    folder: "--cwd",
    workspace: "--filter -f",
    opaque: "-c --config --eval",
  },
  make: {
    manifest: "make",
    noun: "target",
    bare: "each",
    folder: "-C --directory",
    valued: "-I -o -W",
    opaque: "-f --file --makefile",
  },
  just: {
    manifest: "just",
    noun: "recipe",
    bare: "first",
    folder: "-d --working-directory",
    opaque: "-f --justfile -g --global-justfile -l --list -s --show --set --evaluate --completions",
  },
  task: {
    manifest: "task",
    noun: "task",
    bare: "each",
    folder: "-d --dir",
    valued: "-o --output -C",
    opaque: "-t --taskfile -g --global --completion",
  },
  mise: {
    manifest: "mise",
    noun: "task",
    run: "run r",
    bare: "first",
    builtIn: `activate alias backends bin-paths cache cfg completion config current deactivate doctor dr e edit en env exec fmt g gen
      generate global help i implode install install-into latest link list ln local lock ls ls-remote mcp outdated p plugin plugins prune
      registry remove reshim rm search self-update set settings sh shell sync t task tasks tool trust u uninstall unset unuse up upgrade
      use v version w watch where which x`,
    folder: "-C --cd",
    valued: "-j --jobs -E --env -t --tool -o --output",
  },
  poe: { manifest: "poe", noun: "task", bare: "first", folder: "-C --directory --root", valued: "-e --executor" },
  tox: { manifest: "tox", noun: "environment", named: "-e", opaque: "-c --conf" },
  rake: { manifest: "rake", noun: "task", bare: "each", folder: "-C", opaque: "-f --rakefile -T --tasks -D -W" },
  composer: {
    ...SCRIPTS,
    manifest: "composer",
    bare: "first",
    folder: "-d --working-dir",
    builtIn: `about archive audit bump check-platform-reqs clear-cache config create-project depends diagnose dump-autoload
      dumpautoload exec global i info init install licenses list outdated reinstall remove require search self-update show
      status suggests u update upgrade validate why why-not`,
  },
  // These subcommands also take the name of a dependency.
  cargo: {
    manifest: "cargo",
    noun: "package",
    named: "-p --package",
    opaque: "update tree clean doc pkgid install --manifest-path",
  },
  compose: {
    manifest: "compose",
    noun: "service",
    run: "up run exec logs start stop restart build pull",
    valued:
      "-f --file -p --project-name --profile --env-file -e --env -u --user -w --workdir -v --volume -n --tail --since --until --name --entrypoint --scale --build-arg --pull --timeout --wait-timeout --exit-code-from --progress",
  },
};

/** One task that a command line runs. */
export interface Invocation {
  runner: Runner;
  name: string;
  /** From `-C` and the like. */
  folder?: string | undefined;
  /** A package's name or folder. */
  workspace?: string | undefined;
  /** Whether the name stands without a subcommand such as `run`. */
  isBare: boolean;
}

const NAME = /^\w[\w:./+-]*(?<![:.-])$/;
/** More words than this are a sentence: "make sure that it builds". */
const MOST_BARE_WORDS = 3;

function isListed(list: string | undefined, word: string): boolean {
  return word !== "" && (list?.split(/\s+/).includes(word) ?? false);
}

export function isTaskName(name: string): boolean {
  return NAME.test(name) && !/^\d+$/.test(name);
}

export function invocationsOf(program: string, args: readonly string[]): Invocation[] {
  const runner = Object.hasOwn(RUNNERS, program) ? RUNNERS[program] : undefined;
  if (!runner) return [];
  const place: Pick<Invocation, "folder" | "workspace"> = {};
  const [words, named] = [[] as string[], [] as string[]];
  const readsLateFlags = program === "npm" || runner.bare === "each" || runner.named !== undefined;

  const queue = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).reverse();
  for (let arg = queue.pop(); arg !== undefined; arg = queue.pop()) {
    const [flag = "", inline] = arg.split(/=(.*)/);
    if (!readsLateFlags && words.length > Number(isListed(runner.run, words[0] ?? ""))) break;
    // After `logs`, `-f` means "follow".
    if (flag === "-f" && words[0] === "logs") continue;
    if (isListed(runner.opaque, flag)) return [];
    if (isListed(runner.folder, flag)) place.folder = inline ?? queue.pop();
    else if (isListed(runner.workspace, flag)) place.workspace = inline ?? queue.pop();
    else if (isListed(runner.named, flag)) named.push(...(inline ?? queue.pop() ?? "").split(","));
    else if (runner.workspace && isListed("-r --recursive --workspaces -ws", flag)) place.workspace ??= "*";
    else if (isListed(runner.valued, flag) && inline === undefined) queue.pop();
    else if (!arg.startsWith("-") && inline === undefined) words.push(arg);
  }

  const tasks = (names: string[], isBare: boolean): Invocation[] =>
    names.filter(isTaskName).map((name) => ({ runner, name, isBare, ...place }));
  const [first = ""] = words;
  if (runner.named) return tasks(named, false);
  if (isListed(runner.run, first)) return tasks(words.slice(1, 2), false);
  if (runner.bare === "each") return words.length > MOST_BARE_WORDS ? [] : tasks(words, true);
  return runsBare(runner, first) ? tasks([first], true) : [];
}

/** Whether a task of this name can be run without a subcommand. */
export function runsBare({ bare, builtIn }: Runner, name: string): boolean {
  return Array.isArray(bare) ? bare.includes(name) : bare !== undefined && !isListed(builtIn, name);
}
