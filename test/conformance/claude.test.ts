// Holds the loading model against what the real client was seen to do, and the rules against each case's `expect`.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { RULE_IDS } from "../../rules/index.ts";
import { claudeContext } from "../../src/agents/claude/context.ts";
import { pluginDefinitionsIn } from "../../src/agents/claude/plugins/plugins.ts";
import { sourcesOf } from "../../src/syntax/document-cache.ts";
import { defaultConfig } from "../../src/engine/config.ts";
import { lint } from "../../src/engine/lint.ts";
import { diskSnapshot } from "../../src/repo/disk.ts";
import { Git } from "../../src/repo/git.ts";
import { workTreeSnapshot } from "../../src/repo/work-tree.ts";
import builtIn from "./built-in.json";
import { readCases, withRepository } from "./cases.mjs";

const sorted = (items) => [...new Set(items)].sort();
const words = (text) => text.trim().split(/\s+/).join(" ");

function expectLoading(root, { cwd = ".", read = [], settings, observed }) {
  const context = claudeContext(sourcesOf(diskSnapshot(root)), {
    launchFolder: cwd === "." ? "" : cwd,
    read,
    mode: settings?.pluginConfigs?.["cc-plugin-agents-md@builtin"].options.instructionFiles,
  });
  const real = ({ file }) => path.relative(root, fs.realpathSync(path.join(root, file)));
  for (const key of ["startup", "onRead"]) {
    expect(sorted(context[key].map(real)), key).toEqual(sorted(observed[key].map(real)));
    for (const entry of observed[key].filter((seen) => seen.text && !real(seen).startsWith("../"))) {
      expect(words(context[key].find(({ file }) => file === real(entry)).text)).toBe(words(entry.text));
    }
  }
  // Rules arrive in the file system's own order.
  const order = (entries) => entries.map(real).filter((file) => /(CLAUDE|AGENTS)(\.local)?\.md$/.test(file));
  expect(order(context.startup)).toEqual(order(observed.startup));

  const own = (key) => sorted(context[key].map(({ name }) => name).filter((name) => !builtIn[key].includes(name)));
  expect(own("commands")).toEqual(observed.commands);
  // The name of a subagent outside the project is in a file that we do not read.
  if (context.agents.some(({ file }) => file.startsWith("../")))
    expect(own("agents")).toHaveLength(observed.agents.length);
  else expect(own("agents")).toEqual(observed.agents);
}

function expectPlugin(root, { plugin, observed }) {
  const definitions = pluginDefinitionsIn(sourcesOf(diskSnapshot(root)), plugin);
  const commands = definitions.filter(({ kind }) => kind !== "subagent");
  expect(sorted(commands.map(({ pathName }) => `${plugin}:${pathName}`))).toEqual(observed.commands);
  const names = definitions
    .filter(({ kind }) => kind === "subagent")
    .map(({ document, pathName }) => /^name: (.+)/m.exec(document.text)?.[1] ?? pathName);
  expect(sorted(names)).toHaveLength(observed.agents.length);
}

async function expectFindings(root, expected) {
  const { findings } = lint(await workTreeSnapshot(new Git(root, root)), defaultConfig());
  for (const [id, files] of Object.entries(expected).filter(([id]) => id === "*" || RULE_IDS.includes(id))) {
    const reported = findings.filter(({ rule, severity }) => (id === "*" ? severity !== "advice" : rule === id));
    expect(sorted(reported.map(({ file }) => file)), id).toEqual(sorted(files));
  }
}

test.each(readCases([]).filter(([, { client = "claude" }]) => client === "claude"))("%s", (_, testCase) =>
  withRepository(testCase, async (root) => {
    (testCase.plugin ? expectPlugin : expectLoading)(root, testCase);
    if (testCase.expect) await expectFindings(root, testCase.expect);
  }),
);
