import { namesInMatcher } from "../../src/agents/claude/hooks/matchers.ts";
import { parseRule } from "../../src/agents/claude/settings/permission-faults.ts";
import { PERMISSION_LISTS } from "../../src/agents/claude/settings/schema.ts";
import type { ClaudeSetup } from "../../src/agents/claude/setup.ts";
import { CLIENT_VERSION, TOOL_EVENTS } from "../../src/agents/claude/tables.ts";
import { toolListsOf, type ToolName } from "../../src/agents/claude/definitions/tool-lists.ts";
import { judgeTool, leavesNoTool, phraseIn } from "../../src/agents/claude/tool-names.ts";
import { fieldsOf, stringOf, stringsOf, valueOf } from "../../src/syntax/data.ts";
import { meantData } from "../../src/syntax/json-faults.ts";
import { groupBy } from "../../src/support/collections.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { reviewerWith } from "../examples.ts";

export default defineRule({
  id: "unknown-tool",
  severity: "warning",
  summary: "Front matter or settings name a tool that agents-lint does not know",
  explanation: `Claude Code drops a name that it does not know. Often it is a program (\`git\`, \`docker\`), which is
run through \`Bash\`, or an MCP tool without its \`mcp__server__\` prefix. It may also be newer than this release of
agents-lint: then add it to \`claude.tools\` in agents-lint.config.json.

The tools of a plugin's own MCP server are called \`mcp__plugin_PLUGIN_SERVER__tool\`, so the rule also reports their short
names in that plugin's front matter and hooks.`,
  examples: () => ({
    bad: reviewerWith("description: Reviews a change\ntools: Read, playwright"),
    good: reviewerWith("description: Reviews a change\ntools: Read, mcp__playwright"),
  }),
  *check({ claude, setup, settings }) {
    for (const { name, span } of namesInSettings(setup, settings.newer.tools)) {
      yield {
        at: span,
        subject: name,
        message: `\`${excerpt(name)}\` is not a tool of Claude Code ${CLIENT_VERSION}, so this matches nothing`,
        help: "Correct the name. If the tool is newer than that version, add it to `claude.tools` in agents-lint.config.json.",
      };
    }
    yield* unprefixedServers(setup);
    for (const list of claude.definitions.flatMap(toolListsOf)) {
      if (list.effect === "none" || phraseIn(list)) continue;
      const worst = leavesNoTool(list, settings.newer.tools) ? ", and this subagent cannot start without a tool" : "";
      for (const { name, span } of list.names) {
        if (judgeTool(name, settings.newer.tools).kind !== "unknown") continue;
        yield {
          at: span,
          subject: `${list.key} ${name}`,
          message: `\`${excerpt(name)}\` is not a tool of Claude Code ${CLIENT_VERSION}, so it is ignored${worst}`,
          help: name.startsWith("(")
            ? "Remove the space before the parenthesis. With the space, the pattern does not limit the tool before it."
            : "For a program, write `Bash`. For an MCP tool, write `mcp__SERVER__TOOL`. If the tool is newer than that version, add it to `claude.tools` in agents-lint.config.json.",
        };
      }
    }
  },
});

/** The first place in each of a plugin's files that calls one of its own servers by the name it would have in a project. */
function* unprefixedServers(setup: ClaudeSetup): Iterable<Problem> {
  if (!setup.plugins.length) return;
  const texts = [
    ...setup.claude.definitions
      .filter(({ inPlugin, document }) => inPlugin && document.text.includes("mcp__"))
      .flatMap((definition) =>
        toolListsOf(definition)
          .flatMap(({ names, effect }) => (effect === "none" ? [] : names))
          .map((name) => ({ ...name, root: definition.owner })),
      ),
    ...setup.hooks().flatMap(({ set, group }) =>
      (set.inPlugin ? stringsOf(valueOf(group, "matcher")) : []).map(({ value, span }) => ({
        name: value,
        span,
        root: set.folder,
      })),
    ),
  ];
  const byRoot = groupBy(
    texts.filter(({ name }) => name.includes("mcp__")),
    ({ root }) => root,
  );
  for (const { root, manifests } of setup.plugins.filter((plugin) => byRoot.has(plugin.root))) {
    const plugin = stringOf(valueOf(manifests[0]?.data, "name"));
    const files = setup.mcpFiles
      .filter(({ folder, inPlugin }) => inPlugin && folder === root)
      .map(({ document }) => meantData(document));
    const servers = [
      ...files.map((data) => valueOf(data, "mcpServers") ?? data),
      ...manifests.map(({ data }) => valueOf(data, "mcpServers")),
    ].flatMap(fieldsOf);
    for (const names of groupBy(byRoot.get(root) ?? [], ({ span }) => span.file).values()) {
      for (const { key } of plugin ? servers : []) {
        const full = `mcp__plugin_${plugin}_${key}`.replace(/[^\w-]/g, "_");
        const short = names.find(({ name }) =>
          name.split(/[|,]/).some((part) => `${part.trim()}__`.startsWith(`mcp__${key}__`)),
        );
        if (!short || names.some(({ name }) => name.includes("mcp__plugin_"))) continue;
        yield {
          at: short.span,
          subject: `server ${key}`,
          message: `\`mcp__${excerpt(key)}\` does not name this plugin's own server, whose tools have a longer prefix`,
          help: `Write \`${excerpt(full)}\` in its place.`,
        };
      }
    }
    byRoot.delete(root);
  }
}

/**
 * The unknown tools in permission rules and hooks' matchers. A matcher counts only if none of its names is known, because
 * people list other agents' tools beside Claude Code's.
 */
function namesInSettings(setup: ClaudeSetup, extra: readonly string[]): ToolName[] {
  // `Cd` is no tool, but takes permission rules. `ineffective-permission` reports a name in lower case.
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
