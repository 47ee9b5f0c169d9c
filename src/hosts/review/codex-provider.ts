// Codex is started without the user's configuration, which holds their MCP servers and hooks. Their choice of model and
// provider must still count, or the text would go to a service that they did not choose.
import fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "smol-toml";
import { messageOf, UsageError } from "../../support/errors.ts";

type Table = Record<string, unknown>;

const KEPT = [
  ...["model", "model_reasoning_effort", "model_provider", "openai_base_url", "chatgpt_base_url"],
  ...["cli_auth_credentials_store", "forced_login_method", "forced_chatgpt_workspace_id", "analytics"],
];

/** Those settings as values for `-c`, and the variables that they name. Throws `UsageError` if the file cannot be read. */
export function codexProvider(): { settings: string[]; env: Record<string, string> } {
  const all = readConfig(join(process.env.CODEX_HOME || join(homedir(), ".codex"), "config.toml"));
  const config = { ...all, ...tableAt(all.profiles, all.profile) };
  const kept: Table = Object.fromEntries(KEPT.map((key) => [key, config[key]]));
  const env: Record<string, string> = {};
  const provider = tableAt(config.model_providers, config.model_provider);
  if (provider) {
    // Other users of the machine can read a command line, so credentials travel in variables.
    const variableFor = (value: unknown): string => {
      const name = `AGENTS_LINT_CODEX_${Object.keys(env).length}`;
      env[name] = String(value);
      return name;
    };
    const { experimental_bearer_token: token, http_headers: headers = {}, ...rest } = provider;
    const named = Object.entries(headers as Table).map(([header, value]) => [header, variableFor(value)] as const);
    rest.env_http_headers = { ...Object.fromEntries(named), ...(rest.env_http_headers as Table) };
    if (token) rest.env_key ??= variableFor(token);
    kept.model_providers = { [String(config.model_provider)]: rest };
  }
  const settings = Object.entries(kept).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${inline(value)}`,
  );
  return { settings, env };
}

function readConfig(path: string): Table {
  try {
    return fs.existsSync(path) ? parse(new TextDecoder().decode(fs.readFileSync(path))) : {};
  } catch (error) {
    // The lines after the first quote the file, which may hold a key.
    throw new UsageError(`cannot read ${path}: ${messageOf(error).split("\n")[0]}`);
  }
}

function tableAt(tables: unknown, name: unknown): Table | undefined {
  return typeof name === "string" ? (tables as Record<string, Table> | undefined)?.[name] : undefined;
}

/** A value as TOML on one line. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(",")}]`;
  if (typeof value !== "object" || !value) return JSON.stringify(value);
  const fields = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}=${inline(inner)}`);
  return `{${fields.join(",")}}`;
}
