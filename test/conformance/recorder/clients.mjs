// The clients that can be recorded. Each has a module of its name here, which exports `observe`.

/** `package` is the makers' npm package, `binary` its program below node_modules, and `variable` holds that program's path. */
export const CLIENTS = {
  claude: {
    package: "@anthropic-ai/claude-code",
    binary: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
    variable: "CLAUDE_BINARY",
  },
  codex: { package: "@openai/codex", binary: ".bin/codex", variable: "CODEX_BINARY" },
  gemini: { package: "@google/gemini-cli", binary: ".bin/gemini", variable: "GEMINI_BINARY" },
  copilot: {
    package: "@github/copilot",
    binary: `@github/copilot-linux-${process.arch}/copilot`,
    variable: "COPILOT_BINARY",
  },
  opencode: {
    package: "opencode-ai",
    binary: `opencode-linux-${process.arch}/bin/opencode`,
    variable: "OPENCODE_BINARY",
  },
  cline: { package: "cline", binary: `@cline/cli-linux-${process.arch}/bin/cline`, variable: "CLINE_BINARY" },
};

/** The path of a client's program. Throws if its variable is not set. */
export function binaryOf(client) {
  const { variable } = CLIENTS[client];
  if (!process.env[variable]) throw new Error(`set ${variable}: see docs/conformance.md`);
  return process.env[variable];
}
