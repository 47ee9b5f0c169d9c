// Holds the models of the other agents against what the real clients were seen to do, and the rules against `expect`.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { agentWithId, contextOf } from "../../src/context/listing.ts";
import { Session } from "../../src/agents/gemini/session.ts";
import { sourcesOf } from "../../src/syntax/document-cache.ts";
import { defaultConfig } from "../../src/engine/config.ts";
import { lint } from "../../src/engine/lint.ts";
import { diskSnapshot } from "../../src/repo/disk.ts";
import { folderSnapshot } from "../../src/repo/work-tree.ts";
import { readCases, withRepository } from "./cases.mjs";
import { markedFiles } from "./recorder/copilot.mjs";

const words = (text) => text.trim().split(/\s+/).join(" ");

/** A context file of Gemini CLI as it is sent: each import that follows it in the list goes between its two comments. */
function inlined(entries) {
  const { text } = entries.shift();
  return text.replace(/(?<=<!-- Imported from: \S+ -->)\n/g, () => ` ${inlined(entries)} `);
}

function expectLoading(root, { client, files, cwd = ".", read = [], observed }) {
  const real = ({ file }) => path.relative(root, fs.realpathSync(path.join(root, file)));
  const sources = sourcesOf(diskSnapshot(root));
  const launchFolder = real({ file: cwd });
  const context = contextOf(agentWithId(client), sources, { launchFolder, read });
  // OpenCode sends the files that one pattern matches in the file system's own order.
  if (client === "opencode" && files["opencode.json"]?.includes("*"))
    for (const { startup } of [context, observed]) startup.sort((a, b) => real(a).localeCompare(real(b)));
  if (observed.agents) expect(context.agents.map(({ name }) => name)).toEqual(observed.agents);

  for (const key of ["startup", "onRead"]) {
    // In order, and each as often as it is sent.
    const sent = client === "copilot" ? markedFiles(context[key].map(({ text }) => text)) : context[key];
    expect(sent.map(real), key).toEqual(observed[key].map(real));
    observed[key].forEach(({ text, bytes }, index) => {
      const entry = context[key][index];
      if (bytes) expect(Buffer.byteLength(entry.text.replace(/\uFFFD$/, ""))).toBeLessThanOrEqual(bytes);
      if (!text || entry.text === undefined || text.startsWith("--- File:")) return;
      expect(words(inlined(context[key].slice(index)).replaceAll(root, "<root>"))).toBe(words(text));
    });
  }
  expect(context.startup.filter(({ truncated }) => truncated).map(real)).toEqual(observed.truncated ?? []);
  expect(context.commands.map(real).sort()).toEqual((observed.skills ?? []).map((file) => real({ file })).sort());
  expect(context.skipped.some(({ reason }) => reason.startsWith("the client does not start"))).toBe(
    observed.refusesToStart ?? false,
  );
  if (client === "gemini")
    expect(read.filter((file) => new Session(sources, launchFolder).denialOf(file))).toEqual(
      observed.deniedReads ?? [],
    );
}

// Whether a user trusts a project is not in the repository, so the models assume that they do.
const cases = readCases([]).filter(([, { client = "claude", trust }]) => client !== "claude" && !trust);

test.each(cases)("%s", (_, testCase) =>
  withRepository(testCase, (root) => {
    expectLoading(root, testCase);
    const { findings } = lint(folderSnapshot(root), defaultConfig());
    for (const [id, files] of Object.entries(testCase.expect ?? {}))
      expect([...new Set(findings.filter(({ rule }) => rule === id).map(({ file }) => file))], id).toEqual(files);
  }),
);
