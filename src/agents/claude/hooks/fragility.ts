// What makes a hook that runs on its author's machine fail elsewhere, or do something else than was meant.
import { fieldsOf, scalarOf, stringOf, valueOf, type Data } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import { meantData } from "../../../syntax/json-faults.ts";
import { hidesFailure, type ShellVariable } from "../../../syntax/shell.ts";
import { applyEdits, type Edit } from "../../../syntax/span.ts";
import { excerpt, formatNumber } from "../../../support/wording.ts";
import type { Weakness } from "../../common/guards/variables.ts";
import type { ClaudeSetup, PlacedHook } from "../setup.ts";

const FOLDERS = ["CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA"];
/** Names that people expect the hook's input under. It comes as JSON on stdin, and in no variable. */
const INPUT_VARIABLE =
  /^(CLAUDE_(HOOK_\w+|(\w+_)?(FILES?|PATHS?|INPUT|OUTPUT|PROMPT|COMMAND|NOTIFICATION|MESSAGE|EVENT)|TOOL(_\w+)?|(SUB)?AGENT_(NAME|TYPE)|(WORKING|PROJECT|WORKSPACE)_(DIR|ROOT)|SESSION_ID)|TOOL_(NAME|INPUT|OUTPUT|RESULT|RESPONSE|ARGS)\w*|(EDITED_|CHANGED_)?(FILE|file)(_PATH|_path)?S?|(USER_)?PROMPT)$/;
