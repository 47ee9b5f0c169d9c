// Generated projects, for the benchmark and for the build's warm-up. The same call gives the same project.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

export const EDIT = "- Always wrap errors with their cause.\n";

const SUBJECTS = "orders invoices sessions prices customers carts refunds shipments coupons reviews taxes".split(" ");
const SENTENCES = [
  (subject, n) => `- Always validate the ${subject} in \`src/${subject}/step${n % 5}.ts\` before you store them.`,
  (subject, n) => `- Never cache ${subject} for more than ${n + 2} seconds in the worker w${n}, unless a test says so.`,
  (subject, n) => `The **${subject}** module talks to [service ${n}](docs/architecture.md), and retries on failure.\n`,
  (subject, n) => `- Prefer \`load${n}()\` over raw queries when you read ${subject}; run \`npm run test\` afterwards.`,
  (subject, n) => `\n\`\`\`sh\nnpm run build -- --only ${subject}${n}\n\`\`\`\n`,
  (subject, n) => `- Usá siempre \`registro${n}\` para los ${subject}, y no edites \`src/${subject}/\` a mano.`,
  (subject, n) => `\n| Queue | Holds |\n| --- | --- |\n| q${n} | pending ${subject} |\n\n## More on ${subject} ${n}\n`,
];

/** What most real guides open with. One path, one script, one name and one version in it are stale. */
const OVERVIEW = `## Stack

- Node 18, TypeScript 5.4 and Vitest. Totals come from \`computeTotal()\`, and the key from \`SHOP_API_KEY\`.
- There are 2 skills. Use the \`agent-0\` subagent after a change, and see [the layers](docs/architecture.md#architecture).

\`\`\`
src/
├── orders/        # checkout
│   └── step0.ts
└── billing/
    └── tax.ts
\`\`\`

## Orders in \`src/orders/\`

1. Read \`docs/architecture.md\` first.
2. Keep \`src/orders/totals.ts\` free of side effects.
3. Run \`npm run lint\`.

`;

const GUARD = `#!/bin/sh
command=$(jq -r .tool_input.command)
if echo "$command" | grep -q "push --force"; then
  echo "No force pushes." >&2
  exit 2
fi
`;

function prose(sentences, seed) {
  const lines = Array.from({ length: sentences }, (_, index) => {
    const n = seed * 1000 + index;
    return SENTENCES[index % SENTENCES.length](SUBJECTS[(n * 7) % SUBJECTS.length], n);
  });
  return `${lines.join("\n")}\n`;
}

const repeat = (times, filesOf) => Object.assign({}, ...Array.from({ length: times }, (_, n) => filesOf(n)));

function definitions(pairs, sentences, folder) {
  return repeat(pairs, (n) => ({
    [`${folder}/agents/agent-${n}.md`]: `---\nname: agent-${n}\ndescription: Reviews part ${n}. Use it after a change.\ntools: Read, Grep, Bash\nmodel: sonnet\n---\n${prose(sentences, n)}`,
    [`${folder}/skills/skill-${n}/SKILL.md`]: `---\nname: skill-${n}\ndescription: >\n  Releases part ${n}\nallowed-tools: [Read]\n---\n${prose(sentences, n)}`,
  }));
}

/** Ten agent files, with a mistake or two, beside `sources` files of code. */
export function typicalProject(sources = 55) {
  const guard = { type: "command", command: 'sh "$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh', timeout: 10 };
  return {
    ".gitignore": "node_modules/\ndist/\n",
    "package.json": JSON.stringify({
      scripts: { build: "tsc", test: "vitest" },
      engines: { node: ">=20" },
      devDependencies: { typescript: "^5.4.0", vitest: "^4.0.0", prettier: "^3.0.0" },
    }),
    "package-lock.json": "{}",
    "README.md": "# Shop\n",
    "CLAUDE.md": `@AGENTS.md\n\n# Shop\n\n<!-- For people. -->\n\n${prose(30, 1)}- Never run \`git push --force\`.\n`,
    "AGENTS.md": `# Shop\n\n${OVERVIEW}## Conventions\n\n${prose(50, 2)}`,
    "docs/architecture.md": "# Architecture\n",
    ".claude/rules/orders.md": `---\npaths:\n  - "src/orders/**/*.ts"\n---\n${prose(10, 3)}`,
    ".claude/rules/style.md": prose(10, 4),
    ".claude/hooks/guard.sh": GUARD,
    ".claude/settings.json": JSON.stringify({
      permissions: { allow: ["Bash(npm run test:*)"], deny: ["Read(./.env)"] },
      hooks: { PreToolUse: [{ matcher: "Bash|Edit", hooks: [guard] }] },
    }),
    ".mcp.json": JSON.stringify({ mcpServers: { db: { command: "db-mcp", args: ["--read-only"] } } }),
    ...definitions(2, 20, ".claude"),
    ...repeat(sources, (n) => ({
      [`src/${SUBJECTS[n % SUBJECTS.length]}/${n < 55 ? "" : `part${n % 97}/`}step${n < 55 ? n % 5 : n}.ts`]: `export const n = ${n};\n`,
    })),
  };
}

/** A marketplace of plugins, each with eight agent files of about 8 KB. */
export function marketplace(plugins) {
  const entries = Array.from({ length: plugins }, (_, n) => ({ name: `p${n}`, source: `./plugins/p${n}` }));
  return {
    ...typicalProject(),
    ".claude-plugin/marketplace.json": JSON.stringify({ name: "shop", owner: { name: "shop" }, plugins: entries }),
    ...repeat(plugins, (n) => definitions(4, 105, `plugins/p${n}`)),
  };
}

/** Git's variables would lead a command in a hook to the repository that is being committed to. */
export function withoutGitVariables() {
  const kept = Object.entries(process.env).filter(([name]) => !/^(GIT_|NODE_EXTRA_CA_CERTS$|NODE_OPTIONS$)/.test(name));
  return { ...Object.fromEntries(kept), GIT_CONFIG_GLOBAL: "/dev/null" };
}

/** Writes the files, and commits them. */
export function layOut(root, files) {
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"];
  for (const args of [
    ["init", "-q"],
    ["add", "-A"],
    [...identity, "commit", "-q", "--no-verify", "-m", "start"],
  ])
    execFileSync("git", args, { cwd: root, env: withoutGitVariables(), stdio: "ignore" });
}
