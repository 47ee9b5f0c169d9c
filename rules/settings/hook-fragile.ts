import { meantEvent } from "../../src/agents/claude/hooks/events.ts";
import { weaknessesOf } from "../../src/agents/claude/hooks/fragility.ts";
import { CLAUDE_PROTOCOL } from "../../src/agents/claude/hooks/protocol.ts";
import { CLIENT_VERSION } from "../../src/agents/claude/tables.ts";
import { foreignFolderIn, unsetVariablesIn } from "../../src/agents/common/guards/variables.ts";
import { fieldsOf, itemsOf, scalarOf, valueOf } from "../../src/syntax/data.ts";
import { groupBy, uniqueBy } from "../../src/support/collections.ts";
import { count, excerpt } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";
import { guardWith } from "../examples.ts";
import { hookProgramsOf } from "./hook-programs.ts";

export default defineRule({
  id: "hook-fragile",
  severity: "warning",
  severityVaries: `An unknown key under \`hooks\` is advice when it is in front matter and holds no hook in Claude Code's form,
because other tools keep their own scripts there. So is \`CLAUDE_SESSION_ID\` in a script.`,
  summary: "A hook works only in some folders or on some machines, or does not do what was meant",
  explanation: `A hook that fails lets the tool call go ahead. The rule reports, once for each file and cause:

- a script named by a relative path: hooks run in the agent's current folder, which \`cd\` changes;
- \`$CLAUDE_PROJECT_DIR\` or \`$CLAUDE_PLUGIN_ROOT\` without quotes, which breaks on a path with a space;
- a variable that Claude Code never sets, such as \`$CLAUDE_FILE_PATH\` or \`$TOOL_INPUT\`, in the command or in its
  script: the input is JSON on stdin;
- a \`timeout\` that looks like milliseconds: it is in seconds;
- a \`Stop\` hook that can block and never looks at \`stop_hook_active\`;
- an event that agents-lint does not know. If it is newer than this release, add it to \`claude.events\` in agents-lint.config.json.

Those are for Claude Code. In the hooks of Codex, Gemini CLI, Cursor and Copilot, the rule reports a variable such as
\`$TOOL_INPUT\`, and a shell script that relies on another client's variable for the project's folder, such as
\`$CLAUDE_PROJECT_DIR\` under Codex.`,
  fix: { safety: "safe", summary: "Puts the folder variables in double quotes." },
  examples: () => {
    const script = { ".claude/hooks/guard.sh": "#!/bin/sh\nexit 0\n" };
    return {
      bad: { ...guardWith("Bash", { command: "$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh" }), ...script },
      good: { ...guardWith("Bash", { command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh' }), ...script },
    };
  },
  *check(project) {
    const { setup, settings } = project;
    const weaknesses = [
      ...setup.hooks().flatMap((hook) => weaknessesOf(setup, hook)),
      ...project
        .derived(hookProgramsOf)
        // `weaknessesOf` has judged Claude Code's commands.
        .filter(({ script, protocol }) => script ?? protocol !== CLAUDE_PROTOCOL)
        .flatMap((program) => [...unsetVariablesIn(program), ...foreignFolderIn(program)]),
    ];
    for (const group of groupBy(weaknesses, ({ at, kind }) => `${at.file} ${kind}`).values()) {
      const all = uniqueBy(group, ({ at }) => at.start);
      const [first, ...others] = all;
      if (!first) continue;
      yield {
        severity: first.severity,
        at: first.at,
        subject: first.kind,
        amount: all.length,
        message: first.message + (others.length ? ` (and likewise in ${count(others.length, "more place")})` : ""),
        help: first.help,
        related: others.map(({ at }) => ({ at, message: "the same here" })),
        edits: all.flatMap(({ edits = [] }) => edits),
      };
    }
    for (const { hooks, host } of setup.hookSets()) {
      const unknown = fieldsOf(hooks).filter(
        ({ key, value }) =>
          !/^[_$/#]|comment|description/i.test(key) &&
          (itemsOf(value).length || typeof scalarOf(value) === "string") &&
          !meantEvent(key, settings.newer.events),
      );
      const [first, ...others] = unknown;
      if (!first) continue;
      const isForAnotherTool =
        ["subagent", "skill", "command"].includes(host) &&
        !unknown.some(({ value }) => itemsOf(value).some((group) => valueOf(group, "hooks")));
      yield {
        severity: isForAnotherTool ? "advice" : "warning",
        at: first.keySpan,
        subject: `event ${first.key}`,
        amount: unknown.length,
        message: `\`${excerpt(first.key)}\` is not an event of Claude Code ${CLIENT_VERSION}, so that version never runs its hooks`,
        help: "Use an event such as PreToolUse, PostToolUse or Stop. If this event is newer than that version, add it to `claude.events` in agents-lint.config.json.",
        related: others.map(({ key, keySpan }) => ({ at: keySpan, message: `nor is \`${excerpt(key)}\`` })),
      };
    }
  },
});
