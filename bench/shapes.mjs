// Large projects of many shapes, each a function from a size to its files. bench/scale.mjs lints them.
const times = (n, make, separator = "\n") => Array.from({ length: n }, (_, i) => make(i)).join(separator);
const list = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const files = (n, make) => Object.fromEntries(list(n / 4, make));
const memory = (text) => ({ "CLAUDE.md": text });
const settings = (value) => ({ ".claude/settings.json": JSON.stringify(value, null, 1) });
const header = (yaml, body = "Text.") => `---\n${yaml}\n---\n${body}\n`;
const hook = (command, matcher = "Bash") => ({ matcher, hooks: [{ type: "command", command }] });
/** A different word of letters for each number. */
const word = (i) => `z${[...i.toString(20)].map((digit) => "bcdfghjklmnpqrtvwxyz"[parseInt(digit, 20)]).join("")}o`;
const line = (piece) => (n) => memory(piece.repeat(n * 4));

export const SHAPES = {
  bullets: (n) => memory("- a\n".repeat(n * 4)),
  paragraphs: (n) => memory("a\n\n".repeat(n * 4)),
  "lines of a paragraph": line("some words\n"),
  "lines of a quote": line("> a\nb\n"),
  "blank lines": (n) => memory(`a${"\n".repeat(n * 8)}b`),
  "blank lines in front matter": (n) => ({ ".claude/rules/a.md": header(`a: b${"\n".repeat(n * 8)}c: d`) }),
  spaces: (n) => memory(`a${" ".repeat(n * 8)}b`),
  "one word": line("ab"),
  "one path": line("a/"),
  "open brackets": line("[a "),
  "open links": line("[a]("),
  "open comments": line("a <!-- "),
  "open tags": line("<a "),
  emphasis: (n) => memory(`@a.md [a](b) ${"*a _b ".repeat(n * 2)}`),
  backticks: (n) => memory(`@a.md <!-- agents-lint-enable --> ${"`".repeat(n * 8)}`),
  table: (n) => memory(`| a | b |\n|---|---|\n${times(n, (i) => `| \`src/${word(i)}.ts\` | Use it |`)}`),
  headings: (n) => memory(times(n, (i) => `## ${word(i)}\n\nUse ${word(i)} in \`src/\`.\n`)),
  "equal headings": (n) => memory(times(n, () => "## Release\n\n1. Run it\n2. Tag it\n")),
  links: (n) => memory(times(n, (i) => `- See [${word(i)}](docs/${word(i)}.md).`)),
  "links in a line": (n) => memory(times(n, (i) => `[${word(i)}](docs/${word(i)}.md)`, " ")),
  "link definitions": (n) => memory(times(n, (i) => `See [${word(i)}] @a.md\n\n[${word(i)}]: docs/${word(i)}.md\n`)),
  paths: (n) => ({ "src/a.ts": "", ...memory(times(n, (i) => `- Edit \`src/${word(i)}.ts\`.`)) }),
  "paths in a line": (n) => ({ "src/a.ts": "", ...memory(times(n, (i) => `\`src/${word(i)}.ts\``, " ")) }),
  commands: (n) => ({
    "package.json": JSON.stringify({ scripts: Object.fromEntries(list(n, (i) => [`a${word(i)}x`, "x"])) }),
    ...memory(`\`\`\`sh\n${times(n, (i) => `npm run ${word(i)}`)}\n\`\`\``),
  }),
  "changes of folder": (n) => ({ Makefile: "a:", ...memory(`\`\`\`sh\n${times(n, () => "cd a\nmake b")}\n\`\`\``) }),
  "missing imports": (n) => memory(times(n, (i) => `@docs/${word(i)}.md\n`)),
  "imports in a line": (n) => memory(times(n, (i) => `@docs/${word(i)}.md`, " ")),
  imports: (n) => ({
    ...memory(times(n / 4, (i) => `@docs/${word(i)}.md\n`)),
    ...files(n, (i) => [`docs/${word(i)}.md`, `Use ${word(i)}. @../CLAUDE.md`]),
  }),
  duplicates: (n) => memory(times(n, () => "- Always run the whole test suite before you commit.")),
  "near duplicates": (n) => memory(times(n, (i) => `- Always run the whole test suite before you commit ${word(i)}.`)),
  contradictions: (n) => memory(times(n / 2, (i) => `- Always use ${word(i)}.\n- Never use ${word(i)}.`)),
  quantities: (n) => memory(times(n, (i) => `- Keep functions under ${i + 1} lines.`)),
  choices: (n) => memory(times(n, (i) => `- Use ${i % 2 ? "npm" : "pnpm"} for ${word(i)}.`)),
  bans: (n) => memory(times(n / 2, (i) => `- Never run \`git ${word(i)}\`.\n- Run \`git a${word(i)}\`.`)),
  secrets: (n) => memory(times(n, (i) => `ghp_${word(i).padEnd(36, "A1b2C3d4E5f6G7h8I9j0KlMnOpQrStUv")}`)),
  "hidden text": (n) => memory(times(n, () => "a\u202Eb\u200B")),
  "next-line comments": (n) => memory(times(n, (i) => `<!-- agents-lint-disable-next-line -->\n@g${i}.md\n`)),
  "stacked comments": (n) => memory(times(n, () => "<!-- agents-lint-disable-next-line secret -->")),
  "disable comments": (n) =>
    memory(times(n, (i) => `<!-- agents-lint-disable -->\n@g${i}.md\n\n<!-- agents-lint-enable -->`)),
  rules: (n) => files(n, (i) => [`.claude/rules/${word(i)}.md`, `# A\n\n- Never use ${word(i)}.\n`]),
  "scoped rules": (n) => ({
    ...files(n, (i) => [`.claude/rules/${word(i)}.md`, header(`paths: "src/${word(i)}/**"`, "Always use tabs here.")]),
    ...files(n, (i) => [`src/${word(i * 2)}/a.ts`, ""]),
  }),
  "nested files": (n) => files(n, (i) => [`${word(i)}/${i % 2 ? "CLAUDE" : "AGENTS"}.md`, "Edit `src/a.ts` first."]),
  "nested conflicts": (n) =>
    files(n, (i) => [`${word(i)}/CLAUDE.md`, `Always run the whole test suite. Use ${i % 2 ? "npm" : "pnpm"}.`]),
  skills: (n) => files(n, (i) => [`.claude/skills/${word(i)}/SKILL.md`, header("description: d", `Run /${word(i)}x.`)]),
  subagents: (n) =>
    files(n, (i) => [`.claude/agents/${word(i)}.md`, header(`name: ${word(i)}\ndescription: d\nskills: [a${i}]`)]),
  "front matter keys": (n) => ({ ".claude/agents/a.md": header(times(n, (i) => `${word(i)}: a: b`)) }),
  globs: (n) => ({ "a.ts": "", ".claude/rules/a.md": header(`paths:\n${times(n, (i) => `- ${word(i)}/*`)}`) }),
  hooks: (n) => settings({ hooks: { PreToolUse: list(n, (i) => hook(`$CLAUDE_PROJECT_DIR/${word(i)}.sh $FILE`)) } }),
  "one hook": (n) => settings({ hooks: { Stop: [hook(times(n, (i) => `$CLAUDE_PROJECT_DIR/${i}.sh $FILE`, ";"))] } }),
  permissions: (n) =>
    settings({
      permissions: { allow: list(n, (i) => `Bash(${word(i)} *)`), deny: list(n, (i) => `Bash(${word(i * 2)} *)`) },
    }),
  "denied commands": (n) => ({
    ...memory(times(n, (i) => `- ${i % 2 ? "Run" : "Never run"} \`git ${word(i)} go\`.`)),
    ...settings({ permissions: { deny: list(n, (i) => `Bash(git ${word(i)} y *)`) } }),
  }),
  "denied paths": (n) => ({
    ...memory(times(n, (i) => `- ${i % 2 ? "Edit" : "Never edit"} \`src/${word(i)}.ts\`.`)),
    ...settings({ permissions: { deny: list(n, (i) => `Edit(lib/${word(i)}.ts)`) } }),
  }),
  "settings keys": (n) => settings({ env: Object.fromEntries(list(n, (i) => [word(i), [i]])) }),
  "unknown settings": (n) => settings(Object.fromEntries(list(n, (i) => [word(i), i]))),
  servers: (n) => ({ ".mcp.json": JSON.stringify({ mcpServers: Object.fromEntries(list(n, (i) => [word(i), {}])) }) }),
  "two agents": (n) => ({
    ...memory(times(n, (i) => `- Use ${word(i)} for this work.`)),
    "AGENTS.md": times(n, (i) => `- Use ${word(i * 2)} for this work.`),
    "GEMINI.md": times(n, (i) => `@./${word(i)}.md\n`),
  }),
};
