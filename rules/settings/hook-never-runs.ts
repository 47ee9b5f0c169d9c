import { entryFaultsOf, eventFaults } from "../../src/agents/claude/hooks/entries.ts";
import { meantEvent } from "../../src/agents/claude/hooks/events.ts";
import { conditionMismatch, mismatchesOf, type Mismatch } from "../../src/agents/claude/hooks/matchers.ts";
import type { HookSet, PlacedHook } from "../../src/agents/claude/setup.ts";
import { EVENTS_WITHOUT_MODEL, HOOK_EVENTS, type NewerNames } from "../../src/agents/claude/tables.ts";
import { fieldOf, fieldsOf, itemsOf, stringOf, toPlain, valueOf, type Data } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import { jsonFaultOf, replacedFields } from "../../src/syntax/json-faults.ts";
import type { Span } from "../../src/syntax/span.ts";
import { matcherToCondition } from "../../src/refactor/matcher-to-condition.ts";
import { uniqueBy } from "../../src/support/collections.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { guardWith } from "../examples.ts";

export default defineRule({
  id: "hook-never-runs",
  severity: "error",
  summary: "A hook is malformed, or has an event, a matcher or an `if` that can never match",
  explanation: `A guard that never runs looks just like one that has nothing to object to. The rule reads the hooks of
settings, plugins, subagents and skills, and reports:

- an entry that is malformed, or that a later key of the same name replaces;
- a misspelt event, and a \`prompt\` or \`agent\` hook under an event that runs none, such as \`SessionStart\`;
- a matcher that matches nothing. It is compared with the name of the tool alone, so \`Bash(git push*)\`,
  \`tool == "Bash"\`, \`bash\`, \`Edit Write\` and a bare \`mcp__server\` never fire;
- an \`if\` that is not one permission rule, or that stands under an event without a tool.

\`Edit|MultiEdit\` still fires for \`Edit\` and is not reported. An event that agents-lint does not know is left to
\`hook-fragile\`.`,
  fix: {
    safety: "unsafe",
    summary:
      "Corrects the letter case of an event or of a name in a matcher, or moves a permission rule from the matcher to `if`, so that the hook starts to run.",
  },
  examples: () => ({
    bad: guardWith("bash", { if: "Bash(git push *)", command: "npm test" }),
    good: guardWith("Bash", { if: "Bash(git push *)", command: "npm test" }),
  }),
  *check({ setup, settings: { newer } }) {
    for (const set of setup.hookSets())
      yield* [...malformed(set, newer), ...replaced(set), ...misspeltEvents(set, newer)];
    for (const hook of setup.hooks())
      if (HOOK_EVENTS.includes(hook.event.key)) yield* [...mismatches(hook, newer), ...wrongType(hook)];
  },
});

function* malformed({ document, host, owner, hooks }: HookSet, newer: NewerNames): Iterable<Problem> {
  const syntax = host === "hooks-file" && jsonFaultOf(document);
  if (syntax) yield { ...syntax, subject: "syntax", message: `No hook of this file runs: ${syntax.reason}` };
  const isInPlugin = host === "hooks-file" || host === "manifest";
  for (const { cause, keys, at, reason, help, discardsFile } of uniqueBy(
    entryFaultsOf(owner, hooks),
    (fault) => fault.cause,
  )) {
    // A discarded settings file or subagent has its own finding.
    if ((discardsFile && (host === "settings" || host === "subagent")) || keys.some((key) => newer.keys.includes(key)))
      continue;
    // Skills for other tools keep their own things under `hooks`.
    if (cause === "hooks" && (host === "skill" || host === "command" || host === "subagent")) continue;
    const effect =
      discardsFile && isInPlugin ? "Claude Code does not load this plugin's hooks" : "This hook never runs";
    yield { at, subject: cause, message: `${effect}: ${reason}`, help };
  }
}

