// Why a hook that is meant to stop something cannot.
import type { Branch, Exit, Print } from "../../../scripts/outline.ts";
import { scalarOf, stringOf, valueOf } from "../../../syntax/data.ts";
import { hidesFailure } from "../../../syntax/shell.ts";
import { mayBlock, whyIgnored } from "./answers.ts";
import type { Guard, GuardFault, Listener } from "./guard.ts";
import { absentArgument, absentFields } from "./input.ts";
import { withoutComments, type ClientHook, type Program } from "./programs.ts";

const REFUSAL =
  /\b(block(ed|ing)?|den(y|ied)|forbidden|prohibi\w+|refus\w+|reject\w*|not (allowed|permitted)|disallowed|off.limits|protected|protegid\w|bloque[aoó]\w*|denegad\w|rechazad\w|no (se permite|(está )?permitid\w))\b/i;
/** The guard itself cannot work, as when a program is missing. To go on with an error is then a fair choice. */
const OWN_FAILURE =
  /command -v|^(cd|mkdir) |\bwhich |! -[defx] |-z |\b(usage|not (found|installed|set)|invalid json|pars(e|ing)|std?in|(non|not).block\w*|warning|uso|no (se encontr|encontrad|instalad)\w+)\b/i;

const MATCHES_TEXT = /\bgrep\b|=~|\*| in |\.(test|match|search|includes|startsWith|endsWith)\(/i;
const MAY_WRITE_STDERR =
  /&2|fd\/2|stderr|console\.(error|warn|trace)|\blogg(ing|er)\b|\bwarnings\b|traceback|write(Sync)?\(2/i;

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
  const { protocol, hooks } = program;
  const names = [...new Set(hooks.map(({ event }) => event.key))];
  const [name = ""] = names;
  const event = protocol.events.get(name);
  // In a script for several events we do not know which part serves which, except that the two kinds of stop are alike.
  const isOneEvent = names.length === 1 || names.every((each) => protocol.events.get(each)?.stops === "stop");
  if (!isOneEvent || !event || !/exit|decision|block|deny|allow|continue\W{1,4}false/i.test(program.text)) return [];
  const code = program.outline();
  if (!code) return [];
  const listener = { ...program, name, event };
  const steps = code.branches.flatMap((branch) => branch.steps);
  const blocks = steps.some((step) =>
    step.kind === "exit" ? isBlockingExit(program, step) : isBlockingAnswer(listener, step) && saysNo(step),
  );
  const isOpen = steps.some((step) => (step.kind === "exit" ? step.code === undefined : mayBeAnswer(listener, step)));
  const guard = { ...listener, code, blocks, mayBlock: blocks || isOpen };
  const isHeard = hooks.every((hook) => !program.script || passesResultOn(hook));
  const faultIn = (branch: Branch): GuardFault | undefined =>
    wrongAnswer(guard, branch) ?? wrongExit(guard, branch) ?? exitWithoutReason(guard, branch);
  const canBeCertain = !!protocol.isRecorded && hooks.some(({ isNested }) => !isNested);
  return [
    ...hooks.flatMap((hook) => muffled(guard, hook)),
    ...(isHeard ? code.branches.flatMap((branch) => faultIn(branch) ?? []) : []),
    ...(isHeard && blocks ? [...absentFields(guard), ...absentArgument(guard)] : []),
  ].map((fault) => ({ ...fault, isCertain: fault.isCertain && canBeCertain }));
}

function isBlockingExit({ protocol }: Program, { code }: Exit): boolean {
  return code !== undefined && (protocol.blocksOnExit?.(code) ?? code === 2);
}

function isBlockingAnswer({ protocol, event }: Listener, { toStderr, value }: Print): boolean {
  return (!toStderr || !!protocol.readsStderr) && typeof value === "object" && mayBlock(event, value);
}

/** Whether an answer has its refusal written out, and not computed. */
function saysNo({ value }: Print): boolean {
  return /:"(deny|block|ask)"|"continue":false/.test(JSON.stringify(value));
}

function mayBeAnswer(listener: Listener, print: Print): boolean {
  return (
    isBlockingAnswer(listener, print) || (!print.toStderr && print.value === "unknown" && print.text.trim() !== "")
  );
}

/** Whether the script gets the client's input as it is, and the client gets the script's exit code and output. */
function passesResultOn({ line, scripts, command }: ClientHook): boolean {
  return scripts.length === 1 && (!line?.tree || !/[|;<>]/.test(stringOf(command) ?? ""));
}

/** The faults of a hook's entry that make the client ignore a guard which does block: `async`, or `|| true`. */
function muffled(guard: Guard, { handler, command, line }: ClientHook): GuardFault[] {
  const { protocol, event, blocks, code, script } = guard;
  if (!blocks || event.stops === "stop") return [];
  const background = protocol.hasAsync && valueOf(handler, "async");
  if (background && scalarOf(background) === true) {
    const reason = `with \`async\`, ${protocol.client} does not wait for its answer`;
    return [{ kind: "async", at: background.span, reason, help: "Remove `async`.", isCertain: true }];
  }
  const answers =
    code.delegates ||
    code.branches.some(({ steps }) => steps.some((step) => step.kind === "print" && mayBeAnswer(guard, step)));
  if (!script || !command || !line || !hidesFailure(line) || answers) return [];
  const reason = "the `||` at the end of its command hides the script's exit code 2";
  return [{ kind: "hidden", at: command.span, reason, help: "Remove that part of the command.", isCertain: false }];
}

function wrongAnswer(guard: Guard, { steps }: Branch): GuardFault | undefined {
  const { protocol, name, event, code } = guard;
  const mayExit = steps.some(
    (step) => step.kind === "exit" && (step.code === undefined || isBlockingExit(guard, step)),
  );
  if (mayExit || protocol.mayBlockOnAnyOutput) return undefined;
  const prints = steps.filter((step) => step.kind === "print");
  const fault = (print: Print, reason: string, help: string): GuardFault => ({
    ...{ kind: "answer", at: guard.placeOf(print), reason, help },
    isCertain: !code.delegates,
  });
  const answer = prints.find((print) => isBlockingAnswer(guard, print));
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
    const reason = whyIgnored(name, event, print.value);
    if (reason) return fault(print, reason, `Print \`${event.answer}\`, or exit with 2.`);
    if (print.toStderr && mayBlock(event, print.value) && saysNo(print))
      return fault(print, "it prints its answer to stderr", "Print it to stdout, or exit with 2.");
  }
  return undefined;
}

