// The keys of `.codex/config.toml` and the values that they take. Each type is recorded in test/conformance/probes/setup.
// https://developers.openai.com/codex/config-reference
// https://github.com/openai/codex/blob/main/codex-rs/core/config.schema.json
import { lazy } from "../../support/collections.ts";
import {
  absent,
  ANYTHING,
  arrayOf,
  depending,
  FLAG,
  isObject,
  kindsBy,
  NUMBER,
  numberThat,
  objectOf,
  oneOf,
  orNull,
  recordOf,
  TEXT,
  type Schema,
} from "../../syntax/schema.ts";

export const CONFIG_FILE = ".codex/config.toml";
export const NAMES_KEY = "project_doc_fallback_filenames";
export const BYTES_KEY = "project_doc_max_bytes";
export const PROMPT_KEY = "model_instructions_file";

export const EVENTS = `PreToolUse PermissionRequest PostToolUse PreCompact PostCompact SessionStart SessionEnd UserPromptSubmit
  SubagentStart SubagentStop Stop Interrupt PreModelRequest PostModelRequest`;

/** No table but a profile has a key of these names. */
export const ONLY_AT_TOP = `${NAMES_KEY} ${BYTES_KEY} ${PROMPT_KEY} approval_policy sandbox_mode developer_instructions
  model_reasoning_effort model_reasoning_summary model_verbosity model_context_window project_root_markers`;

export const TOP_KEYS = `${ONLY_AT_TOP} model review_model model_auto_compact_token_limit tool_output_token_limit
  approvals_reviewer web_search personality service_tier file_opener compact_prompt instructions hide_agent_reasoning
  features agents hooks skills tools mcp_servers permissions sandbox_workspace_write shell_environment_policy history`;

/** The client reads these only from the user's own settings. */
export const NOT_IN_PROJECTS =
  "notify profile profiles model_provider model_providers openai_base_url chatgpt_base_url otel";

export const SERVER_KEYS = `command args env env_vars cwd url http_headers env_http_headers bearer_token_env_var enabled required
  enabled_tools disabled_tools startup_timeout_sec startup_timeout_ms tool_timeout_sec scopes oauth_resource tools`;

const whole = (): Schema => numberThat((value) => Number.isInteger(value) && value >= 0, "a whole number");

export const handler = lazy((): Schema =>
  kindsBy("type", {
    command: objectOf({ command: TEXT }, { timeout: orNull(whole()), async: FLAG, statusMessage: orNull(TEXT) }),
    mcp_tool: objectOf({ server: TEXT, tool: TEXT }),
    prompt: ANYTHING,
    agent: ANYTHING,
  }),
);

export const hooks = lazy((): Schema =>
  objectOf({}, { [EVENTS]: arrayOf(objectOf({}, { matcher: orNull(TEXT), hooks: arrayOf(handler()) })) }),
);

/** An entry with neither `command` nor `url` may add to one in the user's own settings. */
const server = lazy((): Schema => {
  const common = {
    "enabled required": FLAG,
    "enabled_tools disabled_tools": arrayOf(TEXT),
    "startup_timeout_sec tool_timeout_sec": NUMBER,
  };
  const local = objectOf(
    { command: TEXT },
    {
      ...common,
      args: arrayOf(TEXT),
      env: recordOf(TEXT),
      cwd: TEXT,
      "url http_headers bearer_token_env_var": absent("beside `command`"),
    },
  );
  const remote = objectOf(
    { url: TEXT },
    {
      ...common,
      http_headers: recordOf(TEXT),
      "args env": absent("beside `url`"),
      bearer_token: absent("in favour of `bearer_token_env_var`"),
    },
  );
  const addition = objectOf({}, common);
  return depending((value) =>
    !isObject(value) ? addition : "command" in value ? local : "url" in value ? remote : addition,
  );
});

/** What a subagent's file may set too. */
export const sessionKeys = lazy((): Record<string, Schema> => ({
  [`model review_model model_reasoning_effort developer_instructions instructions compact_prompt ${PROMPT_KEY}`]: TEXT,
  [`${BYTES_KEY} tool_output_token_limit`]: whole(),
  "model_context_window model_auto_compact_token_limit": NUMBER,
  [`${NAMES_KEY} project_root_markers`]: arrayOf(TEXT),
  hide_agent_reasoning: FLAG,
  sandbox_mode: oneOf("read-only workspace-write danger-full-access"),
  approvals_reviewer: oneOf("user auto_review guardian_subagent"),
  model_reasoning_summary: oneOf("auto concise detailed none"),
  model_verbosity: oneOf("low medium high"),
  web_search: oneOf("disabled cached indexed live"),
  personality: oneOf("none friendly pragmatic"),
  file_opener: oneOf("vscode vscode-insiders windsurf cursor none"),
  // Some features take a table, and which of them do changes with each release.
  features: recordOf(depending((value) => (isObject(value) ? ANYTHING : FLAG))),
  sandbox_workspace_write: objectOf({}, { network_access: FLAG, writable_roots: arrayOf(TEXT) }),
  shell_environment_policy: objectOf({}, { inherit: oneOf("all core none"), set: recordOf(TEXT) }),
  history: objectOf({}, { persistence: oneOf("save-all none") }),
  mcp_servers: recordOf(server()),
  hooks: hooks(),
}));

export const config = lazy((): Schema =>
  objectOf(
    {},
    {
      ...sessionKeys(),
      approval_policy: depending((value) => (isObject(value) ? ANYTHING : oneOf("on-request on-failure never"))),
      agents: objectOf({}, { "max_threads max_depth": whole(), [`${ONLY_AT_TOP} model`]: objectOf() }),
      permissions: objectOf({}, { "allow ask deny": objectOf() }),
      skills: depending((value) => (isObject(value) ? objectOf({}, { config: arrayOf() }) : ANYTHING)),
    },
  ),
);
