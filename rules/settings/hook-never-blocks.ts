import { CLAUDE_PROTOCOL } from "../../src/agents/claude/hooks/protocol.ts";
import { guardFaultsOf } from "../../src/agents/common/guards/faults.ts";
import type { MemoryFiles } from "../../src/repo/memory.ts";
import { groupBy, uniqueBy } from "../../src/support/collections.ts";
import { defineRule } from "../define-rule.ts";
import { guardWith } from "../examples.ts";
import { hookProgramsOf } from "./hook-programs.ts";

export default defineRule({
  id: "hook-never-blocks",
  severity: "error",
  severityVaries: `It is a warning where the script does not say in words that it refuses, has another way to block, or runs
other code of the project that may block in its place, and for a \`|| true\` after the script. It is also a warning for Cursor and
Copilot, and for another agent's hook in a subfolder.`,
  summary: "A hook that is meant to block an action runs, but cannot block it",
  explanation: `A guard is a hook that is meant to stop an action. It blocks by exiting with 2, or by printing one JSON
object in the shape that its event takes. After anything else Claude Code goes on, so the guard looks as if it worked.
The rule reads the scripts and commands of \`PreToolUse\`, \`PermissionRequest\`, \`UserPromptSubmit\`, \`Stop\` and
\`SubagentStop\` hooks, without running them, and reports:

- a refusal that exits with a code other than 2 or throws, unless the hook has \`"onFailure": "block"\`;
- an answer that the client ignores: \`permissionDecision\` at the top level, no \`hookEventName\`, \`"decision": "deny"\`,
  JSON on stderr, text before the JSON, or an object that is not turned into JSON;
- an exit with 2 that Python's bare \`except:\` catches, or that ends only a loop after \`|\`;
- a field that the input lacks, such as \`.input.file_path\`, or \`.tool_input.path\` for \`Edit\`, and an argument that
  the hook does not pass;
- a guard with \`async\`, or whose exit code is hidden by \`|| true\`.

The guards of Codex, Gemini CLI, Cursor and Copilot are judged in the same way, each by what its own client takes. For
example, Codex ignores an exit with 2 that has no reason on stderr, and Gemini CLI ignores Claude Code's answer.

Shell, JavaScript and TypeScript are read by their syntax trees, and Python by its statements. Not reported: an exit after the
guard's own failure, such as a missing \`jq\`; a script for several events, or with a right answer beside another agent's;
other languages; scripts over 128 KB; and what a script imports or computes.`,
  examples: () => {
    const guard = (code: number): MemoryFiles => ({
      ...guardWith("Bash", { command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh' }),
      ".claude/hooks/guard.sh": `#!/bin/sh\nif grep -q 'push --force'; then\n  echo "Blocked: no forced pushes" >&2\n  exit ${code}\nfi\n`,
    });
    return { bad: guard(1), good: guard(2) };
  },
  *check(project) {
    const faults = project.derived(hookProgramsOf).flatMap((program) => {
      const where = program.protocol === CLAUDE_PROTOCOL ? "" : ` in ${program.protocol.client}`;
      return guardFaultsOf(program).map((fault) => ({ ...fault, where }));
    });
    for (const group of groupBy(faults, ({ at, kind }) => `${kind} ${at.file}`).values()) {
      const surestFirst = group.sort((a, b) => Number(b.isCertain) - Number(a.isCertain));
      const [first, ...others] = uniqueBy(surestFirst, ({ at }) => at.start);
      if (!first) continue;
      yield {
        severity: first.isCertain ? "error" : "warning",
        at: first.at,
        subject: first.kind,
        amount: others.length,
        message: `This guard does not block${first.where}: ${first.reason}`,
        help: first.help,
        related: others.map(({ at, reason, where }) => ({ at, message: `nor here${where}: ${reason}` })),
      };
    }
  },
});
