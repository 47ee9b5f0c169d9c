import { expect, test } from "vitest";
import { plugin, settings, testerOf } from "../../support/memory.ts";

const { messages, places } = testerOf("mcp-config");
const db = { db: { command: "db-mcp" } };
const json = JSON.stringify;

test("a command that holds its arguments cannot start, but a path may have spaces", () => {
  const server = (command) => ({ ".mcp.json": json({ mcpServers: { db: { command } } }) });
  expect(places(server("npx -y db"))).toEqual([".mcp.json:1:32-43"]);
  expect(places(server("C:\\Program Files\\db.exe"))).toEqual([]);
});

test("servers in a file that is not read, unless they are also where it is", () => {
  const stray = { ...settings({ mcpServers: db }), ".claude/mcp.json": json({ mcpServers: db }) };
  expect(places(stray)).toEqual([".claude/mcp.json:1:2-14", ".claude/settings.json:1:2-14"]);
  expect(places({ ...stray, ".mcp.json": json({ mcpServers: db }) })).toEqual([]);
  expect(places({ ...stray, "CLAUDE.md": "Start with `--mcp-config .claude/mcp.json`.\n" })).toHaveLength(1);
});

test("a plugin may leave out the key, and its entries are still checked", () => {
  expect(messages({ ...plugin(), "p/.mcp.json": json(db) })).toEqual([]);
  expect(messages({ ...plugin(), "p/.mcp.json": json({ db: { url: "https://example.com" } }) })).toEqual([
    "The server `db` does not load: it has a `url` and no `type`",
  ]);
});

test("other programs' files are theirs", () => {
  const servers = json({ servers: db });
  expect(places({ ".mcp.json": servers, "Shop.sln": "", ".vscode/mcp.json": servers, "mcp.json": servers })).toEqual(
    [],
  );
});
