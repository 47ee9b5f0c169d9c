// How each client is asked one question, with as few tools, hooks and MCP servers as it allows.
// test/conformance/review.mjs tries these flags on the real clients.
import { answerSchema } from "../../review/answer.ts";
import { codexProvider } from "./codex-provider.ts";

export type ClientName = "claude" | "codex" | "gemini";

export interface Invocation {
  args: string[];
  /** Written into the empty folder in which the client starts. */
  files?: Record<string, string>;
  env?: Record<string, string>;
  /** The model's answer, or the client's own account of a failure. */
  read(stdout: string, stderr: string): { answer?: unknown; failure?: unknown };
}

const ROLE = "Do the review that the input describes, and answer with JSON only.";

const CODEX_FEATURES_OFF = [
  ...["shell_tool", "unified_exec", "view_image", "multi_agent", "goals", "sleep_tool", "image_generation"],
  ...["tool_suggest", "hooks", "browser_use", "computer_use", "apps", "plugins"],
];

export const CLIENTS: Record<ClientName, () => Invocation> = {
  claude: () => ({
    args: [
      ...["-p", "--safe-mode", "--setting-sources", "user", "--tools", "", "--strict-mcp-config"],
      ...["--disable-slash-commands", "--no-session-persistence", "--system-prompt", ROLE],
      ...["--output-format", "json", "--json-schema", answerSchema()],
    ],
    read(stdout) {
      const { structured_output: structured, result, is_error: isError, subtype } = objectIn(stdout);
      if (isError) return { failure: result ?? subtype };
      return { answer: structured ? JSON.stringify(structured) : result };
    },
  }),

  codex() {
    const { settings, env } = codexProvider();
    return {
      args: [
        ...["exec", "--ephemeral", "--ignore-user-config", "--ignore-rules", "--skip-git-repo-check"],
        ...["-s", "read-only", "--output-schema", "schema.json"],
        ...['web_search="disabled"', "project_doc_max_bytes=0", "agents.enabled=false", ...settings].flatMap(
          (setting) => ["-c", setting],
        ),
        ...CODEX_FEATURES_OFF.flatMap((feature) => ["--disable", feature]),
        "-",
      ],
      files: { "schema.json": answerSchema() },
      env,
      read: (stdout) => ({ answer: stdout }),
    };
  },

  gemini: () => ({
    args: ["-p", ROLE, "-o", "json", "--admin-policy", "deny.toml", "-e", "none", "--allowed-mcp-server-names", "none"],
    files: {
      "deny.toml": '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n',
      ".gemini/settings.json": JSON.stringify({ hooksConfig: { enabled: false }, skills: { enabled: false } }),
    },
    // In a folder that it does not trust, the client passes over these settings and runs the user's hooks.
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
    read(stdout, stderr) {
      // A failure is JSON too, at the end of stderr.
      const { response, error } = objectIn(stdout.trim() || stderr.slice(stderr.lastIndexOf("\n{") + 1));
      return { answer: response, failure: (error as { message?: unknown } | undefined)?.message };
    },
  }),
};

/** Empty if the text is no JSON object. A list of events, which Claude Code prints if it is set to be verbose, gives its last. */
function objectIn(text: string): Record<string, unknown> {
  try {
    return { ...([JSON.parse(text)].flat().at(-1) as object) };
  } catch {
    return {};
  }
}
