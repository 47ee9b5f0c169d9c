// Probes of the other clients' settings, hooks, MCP servers, subagents, commands and skills. See docs/agent-setup.md.
import fs from "node:fs";
import path from "node:path";

export const PROBED_CLIENTS = ["codex", "gemini", "copilot"];

export const fileOf = (client) => path.join(import.meta.dirname, `${client}.jsonl`);

export function readProbes(client) {
  return fs
    .readFileSync(fileOf(client), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** A probe's files as text. One that is given as an object is JSON. */
export function filesOf({ files }) {
  const textOf = (content) => (typeof content === "string" ? content : JSON.stringify(content));
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [name, textOf(content)]));
}
