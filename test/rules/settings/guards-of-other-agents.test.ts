// What the real clients do with each kind of answer is in test/conformance/probes/setup.
import { expect, test } from "vitest";
import { hook, settings, testerOf } from "../../support/memory.ts";

const blocks = testerOf("hook-never-blocks");
const fragile = testerOf("hook-fragile");
const RUN = { type: "command", command: "sh g.sh" };
const grouped = (file, event) => (script, handler?, matcher?) => ({
  [file]: JSON.stringify({ hooks: { [event]: [{ matcher, hooks: [{ ...RUN, ...handler }] }] } }),
  "g.sh": script,
});
const flat = (file, event) => (script, handler?) => ({
  [file]: JSON.stringify({ version: 1, hooks: { [event]: [{ ...RUN, ...handler }] } }),
  "g.sh": script,
});
const codex = grouped(".codex/hooks.json", "PreToolUse");
const gemini = grouped(".gemini/settings.json", "BeforeTool");
const cursor = flat(".cursor/hooks.json", "beforeShellExecution");
const copilot = flat(".github/hooks/guard.json", "preToolUse");
const refuse = (code) => `if grep -q rm; then echo "Blocked" >&2; exit ${code}; fi\n`;
const judge = (filter) => `c=$(jq -r '${filter}')\nif [ "$c" = rm ]; then echo "Blocked" >&2; exit 2; fi\n`;

test("a fault is an error only for a client that was recorded, and at the root", () => {
  expect(blocks.severities(codex(refuse(1)))).toEqual(["error"]);
  expect(blocks.severities(gemini(refuse(1)))).toEqual(["error"]);
  expect(blocks.severities(cursor(refuse(1)))).toEqual(["warning"]);
  expect(blocks.severities(copilot(`echo '{"decision":"deny"}'`))).toEqual(["warning"]);
  const nested = { ".codex/config.toml": "", ...grouped("web/.codex/hooks.json", "PreToolUse")(refuse(1)) };
  expect(blocks.severities(nested)).toEqual(["warning"]);
});

test("an exit with 1 blocks under Copilot, and under Cursor with failClosed", () => {
  expect(blocks.findings(copilot(refuse(1)))).toEqual([]);
  expect(blocks.findings(cursor(refuse(1), { failClosed: true }))).toEqual([]);
});

test("a script that several clients run has one finding for one cause", () => {
  const claude = settings(hook({ command: 'sh "$CLAUDE_PROJECT_DIR"/g.sh' }));
  expect(blocks.messages({ ...claude, ...codex(refuse(1)), ...gemini(refuse(1)) })).toEqual([
    "This guard does not block: it exits with 1, so the tool call goes ahead",
  ]);
  const answer = `echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny"}}'\n`;
  expect(blocks.messages({ ...claude, ...gemini(answer) })).toEqual([
    "This guard does not block in Gemini CLI: a BeforeTool hook's `hookSpecificOutput.permissionDecision` is not read",
  ]);
  const both = `if [ -n "$GEMINI_CWD" ]; then echo '{"decision":"deny"}'; else ${answer}fi\n`;
  expect(blocks.findings({ ...claude, ...gemini(both) })).toEqual([]);
});

test("Codex needs a reason on stderr, which may be printed anywhere", () => {
  expect(blocks.severities(codex('if grep -q rm; then echo "Blocked"; exit 2; fi'))).toEqual(["error"]);
  expect(blocks.severities(codex('if ! npm test; then echo "Blocked"; exit 2; fi'))).toEqual(["warning"]);
  expect(blocks.findings(codex("npm test || exit 2"))).toEqual([]);
  expect(blocks.findings(codex('say() { echo "$1" >&2; }\nif grep -q rm; then say No; exit 2; fi'))).toEqual([]);
  expect(blocks.findings(codex("./check.sh || exit 2"))).toEqual([]);
  const python = (body) => ({
    ...codex("", { command: "python3 g.py" }),
    "g.py": `import sys\nif "rm" in command:\n${body}`,
  });
  expect(blocks.severities(python('    print("Blocked")\n    sys.exit(2)\n'))).toEqual(["error"]);
  expect(blocks.findings(python('    print("Blocked", file=sys.stderr)\n    sys.exit(2)\n'))).toEqual([]);
});

test("a field is judged by the event's own input", () => {
  expect(blocks.findings(cursor(judge(".tool_input.command")))).toMatchObject([
    { help: "Read `command`.", severity: "warning" },
  ]);
  expect(blocks.findings(cursor(judge(".command // .tool_input.command")))).toEqual([]);
  expect(blocks.findings(copilot(judge(".tool_name")))).toMatchObject([{ help: "Read `toolName`." }]);
  expect(blocks.findings(codex(judge(".tool_input.file_path"), {}, "Edit|Write"))).toMatchObject([
    { help: "Read `tool_input.command`.", severity: "error" },
  ]);
  const readsPatch = `${judge(".tool_input.file_path")}grep -q 'Update File: .env' <<< "$input" && exit 2`;
  expect(blocks.findings(codex(readsPatch, {}, "Edit|Write"))).toEqual([]);
  // An MCP tool may have that field.
  expect(blocks.findings(codex(judge(".tool_input.file_path")))).toEqual([]);
});

test("no answer is said to be ignored by Cursor", () => {
  expect(blocks.findings(cursor(`echo Checking\necho '{"block":true}'\n`))).toEqual([]);
});

test("another client's variable for the project's folder is reported unless the script can do without it", () => {
  const script = 'cat "$CLAUDE_PROJECT_DIR/rules.txt"\n';
  expect(fragile.messages(codex(script))).toEqual([
    "Codex never sets `CLAUDE_PROJECT_DIR`, so it is empty in this script",
  ]);
  expect(fragile.findings(gemini(script))).toEqual([]);
  expect(fragile.findings(codex(script, { command: "CLAUDE_PROJECT_DIR=. sh g.sh" }))).toEqual([]);
  for (const start of [': "${CLAUDE_PROJECT_DIR:=.}"', '[ -z "$CLAUDE_PROJECT_DIR" ] && exit', "CLAUDE_PROJECT_DIR=."])
    expect(fragile.findings(codex(`${start}\n${script}`))).toEqual([]);
});

test("the input is in no variable, unless the hook's entry sets one", () => {
  const command = 'echo "$TOOL_INPUT" | grep -q rm';
  expect(fragile.messages(gemini("", { command }))).toEqual([
    "Gemini CLI never sets `TOOL_INPUT`, so it is empty here",
  ]);
  expect(fragile.findings(copilot(command, { env: { TOOL_INPUT: "x" } }))).toEqual([]);
});