function* replaced({ owner, hooks, host }: HookSet): Iterable<Problem> {
  if (host !== "settings" && host !== "hooks-file") return;
  for (const { lost, kept } of [
    ...replacedFields(owner).filter(({ lost }) => lost.key === "hooks"),
    ...replacedFields(hooks),
  ]) {
    const hasEntries = itemsOf(lost.value).length + fieldsOf(lost.value).length > 0;
    if (!hasEntries || JSON.stringify(toPlain(lost.value)) === JSON.stringify(toPlain(kept.value))) continue;
    yield {
      at: lost.keySpan,
      subject: `twice ${lost.key}`,
      message: `These hooks never run: a second \`${excerpt(lost.key)}\` replaces them`,
      help: "Merge the two.",
      related: [{ at: kept.keySpan, message: "only this one counts" }],
    };
  }
}

function* misspeltEvents({ document, hooks }: HookSet, newer: NewerNames): Iterable<Problem> {
  for (const event of fieldsOf(hooks)) {
    const meant = meantEvent(event.key, newer.events);
    if (!meant || meant.name === event.key || !itemsOf(event.value).length) continue;
    // Under a guard's name, a malformed entry would discard the file.
    const isCertain =
      meant.isSameWord && !fieldOf(hooks, meant.name) && !eventFaults({ ...event, key: meant.name }).length;
    yield {
      at: event.keySpan,
      subject: event.key,
      message: `These hooks never run: there is no event \`${excerpt(event.key)}\``,
      help: `Write \`${meant.name}\`.`,
      edits: isCertain ? [{ ...placeIn(document, event.keySpan, event.key), text: meant.name }] : undefined,
    };
  }
}

function wrongType({ event, handler }: PlacedHook): Problem[] {
  const type = valueOf(handler, "type");
  const name = stringOf(type) ?? "";
  if (!type || !["prompt", "agent"].includes(name) || !EVENTS_WITHOUT_MODEL.includes(event.key)) return [];
  return [
    {
      at: type.span,
      subject: `${event.key} ${name}`,
      message: `This hook never runs: ${event.key} takes no hook of the type \`${name}\``,
      help: `Use a \`command\` hook instead.${event.key === "SessionStart" ? " What it prints is added to the conversation." : ""}`,
    },
  ];
}

function mismatches({ set: { document, host }, event, group, handler }: PlacedHook, newer: NewerNames): Problem[] {
  const [matcher, condition] = [valueOf(group, "matcher"), valueOf(handler, "if")];
  const problemsOf = (key: string, data: Data | undefined, found: Mismatch[]): Problem[] =>
    found.flatMap(({ part, reason, help, instead, isName }) => {
      // `invalid-tool` reports a wrong tool name in front matter.
      if (!data || (isName && ["subagent", "skill", "command"].includes(host))) return [];
      const at = placeIn(document, data.span, part);
      const effect = part === stringOf(data) ? "This hook never runs" : "A part of this hook never runs";
      const moved = data === matcher ? matcherToCondition(document, { event, group, handler }) : undefined;
      const edits = instead && document.slice(at) === part ? [{ ...at, text: instead }] : moved;
      return [
        {
          at,
          subject: `${event.key} ${key} ${part}`,
          message: `${effect}: ${key} \`${excerpt(part, 60)}\` ${reason}`,
          help: moved
            ? "Leave the tool's name in the matcher and move the rule to `if`, so that the hook starts to run."
            : help,
          edits,
        },
      ];
    });
  const text = stringOf(matcher) ?? "";
  const unmet = conditionMismatch(event.key, text, stringOf(condition) ?? "");
  return [
    ...problemsOf("the matcher", matcher, mismatchesOf(event.key, text, newer)),
    ...problemsOf("the condition", condition, unmet ? [unmet] : []),
  ];
}

/** The place of a whole word inside a span, or the span if the word is spelt there with escapes. */
function placeIn(document: Document, span: Span, word: string): Span {
  const found = /^[\w-]+$/.test(word) ? new RegExp(`(?<![\\w-])${word}(?![\\w-])`).exec(document.slice(span)) : null;
  return found ? document.span(span.start + found.index, span.start + found.index + word.length) : span;
}
