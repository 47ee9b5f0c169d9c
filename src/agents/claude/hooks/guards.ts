// Why a hook that is meant to stop something cannot.
import type { Branch, FieldRead, Outline, Print } from "../../../scripts/outline.ts";
import { nameOf } from "../../../support/paths.ts";
import { excerpt, words } from "../../../support/wording.ts";
import { scalarOf, stringOf, valueOf } from "../../../syntax/data.ts";
import { hidesFailure } from "../../../syntax/shell.ts";
import type { Span } from "../../../syntax/span.ts";
import type { PlacedHook } from "../setup.ts";
import { namesInMatcher } from "./matchers.ts";
import type { Program } from "./programs.ts";
import { BLOCKING_EVENTS, blockingAnswer, carries, mayBlock, TOOL_INPUTS, whyIgnored } from "./protocol.ts";

export interface GuardFault {
  /** Faults of one kind in one program have one cause. */
  kind: string;
  at: Span;
  /** Completes "This guard does not block: …". */
  reason: string;
  help: string;
  /** False if the author may not have meant to block there, or the guard has other ways to. */
  isCertain: boolean;
}

interface Guard extends Program {
  event: string;
  code: Outline;
  /** True if some branch exits with 2 or prints an answer that blocks. */
  blocks: boolean;
  /** True if it has a way to block, or one that we cannot follow. */
  mayBlock: boolean;
}

const REFUSAL =
  /\b(block(ed|ing)?|den(y|ied)|forbidden|prohibi\w+|refus\w+|reject\w*|not (allowed|permitted)|disallowed|off.limits|protected|protegid\w|bloque[aoó]\w*|denegad\w|rechazad\w|no (se permite|(está )?permitid\w))\b/i;
/** The guard itself cannot work, as when a program is missing. To go on with an error is then a fair choice. */
const OWN_FAILURE =
  /command -v|^(cd|mkdir) |\bwhich |! -[defx] |-z |\b(usage|not (found|installed|set)|invalid json|pars(e|ing)|std?in|(non|not).block\w*|warning|uso|no (se encontr|encontrad|instalad)\w+)\b/i;

const SWALLOWED = {
  handler: {
    reason: "the `except` around this exit catches it, so the script does not exit with 2",
    help: "Write `except Exception:`, which lets an exit pass.",
  },
  pipe: {
    reason: "a loop after `|` runs in a subshell, so this exit ends only the loop",
    help: "Add `|| exit 2` after the loop's `done`.",
  },
};

export function guardFaultsOf(program: Program): GuardFault[] {
  const events = [...new Set(program.hooks.map(({ event }) => event.key))];
  const [event = ""] = events;
  // In a script for several events we do not know which part serves which, except that the two kinds of stop are alike.
  const isOneEvent = events.length === 1 || events.every((name) => /^(Subagent)?Stop$/.test(name));
  if (!isOneEvent || !BLOCKING_EVENTS.has(event) || !/exit|decision|block|deny|allow/i.test(program.text)) return [];
  const code = program.outline();
  if (!code) return [];
  const steps = code.branches.flatMap((branch) => branch.steps);
  const blocks = steps.some((step) =>
    step.kind === "exit" ? step.code === 2 : isBlockingAnswer(event, step) && saysNo(step),
  );
  const isOpen = steps.some((step) => (step.kind === "exit" ? step.code === undefined : mayBeAnswer(event, step)));
  const guard = { ...program, event, code, blocks, mayBlock: blocks || isOpen };
  const isHeard = program.hooks.every((hook) => !program.script || passesResultOn(hook));
  return [
    ...program.hooks.flatMap((hook) => muffled(guard, hook)),
    ...(isHeard ? code.branches.flatMap((branch) => wrongAnswer(guard, branch) ?? wrongExit(guard, branch) ?? []) : []),
    ...(isHeard && blocks ? [...absentFields(guard), ...absentArgument(guard)] : []),
  ];
}

function isBlockingAnswer(event: string, { toStderr, value }: Print): boolean {
  return !toStderr && typeof value === "object" && mayBlock(event, value);
}

/** Whether an answer has its refusal written out, and not computed. */
function saysNo({ value }: Print): boolean {
  return /:"(deny|block|ask)"|"continue":false/.test(JSON.stringify(value));
}

