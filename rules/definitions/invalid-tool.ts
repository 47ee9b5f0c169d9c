import { toolListsOf, type ToolList } from "../../src/agents/claude/definitions/tool-lists.ts";
import { judgeTool, leavesNoTool, phraseIn, type Verdict } from "../../src/agents/claude/tool-names.ts";
import { fieldOf } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import { frontMatterOf } from "../../src/syntax/front-matter.ts";
import { lazy } from "../../src/support/collections.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule, type Problem, type Safety } from "../define-rule.ts";
import { reviewerWith } from "../examples.ts";

const CONSEQUENCES: Record<ToolList["effect"], string> = {
  grant: "the subagent gets no tool from it",
  deny: "it takes no tool away",
  approve: "it approves nothing",
  match: "it never triggers the hook",
  none: "it names no tool",
};

export default defineRule({
  id: "invalid-tool",
  severity: "error",
  severityVaries: `A retired name is advice when the same list has the tool that replaced it, because nothing is lost, and a
warning in the change that adds it. \`KillShell\` and \`KillBash\`, which still work, are warnings.`,
  summary: "Front matter names a tool that was renamed or retired, or misspells one",
  explanation: `Tool names are case-sensitive, and Claude Code drops one that it does not know without a word. A subagent
that is left with no tool cannot start. \`Task\` became \`Agent\` in version 2.1.63 and works only as an alias now.
\`MultiEdit\`, \`LS\`, \`NotebookRead\`, \`TodoRead\`, \`BashOutput\` and \`SlashCommand\` are gone.

The rule reads \`tools\`, \`disallowedTools\`, \`allowed-tools\`, \`disallowed-tools\` and the hooks' \`matcher\` and \`if\`,
in subagents, skills and commands, those of plugins included. A name that resembles no tool is left to \`unknown-tool\`.`,
  fix: {
    safety: "safe",
    summary: `Replaces a renamed or miscased name. Correcting the case is unsafe where it would approve the tool, trigger a hook, or give the tool to a subagent that has its own \`permissionMode\`. It is also unsafe in a list that has words which are not tools. A misspelt or retired name is left to you.`,
  },
  examples: () => ({
    bad: reviewerWith("description: Reviews a change\ntools: Read, grep, Task"),
    good: reviewerWith("description: Reviews a change\ntools: Read, Grep, Agent"),
  }),
  *check({ claude, settings, open }) {
    for (const list of claude.definitions.flatMap(toolListsOf)) {
      const consequence = leavesNoTool(list, settings.newer.tools)
        ? "the subagent has no tool and cannot start"
        : CONSEQUENCES[list.effect];
      const phrase = list.effect === "none" ? undefined : phraseIn(list);
      if (phrase) {
        yield {
          at: list.value.span,
          subject: `${list.key} ${phrase}`,
          message: `\`${excerpt(phrase)}\` is read as tool names, so ${consequence}`,
          help:
            list.effect === "grant"
              ? "List the tools by name. To give the subagent all tools, remove `tools`. To give it none, write `tools: []`."
              : "List the tools by name.",
        };
        continue;
      }
      const caseSafety = lazy(() => safetyOfCorrectingCase(open(list.value.span.file), list, settings.newer.tools));
      for (const { name, span } of list.names.filter(({ isInComment }) => !isInComment)) {
        const verdict = judgeTool(name, settings.newer.tools);
        const isHarmless = verdict.kind === "retired" && hasReplacement(list, verdict.instead);
        // Under a key that the client does not read, other words may be the author's own.
        const wording =
          list.effect === "none" && verdict.kind !== "renamed"
            ? undefined
            : isHarmless
              ? leftOver(excerpt(name))
              : explain(excerpt(name), verdict, consequence);
        if (!wording) continue;
        const isCertain =
          (verdict.kind === "renamed" || verdict.kind === "miscased") && open(span.file).slice(span) === name;
        yield {
          ...wording,
          at: span,
          subject: `${list.key} ${name}`,
          edits: isCertain ? [{ ...span, text: verdict.instead }] : undefined,
          safety: verdict.kind === "miscased" ? caseSafety() : "safe",
        };
      }
    }
  },
});

/**
 * A miscased name does nothing, so correcting it brings it into effect. That is safe where it denies, and in a
 * subagent's `tools`, whose use still needs the session's permission. Among other words it may be prose: "Read but no bash".
 */
function safetyOfCorrectingCase(document: Document, { effect, names }: ToolList, extra: readonly string[]): Safety {
  const isProse = names.some(({ name, isInComment }) => !isInComment && judgeTool(name, extra).kind === "unknown");
  const hasOwnMode = fieldOf(frontMatterOf(document)?.data, "permissionMode") !== undefined;
  return !isProse && (effect === "deny" || (effect === "grant" && !hasOwnMode)) ? "safe" : "unsafe";
}

type Wording = Pick<Problem, "message" | "help" | "severity" | "severityIfNew">;

/** True if the list also names the tool that does a retired one's work. `TodoWrite` shows the list of tasks too. */
function hasReplacement({ names }: ToolList, replacement: string): boolean {
  return names.some(
    ({ name }) => [replacement, "*"].includes(name) || (name === "TodoWrite" && replacement === "TaskList"),
  );
}

function leftOver(name: string): Wording {
  return {
    message: `\`${name}\` is no longer a tool, and this list has the one that replaced it`,
    help: "Remove it.",
    severity: "advice",
    severityIfNew: "warning",
  };
}

function explain(name: string, verdict: Verdict, consequence: string): Wording | undefined {
  switch (verdict.kind) {
    case "renamed":
      return {
        message: `\`${name}\` was renamed \`${verdict.instead}\` and is only an alias now`,
        help: `Write \`${verdict.instead}\`.`,
        severity: verdict.instead === "Agent" ? "error" : "warning",
      };
    case "retired":
      return {
        message: `\`${name}\` is no longer a tool, so ${consequence}`,
        help: `Write \`${verdict.instead}\`, which does its work now, or remove it.`,
      };
    case "miscased":
      return {
        message: `\`${name}\` is not a tool, since names must match exactly, so ${consequence}`,
        help: `Write \`${verdict.instead}\`.`,
      };
    case "misspelt":
      return { message: `\`${name}\` is not a tool, so ${consequence}`, help: `Did you mean \`${verdict.instead}\`?` };
    case "unseparated":
      return {
        message: `\`${name}\` is read as one name, so ${consequence}`,
        help: "Put commas between the lines, or make them a list.",
      };
    default:
      return undefined;
  }
}
