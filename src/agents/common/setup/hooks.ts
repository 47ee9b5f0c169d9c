// The hooks in a file of a `setup` table, and what keeps them from running.
import { choiceOf, faultsOf } from "../../../syntax/schema.ts";
import {
  fieldsOf,
  itemsOf,
  lastFieldsOf,
  scalarOf,
  stringOf,
  valueOf,
  type Data,
  type Field,
} from "../../../syntax/data.ts";
import { parseShell, type ShellLine } from "../../../syntax/shell.ts";
import { count, excerpt, words } from "../../../support/wording.ts";
import { scriptsOf, type ScriptUse } from "../hook-commands.ts";
import type { HookFormat, Outcome, SetupFault, SetupFile } from "./format.ts";
import { meantBy, SAME_EVENTS, SAME_TOOLS } from "./names.ts";
import { fieldsAt, valueAt } from "./read.ts";

export interface SetupHook {
  file: SetupFile;
  event: Field;
  matcher: Data | undefined;
  handler: Data;
  /** The field that holds its command. */
  command: Field | undefined;
  line: ShellLine | undefined;
  scripts: ScriptUse[];
}

const GIT_ROOT = /\$\(git rev-parse --show-toplevel[^()]{0,40}\)|`git rev-parse --show-toplevel`/g;
const PROJECT_VARIABLE = /^[A-Z]+_PROJECT_(DIR|ROOT)$/;
/** A timeout beyond these bounds is surely in the wrong unit: no program starts that fast, and nobody waits that long. */
const [TOO_FEW_MILLISECONDS, TOO_MANY_SECONDS] = [100, 5000];

/** Every handler that stands where the client looks for one. */
export function hooksIn(file: SetupFile): SetupHook[] {
  const { hooks: format } = file.format;
  if (!format) return [];
  const commandKeys = words(format.commandKeys ?? "command");
  const variables = ["GIT_ROOT", ...words(format.projectVariables ?? "")];
  const bases = new Map(variables.map((name) => [`\${${name}}`, "project" as const]));
  return eventsIn(file, format).flatMap((event) =>
    entriesOf(event.value, format).flatMap((entry) =>
      handlersOf(entry, format).map((handler) => {
        const [command] = commandKeys.flatMap((key) => fieldsAt(handler, key));
        const text = stringOf(command?.value)?.replace(GIT_ROOT, "${GIT_ROOT}");
        const line = text === undefined ? undefined : file.document.withinLimits(() => parseShell(text));
        const scripts = line ? scriptsOf(line, bases) : [];
        return { file, event, matcher: valueOf(entry, "matcher"), handler, command, line, scripts };
      }),
    ),
  );
}

export function hookFaults(file: SetupFile, format: HookFormat): SetupFault[] {
  const outcome = { effect: "never runs this hook", isRecorded: format.isRecorded ?? false };
  const known = words(format.events);
  const events = eventsIn(file, format);
  const written = new Set(events.map(({ key }) => key));
  const strays = fieldsOf(format.under ? file.data : undefined).filter(
    ({ key, value }) => known.includes(key) && itemsOf(value).length && !written.has(key),
  );
  return [
    ...strays.map(({ key, keySpan }) => ({
      ...{ at: keySpan, subject: `stray ${key}`, outcome, reason: `\`${key}\` is not under \`${format.under}\`` },
      help: `Move it into \`${format.under}\`.`,
    })),
    ...fieldsAt(file.data, format.under)
      .filter(({ value }) => itemsOf(value).length)
      .map(({ keySpan }) => ({
        ...{ at: keySpan, subject: "hooks", outcome, help: shapeOf(format) },
        reason: `\`${format.under}\` must have a key for each event, and this is a list`,
      })),
    ...events.flatMap((event) =>
      known.includes(event.key) ? entryFaults(event, format, outcome) : unknownEvent(event, written, known, outcome),
    ),
    ...hooksIn(file)
      .filter(({ event }) => known.includes(event.key))
      .flatMap((hook) => [
        ...matcherFaults(hook, format, outcome),
        ...timeoutFaults(hook, format),
        ...variableFaults(hook, format),
      ]),
  ];
}