function mayBeAnswer(event: string, print: Print): boolean {
  return isBlockingAnswer(event, print) || (!print.toStderr && print.value === "unknown" && print.text.trim() !== "");
}

/** Whether the script gets the client's input as it is, and the client gets the script's exit code and output. */
function passesResultOn({ line, scripts, handler }: PlacedHook): boolean {
  return scripts.length === 1 && (!line?.tree || !/[|;<>]/.test(stringOf(valueOf(handler, "command")) ?? ""));
}

/** The faults of a hook's entry that make the client ignore a guard which does block: `async`, or `|| true`. */
function muffled({ event, blocks, code, script }: Guard, { handler, line }: PlacedHook): GuardFault[] {
  if (!blocks || event.endsWith("Stop")) return [];
  const [background, command] = [valueOf(handler, "async"), valueOf(handler, "command")];
  if (background && scalarOf(background) === true) {
    const reason = "with `async`, Claude Code does not wait for its answer";
    return [{ kind: "async", at: background.span, reason, help: "Remove `async`.", isCertain: true }];
  }
  const answers =
    code.delegates ||
    code.branches.some(({ steps }) => steps.some((step) => step.kind === "print" && mayBeAnswer(event, step)));
  if (!script || !command || !line || !hidesFailure(line) || answers) return [];
  const reason = "the `||` at the end of its command hides the script's exit code 2";
  return [{ kind: "hidden", at: command.span, reason, help: "Remove that part of the command.", isCertain: false }];
}

function wrongAnswer(guard: Guard, { steps }: Branch): GuardFault | undefined {
  const { event, code } = guard;
  if (steps.some((step) => step.kind === "exit" && (step.code ?? 2) === 2)) return undefined;
  const prints = steps.filter((step) => step.kind === "print");
  const fault = (print: Print, reason: string, help: string): GuardFault => ({
    ...{ kind: "answer", at: guard.placeOf(print), reason, help },
    isCertain: !code.delegates,
  });
  const answer = prints.find((print) => isBlockingAnswer(event, print));
  const text = prints.find(({ toStderr, value }) => !toStderr && value === "text");
  if (
    answer &&
    text &&
    text.start < answer.start &&
    saysNo(answer) &&
    !steps.some((step) => step.kind === "exit" && step.start > text.start && step.start < answer.start)
  )
    return fault(
      text,
      "this text comes before its JSON, so the output is not read as an answer",
      "Print that text to stderr.",
    );
  // A script for several agents has an answer for each.
  for (const print of guard.mayBlock ? [] : prints) {
    if (print.notJson && !print.toStderr && saysNo({ ...print, value: print.notJson }))
      return fault(
        print,
        "it prints its answer as an object of its language, which is not JSON",
        "Turn the object into JSON first.",
      );
    if (typeof print.value !== "object") continue;
    const reason = whyIgnored(event, print.value);
    if (reason) return fault(print, reason, `Print \`${blockingAnswer(event)}\`, or exit with 2.`);
    if (print.toStderr && mayBlock(event, print.value) && saysNo(print))
      return fault(print, "it prints its answer to stderr", "Print it to stdout, or exit with 2.");
  }
  return undefined;
}

function wrongExit(guard: Guard, { steps, condition, handlesError }: Branch): GuardFault | undefined {
  const { event, code, hooks } = guard;
  const exit = steps.find((step) => step.kind === "exit");
  const prints = steps.filter((step) => step.kind === "print").filter(({ start }) => exit && start <= exit.start);
  if (
    exit?.code === undefined ||
    exit.code === 2 ||
    handlesError ||
    prints.some((print) => isBlockingAnswer(event, print) || (guard.blocks && mayBeAnswer(event, print)))
  )
    return undefined;
  if (exit.code && hooks.some(({ handler }) => stringOf(valueOf(handler, "onFailure")) === "block")) return undefined;
  if (exit.swallowed)
    return { kind: "swallowed", at: guard.placeOf(exit), isCertain: !guard.mayBlock, ...SWALLOWED[exit.swallowed] };
  const said = prints.map(({ text }) => text).join("\n");
  if (OWN_FAILURE.test(`${condition}\n${said}`) && !/^\W*(block|bloque|den)/i.test(said)) return undefined;
  const isOnlyWay = !guard.mayBlock;
  const refuses = REFUSAL.test(said) || (/^\w+$/.test(condition) && REFUSAL.test(condition.replaceAll("_", " ")));
  const isBeforeAction = !event.endsWith("Stop");
  const isMeant = exit.code
    ? refuses || (isOnlyWay && !exit.isThrown && isBeforeAction && !code.delegates && condition !== "")
    : isOnlyWay && isBeforeAction && !code.delegates && /^\W*(blocked|denied|bloqueado|denegado)\b/i.test(said);
  if (!isMeant) return undefined;
  return {
    kind: "exit",
    at: guard.placeOf(exit),
    reason: `${exit.isThrown ? "this exception makes it exit" : "it exits"} with ${exit.code}, so ${BLOCKING_EVENTS.get(event)?.goesOn}`,
    help: "Exit with 2, and print the reason to stderr. No other exit code blocks.",
    isCertain: refuses && isOnlyWay && exit.code !== 0,
  };
}

