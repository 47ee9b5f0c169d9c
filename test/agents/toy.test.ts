// A new agent needs only its own folder and its place in the registry.
import fs from "node:fs";
import { expect, test, vi } from "vitest";
import agentIds from "../../src/agents/ids.precomputed.ts";
import { runUnify } from "../../src/hosts/cli/unify-command.ts";
import { context } from "../../src/hosts/library/index.ts";
import { notes, rulesOf, testerOf, withFrontMatter } from "../support/memory.ts";
import { folder } from "../support/repository.ts";

vi.mock("../../src/agents/registry.ts", async (original) => ({
  AGENTS: [...(await original()).AGENTS, (await import("./toy/agent.ts")).toy],
}));

const rule = (text) => withFrontMatter("files: src/**", text);

test("the general rules cover its files and those that they point to", () => {
  expect(rulesOf({ "TOY.md": notes(201) })).toEqual(["max-lines"]);
  expect(rulesOf({ "TOY.md": { link: "gone.md" } })).toEqual(["broken-symlink"]);
  expect(rulesOf({ "TOY.md": "Tax is in `src/tax.ts`.\n", "src/a.ts": "" })).toEqual(["stale-path"]);
  expect(rulesOf({ "TOY.md": "Tax: .toy/tax.md\n", ".toy/tax.md": "A\u202Eb.\n" })).toEqual(["hidden-text"]);
  expect(
    rulesOf({ "TOY.md": "Always use pnpm.\n", ".toy/rules/a.md": rule("Never use pnpm.\n"), "src/a.ts": "" }),
  ).toEqual([expect.stringContaining("contradiction")]);
  expect(rulesOf({ "TOY.md": "Always use pnpm.\n", "CLAUDE.md": "Never use pnpm.\n" })).toEqual([]);
});

test("messages name it", () => {
  const shared = "- Prices are in cents.\n- Ids are strings.\n- Dates are in UTC.\n";
  expect(testerOf("startup-budget").messages({ "TOY.md": "word ".repeat(8000) })).toEqual([
    expect.stringContaining("at every start of Toy"),
  ]);
  expect(testerOf("agent-divergence").messages({ "CLAUDE.md": shared, "TOY.md": `${shared}- Tax is last.\n` })).toEqual(
    [expect.stringContaining("1 line only for Toy")],
  );
});

test("the configuration, the flag and `context` take it", async () => {
  expect(agentIds()).toContain("toy");
  expect(rulesOf({ "TOY.md": notes(201), "CLAUDE.md": notes(201) }, { agents: ["toy"] })).toEqual(["max-lines"]);
  const files = { "TOY.md": "A.\n", "api/TOY.md": "B.\n", ".toy/rules/a.md": rule("C.\n") };
  expect(await context({ root: folder(files).root, agent: "toy", read: ["src/a.ts"] })).toMatchObject({
    startup: [{ file: "TOY.md", text: "A." }],
    onRead: [{ file: ".toy/rules/a.md", text: "C." }],
    onDemand: [{ file: "api/TOY.md" }],
  });
});

test("unify gives it a link", async () => {
  const project = folder({ "AGENTS.md": notes(5), "TOY.md": notes(6) });
  expect(await runUnify({ root: project.root, yes: true })).toBe(0);
  expect([fs.readlinkSync(project.path("TOY.md")), project.read("TOY.md")]).toEqual(["AGENTS.md", notes(6)]);
});
