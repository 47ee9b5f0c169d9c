// The code that hooks run: the scripts in the project, and the commands that are written in place.
import type { Outline } from "../../../scripts/outline.ts";
import { outlineOf, outlineOfCommand } from "../../../scripts/read.ts";
import { groupBy, lazy } from "../../../support/collections.ts";
import { stringOf, type Data, type Field } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import type { ShellLine } from "../../../syntax/shell.ts";
import type { Range, Span } from "../../../syntax/span.ts";
import type { ScriptUse } from "../hook-commands.ts";
import type { Protocol } from "./protocol.ts";

/** A hook of any client. */
export interface ClientHook {
  event: Field;
  handler: Data;
  command: Data | undefined;
  line: ShellLine | undefined;
  scripts: ScriptUse[];
  /** Those of its scripts that the project has. */
  found: Document[];
  /** The names in its matcher. */
  tools: string[];
  /** The files of configuration that may set its variables. */
  settings: Document[];
  /** The variables that its client sets to the project's folder. Undefined if others are not to be reported. */
  projectVariables?: string | undefined;
  /** True if it counts only for those who launch the client in a subfolder. */
  isNested?: boolean;
}

export interface Program {
  protocol: Protocol;
  /** Undefined for a command that is written in place. */
  script: Document | undefined;
  /** The source. Test it before asking for the outline, which may load a parser. */
  text: string;
  /** Each hook of this client that runs it. */
  hooks: ClientHook[];
  outline(): Outline | undefined;
  /** Where a part of the outline stands. */
  placeOf(range: Range): Span;
}

/** `hooks` are all those of one client. */
export function programsOf(protocol: Protocol, hooks: readonly ClientHook[]): Program[] {
  const uses = hooks.flatMap((hook) => [...new Set(hook.found)].map((script) => ({ script, hook })));
  const scripts = Array.from(
    groupBy(uses, ({ script }) => script),
    ([script, group]): Program => ({
      ...{ protocol, script, text: script.text, hooks: group.map(({ hook }) => hook) },
      outline: () => outlineOf(script),
      placeOf: ({ start, end }) => script.span(start, end),
    }),
  );
  const commands = hooks.flatMap((hook): Program[] => {
    const { line, command } = hook;
    if (!command || !line?.tree || hook.scripts.length) return [];
    const text = stringOf(command) ?? "";
    const outline = lazy(() => outlineOfCommand(text, line));
    return [{ protocol, script: undefined, text, hooks: [hook], outline, placeOf: () => command.span }];
  });
  return [...scripts, ...commands];
}

export function withoutComments(source: string): string {
  return source.replace(/^[ \t]*(#|\/\/|\*).*/gm, "");
}
