// The shell commands with which hooks find and run agents-lint. None goes through npx, which may fetch another package.
import fs from "node:fs";
import { dirname } from "node:path";
import type { Git } from "../../../repo/git.ts";
import type { Repository } from "./repository.ts";
import { BIN_SETTING } from "./runs-us.ts";

/** The git setting that says where this program's Node is, beside `BIN_SETTING`. */
const NODE_SETTING = "agents-lint.nodeFolder";

export async function rememberThisCopy(git: Git): Promise<void> {
  await git.setLocal(BIN_SETTING, fs.realpathSync(process.argv[1] ?? ""));
  // In PATH, the shell of Git for Windows needs C:\tools as /C/tools.
  const folder = dirname(process.execPath).replace(
    /^(\w):(.*)/,
    (_, drive: string, rest: string) => `/${drive}${rest.replaceAll("\\", "/")}`,
  );
  await git.setLocal(NODE_SETTING, folder);
}

/**
 * The lines that check the staged files, for a shell of their own at the repository's root. Where the program cannot be
 * run they say so and pass, because a teammate without it must still be able to commit.
 */
export function checkLines({ installation }: Repository): string[] {
  return [
    `PATH="$PWD/node_modules/.bin:$(git config --default / ${NODE_SETTING}):$PATH"`,
    ...(installation === "yarn"
      ? ["yarn bin agents-lint >/dev/null 2>&1 && exec yarn agents-lint --staged"]
      : [
          `bin=$(command -v agents-lint || git config --default "" ${BIN_SETTING})`,
          '[ -f "$bin" ] && command -v node >/dev/null && exec "$bin" --staged',
        ]),
    'echo "agents-lint did not check this commit, because it or Node was not found." >&2',
  ];
}

/** The command for Claude Code's hooks, which run in any folder. It does nothing where the program is not installed. */
export function agentHookCommand({ installation }: Repository): string {
  const project = '"$CLAUDE_PROJECT_DIR"';
  if (installation === "yarn") {
    const yarn = `yarn --cwd ${project}`;
    return `! ${yarn} bin agents-lint >/dev/null 2>&1 || ${yarn} agents-lint hook`;
  }
  const find = installation
    ? `${project}/node_modules/.bin/agents-lint`
    : `$(command -v agents-lint || git -C ${project} config ${BIN_SETTING})`;
  return `bin=${find}; if [ -f "$bin" ] && command -v node >/dev/null; then "$bin" hook; fi`;
}
