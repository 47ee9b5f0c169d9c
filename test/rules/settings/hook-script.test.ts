import { expect, test } from "vitest";
import { hook, plugin, settings, testerOf } from "../../support/memory.ts";

const { messages, places } = testerOf("hook-script");
const running = (command, others = {}) => ({ ...settings(hook({ command })), ...others });

test.each([
  '"$CLAUDE_PROJECT_DIR"/bin/a.sh',
  'bash -e "${CLAUDE_PROJECT_DIR:-.}/bin/a.sh" --flag',
  "cd $CLAUDE_PROJECT_DIR/bin && ./a.sh",
  "A=1 timeout 5 sh bin/a.sh || true",
  "jq . | uv run --quiet bin/a.sh",
  `bash -c 'echo "$(bin/a.sh)"'`,
])("finds the script in %s", (command) => {
  expect(messages(running(command))).toEqual(["This hook runs bin/a.sh, which does not exist"]);
  expect(messages(running(command, { "bin/a.sh": "" }))).toEqual([]);
});

test.each([
  "[ -f bin/a.sh ] && bin/a.sh",
  "echo 'run bin/a.sh'",
  "python3 -m tools/a.py",
  "~/bin/a.sh",
  "$HOME/a.sh",
  "cd web && ./a.sh",
  "node_modules/.bin/eslint .",
  "npx @scope/tool",
  "npm run scripts/a.js",
  "secret/a.sh",
  "if (",
])("says nothing of %s", (command) => expect(places(running(command, { ".gitignore": "secret/\n" }))).toEqual([]));

test("a plugin's script is looked for in the plugin, also with args", () => {
  const hooks = hook({ command: "node", args: ["${CLAUDE_PLUGIN_ROOT}/a.js"] });
  expect(messages({ ...plugin(hooks), "a.js": "" })).toEqual(["This hook runs p/a.js, which does not exist"]);
  expect(messages({ ...plugin(hooks), "p/a.js": "" })).toEqual([]);
});

test("CRLF breaks a shell script, and any script that is run directly", () => {
  const severities = (command, file, text) =>
    testerOf("hook-script").severities({
      ...settings(hook({ command: `${command} "$CLAUDE_PROJECT_DIR"/${file}` })),
      [file]: text,
    });
  expect(severities("bash", "g.sh", "exit 0\r\n")).toEqual(["error"]);
  expect(severities("", "g.py", "#!/usr/bin/env python3\r\n")).toEqual(["error"]);
  expect(severities("python3", "g.py", "#!/usr/bin/env python3\r\n")).toEqual([]);
});
