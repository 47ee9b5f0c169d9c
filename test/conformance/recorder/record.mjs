#!/usr/bin/env node
// Runs the real client on each case and writes what it did into the case's `observed`. See docs/conformance.md.
import fs from "node:fs";
import path from "node:path";
import { caseFiles, withRepository } from "../cases.mjs";
import { recordEach, reportChange } from "./changes.mjs";
import { isolate } from "./isolate.mjs";

isolate();
const brief = ({ file, text, truncated }) => ({
  file,
  text: text?.length <= 2000 ? text.trim() : undefined,
  bytes: truncated ? Buffer.byteLength(text) : undefined,
});
const unlessEmpty = (list) => (list?.length ? list : undefined);
const byFile = (entries) => entries.toSorted((a, b) => a.file.localeCompare(b.file));
// Rules arrive in the file system's own order, so order alone is no change.
const behaviour = (record) =>
  record && { ...record, client: undefined, startup: byFile(record.startup), onRead: byFile(record.onRead) };
const nameOf = (file) => `${path.basename(path.dirname(file))}/${path.basename(file, ".json")}`;

const builtIn = {};
await recordEach(caseFiles(process.argv.slice(2)), nameOf, async (file) => {
  const testCase = JSON.parse(fs.readFileSync(file, "utf8"));
  const { client = "claude" } = testCase;
  const { observe } = await import(`./${client}.mjs`);
  if (client === "claude") builtIn[client] ??= await withRepository({ files: { "README.md": "" } }, observe);
  const seen = await withRepository(testCase, async (root) => ({
    ...(await observe(root, testCase)),
    hooksFired: fs
      .readdirSync(root)
      .flatMap((name) => /^fired-(.+)/.exec(name)?.[1] ?? [])
      .sort(),
  }));
  const own = (key) => seen[key]?.filter((name) => !builtIn[client]?.[key].includes(name)).sort();
  const observed = {
    client: seen.version,
    startup: seen.startup.map(brief),
    onRead: seen.onRead.map(brief),
    refusesToStart: seen.refusesToStart,
    truncated: seen.truncated,
    agents: own("agents"),
    commands: own("commands"),
    subagentTools: testCase.agent ? seen.subagentTools : undefined,
    hooksFired: testCase.hooks ? seen.hooksFired : undefined,
    deniedReads: unlessEmpty(seen.deniedReads),
    skills: unlessEmpty(seen.skills),
  };
  reportChange(nameOf(file), behaviour(testCase.observed), behaviour(observed));
  fs.writeFileSync(file, `${JSON.stringify({ ...testCase, observed }, null, 2)}\n`);
});
