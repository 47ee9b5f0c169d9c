#!/usr/bin/env node
// Runs the real client on each case of user-cases, and writes what it did into the case's `observed`.
import fs from "node:fs";
import path from "node:path";
import { caseFiles } from "../cases.mjs";
import { USER_CASES, withMachine } from "../user-cases.mjs";
import { recordEach, reportChange } from "./changes.mjs";
import { observe } from "./claude.mjs";
import { isolate } from "./isolate.mjs";

isolate();

/** The client quotes each line of auto memory, below a line that says so and above its warning of a cut. */
const unquoted = (text) =>
  text.startsWith("Each line's leading")
    ? text
        .replace(/^.*\n\n/, "")
        .replace(/\n> ?\n> WARNING: .*$/, "")
        .replace(/^> ?/gm, "")
        .trim()
    : text;

/** The lines of a request that describe these skills and subagents. */
function entriesOf(request) {
  const lines = [];
  JSON.stringify(request, (_, value) => (typeof value === "string" && lines.push(...value.split("\n")), value));
  return lines.filter((line) => /^- probe-/.test(line)).sort();
}

const given = process.argv.slice(2);
const nameOf = (file) => `user-cases/${path.basename(file, ".json")}`;
await recordEach(caseFiles(given.length ? given : [USER_CASES]), nameOf, async (file) => {
  const testCase = JSON.parse(fs.readFileSync(file, "utf8"));
  const observed = await withMachine(testCase, async ({ root, etc, env, args, brief }) => {
    const seen = await observe(root, { ...testCase, launch: { etc, env, args } });
    const describe = ({ file: name, text }) => {
      const absolute = name.startsWith("<") ? "/etc/claude-code/managed-settings.json" : path.resolve(root, name);
      return brief(absolute.replace(/^\/etc\//, `${etc}/`), unquoted(text));
    };
    return {
      client: seen.version,
      startup: seen.startup.map(describe),
      onRead: seen.onRead.map(describe),
      commands: seen.commands.filter((name) => name.startsWith("probe-")).sort(),
      descriptions: entriesOf(seen.requests.main[0]),
    };
  });
  const behaviour = (record) => record && { ...record, client: undefined };
  reportChange(nameOf(file), behaviour(testCase.observed), behaviour(observed));
  fs.writeFileSync(file, `${JSON.stringify({ ...testCase, observed }, null, 2)}\n`);
});
