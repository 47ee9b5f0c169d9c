// Variables that a hook reads and its client does not set. The input comes as JSON on stdin, and in no variable.
import { uniqueBy } from "../../../support/collections.ts";
import { words } from "../../../support/wording.ts";
import type { Edit, Span } from "../../../syntax/span.ts";
import { withoutComments, type Program } from "./programs.ts";

export interface Weakness {
  /** Weaknesses of one kind in one file have one cause. */
  kind: string;
  at: Span;
  message: string;
  help: string;
  severity?: "advice" | undefined;
  edits?: Edit[] | undefined;
}

/** Each family of names, with the field of the input that holds it. Names that a team may well set itself are left out. */
const FIELDS: readonly [RegExp, string][] = [
  [/^(CLAUDE_(HOOK_)?)?TOOL_NAME$/, "tool_name"],
  [/^(CLAUDE_(HOOK_)?)?TOOL_(OUTPUT|RESULT|RESPONSE)/, "tool_response"],
  [
    /^(CLAUDE_(HOOK_)?)?TOOL_(INPUT|ARGS|PARAM)|^CLAUDE_(HOOK_INPUT|(TOOL_|EDITED_|CHANGED_)?FILE(S|_PATHS?)|(TOOL|BASH)_COMMAND)$/,
    "tool_input",
  ],
  [/^CLAUDE_USER_PROMPT$/, "prompt"],
  [/^CLAUDE_(HOOK_)?EVENT(_NAME|_TYPE)?$/, "hook_event_name"],
  [/^CLAUDE_SESSION_ID$/, "session_id"],
];

/** A variable is not reported if the script also looks in the input, or if a hook's command or the settings may set it. */
export function unsetVariablesIn(program: Program): Weakness[] {
  const { protocol, script, text, outline, placeOf } = program;
  const fieldOf = (name: string): string | undefined => FIELDS.find(([names]) => names.test(name))?.[1];
  const isUnset = (name: string): boolean => {
    const field = fieldOf(name);
    if (!field) return false;
    // Other agents do set names without the client's prefix, so beside stdin they are a fallback.
    const isReadToo =
      /stdin|\bjq\b|\bcat\)|Sync\(0/i.test(text) &&
      (name.startsWith("TOOL_") || !!protocol.hasOwnFieldNames || new RegExp(`[.'"]${field}\\b`).test(text));
    return !isReadToo && !mayBeSet(program, name);
  };
  const suspects = new Set([...new Set(text.match(/\b(CLAUDE|TOOL)_\w+/g))].filter(isUnset));
  const code = suspects.size ? outline() : undefined;
  // A file that the script sources may set a variable without the client's prefix.
  const unset = code?.variables.filter(
    ({ name }) => suspects.has(name) && (!code.delegates || name.startsWith("CLAUDE_")),
  );
  return uniqueBy(unset ?? [], ({ name }) => name).map((variable) => ({
    kind: `variable ${fieldOf(variable.name) === "session_id" ? "session" : "input"}`,
    // Without the session's id a hook still does its work.
    severity: fieldOf(variable.name) === "session_id" ? "advice" : undefined,
    at: placeOf(variable),
    message: `${protocol.client} never sets \`${variable.name}\`, so it is empty ${script ? "in this script" : "here"}`,
    help: `Read ${protocol.hasOwnFieldNames ? "the value" : `\`${fieldOf(variable.name)}\``} from the JSON that the hook gets on stdin.`,
  }));
}

/** Another client's variable for the project's folder, in a shell script that has no other way to find that folder. */
export function foreignFolderIn(program: Program): Weakness[] {
  const { protocol, script, text, hooks, outline, placeOf } = program;
  const known = hooks[0]?.projectVariables;
  if (!script || known === undefined || !text.includes("_PROJECT_DIR")) return [];
  const [source, own] = [withoutComments(text), words(known)];
  const mentions = [
    ...source.matchAll(/(-[nzd] "?)?(\$\{?)?\b((?:CLAUDE|CODEX|COPILOT|CURSOR|GEMINI)_PROJECT_DIR)\b(:?[-=+])?/g),
  ];
  const name = mentions[0]?.[3];
  const isRelied = mentions.every(([, test, dollar, each, fallback]) => each === name && dollar && !test && !fallback);
  if (!name || !isRelied || own.includes(name) || source.includes("--show-toplevel") || mayBeSet(program, name))
    return [];
  const variable = outline()?.variables.find((each) => each.name === name);
  if (!variable) return [];
  return [
    {
      kind: "variable folder",
      at: placeOf(variable),
      message: `${protocol.client} never sets \`${name}\`, so it is empty in this script`,
      help: `Write \${${name}:-${own[0] ? `$${own[0]}` : "$(git rev-parse --show-toplevel)"}} in its place.`,
    },
  ];
}

function mayBeSet({ hooks }: Program, name: string): boolean {
  const files = new Set(hooks.flatMap(({ settings }) => settings));
  return [...files].some(({ text }) => text.includes(`${name}=`) || text.includes(`"${name}"`));
}
