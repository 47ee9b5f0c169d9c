// A probe is one small input and whether the real client made it work. Each kind has a file of them, one to a line.
import fs from "node:fs";
import path from "node:path";

const json = JSON.stringify;
const marker = [{ hooks: [{ type: "command", command: "touch fired-marker" }] }];
const settings = (value) => ({ ".claude/settings.json": typeof value === "string" ? value : json(value) });
const manifest = (value) => (typeof value === "string" ? value : json({ name: "p", ...value }));
const parts = {
  "p/commands/c.md": "Text.\n",
  "p/agents/a.md": "---\nname: a\ndescription: d\n---\nText.\n",
  "p/skills/s/SKILL.md": "---\ndescription: d\n---\nText.\n",
  "p/hooks/hooks.json": json({ hooks: { SessionStart: marker } }),
};
const INTERPRETERS = { ".sh": "bash", ".js": "node", ".mjs": "node", ".ts": "node", ".py": "python3" };
const fired = (root) => fs.existsSync(path.join(root, "fired-marker"));

/** `works` gets the project's root, `observe`, which runs a conversation, and `command`, which runs a subcommand. */
export const KINDS = {
  // Is the file kept?
  settings: {
    rules: ["settings-dropped"],
    files: (input) =>
      settings({ permissions: { deny: ["Read(./a.txt)"] }, ...input, hooks: input.hooks ?? { SessionStart: marker } }),
    works: async (root, { observe }) => (await observe({ read: ["a.txt"] })).deniedReads.length > 0 || fired(root),
  },
  // Does the hook run in a conversation that reads a file?
  hooks: {
    rules: ["hook-never-runs", "settings-dropped"],
    files: ({ event = "PostToolUse", matcher, ...handler }) =>
      settings({ hooks: { [event]: [{ matcher, hooks: [{ ...marker[0].hooks[0], ...handler }] }] } }),
    works: (root, { observe }) => observe({ read: ["a.txt"] }).then(() => fired(root)),
  },
  // Is the model asked by a hook of this type, in a conversation that launches a subagent?
  "model-hooks": {
    rules: ["hook-never-runs"],
    files: ({ event, type }) => ({
      ...settings({ hooks: { [event]: [{ hooks: [{ type, prompt: "marker-prompt" }] }] } }),
      "CLAUDE.md": "Text.\n",
    }),
    works: async (_, { observe }) =>
      json((await observe({ agent: "general-purpose", launch: { args: ["--init"] } })).requests).includes(
        "marker-prompt",
      ),
  },
  // Does the script stop the reading of a.txt, the prompt, or the end of the turn?
  guards: {
    rules: ["hook-never-blocks", "hook-script"],
    files: ({ event = "PreToolUse", file = "guard.sh", script, ...handler }) => {
      const command = `${INTERPRETERS[path.extname(file)]} "$CLAUDE_PROJECT_DIR"/${file}`;
      const hooks = [{ type: "command", command, ...handler }];
      return { ...settings({ hooks: { [event]: [{ matcher: "Read", hooks }] } }), [file]: script ?? "" };
    },
    async works(_, { observe }, { event }) {
      const seen = await observe({
        read: ["a.txt"],
        launch: { env: { PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin` } },
      }).catch((error) => {
        if (event !== "UserPromptSubmit") throw error;
      });
      return !seen || seen.deniedReads.length > 0 || seen.requests.main.length !== 2;
    },
  },
  // Does the deny rule stop the tool that it names from reading a.txt, or from making fired-marker?
  permissions: {
    rules: ["ineffective-permission"],
    files: (rule) => settings({ permissions: { deny: [rule] } }),
    async works(root, { observe }, rule) {
      if (!/bash|write|edit/i.test(rule)) return (await observe({ read: ["a.txt"] })).deniedReads.length > 0;
      const call = /bash/i.test(rule)
        ? { name: "Bash", input: { command: "touch fired-marker b | cat" } }
        : { name: "Write", input: { file_path: "fired-marker", content: "" } };
      await observe({ calls: [call], settings: { permissions: { allow: ["Bash", "Edit", "Write"] } } });
      return !fired(root);
    },
  },
  // Is the server listed? Without approval it is not started.
  mcp: {
    rules: ["mcp-config"],
    files: (input) => ({ ".mcp.json": typeof input === "string" ? input : json({ mcpServers: { probe: input } }) }),
    works: (_, { command }) => /^probe: /m.test(command("mcp", "list")),
  },
  // Does the plugin's skill load?
  plugins: {
    rules: ["plugin-manifest", "mcp-config"],
    files: (input) => ({ ...parts, "p/.claude-plugin/plugin.json": manifest(input) }),
    works: async (_, { observe }) => (await observe({ plugin: "p" })).commands.some((name) => name.endsWith(":s")),
  },
  // Can the plugin be installed?
  marketplaces: {
    rules: ["plugin-manifest"],
    files: ({ entry, ...input }) => ({
      ...parts,
      "p/.claude-plugin/plugin.json": manifest({}),
      ".claude-plugin/marketplace.json": json({
        ...{ name: "m", owner: { name: "o" }, plugins: [{ name: "p", source: "./p", ...entry }] },
        ...input,
      }),
    }),
    works: (_, { command }) =>
      /added/.test(command("plugin", "marketplace", "add", "./")) &&
      /installed plugin/.test(command("plugin", "install", "p@m")),
  },
};

export const fileOf = (kind) => path.join(import.meta.dirname, `${kind}.jsonl`);

export const readProbes = (kind) =>
  fs
    .readFileSync(fileOf(kind), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
