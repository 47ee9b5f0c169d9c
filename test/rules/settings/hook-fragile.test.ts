import { expect, test } from "vitest";
import { hook, settings, subagent, testerOf } from "../../support/memory.ts";

const { findings, fixed, messages, places } = testerOf("hook-fragile");
const running = (command, group?) => ({ ...settings(hook({ command }, group)), "a.sh": "" });

test("quotes the folder where the shell would split it, and only there", async () => {
  const command = (folder) =>
    `A=$CLAUDE_PROJECT_DIR; echo "\\"$A\\" é" && ${folder}/a.sh "$CLAUDE_PROJECT_DIR" ${folder}`;
  expect(await fixed(running(command("${CLAUDE_PROJECT_DIR}")))).toEqual(running(command('"${CLAUDE_PROJECT_DIR}"')));
  expect(places(settings(hook({ command: "${CLAUDE_PROJECT_DIR}/a.sh", args: [] })))).toEqual([]);
});

test.each([
  ["$CLAUDE_PROJECT_DIR/a.sh", `'"$CLAUDE_PROJECT_DIR"/a.sh'`],
  ["sh $CLAUDE_PROJECT_DIR/a.sh", 'sh "$CLAUDE_PROJECT_DIR"/a.sh'],
  ["'$CLAUDE_PROJECT_DIR/a.sh'", `'"$CLAUDE_PROJECT_DIR"/a.sh'`],
])("keeps the YAML of %s valid", async (before, after) => {
  const files = (command) => ({
    ".claude/agents/a.md": subagent(
      `hooks:\n  Stop:\n    - hooks:\n      - type: command\n        command: ${command}`,
    ),
  });
  expect(await fixed(files(before))).toEqual(files(after));
});

test("a relative path counts once the agent can have left the folder", () => {
  expect(places(running("./a.sh"))).toEqual([".claude/settings.json:1:63-71"]);
  expect(places(running('cd "$CLAUDE_PROJECT_DIR" && ./a.sh'))).toEqual([]);
  expect(places(running("./a.sh", { event: "SessionStart" }))).toEqual([]);
});

test("a variable that nobody sets", () => {
  expect(messages(running('prettier "$CLAUDE_FILE_PATHS"'))).toEqual([
    "Claude Code never sets `$CLAUDE_FILE_PATHS`, so it is empty here",
  ]);
  for (const command of [
    'FILE=$(jq -r .a); cat "$FILE"',
    'read -r file; cat "$file"',
    "echo '$TOOL_INPUT'",
    'echo >> "$CLAUDE_ENV_FILE" "$MY_TOKEN"',
  ])
    expect(messages(running(command)), command).toEqual([]);
});

test("one cause in a file is one finding", () => {
  const slow = (timeout) => ({ type: "command", command: "true", timeout });
  const [finding, ...others] = findings(
    settings({ hooks: { Stop: [{ hooks: [5000, 3600, 600, 30_000].map(slow) }] } }),
  );
  expect([finding.help, finding.related.length, others]).toEqual(["Write 5.", 1, []]);
});

test("a Stop hook that blocks must look at stop_hook_active", () => {
  const stop = (script) => ({ ...running('"$CLAUDE_PROJECT_DIR"/a.sh', { event: "Stop" }), "a.sh": script });
  expect(messages(stop("npm test || exit 2"))[0]).toContain("can keep the agent in a loop");
  expect(messages(stop("jq -e .stop_hook_active && exit 0\nnpm test || exit 2"))).toEqual([]);
  expect(messages(stop("# Never exit 2 here.\nnpm test"))).toEqual([]);
});

test("an unknown event is a warning until the configuration names it", () => {
  const files = running("true", { event: "PreCommit" });
  expect(places(files)).toEqual([".claude/settings.json:1:11-22"]);
  expect(places(files, { claude: { events: ["PreCommit"] } })).toEqual([]);
});

test.each([
  ["pre: echo start", "advice"],
  ["BeforeAll: [{ hooks: [{ type: command, command: echo }] }]", "warning"],
])("an unknown event in front matter, %j, is %s", (entry, severity) => {
  const files = { ".claude/agents/a.md": `---\nname: a\ndescription: d\nhooks:\n  ${entry}\n---\n` };
  expect(testerOf("hook-fragile").severities(files)).toEqual([severity]);
});

test.each([
  ["sh", 'echo "${CLAUDE_FILE_PATH:-}"', 1],
  ["js", "const { CLAUDE_TOOL_INPUT } = process.env;", 1],
  ["ts", 'const name: string = process.env["CLAUDE_TOOL_NAME"];', 1],
  ["py", 'name = os.getenv("TOOL_NAME")', 1],
  ["sh", 'TOOL_NAME=x; echo "$TOOL_NAME" # $CLAUDE_TOOL_INPUT', 0],
  ["sh", 'echo "${CLAUDE_TOOL_NAME:-$(jq -r .tool_name)}"', 0],
  ["py", 'os.environ["TOOL_NAME"] = "x"\nos.getenv("TOOL_NAME")', 0],
])("a variable in a %s script: %s", (extension, script, found) => {
  const files = { ...settings(hook({ command: `"$CLAUDE_PROJECT_DIR"/g.${extension}` })), [`g.${extension}`]: script };
  expect(testerOf("hook-fragile").places(files)).toHaveLength(found);
});
