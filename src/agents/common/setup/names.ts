// Tells which of a client's own names is meant by a misspelt one, or by another client's.
import { isTypoOf } from "../../../support/nearest.ts";
import { words } from "../../../support/wording.ts";

/** Each line holds what the clients call one hook event. Letter case, `_` and `-` do not count. */
export const SAME_EVENTS = [
  "PreToolUse BeforeTool",
  "PostToolUse AfterTool",
  "UserPromptSubmit userPromptSubmitted beforeSubmitPrompt BeforeAgent",
  "Stop agentStop AfterAgent",
  "PreCompact PreCompress",
  "SessionStart agentSpawn",
];

/** The same for tools. */
export const SAME_TOOLS = [
  "Bash Shell run_shell_command execute_bash exec_command shell_command",
  "Read read_file view fs_read",
  "Write write_file create fs_write apply_patch",
  "Edit MultiEdit replace StrReplace apply_patch Write",
  "Grep grep_search",
  "Glob",
  "LS list_directory",
  "WebFetch",
  "WebSearch google_web_search",
  "TodoWrite write_todos",
  "Task Agent spawn_agent invoke_agent",
  "AskUserQuestion ask_user",
  "Skill activate_skill",
];

const plain = (name: string): string => name.toLowerCase().replace(/[-_]/g, "");

/** The name among `known` that `written` stands for. Undefined if it is known itself, or like none of them. */
export function meantBy(written: string, known: readonly string[], same: readonly string[] = []): string | undefined {
  if (known.includes(written)) return undefined;
  const synonyms = same.map((line) => words(line).map(plain)).filter((names) => names.includes(plain(written)));
  const alike = [plain(written), ...synonyms.flat()].flatMap((name) => known.filter((each) => plain(each) === name));
  // Short words differ by one letter too easily, as `mode` and `model` do.
  return (
    alike[0] ?? known.find((name) => Math.min(name.length, written.length) > 4 && isTypoOf(plain(written), plain(name)))
  );
}
