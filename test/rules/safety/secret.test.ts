import { expect, test } from "vitest";
import { configOf, findingsOf, hook, resultOf, settings, skill, testerOf } from "../../support/memory.ts";

const { places } = testerOf("secret");
// Put together here, so that no scanner takes this file for a leak.
const RANDOM = "q7Zp2Lk9Vx4Rb8Nw3Ty6Hd1sM5fJ0cKu8WeA";
const TOKEN = `ghp${"_"}${RANDOM}`;

test("finds a token by its pattern, and any random value under a telling key", () => {
  expect(places({ "CLAUDE.md": `Notes.\r\nUse ${TOKEN} here.\n` })).toEqual(["CLAUDE.md:2:5-45"]);
  expect(places(settings({ env: { GITHUB_TOKEN: TOKEN, SEARCH_API_KEY: RANDOM, BUILD_ID: RANDOM } }))).toHaveLength(2);
  expect(places({ "AGENTS.md": `postgres://shop:${RANDOM}@db.shop.dev/shop\n` })).toEqual(["AGENTS.md:1:17-53"]);
});

test.each([
  `ghp_${"x".repeat(36)}`,
  `ghp_${"1234567890abcdefghijklmnopqrstuvwxyz"}`,
  `AKIA${"IOSFODNN7EXAMPLE"}`,
  "xoxb-your-bot-token",
  "postgres://shop:mysecretpassword@db.shop.dev/shop",
  `postgres://shop:${RANDOM}@localhost:5432/shop`,
  "${SEARCH_API_KEY}",
  "sk-put-the-key-of-team-2-in-here",
])("%s is a placeholder", (value) =>
  expect(places({ ...settings({ env: { API_KEY: value } }), "CLAUDE.md": `${value}\n` })).toEqual([]),
);

test("no finding of any rule shows it, even with this rule off", () => {
  const files = {
    ...settings({ permissions: { allow: [`bash(curl -H ${TOKEN})`] } }),
    "CLAUDE.md": `Always send \`${TOKEN}\`.\n\nNever send \`${TOKEN}\`.\n`,
  };
  const findings = findingsOf(files, { rules: { secret: "off" } }).map((finding) => ({ ...finding, fix: undefined }));
  expect(findings.map(({ rule }) => rule)).toEqual(["ineffective-permission", "contradiction"]);
  expect(JSON.stringify(findings).toLowerCase()).not.toContain(RANDOM.slice(0, 6).toLowerCase());
});

const server = (entry) => JSON.stringify({ mcpServers: { a: entry } }, undefined, 2);
const allowing = (rule) => JSON.stringify({ permissions: { allow: [rule] } });
const WITH_KEY = [
  [".mcp.json", server({ command: "x", args: ["--api-key", RANDOM] })],
  [".mcp.json", server({ command: "x", args: [`--access-token=${RANDOM}`] })],
  [".mcp.json", server({ command: "x", args: ["--header", `Authorization:Bearer ${RANDOM}`] })],
  [".mcp.json", server({ command: "x", args: ["-e", `SEARCH_KEY=${RANDOM}`] })],
  [".mcp.json", server({ command: "x", env: { API_KEY: `\${API_KEY:-${RANDOM}}` } })],
  [".mcp.json", server({ url: `https://mcp.acme.io/?v=2&apiKey=${RANDOM}&x=1` })],
  [".mcp.json", server({ url: `https://mcp.acme.io/?key=${RANDOM}` })],
  [".mcp.json", `{ "env": { "REGION": "eu" "API_KEY": "${RANDOM}" } }`],
  [".mcp.json", `{ “API_KEY”: “${RANDOM}” }`],
  [".claude/settings.json", allowing(`bash(curl -H "Authorization: Bearer ${RANDOM}" *)`)],
  [".claude/settings.json", allowing(`bash(curl -H 'x-api-key: ${RANDOM}':*)`)],
  [".claude/settings.json", allowing(`bash(curl -u ana:${RANDOM} *)`)],
  [".claude/settings.json", allowing(`bash(API_TOKEN="${RANDOM}" npm test)`)],
  [".claude/mcp.json", JSON.stringify({ mcpServers: { a: { command: "x", env: { API_KEY: RANDOM } } } })],
  [".claude/settings.yaml", `env:\r\n  API_KEY: ${RANDOM}\r\n`],
  [".claude/commands/a.md", `---\nallowed_tools: Bash(deploy --token ${RANDOM})\n---\nDeploy.\n`],
  [".claude/skills/deploy.md", `Use ${TOKEN}.\n`],
  [".cursor/mcp.json", server({ command: "x", env: { API_KEY: RANDOM } })],
  [".codex/config.toml", `[mcp_servers.a\nbearer_token = "${RANDOM}"\n`],
  ["docs/agents/deploy.md", `Use ${TOKEN}.\n`],
];

test.each(WITH_KEY)("in %s it is reported once and shown nowhere: %s", (file, text) => {
  const findings = findingsOf({ "CLAUDE.md": "Hi.\n", [file]: text }).map((each) => ({ ...each, fix: undefined }));
  expect(findings.filter(({ rule }) => rule === "secret").map((each) => each.file)).toEqual([file]);
  expect(JSON.stringify(findings).toLowerCase()).not.toContain(RANDOM.slice(0, 5).toLowerCase());
});

