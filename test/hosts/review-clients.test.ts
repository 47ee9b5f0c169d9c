import fs from "node:fs";
import { expect, test } from "vitest";
import { BIN, folder, repository } from "../support/repository.ts";
import { CONFLICT, FILES } from "../support/review.ts";

/** Runs `review --with` on a stand-in for the client, which is this script. `seen` is what it was started with. */
function withClient(repo, name, script, ...args) {
  const bin = folder({
    [name]: `#!${process.execPath}
const fs = require("fs"), prompt = fs.readFileSync(0, "utf8"), log = __dirname + "/seen.json", isFirst = !fs.existsSync(log);
fs.writeFileSync(log, JSON.stringify({ prompt, args: process.argv, env: process.env, cwd: process.cwd() }));
const answer = ${JSON.stringify({ findings: [CONFLICT] })}, say = (value) => console.log(JSON.stringify(value));
${script}`,
  });
  bin.sh(`chmod +x ${name}; ln -s "$(command -v git)" .`);
  const env = { PATH: bin.root, CODEX_HOME: repo.path("../codex") };
  const result = repo.run(process.execPath, [BIN, "review", "--with", name, ...args], { env });
  return { ...result, bin, seen: () => JSON.parse(bin.read("seen.json")) };
}

test.each([
  ["claude", "say({ structured_output: answer })"],
  ["codex", "say(answer)"],
  ["gemini", "say({ response: JSON.stringify(answer) })"],
])("--with %s asks in a temporary folder, and reports the answer", (name, script) => {
  const repo = repository(FILES);
  const { status, stdout, stderr, seen } = withClient(repo, name, script);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/sending about [\d,]+ tokens/)]);
  expect(stdout).toContain("warning[review-contradiction]");
  expect(seen().prompt).toContain("fake repository");
  expect(fs.existsSync(seen().cwd)).toBe(false);
});

test("Codex keeps the user's provider, with its key off the command line, and gets no MCP server", () => {
  const config = `model_provider = "own"\nmcp_servers.mine.command = "x"\n[model_providers.own]\nname = "Own"\nexperimental_bearer_token = "sesame"`;
  const { seen } = withClient(repository(FILES).write({ "../codex/config.toml": config }), "codex", "say(answer)");
  expect(seen().args).toContain('model_provider="own"');
  expect(seen().args.join()).not.toMatch(/sesame|mine/);
  expect(seen().env[/"env_key"="(\w+)"/.exec(seen().args.join())[1]]).toBe("sesame");
});

test.each([
  ['say({ is_error: true, result: "Not logged in" }); process.exit(1)', "claude failed: Not logged in"],
  ['console.error("unknown option"); process.exit(1)', "claude failed: unknown option"],
  ["say({})", "claude gave no answer"],
  ['say({ result: "No." })', "the answer of claude is not JSON"],
  ["setInterval(() => {}, 100)", "claude gave no answer in 1 second", "--timeout", "1"],
])("a client that does %s gets one line", (script, line, ...flags) => {
  const { status, stdout, stderr } = withClient(repository(FILES), "claude", script, ...flags);
  expect([status, stdout, stderr.trimEnd().split("\n").slice(1)]).toEqual([2, "", [expect.stringContaining(line)]]);
});

test("a missing client gets one line", () => {
  const repo = repository(FILES);
  const { bin } = withClient(repo, "codex", "say(answer)");
  const { status, stderr } = repo.run(process.execPath, [BIN, "review", "--with", "gemini"], {
    env: { PATH: bin.root },
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^agents-lint: gemini is not installed.*\n$/)]);
});

test("when a later part fails, the earlier answers are still reported", () => {
  const repo = repository({ ...FILES, "api/CLAUDE.md": "Keep handlers thin.\n".repeat(12_000) });
  const { status, stdout, stderr } = withClient(repo, "codex", "isFirst ? say(answer) : process.exit(1)");
  expect([status, stdout]).toEqual([2, expect.stringContaining("review-contradiction")]);
  expect(stderr).toMatch(/part 2 of \d.*\n.*codex failed.*go on with --part 2/);
});