function wrongExit(guard: Guard, { steps, condition, handlesError }: Branch): GuardFault | undefined {
  const { protocol, event, code, hooks } = guard;
  const exit = steps.find((step) => step.kind === "exit");
  const prints = steps.filter((step) => step.kind === "print").filter(({ start }) => exit && start <= exit.start);
  if (exit?.code === undefined || isBlockingExit(guard, exit) || handlesError) return undefined;
  const answers = prints.some((print) => isBlockingAnswer(guard, print) || (guard.blocks && mayBeAnswer(guard, print)));
  if (answers && !(exit.code && protocol.needsSuccess)) return undefined;
  if (exit.code ? hooks.some(({ handler }) => protocol.failsClosed?.(handler)) : protocol.mayBlockOnAnyOutput)
    return undefined;
  if (exit.swallowed)
    return { kind: "swallowed", at: guard.placeOf(exit), isCertain: !guard.mayBlock, ...SWALLOWED[exit.swallowed] };
  const said = prints.map(({ text }) => text).join("\n");
  if (OWN_FAILURE.test(`${condition}\n${said}`) && !/^\W*(block|bloque|den)/i.test(said)) return undefined;
  const isOnlyWay = !guard.mayBlock;
  const refuses = REFUSAL.test(said) || (/^\w+$/.test(condition) && REFUSAL.test(condition.replaceAll("_", " ")));
  const isBeforeAction = event.stops !== "stop";
  const isMeant = exit.code
    ? refuses || (isOnlyWay && !exit.isThrown && isBeforeAction && !code.delegates && condition !== "")
    : isOnlyWay && isBeforeAction && !code.delegates && /^\W*(blocked|denied|bloqueado|denegado)\b/i.test(said);
  if (!isMeant) return undefined;
  return {
    kind: "exit",
    at: guard.placeOf(exit),
    reason: `${exit.isThrown ? "this exception makes it exit" : "it exits"} with ${exit.code}, so ${event.goesOn}`,
    help: `Exit with 2, and print the reason to stderr.${protocol.blocksOnExit ? "" : " No other exit code blocks."}`,
    isCertain: refuses && isOnlyWay && exit.code !== 0,
  };
}

/** Only in a program that shows no way at all of writing to stderr. */
function exitWithoutReason(guard: Guard, { steps, condition }: Branch): GuardFault | undefined {
  const { protocol, event, code, text } = guard;
  const exit = steps.find((step) => step.kind === "exit");
  if (!protocol.needsStderr || !exit || !isBlockingExit(guard, exit) || code.delegates) return undefined;
  // After another kind of condition, a program that has just failed may have written to stderr.
  const isAfterMatch = MATCHES_TEXT.test(condition);
  const said = steps.flatMap((step) => (step.kind === "print" ? step.text : [])).join("\n");
  if (MAY_WRITE_STDERR.test(withoutComments(text)) || (!isAfterMatch && !said)) return undefined;
  return {
    kind: "reason",
    at: guard.placeOf(exit),
    reason: `it exits with ${exit.code} but prints nothing to stderr, so ${event.goesOn}`,
    help: "Print the reason to stderr before this exit.",
    isCertain: isAfterMatch && REFUSAL.test(said),
  };
}
