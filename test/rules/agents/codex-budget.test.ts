import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";

const { findings, places, messages } = testerOf("codex-budget");

/** Lines of 32 bytes. */
const lines = (count, letter = "x") => `${letter.repeat(31 / Buffer.byteLength(letter))}\n`.repeat(count);

test("accepts exactly 32 KiB, and a cut that loses only white space", () => {
  expect(places({ "AGENTS.md": lines(1024) })).toEqual([]);
  expect(places({ "AGENTS.md": `${lines(1024)}\n\n` })).toEqual([]);
});

test("stands on the line of the cut, once, and names what is dropped", () => {
  const files = { "AGENTS.md": lines(1000), "a/AGENTS.md": lines(30), "a/b/AGENTS.md": "B.\n", "c/AGENTS.md": "C.\n" };
  expect(findings(files)).toMatchObject([
    {
      file: "a/AGENTS.md",
      line: 25,
      column: 1,
      message:
        "Codex cuts this file here and drops its last 192 bytes: it loads at most 32,768 bytes in all, and the files above it take 32,000. It also drops a/b/AGENTS.md",
    },
  ]);
});

test("counts bytes, comments and a byte order mark", () => {
  expect(places({ "AGENTS.md": `\uFEFF<!--\n${"ñññ\r\n".repeat(4100)}-->\n` })).toEqual(["AGENTS.md:4097:1-4"]);
});

test("reports a file for which nothing is left", () => {
  expect(messages({ "AGENTS.md": lines(1024), "a/AGENTS.md": "A.\n" })).toEqual([
    expect.stringContaining("Codex drops this file"),
  ]);
});

test("follows the project's own limit and names", () => {
  const config = (text) => ({ ".codex/config.toml": text });
  expect(places({ "AGENTS.md": lines(1100), ...config("project_doc_max_bytes = 65_536\n") })).toEqual([]);
  expect(places({ "AGENTS.md": lines(1100), ...config("project_doc_max_bytes = 0\n") })).toEqual([]);
  expect(places({ "a/TEAM.md": lines(1100), ...config('project_doc_fallback_filenames = ["TEAM.md"]') })).toEqual([
    "a/TEAM.md:1025:1-32",
  ]);
});

test("is not held against other agents' files, or a project that is not for Codex", () => {
  expect(places({ "CLAUDE.md": lines(1100), "GEMINI.md": lines(1100), "AGENTS.md": "A.\n" })).toEqual([]);
  expect(places({ "AGENTS.md": lines(1100) }, { agents: ["claude"] })).toEqual([]);
  expect(places({ "test/fixtures/AGENTS.md": lines(1100) })).toEqual([]);
});
