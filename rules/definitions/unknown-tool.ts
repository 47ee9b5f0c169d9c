import { namesInMatcher } from "../../src/agents/claude/hooks/matchers.ts";
import { parseRule } from "../../src/agents/claude/settings/permission-faults.ts";
import { PERMISSION_LISTS } from "../../src/agents/claude/settings/schema.ts";
import type { ClaudeSetup } from "../../src/agents/claude/setup.ts";
import { CLIENT_VERSION, TOOL_EVENTS } from "../../src/agents/claude/tables.ts";
import { toolListsOf, type ToolName } from "../../src/agents/claude/definitions/tool-lists.ts";
import { judgeTool, leavesNoTool, phraseIn } from "../../src/agents/claude/tool-names.ts";
import { stringsOf, valueOf } from "../../src/syntax/data.ts";
import { meantData } from "../../src/syntax/json-faults.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "unknown-tool",
  severity: "warning",
  summary: "Front matter or settings name a tool that we do not know",
  explanation: `Claude Code drops a name that it does not know. Often it is a program (\`git\`, \`docker\`), which is run
through \`Bash\`, or an MCP tool without its \`mcp__server__\` prefix. It may also be newer than our table: then add it to
\`claude.tools\` in the configuration.`,
  examples: () => {
    const agent = (tools: string): string =>
      `---\nname: tester\ndescription: Tests pages\ntools: ${tools}\n---\nTest.\n`;
    return {
      bad: { ".claude/agents/tester.md": agent("Read, playwright") },
      good: { ".claude/agents/tester.md": agent("Read, mcp__playwright") },
    };
  },
  *check({ claude, setup, settings }) {
    for (const { name, span } of namesInSettings(setup, settings.newer.tools)) {
      yield {
        at: span,
        subject: name,
        message: `\`${excerpt(name)}\` is not a tool of Claude Code ${CLIENT_VERSION}, so this matches nothing`,
        help: "Correct the name. Add a newer tool to `claude.tools` in the configuration.",
      };
    }
    for (const list of claude.definitions.flatMap(toolListsOf)) {
      if (list.effect === "none" || phraseIn(list)) continue;
      const worst = leavesNoTool(list, settings.newer.tools)
        ? ", which leaves this subagent no tool to start with"
        : "";
      for (const { name, span } of list.names) {
        if (judgeTool(name, settings.newer.tools).kind !== "unknown") continue;
        yield {
          at: span,
          subject: `${list.key} ${name}`,
          message: `\`${excerpt(name)}\` is not a tool of Claude Code ${CLIENT_VERSION}, so it is ignored${worst}`,
          help: name.startsWith("(")
            ? "Remove the space before the parenthesis: as it stands, the tool before it has no limit."
            : "Programs run through `Bash`, and MCP tools are called `mcp__server__tool`. Add a newer tool to `claude.tools` in the configuration.",
        };
      }
    }
  },
});

/** A matcher counts only if none of its names is known: people list other agents' tools beside ours. */
function namesInSettings(setup: ClaudeSetup, extra: readonly string[]): ToolName[] {
  // `Cd` is no tool, but takes permission rules. A name in lower case is ineffective-permission's.
  const isUnknown = (name: string): boolean => name !== "Cd" && judgeTool(name, extra).kind === "unknown";
  const rules = setup.settings
    .flatMap(({ document }) =>
      PERMISSION_LISTS.flatMap((list) => stringsOf(valueOf(valueOf(meantData(document), "permissions"), list))),
    )
    .map(({ value, span }) => ({ name: parseRule(value)?.tool ?? "", span }))
    .filter(({ name }) => /^[A-Z][A-Za-z]+$/.test(name) && isUnknown(name));
  const matchers = setup
    .hooks()
    .filter(
      ({ set, event }) => TOOL_EVENTS.includes(event.key) && ["settings", "hooks-file", "manifest"].includes(set.host),
    )
    .flatMap(({ group }) => stringsOf(valueOf(group, "matcher")))
    .flatMap(({ value, span }) => {
      const names = namesInMatcher(value) ?? [];
      return names[0] && names.every((name) => isUnknown(name) && !name.includes(" "))
        ? [{ name: names[0], span }]
        : [];
    });
  return [...rules, ...matchers];
}
