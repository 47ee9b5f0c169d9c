import { expect, test } from "vitest";
import { plugin, testerOf } from "../../support/memory.ts";

const { messages, places } = testerOf("plugin-manifest");
const marketplace = (...plugins) => ({
  ".claude-plugin/marketplace.json": JSON.stringify({ name: "m", owner: { name: "o" }, plugins }),
});

test("a path that leads nowhere, or out of the plugin", () => {
  expect(places(plugin({ commands: ["./gone"] }))).toEqual(["p/.claude-plugin/plugin.json:1:25-33"]);
  expect(messages({ ...plugin({ skills: "./../shared" }), "shared/a": "" })).toEqual([
    "`skills` names ./../shared, which is outside the plugin",
  ]);
  expect(places({ ...plugin({ commands: "./built" }), ".gitignore": "built/\n" })).toEqual([]);
});

test("a plugin that a marketplace lists is reported once", () => {
  expect(messages({ ...plugin({ version: 1 }), ...marketplace({ name: "p", source: "./p" }) })).toEqual([
    "Claude Code does not load this plugin: `version` must be text, not 1",
  ]);
});

test("an entry's name is its own, and a remote source is not looked for", () => {
  const remote = { name: "p", source: { source: "github", repo: "a/b" } };
  expect(messages(marketplace(remote))).toEqual([]);
  expect(messages(marketplace(remote, remote))).toEqual([
    "The plugin `p` cannot be installed: an earlier entry has its name",
  ]);
});