const SET_BY_CLIENT = /^CLAUDE_(PROJECT_DIR|ENV_FILE|CODE_|PLUGIN_OPTION_)/;
const BLOCKS = /\bexit[ (]+2\b|exitCode = 2|\b(return|SystemExit\() ?2\b|decision\\?["']?\s*[:=]\s*\\?["']block/;
/** Signs that a Stop hook avoids a loop: it reads `stop_hook_active`, or keeps its own count or marker. */
const ENDS_ITSELF = /stop_?hook_?active|iteration|attempts|retries|counter|marker|sentinel|already|cooldown/i;

export function weaknessesOf(setup: ClaudeSetup, hook: PlacedHook): Weakness[] {
  const command = valueOf(hook.handler, "command");
  return [
    ...inMilliseconds(valueOf(hook.handler, "timeout")),
    ...(command
      ? [relativePaths, unquotedFolders, unsetVariables, endlessStop].flatMap((find) => find(hook, command, setup))
      : []),
  ];
}

function inMilliseconds(timeout: Data | undefined): Weakness[] {
  const seconds = scalarOf(timeout);
  // 1,800 and 3,600 are round numbers of minutes.
  if (!timeout || typeof seconds !== "number" || seconds < 1000 || seconds % 500) return [];
  const message = `\`timeout\` is in seconds, so ${formatNumber(seconds)} lets a hook hang for ${formatNumber(Math.round(seconds / 60))} minutes`;
  return [{ kind: "timeout", at: timeout.span, message, help: `Write ${seconds / 1000}.` }];
}

function relativePaths({ scripts, set, event }: PlacedHook, { span }: Data, setup: ClaudeSetup): Weakness[] {
  const base = set.inPlugin ? "plugin" : "project";
  // The hook-script rule reports a missing script. Before the first prompt, the agent has not left the launch folder.
  const use = scripts.find((script) => script.base === "current" && setup.findScript({ ...script, base }, set));
  if (!use || (!set.inPlugin && /^(Setup|SessionStart)$/.test(event.key))) return [];
  const [variable, when] = set.inPlugin
    ? ["CLAUDE_PLUGIN_ROOT", "in the user's project, not in the plugin"]
    : ["CLAUDE_PROJECT_DIR", "in the agent's current folder, so the hook fails after a `cd`"];
  const path = excerpt(use.path.replace(/^\.\//, ""));
  return [
    {
      kind: "relative",
      at: span,
      message: `${path} is looked for ${when}`,
      help: `Write "$${variable}"/${path}.`,
    },
  ];
}

function unquotedFolders({ line, set }: PlacedHook, command: Data): Weakness[] {
  const isSet = (name: string): boolean => FOLDERS.includes(name) && (set.inPlugin || name === FOLDERS[0]);
  const unquoted = (line?.variables ?? []).filter(({ name, unquoted: range }) => range && isSet(name));
  const [first] = unquoted;
  if (!first) return [];
  const message = `Without quotes, \`$${first.name}\` breaks the command where that path has a space`;
  return [
    {
      kind: "unquoted",
      at: command.span,
      message,
      help: "Put the variable in double quotes.",
      edits: quoting(set.document, command, unquoted),
    },
  ];
}

/** The edits that put quotes around the variables. Undefined if escapes in the source hide where one stands. */
function quoting(document: Document, command: Data, variables: ShellVariable[]): Edit[] | undefined {
  const [value, source] = [stringOf(command) ?? "", document.slice(command.span)];
  const ranges = variables.flatMap(({ unquoted }) => unquoted ?? []);
  if (source === value) {
    // A plain YAML value cannot start with a quote, so all of it is quoted.
    const quoted = applyEdits(
      value,
      ranges.map((range) => ({ ...range, text: `"${value.slice(range.start, range.end)}"` })),
    );
    return [{ ...command.span, text: quoted.startsWith('"') ? `'${quoted.replaceAll("'", "''")}'` : quoted }];
  }
  const dollars = [...source.matchAll(/\$/g)].map(({ index }) => index);
  const quote = source.startsWith('"') ? '\\"' : '"';
  // The nth `$` of the value is the nth `$` of its source.
  const sourceOffsets = new Map(Array.from(value.matchAll(/\$/g), ({ index }, nth) => [index, dollars[nth]]));
  const edits = ranges.flatMap(({ start, end }): Edit[] => {
    const [text, offset] = [value.slice(start, end), sourceOffsets.get(start)];
    if (offset === undefined || !source.startsWith(text, offset)) return [];
    return [
      {
        ...document.span(command.span.start + offset, command.span.start + offset + text.length),
        text: quote + text + quote,
      },
    ];
  });
  return edits.length === ranges.length && dollars.length === sourceOffsets.size ? edits : undefined;
}

function unsetVariables({ line, set }: PlacedHook, { span }: Data, setup: ClaudeSetup): Weakness[] {
  const isConfigured = (name: string): boolean =>
    setup.settings.some(({ document }) =>
      fieldsOf(valueOf(meantData(document), "env")).some(({ key }) => key === name),
    );
  return (line?.variables ?? []).flatMap(({ name, hasDefault }): Weakness[] => {
    const isPluginOnly = set.host === "settings" && FOLDERS.slice(1).includes(name);
    const isUnset = isPluginOnly ? !hasDefault : INPUT_VARIABLE.test(name) && !SET_BY_CLIENT.test(name);
    if (!isUnset || line?.assigned.has(name) || isConfigured(name)) return [];
    const isFolder = isPluginOnly || /_(DIR|ROOT)$/.test(name);
    if (isFolder && hasDefault) return [];
    const help = isFolder
      ? 'Write "$CLAUDE_PROJECT_DIR".'
      : "Read the value from the JSON that the hook gets on stdin, for example with `jq -r .tool_input.file_path`.";
    return [
      {
        kind: isFolder ? name : "input",
        at: span,
        message: `Claude Code ${isPluginOnly ? "sets" : "never sets"} \`$${name}\`${isPluginOnly ? " only for a plugin's hooks" : ", so it is empty here"}`,
        help,
      },
    ];
  });
}

function endlessStop(
  { event, handler, line, scripts, set }: PlacedHook,
  command: Data,
  setup: ClaudeSetup,
): Weakness[] {
  if (!/^(Subagent)?Stop$/.test(event.key) || scalarOf(valueOf(handler, "async")) === true) return [];
  const texts = scripts.flatMap((use) => setup.findScript(use, set) ?? []).map((path) => setup.sources.open(path).text);
  const all = [stringOf(command) ?? "", ...texts].join("\n");
  if (ENDS_ITSELF.test(all) || !BLOCKS.test(all.replace(/^[ \t]*(#|\/\/|\*).*/gm, "")) || (line && hidesFailure(line)))
    return [];
  return [
    {
      kind: `loop ${scripts[0]?.path ?? event.key}`,
      at: command.span,
      message: `This ${event.key} hook can block without looking at \`stop_hook_active\`, so it can keep the agent in a loop`,
      help: "Exit with 0 when `stop_hook_active` is true in its input.",
    },
  ];
}
