// Seeded generators of agent files, from pieces that matter to the parsers.
import fc from "fast-check";

export const runs = (times) => ({ seed: 7, numRuns: Number(process.env.PROPERTY_RUNS ?? times) });

/** The pieces are split at "¦". */
const textOf = (...lists) =>
  fc.array(fc.constantFrom(...lists.join("¦").split("¦")), { maxLength: 25 }).map((chosen) => chosen.join(""));

export const markdown = textOf(
  "\n¦\n¦\n\n¦ ¦ ¦  ¦\t¦- ¦1. ¦> ¦# ¦---¦```¦`¦**¦_¦[¦](x)¦(¦)¦\\¦<b>¦<!--¦-->¦é🙂¦|¦\u202E",
  "@¦@a.md¦@A.md¦@gone.md¦@docs/b.md¦@c.json¦Use tabs.¦Never use tabs.¦Usá el agente `x`.¦`src/b.ts`¦`npm run x`",
  "<!-- agents-lint-disable-next-line import-missing -->",
);

const yaml = textOf(
  "\n¦\n¦ ¦\n  - ¦\t¦,¦, ¦[¦]¦{¦}¦(¦)¦\"¦'¦*¦&¦!¦#¦:¦: ¦|¦\\¦---¦é",
  "\npaths: ¦\nglobs: ¦\ntools: ¦\nname: a¦\ndescription: ¦\nallowed_tools: ¦\nmodel: ¦\nhooks:\n  Stop: ¦\napplyTo: ",
  "Task¦bash¦./src/**¦**/*.ts¦src/[a]",
);

const definition = fc
  .tuple(fc.constantFrom("", "", "", "\n", "# T\n"), yaml, markdown)
  .map(([lead, front, body]) => `${lead}---\n${front}\n---\n${body}`);

const shell = textOf(
  "$CLAUDE_PROJECT_DIR¦${CLAUDE_PROJECT_DIR}¦/a.sh¦./a.sh¦ ¦ ¦\"¦'¦`¦$(¦)¦&&¦|¦;¦\\¦\n¦sh -c ¦cd ¦$FILE¦é¦[[ -f ¦]]",
);
const rule = textOf('Bash¦read¦Write¦mcp__a¦(¦)¦:*¦*¦ ¦|¦.env¦,¦"¦[');
const loose = (...likely) =>
  fc.oneof({ arbitrary: fc.oneof(...likely), weight: 8 }, { arbitrary: fc.jsonValue({ maxDepth: 2 }), weight: 1 });
const some = (item) => loose(fc.array(item, { maxLength: 2 }));
const fields = (model) => loose(fc.record(model, { requiredKeys: [] }));

const handler = loose(
  fc.record(
    { type: fc.constant("command"), command: shell, if: rule, timeout: fc.nat() },
    { requiredKeys: ["type", "command"] },
  ),
);
const entries = some(fields({ matcher: loose(rule), hooks: some(handler) }));
const hooks = fields({ PreToolUse: entries, stop: entries, SessionStart: entries });
const servers = fields({ a: fields({ command: loose(shell), url: fc.constant("u"), args: some(shell) }) });
const paths = some(fc.constantFrom("./a.md", "./..", "a", "./"));

/** Now and then with a slip of the hand. */
const json = (value) =>
  fc.tuple(value, fc.nat(), fc.constantFrom("", "", "", "", ",", "//", '"', "}")).map(([data, seed, slip]) => {
    const text = JSON.stringify(data, undefined, 1);
    const place = text.lastIndexOf("\n", seed % (text.length + 1));
    return place < 0 ? text : text.slice(0, place) + slip + text.slice(place);
  });

export const PROJECTS = {
  instructions: fc.record({
    "CLAUDE.md": markdown,
    "a.md": markdown,
    ".claude/rules/r.md": definition,
    ".claude/agents/s.md": definition,
  }),
  settings: fc.record({
    ".claude/settings.json": json(
      fields({ hooks, permissions: fields({ deny: some(rule) }), permission: fields({ allow: some(rule) }) }),
    ),
    ".claude/skills/s/SKILL.md": definition,
    ".mcp.json": json(fields({ mcpServers: servers, servers })),
    ".claude-plugin/plugin.json": json(fields({ name: fc.constant("p"), hooks, agents: paths, skills: paths })),
    ".claude-plugin/marketplace.json": json(
      fields({ plugins: some(fields({ name: fc.constant("p"), source: loose(fc.constant("./")) })) }),
    ),
  }),
  "other agents": fc.record({
    "AGENTS.md": markdown,
    "GEMINI.md": markdown,
    ".cursor/rules/r.mdc": definition,
    ".github/instructions/r.instructions.md": definition,
    ".codex/config.toml": textOf('\n¦[tui]¦project_doc_max_bytes¦project_doc_fallback_filenames¦ = ¦9¦["a.md"]¦"¦#'),
  }),
};

export const complete = (files) => ({ "docs/b.md": "B.\n", "c.json": "{}", "src/a.ts": "", "a.sh": "", ...files });
