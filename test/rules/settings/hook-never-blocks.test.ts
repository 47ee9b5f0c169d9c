// What the real client does with each kind of answer is in test/conformance/probes/guards.jsonl.
import fc from "fast-check";
import { expect, test } from "vitest";
import { outlineJavaScript } from "../../../src/scripts/javascript.ts";
import { outlinePython } from "../../../src/scripts/python.ts";
import { outlineShell } from "../../../src/scripts/shell.ts";
import { hook, settings, testerOf } from "../../support/memory.ts";

const { severities, places, messages } = testerOf("hook-never-blocks");
const guard = (extension, script, group = {}, handler = {}) => ({
  ...settings(hook({ command: `"$CLAUDE_PROJECT_DIR"/g.${extension}`, ...handler }, { matcher: "Bash", ...group })),
  [`g.${extension}`]: script,
});
const DENY = '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny"}}';
const STDIN = 'require("fs").readFileSync(0, "utf8")';

test.each([
  ["sh", 'grep -q rm && { echo "Bloqueado: no borres" >&2; exit 1; }'],
  ["sh", 'case "$(cat)" in *rm*) echo "Not allowed" >&2; exit 1 ;; esac'],
  ["sh", 'deny() { echo "$1" >&2; exit 1; }\ngrep -q rm && deny "No"'],
  ["sh", `jq -n --arg r "$x" '{permissionDecision: "deny", reason: $r}'`],
  ["sh", 'cat <<EOF\n{\n  "decision": "deny",\n  "reason": "$why"\n}\nEOF'],
  ["sh", `printf '{"permission":"deny","message":"%s"}\\n' "$x"`],
  ["sh", `IN=""\nIN=$(timeout 3 cat)\nc=$(echo "$IN" | jq -r '.command // ""')\n[ "$c" = rm ] && exit 2`],
  ["sh", `read -r in\nc=$(jq -r .tool_input.cmd <<< "$in")\n[ "$c" = rm ] && exit 2`],
  ["js", 'const BLOCK = 1;\nif (bad) { console.error("Blocked"); process.exit(BLOCK); }'],
  [
    "js",
    'let s = "";\nprocess.stdin.on("data", (c) => (s += c));\nprocess.stdin.on("end", () => check(JSON.parse(s)));\nfunction check(e) { if (e.params.command) process.exit(2); }',
  ],
  [
    "mjs",
    `function read() { return JSON.parse(${STDIN}); }\nconst { tool_input: { cmd } } = read();\nif (cmd) process.exit(2);`,
  ],
  [
    "ts",
    "interface In { toolInput: object }\nconst e = (await Bun.stdin.json()) as In;\nif (e.toolInput) process.exit(2);",
  ],
  ["ts", 'const out: Out = { hookSpecificOutput: { permissionDecision: "deny" } };\nconsole.log(JSON.stringify(out));'],
  [
    "py",
    'def main():\n    if bad():  # exit 2\n        print("Blocked", file=sys.stderr)\n        return 1\n    return 0\nsys.exit(main())',
  ],
  ["py", 'if bad: print("Denied"); sys.exit(1)'],
  ["py", 'out = {\n  "decision": "deny",\n  "reason": f"{x}",\n}\njson.dump(out, sys.stdout)'],
  [
    "py",
    'raw = sys.stdin.read()\nd = json.loads(raw) if raw else {}\ni = d.get("tool_input") or {}\nif i.get("cmd", ""):\n    sys.exit(2)',
  ],
])("an error in %s: %s", (extension, script) => {
  expect(severities(guard(extension, script))).toEqual(["error"]);
  expect(severities(guard(extension, `\uFEFF${script}`))).toEqual(["error"]);
  if (extension !== "sh") expect(severities(guard(extension, script.replaceAll("\n", "\r\n")))).toEqual(["error"]);
});

