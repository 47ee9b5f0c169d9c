// Guards that look for their input where the client does not put it.
import type { FieldRead } from "../../../scripts/outline.ts";
import { nameOf } from "../../../support/paths.ts";
import { excerpt, words } from "../../../support/wording.ts";
import type { Guard, GuardFault } from "./guard.ts";
import { withoutComments, type ClientHook } from "./programs.ts";
import type { GuardEvent } from "./protocol.ts";

/** Names under which people look for the field that a guard judges. */
const LIKE_JUDGED = {
  action: /input|param|arg|path|file|command|content|response|output|result|^tool/i,
  prompt: /prompt|message|text|input|content|query/i,
  stop: /response|message|output|result|content|^tool_/i,
};

/** A read that always finds nothing counts only if the script never names the field that it should have read. */
export function absentFields(guard: Guard): GuardFault[] {
  const { protocol, name: eventName, event, code, hooks, text } = guard;
  const isToolEvent = carries(event, "tool_input");
  const tools = hooks.flatMap((hook) => hook.tools);
  const inputs = tools.every((tool) => protocol.toolInputs?.has(tool))
    ? tools.flatMap((tool) => words(protocol.toolInputs?.get(tool) ?? ""))
    : [];
  // `tool_input.command` does not name a field `command` at the top.
  const source = withoutComments(text).replace(/tool_input\W{1,9}(get\W+)?\w+/g, (read) =>
    event.stops === "action" && !isToolEvent ? "" : read,
  );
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
      if (protocol.searchesInput?.test(source)) return [];
      return fault(
        `tool_input.${inner}`,
        `a call of ${tools.join(" or ")}`,
        `Read \`tool_input.${main}\`.`,
        !code.delegates,
      );
    }
    if (hooks.some((hook) => carries(protocol.events.get(hook.event.key), field))) return [];
    const meant = meantField(event, field);
    if (!meant || names(meant)) return [];
    return fault(field, `the input of ${eventName}`, `Read \`${meant}\`.`, !code.delegates && event.stops !== "stop");
  };
  return code.reads.flatMap(faultOf);
}

/** The script looks for its input in an argument, and no hook gives it one. It may have other reasons to block. */
export function absentArgument(guard: Guard): GuardFault[] {
  const { event, code, hooks, script } = guard;
  const endsWithScript = ({ line }: ClientHook): boolean =>
    !!script && line?.commands.length === 1 && !!line.commands[0]?.at(-1)?.endsWith(nameOf(script.path));
  if (!code.argument || code.delegates || event.stops === "stop" || !hooks.every(endsWithScript)) return [];
  return [
    {
      ...{ kind: "argument", at: guard.placeOf(code.argument), isCertain: false },
      reason: "it looks for its input in an argument, and the hook gives it none",
      help: `Read \`${event.judged}\` from the JSON that the hook gets on stdin.`,
    },
  ];
}

function carries(event: GuardEvent | undefined, field: string): boolean {
  return words(event?.fields ?? "").includes(field);
}

/** The field that holds what an absent one is named after. Undefined if the guard may well do without it. */
function meantField(event: GuardEvent, field: string): string | undefined {
  if (event.stops === "action" && /^(tool|tool_?name|name)$/i.test(field))
    return words(event.fields).find((each) => /^tool_?name$/i.test(each));
  return LIKE_JUDGED[event.stops].test(field) ? event.judged : undefined;
}