/** A read that always finds nothing counts only if the script never names the field that it should have read. */
function absentFields(guard: Guard): GuardFault[] {
  const { event, code, hooks, text } = guard;
  const isToolEvent = carries(event, "tool_input");
  const tools = hooks.flatMap(({ group }) => namesInMatcher(stringOf(valueOf(group, "matcher")) ?? "") ?? "");
  const inputs = tools.every((tool) => TOOL_INPUTS.has(tool))
    ? tools.flatMap((tool) => words(TOOL_INPUTS.get(tool) ?? ""))
    : [];
  const source = text.replace(/^[ \t]*(#|\/\/|\*).*/gm, "");
  const names = (field: string): boolean => new RegExp(`[.'"{,]\\s?${field}\\b`).test(source);
  const isRead = (field: string): boolean =>
    code.reads.some(({ path }) => path[0] === "tool_input" && path[1] === field);

  const faultOf = (read: FieldRead): GuardFault[] => {
    const [field = "", inner] = read.path;
    const fault = (name: string, owner: string, help: string, isCertain: boolean): GuardFault[] => [
      {
        kind: "field",
        at: guard.placeOf(read),
        reason: `it reads \`${excerpt(name)}\`, which ${owner} does not have`,
        help,
        isCertain,
      },
    ];
    if (field === "tool_input" && isToolEvent) {
      const [main] = inputs;
      if (!inner || !main || inputs.includes(inner) || inputs.some(isRead) || names(main)) return [];
      return fault(
        `tool_input.${inner}`,
        `a call of ${tools.join(" or ")}`,
        `Read \`tool_input.${main}\`.`,
        !code.delegates,
      );
    }
    if (hooks.some((hook) => carries(hook.event.key, field))) return [];
    const meant = meantField(event, field);
    if (!meant || names(meant)) return [];
    return fault(field, `the input of ${event}`, `Read \`${meant}\`.`, !code.delegates && !event.endsWith("Stop"));
  };
  return code.reads.flatMap(faultOf);
}

/** The script looks for its input in an argument, and no hook gives it one. It may have other reasons to block. */
function absentArgument(guard: Guard): GuardFault[] {
  const { event, code, hooks, script } = guard;
  const endsWithScript = ({ line }: PlacedHook): boolean =>
    !!script && line?.commands.length === 1 && !!line.commands[0]?.at(-1)?.endsWith(nameOf(script.path));
  if (!code.argument || code.delegates || event.endsWith("Stop") || !hooks.every(endsWithScript)) return [];
  return [
    {
      ...{ kind: "argument", at: guard.placeOf(code.argument), isCertain: false },
      reason: "it looks for its input in an argument, and the hook gives it none",
      help: `Read \`${event === "UserPromptSubmit" ? "prompt" : "tool_input"}\` from the JSON that the hook gets on stdin.`,
    },
  ];
}

/** The field that holds what an absent one is named after. Undefined if the guard may well do without it. */
function meantField(event: string, field: string): string | undefined {
  if (event === "UserPromptSubmit")
    return /prompt|message|text|input|content|query/i.test(field) ? "prompt" : undefined;
  if (event.endsWith("Stop"))
    return /response|message|output|result|content|^tool_/i.test(field) ? "last_assistant_message" : undefined;
  if (/^(tool|tool_?name|name)$/i.test(field)) return "tool_name";
  return /input|param|arg|path|file|command|content|response|output|result|^tool/i.test(field)
    ? "tool_input"
    : undefined;
}
