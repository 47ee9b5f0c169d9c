// Values that are valid in a settings file, and that the client still does not use as they were meant.
import { excerpt, words } from "../../../support/wording.ts";
import { fieldsOf, stringOf, valueOf, type Data, type Field } from "../../../syntax/data.ts";
import type { Span } from "../../../syntax/span.ts";

/** `pluginConfigs` is recorded. The others are from the descriptions in the vendor's Agent SDK. */
const USER_KEYS = `pluginConfigs customHeadersHelper processWrapper modelPicker footerLinksRegexes spellcheck prependPlugins
  appendPlugins syncClaudeAiSkills syncClaudeAiPlugins askUserQuestionTimeout dialogExpiry forceLoginGatewayUrl`;
const MANAGED_KEYS = `policyHelper attributionProjectPolicy availableModelsMatch deniedModels modelPricing managedMcpServers
  disableWindowsBashCommandSplit desktopMcpServersListScope allowAllClaudeAiMcps disableCommandPluginSources
  disableSideloadFlags pluginSuggestionMarketplaces pluginRedirects gatewayInternalNetworks inferenceIdpOidc allowedProviders
  lockedEffortLevel downloadsMirrorUrl claudeMd pluginTrustMessage`;

/** `${NAME}`, or `$NAME` as a part of a path. */
const VARIABLE = /\$\{[A-Za-z_]\w*(:-[^{}]*)?\}|(?<=^|[:=\s])\$[A-Z_]{3,}(?=[/:]|$)/;
/** A shell expands these values later. */
const FOR_A_SHELL = /^(BASH_ENV|ENV|PS\d|\w*(COMMAND|CMD|PREFIX|TEMPLATE|FORMAT|EDITOR|PAGER))$/;

/** The fields that count only in the user's or in managed settings. */
export function keysNotForProjects(data: Data | undefined): { field: Field; owner: "user" | "managed" }[] {
  const [user, managed] = [words(USER_KEYS), words(MANAGED_KEYS)];
  return fieldsOf(data)
    .filter(({ key }) => user.includes(key) || managed.includes(key))
    .map((field) => ({ field, owner: user.includes(field.key) ? "user" : "managed" }));
}

export function ignoredValuesIn(
  data: Data | undefined,
  isInProject: boolean,
): { at: Span; subject: string; message: string; help: string }[] {
  const mode = valueOf(valueOf(data, "permissions"), "defaultMode");
  const modes = (mode && isInProject && /^(bypassPermissions|auto)$/.test(stringOf(mode) ?? "") ? [mode] : []).map(
    (value) => ({
      at: value.span,
      subject: "permissions.defaultMode",
      message: `Claude Code ignores the mode \`${stringOf(value)}\` in a project's settings`,
      help: "Remove it. Each user can choose that mode in their own settings, or with `--permission-mode`.",
    }),
  );
  const variables = fieldsOf(valueOf(data, "env")).flatMap(({ key, keySpan, value }) =>
    VARIABLE.test(stringOf(value) ?? "") && !FOR_A_SHELL.test(key)
      ? {
          at: keySpan,
          subject: `env ${key}`,
          message: `Variables are not expanded in \`env\`, so \`${excerpt(key)}\` is set to this exact text, with the \`$\``,
          help: "Write the value without variables, or have a SessionStart hook append an `export` line to `$CLAUDE_ENV_FILE`.",
        }
      : [],
  );
  return [...modes, ...variables];
}