function eventsIn({ data }: SetupFile, { under, otherKeys = "" }: HookFormat): Field[] {
  const others = words(otherKeys);
  return lastFieldsOf(valueAt(data, under)).filter(({ key }) => !others.includes(key) && !/^[_$/#]/.test(key));
}

function entriesOf(value: Data, { takesSingleEntry }: HookFormat): Data[] {
  return takesSingleEntry && value.kind === "map" ? [value] : itemsOf(value);
}

function handlersOf(entry: Data, { shape, takesBothShapes }: HookFormat): Data[] {
  const inner = valueOf(entry, "hooks");
  return (takesBothShapes ? inner : shape === "grouped") ? itemsOf(inner) : [entry];
}

function shapeOf({ shape, commandKeys = "command" }: HookFormat): string {
  const handler = `{ "type": "command", "${words(commandKeys)[0]}": … }`;
  return `Give each event a list of \`${shape === "flat" ? handler : `{ "matcher": …, "hooks": [${handler}] }`}\`.`;
}

function unknownEvent(
  { key, keySpan, value }: Field,
  written: ReadonlySet<string>,
  known: string[],
  outcome: Outcome,
): SetupFault[] {
  const meant = meantBy(key, known, SAME_EVENTS);
  // Beside the right name, a wrong one is there for another client that reads the same file.
  if (!itemsOf(value).length || (meant && written.has(meant))) return [];
  return [
    {
      ...{ at: keySpan, subject: `event ${key}`, reason: `it has no event \`${excerpt(key)}\`` },
      // A name that is like none of ours may be newer than our table.
      outcome: meant ? outcome : { effect: outcome.effect },
      help: meant ? `Write \`${meant}\`.` : `Use ${choiceOf(known)}.`,
    },
  ];
}

function entryFaults({ key, keySpan, value }: Field, format: HookFormat, outcome: Outcome): SetupFault[] {
  const wrongShape = (at: SetupFault["at"], reason: string): SetupFault[] => [
    { at, subject: `shape ${key}`, outcome, reason, help: shapeOf(format) },
  ];
  const entries = entriesOf(value, format);
  if (!entries.length && (scalarOf(value) || fieldsOf(value).length))
    return wrongShape(keySpan, `\`${key}\` must be a list`);
  return entries.flatMap((entry) => {
    const inner = valueOf(entry, "hooks");
    if (format.shape === "grouped" && inner?.kind !== "list")
      return wrongShape(keySpan, `an entry under \`${key}\` has no list of \`hooks\``);
    return handlersOf(entry, format).flatMap((handler) =>
      faultsOf(format.handler(), handler, "the hook").flatMap(({ at, path, reason }) =>
        handler === entry && inner
          ? wrongShape(keySpan, `an entry under \`${key}\` wraps its hooks in a list of \`hooks\``)
          : { at, subject: `${key} ${path}`, outcome, reason: `under \`${key}\`, ${reason}`, help: shapeOf(format) },
      ),
    );
  });
}

/** A matcher in which every name is another client's. One that we do not know may be an MCP tool's. */
function matcherFaults({ event, matcher }: SetupHook, { matches }: HookFormat, outcome: Outcome): SetupFault[] {
  const text = stringOf(matcher);
  if (!matcher || !text || !matches || !words(matches.events).includes(event.key)) return [];
  const names = text.replace(/^\^?\(?|\)?\$?$/g, "").split("|");
  const tools = words(matches.tools);
  // A matcher is a regular expression, so part of a name matches too.
  const meant = names.map((name) =>
    tools.some((tool) => tool.includes(name)) ? undefined : meantBy(name, tools, SAME_TOOLS),
  );
  if (meant.includes(undefined)) return [];
  const reason = `its matcher \`${excerpt(text)}\` names none of the client's tools`;
  const help = `Write \`${[...new Set(meant)].join("|")}\`.`;
  return [{ at: matcher.span, subject: `matcher ${event.key} ${text}`, outcome, reason, help }];
}

function timeoutFaults({ event, handler }: SetupHook, { timeout }: HookFormat): SetupFault[] {
  const field = timeout && valueOf(handler, timeout.key);
  const amount = scalarOf(field);
  if (!timeout || !field || typeof amount !== "number" || amount <= 0) return [];
  const inSeconds = timeout.unit === "seconds";
  if (inSeconds ? amount < TOO_MANY_SECONDS : amount > TOO_FEW_MILLISECONDS) return [];
  const effect = inSeconds
    ? `waits up to ${count(Math.round(amount / 60), "minute")} for this hook`
    : `stops this hook after ${count(amount, "millisecond")}`;
  return [
    {
      ...{ at: field.span, subject: `timeout ${event.key}`, outcome: { effect, isMinor: inSeconds } },
      reason: `\`${timeout.key}\` is in ${timeout.unit}`,
      help: `Write ${inSeconds ? Math.ceil(amount / 1000) : amount * 1000}.`,
    },
  ];
}

/** A path that starts with the variable in which another client gives the project's folder. */
function variableFaults({ command, line }: SetupHook, { projectVariables }: HookFormat): SetupFault[] {
  if (!command || !line || projectVariables === undefined || line.tested.length) return [];
  const own = words(projectVariables);
  const unset = line.variables.find(
    ({ name, hasDefault }) =>
      PROJECT_VARIABLE.test(name) &&
      !hasDefault &&
      !own.includes(name) &&
      !line.assigned.has(name) &&
      line.commands.flat().some((word) => word?.startsWith(`\${${name}}/`)),
  );
  if (!unset) return [];
  return [
    {
      ...{
        at: command.value.span,
        subject: `variable ${unset.name}`,
        outcome: { effect: "runs this hook with a wrong path" },
      },
      reason: `it does not set $${unset.name}`,
      help: `Write ${own[0] ? `$${own[0]}` : "$(git rev-parse --show-toplevel)"} in its place.`,
    },
  ];
}