test.each([
  ["sh", 'if grep -q rm; then echo "Use trash" >&2; exit 1; fi'],
  ["sh", 'if grep -q rm; then echo "BLOCKED: rm" >&2; exit 0; fi'],
  ["sh", 'if grep -q dd; then exit 2; fi\nif grep -q rm; then echo "Blocked" >&2; exit 1; fi'],
])("a warning in %s: %s", (extension, script) => expect(severities(guard(extension, script))).toEqual(["warning"]));

test.each([
  ["sh", 'command -v jq || { echo "jq is needed to block commands" >&2; exit 1; }'],
  ["sh", 'cd "$CLAUDE_PROJECT_DIR" || exit 1\necho done >> log'],
  ["sh", 'x=$(echo "Blocked"; exit 1)\n( echo Blocked; exit 1 )'],
  ["sh", "trap 'exit 2' EXIT\necho Blocked >&2; exit 1"],
  ["sh", "set -e\ntrap 'exit 2' ERR\ncheck() { echo Blocked >&2; return 1; }\ncheck"],
  ["sh", `echo '{"decision":"deny"}' >> audit.log; exit 0`],
  ["sh", `echo '{"decision":"deny"}' | tee -a audit.log > /dev/null`],
  ["sh", `if [ "$CURSOR" ]; then echo '{"permission":"deny"}'; else echo '${DENY}'; fi`],
  ["sh", 'c=$(jq -r .command config.json)\n[ "$c" ] && exit 2'],
  ["sh", `c=$(jq -r '.toolArgs // .tool_input')\n[ "$c" ] && exit 2`],
  ["sh", "if then echo Blocked; exit 1"],
  ["js", 'try { run(); } catch { console.error("Blocked?"); process.exit(1); }'],
  [
    "js",
    'const out = { hookSpecificOutput: { permissionDecision: "deny" } };\nout.hookSpecificOutput.hookEventName = e;\nconsole.log(JSON.stringify(out));',
  ],
  ["js", 'console.log(JSON.stringify({ hookSpecificOutput: { ...base, permissionDecision: "deny" } }));'],
  ["js", 'const c = JSON.parse(fs.readFileSync("c.json"));\nif (c.command) process.exit(2);'],
  ["js", '// console.error("Blocked"); process.exit(1)\nconst s = "process.exit(1)";'],
  ["js", "if (exit {"],
  ["py", '"""\nif x:\n    sys.exit("Blocked")\n"""'],
  ["py", 'try:\n    go()\nexcept Exception:\n    print("Blocked")\n    sys.exit(1)'],
  ["rb", 'warn "Blocked"; exit 1'],
])("nothing in %s: %s", (extension, script) => expect(messages(guard(extension, script))).toEqual([]));

test("the finding is at the exit, and only under an event that can block", () => {
  const script = "if grep -q rm; then\n  echo Blocked >&2\n  exit 1\nfi\n";
  expect(places(guard("sh", script))).toEqual(["g.sh:3:3-9"]);
  expect(places(guard("sh", script, { event: "PostToolUse" }))).toEqual([]);
});

test("a program that is written in the command is read", () => {
  const command = `python3 -c "import sys, json; d = json.load(sys.stdin); sys.exit(2 if d.get('path') else 0)"`;
  expect(messages(settings(hook({ command })))).toEqual([expect.stringContaining("it reads `path`")]);
});

test("no text makes a reader throw, or point outside it", () => {
  const pieces = [
    ..."{}()[]\"'`\n;:#\\ ",
    "if ",
    "exit 1",
    "echo ",
    "jq .a",
    "sys.exit(",
    "print(",
    "process.exit(",
    "def f",
    "JSON.parse(stdin)",
    ".a",
    "const a = ",
    "$(",
    "|",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), (parts) => {
      const source = parts.join("");
      const outlines = [outlineShell, outlineJavaScript, outlinePython].flatMap((read) => read(source) ?? []);
      const ranges = outlines.flatMap(({ branches, reads }) => [...branches.flatMap(({ steps }) => steps), ...reads]);
      return ranges.every(({ start, end }) => start >= 0 && start <= end && end <= source.length);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
