import { CLIENT_VERSION } from "../../src/agents/claude/tables.ts";
import { toolListsOf } from "../../src/agents/claude/tool-lists.ts";
import { judgeTool, leavesNoTool, phraseIn } from "../../src/agents/claude/tool-names.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "unknown-tool",
  severity: "warning",
  summary: "Front matter names a tool that we do not know",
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
  *check({ claude, settings }) {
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