test("a hook's script is searched for secrets and hidden text, and a skill's material is not", () => {
  const text = `API_KEY=${RANDOM} # \u202E\n`;
  const files = { ...settings(hook({ command: "sh tools/a.sh" })), ...skill("description: d") };
  const findings = findingsOf({ ...files, "tools/a.sh": text, ".claude/skills/s/a.json": text });
  expect(findings.filter(({ file }) => /\/a\./.test(file)).map(({ rule, file }) => `${rule} ${file}`)).toEqual([
    "secret tools/a.sh",
    "hidden-text tools/a.sh",
  ]);
});

test.each([
  [{ env: { DB_PASSWORD: "Tr0ub4dor&3" } }, "ub4dor"],
  [{ url: `https://mcp.acme.io/s/${RANDOM}/mcp` }, RANDOM.slice(0, 6)],
  [{ args: ["postgres://shop:hunter2two@localhost/shop"] }, "hunter"],
])("%j may be a credential, so it is hidden but not reported", (entry, piece) => {
  const findings = findingsOf({ ".mcp.json": JSON.stringify({ mcpServers: { a: entry } }) });
  expect(findings.map(({ rule }) => rule)).toEqual(["mcp-config"]);
  expect(JSON.stringify(findings)).not.toContain(piece);
});

test("no piece is left where a message cuts it short or takes out its punctuation", () => {
  const key = "9f1c7e2a-5b3d-4c8e-a6f0-7d2b9e4c1a53";
  for (let length = 30; length < 60; length++) {
    const order = `send the header ${"very ".repeat(12).slice(0, length)} API_KEY=${key}.`;
    const findings = findingsOf({ "CLAUDE.md": `Always ${order}\n\nNever ${order}\n` });
    expect(findings).not.toEqual([]);
    expect(JSON.stringify(findings)).not.toMatch(/9f1|5b3d|4c8e|a6f0|7d2b/);
  }
});

test("in prose, a value that only its name gives away is a warning", () => {
  const findings = findingsOf({ "CLAUDE.md": `Run with API_KEY=${RANDOM} set.\n`, ".claude/notes.md": `${TOKEN}\n` });
  expect(findings.filter(({ rule }) => rule === "secret").map(({ severity }) => severity)).toEqual([
    "error",
    "warning",
  ]);
});

const withRule = (command) => settings({ permissions: { allow: [`Bash(${command}:*)`], deny: ["Bash"] } });

test.each([
  ["PGPASSWORD=Kq7vX2mZp9Lr psql", "Kq7v", ["error"]],
  ['PGPASSWORD="Winter2024x" psql -h db.acme.dev', "Winter", ["warning"]],
  ["mysql -h db.acme.dev -pWinter2024x", "Winter", ["warning"]],
  ["PGPASSWORD=Kq7vX2mZp9Lr psql -h localhost", "Kq7v", []],
  ["PGPASSWORD='blue whale' psql", "whale", []],
  ["MYSQL_PWD=whale mysql", "whale", []],
  ["sshpass -p whale ssh", "whale", []],
  ["redis-cli -h cache -a whale", "whale", []],
  ["curl -u admin:whale https://acme.dev", "whale", []],
])("the password in the permission rule %j is shown nowhere", (command, piece, severities) => {
  const { findings, powers } = resultOf(withRule(command));
  expect(findings.map(({ rule }) => rule)).toContain("ineffective-permission");
  expect(JSON.stringify([findings, powers])).not.toContain(piece);
  expect(findings.filter(({ rule }) => rule === "secret").map(({ severity }) => severity)).toEqual(severities);
});

test("a variable in a password's place is shown", () => {
  expect(resultOf(withRule("PGPASSWORD=$DB_PASS psql")).powers[0].message).toContain("=$DB_PASS psql");
});

test.each([{ extends: "https://bob:whale@acme.dev/p.json" }, { agents: ["PGPASSWORD=whale"] }])(
  "the error about the configuration %j shows no password",
  (config) => expect(() => configOf(config)).toThrow(/^(?!.*whale).*\*{5}/),
);

test.each([".roo/rules/a.md", ".junie/guidelines.md", ".goosehints", "QWEN.md", "skills/a/examples/b.md"])(
  "%s is searched, although no model loads it",
  (file) => {
    const findings = findingsOf({ "skills/a/SKILL.md": "See examples/ for more.\n", [file]: `${TOKEN}\n` });
    expect(findings.filter(({ rule }) => rule === "secret").map((each) => each.file)).toEqual([file]);
  },
);

test("the settings of VS Code are searched only if they hold something for an agent", () => {
  const rulesFor = (value) => findingsOf({ ".vscode/settings.json": JSON.stringify(value) }).map(({ rule }) => rule);
  expect(rulesFor({ mcp: { servers: { a: { command: "a", env: { KEY: TOKEN } } } } })).toContain("secret");
  expect(rulesFor({ "other.token": TOKEN })).toEqual([]);
});
