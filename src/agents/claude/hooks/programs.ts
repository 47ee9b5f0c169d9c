// The code that hooks run: the scripts in the project, and the commands that are written in place.
import type { Outline } from "../../../scripts/outline.ts";
import { outlineOf, outlineOfCommand } from "../../../scripts/read.ts";
import { groupBy, lazy, uniqueBy } from "../../../support/collections.ts";
import { stringOf, valueOf } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import type { Range, Span } from "../../../syntax/span.ts";
import type { ClaudeSetup, PlacedHook } from "../setup.ts";

export interface Program {
  /** Undefined for a command that is written in place. */
  script: Document | undefined;
  /** The source. Test it before asking for the outline, which may load a parser. */
  text: string;
  /** Each hook that runs it. */
  hooks: PlacedHook[];
  outline(): Outline | undefined;
  /** Where a part of the outline stands. */
  placeOf(range: Range): Span;
}

export function programsOf({ setup }: { setup: ClaudeSetup }): Program[] {
  const uses = setup
    .hooks()
    .flatMap((hook) =>
      hook.scripts.flatMap((use) => setup.findScript(use, hook.set) ?? []).map((path) => ({ path, hook })),
    );
  const scripts = Array.from(
    groupBy(uses, ({ path }) => path),
    ([path, group]): Program => {
      const script = setup.sources.open(path);
      return {
        ...{
          script,
          text: script.text,
          hooks: uniqueBy(
            group.map(({ hook }) => hook),
            (hook) => hook,
          ),
        },
        outline: () => outlineOf(script),
        placeOf: ({ start, end }) => script.span(start, end),
      };
    },
  );
  const commands = setup.hooks().flatMap((hook): Program[] => {
    const [{ line }, command] = [hook, valueOf(hook.handler, "command")];
    if (!command || !line?.tree || hook.scripts.length) return [];
    const text = stringOf(command) ?? "";
    return [
      {
        script: undefined,
        text,
        hooks: [hook],
        outline: lazy(() => outlineOfCommand(text, line)),
        placeOf: () => command.span,
      },
    ];
  });
  return [...scripts, ...commands];
}
