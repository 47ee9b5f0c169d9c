// The shape of the entries under `hooks`, which is the same wherever they are declared.
import { fieldsOf, itemsOf, scalarOf, valueOf, type Data, type Field } from "../../../syntax/data.ts";
import { containersIn } from "../../../syntax/json-faults.ts";
import {
  arrayOf,
  faultsOf,
  FLAG,
  kindsBy,
  numberThat,
  objectOf,
  oneOf,
  recordOf,
  TEXT,
  textThat,
  type Schema,
} from "../../../syntax/schema.ts";
import type { Span } from "../../../syntax/span.ts";
import { lazy } from "../../../support/collections.ts";
import { GUARD_EVENTS, HOOK_EVENTS } from "../tables.ts";

export interface EntryFault {
  /** The event and the keys that lead to the wrong value. */
  cause: string;
  keys: string[];
  at: Span;
  reason: string;
  help: string;
  /** True if the fault is in a guard. The client then discards the whole file, so as not to run without it. */
  discardsFile: boolean;
}

export interface Hook {
  event: Field;
  group: Data;
  handler: Data;
}

const SHAPE =
  'Under `hooks`, give each event a list of entries like `{ "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }`.';

const handler = lazy((): Schema => {
  const common = {
    "if statusMessage": TEXT,
    once: FLAG,
    timeout: numberThat((seconds) => seconds > 0, "a number of seconds"),
  };
  const onFailure = oneOf("continue block");
  return kindsBy("type", {
    command: objectOf(
      { command: TEXT },
      { ...common, onFailure, args: arrayOf(TEXT), shell: oneOf("bash powershell"), "async asyncRewake": FLAG },
    ),
    prompt: objectOf({ prompt: TEXT }, { ...common, model: TEXT, continueOnBlock: FLAG }),
    agent: objectOf({ prompt: TEXT }, { ...common, model: TEXT }),
    http: objectOf(
      { url: textThat((url) => URL.canParse(url), "a URL") },
      { ...common, onFailure, headers: recordOf(TEXT), allowedEnvVars: arrayOf(TEXT) },
    ),
    mcp_tool: objectOf({ server: TEXT, tool: TEXT }, { ...common, input: objectOf() }),
  });
});

const group = lazy(() => objectOf({ hooks: arrayOf() }, { matcher: TEXT }));

/** `owner` is the object that has `hooks` among its keys. Events that we do not know are not judged here. */
export function entryFaultsOf(owner: Data | undefined, hooks: Data | undefined): EntryFault[] {
  const strays = fieldsOf(owner).filter(({ key, value }) => HOOK_EVENTS.includes(key) && itemsOf(value).length);
  const faults = strays.map(({ key, keySpan }) =>
    shapeFault(key, keySpan, `\`${key}\` is not under \`hooks\``, GUARD_EVENTS.includes(key)),
  );
  if (hooks && (scalarOf(hooks) || itemsOf(hooks).length)) {
    const at = { ...hooks.span, end: hooks.span.start + 1 };
    const holdsEntries = itemsOf(hooks).some(({ kind }) => kind === "map");
    faults.push(shapeFault("hooks", at, "`hooks` must be an object with a key for each event", holdsEntries));
  }
  for (const event of fieldsOf(hooks)) {
    if (HOOK_EVENTS.includes(event.key)) faults.push(...eventFaults(event));
    else if (fieldsOf(event.value).some(({ key }) => HOOK_EVENTS.includes(key)))
      faults.push(
        shapeFault(event.key, event.keySpan, "the events are nested one level too deep", holdsGuard(event.value)),
      );
  }
  return faults;
}

export function eventFaults({ key, keySpan, value }: Field): EntryFault[] {
  if (scalarOf(value) === null) return [];
  const discardsFile = GUARD_EVENTS.includes(key) || holdsGuard(value);
  if (value.kind !== "list") return [shapeFault(key, keySpan, `\`${key}\` must be a list`, discardsFile)];
  return value.items.flatMap((entry) => {
    const faults = [
      ...faultsOf(group(), entry, "the entry"),
      ...itemsOf(valueOf(entry, "hooks")).flatMap((item) => faultsOf(handler(), item, "the hook")),
    ];
    return faults.map(({ path, keys, at, reason }) => ({
      ...shapeFault(`${key} ${path}`, at, `under \`${key}\`, ${reason}`, discardsFile),
      keys,
      ...(!/^(hooks|type|)$/.test(path) && {
        help:
          path === "matcher" ? "Write the matcher as one string, with `|` between the names." : "Correct the value.",
      }),
    }));
  });
}

/** Every handler that stands where the client looks for one. */
export function hooksIn(hooks: Data | undefined): Hook[] {
  return fieldsOf(hooks).flatMap((event) =>
    itemsOf(event.value).flatMap((entry) =>
      itemsOf(valueOf(entry, "hooks")).map((item) => ({ event, group: entry, handler: item })),
    ),
  );
}

function shapeFault(cause: string, at: Span, reason: string, discardsFile: boolean): EntryFault {
  return { cause, keys: [], at, reason, help: SHAPE, discardsFile };
}

function holdsGuard(data: Data): boolean {
  return containersIn(data).some((part) => GUARD_EVENTS.some((event) => itemsOf(valueOf(part, event)).length));
}
