import type { ScriptUse } from "../../src/agents/common/hook-commands.ts";
import type { Span } from "../../src/syntax/span.ts";
import { valueOf } from "../../src/syntax/data.ts";
import type { Project } from "../../src/context/project.ts";
import { findInAnotherCase, resolve } from "../../src/repo/resolve.ts";
import { languageOf } from "../../src/scripts/read.ts";
import { uniqueBy } from "../../src/support/collections.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { guardWith } from "../examples.ts";

/** Made by an install or a build, whether or not the project ignores them. */
const GENERATED = /(^|\/)(node_modules|\.?venv|vendor\/bin|dist|build|target)\//;

export default defineRule({
  id: "hook-script",
  severity: "error",
  severityVaries: `CRLF is a warning if the file that declares the hook has it too, since git may only have converted this
checkout. Every finding is a warning for a client whose hooks are [only documented](../agent-setup.md), and for
another agent than Claude Code in a subfolder.`,
  summary: "A hook's script is missing, lacks its execute bit, or has Windows line ends",
  explanation: `Such a hook fails with exit code 127 or 126. Only exit code 2 blocks, so the tool call goes ahead,
unguarded. The command is parsed as shell, and the script is found through \`$CLAUDE_PROJECT_DIR\`,
\`$CLAUDE_PLUGIN_ROOT\`, \`cd\` and interpreters. The hooks of the other agents are checked in the same way. Under
\`--staged\`, and on Windows, the execute bit is the one in git.

With CRLF line ends, a script's first line names a program that does not exist, and on Linux and macOS a shell misreads
every other line too.

Not reported: a script that git ignores, that a build or an install makes, or that lies outside the project, and a
command with a test such as \`[ -f script ]\`.`,
  examples: () => {
    const settings = guardWith("Bash", { command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh' });
    return { bad: settings, good: { ...settings, ".claude/hooks/guard.sh": "#!/bin/sh\nexit 0\n" } };
  },
  *check(project) {
    const problems = runsOf(project).flatMap((run) => problemOf(project, run) ?? lineEndProblemOf(project, run) ?? []);
    yield* uniqueBy(problems, ({ at, subject }) => `${at.file} ${subject}`);
  },
});

/** One script that one hook of any agent runs. */
interface Run {
  use: ScriptUse;
  /** The hook's command. */
  at: Span;
  /** Where the script may be, the likeliest place first. */
  places: string[];
  /** Its real path, if it is in one of them. */
  script: string | undefined;
  needsExecuteBit: boolean;
  /** False if only the client's documentation says how it runs a hook. */
  isCertain: boolean;
}

function runsOf({ setup: claude, graph }: Project): Run[] {
  const ofClaude = claude.hooks().flatMap(({ scripts, set, handler }) =>
    scripts.map((use) => ({
      ...{ use, at: (valueOf(handler, "command") ?? handler).span, isCertain: true, needsExecuteBit: use.isDirect },
      ...{ places: claude.placesOf(use, set), script: claude.findScript(use, set) },
    })),
  );
  const ofOthers = graph.setups.flatMap((setup) =>
    setup.hooks().flatMap((hook) =>
      hook.scripts.map((use) => ({
        ...{ use, at: (hook.command?.value ?? hook.handler).span },
        ...{ places: setup.placesOf(use, hook), script: setup.findScript(use, hook) },
        needsExecuteBit: use.isDirect && !hook.file.format.hooks?.setsExecuteBit,
        isCertain: !!hook.file.format.hooks?.isRecorded && !hook.file.folder,
      })),
    ),
  );
  return [...ofClaude, ...ofOthers];
}

function lineEndProblemOf({ open }: Project, { use, at, script: path, isCertain }: Run): Problem | undefined {
  const script = path === undefined ? undefined : open(path);
  if (script?.lineEnd !== "\r\n") return undefined;
  const cannotStart = use.isDirect && script.text.startsWith("#!");
  if (!cannotStart && languageOf(script)?.id !== "shell") return undefined;
  return {
    severity: !isCertain || open(at.file).lineEnd === "\r\n" ? "warning" : undefined,
    at: script.line(1),
    subject: "line ends",
    message: `This hook's script has CRLF line ends, so on Linux and macOS ${cannotStart ? "it does not start" : "the shell misreads it"}`,
    help: "Save it with LF line ends. To keep them, give the file `text eol=lf` in .gitattributes.",
  };
}

function problemOf({ snapshot, isOutOfSight }: Project, run: Run): Problem | undefined {
  const { use, at, script } = run;
  const severity = run.isCertain ? undefined : "warning";
  if (script !== undefined) {
    if (!run.needsExecuteBit || snapshot.isExecutable(script)) return undefined;
    const message = `This hook cannot run ${script}: it is not executable`;
    const help =
      "Set the bit with `chmod +x` and stage it (on Windows, `git add --chmod=+x`), or name its interpreter in the command.";
    return { at, subject: `mode ${use.path}`, message, help, severity, involves: [script] };
  }
  const places = run.places.map((path) => resolve(snapshot, path));
  const [first] = places;
  if (
    !first ||
    use.isOptional ||
    GENERATED.test(use.path) ||
    places.some(({ kind, path }) => kind !== "missing" || isOutOfSight(path))
  )
    return undefined;
  const other = findInAnotherCase(snapshot, first.path);
  const help = other
    ? `Write ${other}: letter case counts on Linux.`
    : "Correct the path, add the script, or remove the hook.";
  return {
    at,
    subject: `missing ${use.path}`,
    message: `This hook runs ${first.path}, which does not exist`,
    help,
    severity,
    involves: [first.path],
  };
}
