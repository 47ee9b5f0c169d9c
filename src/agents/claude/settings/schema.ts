// The values of settings.json. The keys are those of `Settings` in the vendor's Agent SDK for the client version in
// ../tables.ts; which wrong values discard the file is recorded in test/conformance/probes.
import {
  ANYTHING,
  arrayOf,
  depending,
  FLAG,
  NUMBER,
  numberThat,
  objectOf,
  oneOf,
  recordOf,
  TEXT,
  type Schema,
} from "../../../syntax/schema.ts";
import { lazy } from "../../../support/collections.ts";
import { PERMISSION_MODES } from "../tables.ts";
import { addedMarketplaces, marketplaceList, pluginConfigs, sandbox, textOrList } from "./nested-schemas.ts";

export const PERMISSION_LISTS = ["allow", "deny", "ask"] as const;
export type PermissionList = (typeof PERMISSION_LISTS)[number];

const TEXT_KEYS = `$schema apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh
  gcpAuthRefresh processWrapper attributionProject model prUrlTemplate otelHeadersHelper outputStyle language
  advisorModel agent minimumVersion requiredMinimumVersion requiredMaximumVersion downloadsMirrorUrl plansDirectory
  timeFormat timeZone autoMemoryDirectory claudeMd pluginTrustMessage`;

const FLAG_KEYS = `respectGitignore syncClaudeAiSkills syncClaudeAiPlugins wslInheritsWindowsSettings includeCoAuthoredBy
  includeGitInstructions enforceAvailableModels enableAllProjectMcpServers disableClaudeAiConnectors disableBundledSkills
  disableAllHooks disableReplyCheck disableAgentView disableRemoteControl disableWorkflows disableArtifact enableArtifact
  enableWorkflows workflowKeywordTriggerEnabled disableSkillShellExecution disableWindowsBashCommandSplit
  bashEditDiffEnabled respondToBashCommands allowManagedHooksOnly allowManagedPermissionRulesOnly
  allowManagedMcpServersOnly allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp disableCommandPluginSources
  disableSideloadFlags allowNestedModelAccessUnderForceLogin forceRemoteSettingsRefresh skipWebFetchPreflight
  spinnerTipsEnabled syntaxHighlightingDisabled terminalTitleFromRename alwaysThinkingEnabled fastMode
  fastModePerSessionOptIn promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept channelsEnabled
  prefersReducedMotion autoMemoryEnabled autoDreamEnabled showThinkingSummaries skipDangerousModePermissionPrompt verbose
  autoCompactEnabled precomputeCompactionEnabled idleCompaction switchModelsOnFlag autoContinueAtUsageLimit
  autoScrollEnabled wheelScrollAccelerationEnabled fileCheckpointingEnabled showTurnDuration showMessageTimestamps
  terminalProgressBarEnabled todoFeatureEnabled remoteControlAtStartup isolatePeerMachines autoUploadSessions
  inputNeededNotifEnabled agentPushNotifEnabled skipAutoPermissionPrompt useAutoModeDuringPlan voiceEnabled`;

const LIST_KEYS = `fallbackModel availableModels allowedHttpHookUrls httpHookAllowedEnvVars pluginSuggestionMarketplaces
  companyAnnouncements claudeMdExcludes`;

export const PERMISSION_KEYS = `${PERMISSION_LISTS.join(" ")} defaultMode additionalDirectories disableBypassPermissionsMode`;

/** One of these with a wrong value discards the file. */
export const strictSettings = lazy((): Record<string, Schema> => {
  const texts = arrayOf(TEXT);
  const command = { type: oneOf("command"), command: TEXT };
  return {
    [TEXT_KEYS]: TEXT,
    [FLAG_KEYS]: FLAG,
    [LIST_KEYS]: texts,
    "cleanupPeriodDays skillListingMaxDescChars": numberThat(
      (n) => Number.isInteger(n) && n > 0,
      "a whole number above 0",
    ),
    desktopSessionCleanupPeriodDays: numberThat((n) => Number.isInteger(n) && n >= 0, "a whole number"),
    skillListingBudgetFraction: numberThat((n) => n > 0 && n <= 1, "a number above 0 and up to 1"),
    feedbackSurveyRate: numberThat((n) => n >= 0 && n <= 1, "a number from 0 to 1"),
    env: objectOf(),
    // `depending` builds a large schema only for a file that has its key.
    pluginConfigs: depending(pluginConfigs),
    forceLoginOrgUUID: textOrList(),
    "enabledMcpjsonServers disabledMcpjsonServers": depending((value) => (Array.isArray(value) ? texts : ANYTHING)),
    "strictKnownMarketplaces allowedMarketplaces blockedMarketplaces": depending(marketplaceList),
    sshConfigs: arrayOf(
      objectOf({ id: TEXT, name: TEXT, sshHost: TEXT }, { sshPort: NUMBER, "sshIdentityFile startDirectory": TEXT }),
    ),
    allowedChannelPlugins: arrayOf(objectOf({ marketplace: TEXT, plugin: TEXT })),
    "disableAutoMode disableDeepLinkRegistration": oneOf("disable"),
    "parentSettingsBehavior managedSourcesBehavior": oneOf("first-wins merge"),
    workflowSizeGuideline: oneOf("unrestricted small medium large"),
    defaultShell: oneOf("bash powershell"),
    feedbackDrafts: oneOf("notify quiet off"),
    autoUpdatesChannel: oneOf("latest stable rc"),
    tui: oneOf("default fullscreen"),
    daemonColdStart: oneOf("transient ask"),
    defaultView: oneOf("chat transcript"),
    permissions: objectOf(
      {},
      {
        [PERMISSION_LISTS.join(" ")]: arrayOf(),
        defaultMode: oneOf(PERMISSION_MODES),
        additionalDirectories: texts,
        "disableBypassPermissionsMode disableAutoMode": oneOf("disable"),
        "blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting webFetchAllowRulesSkipAsk":
          FLAG,
      },
    ),
    attribution: depending((value) =>
      typeof value === "boolean" ? FLAG : objectOf({}, { "commit pr": TEXT, sessionUrl: FLAG }),
    ),
    statusLine: objectOf(command, { padding: NUMBER, hideVimModeIndicator: FLAG }),
    fileSuggestion: objectOf(command),
    modelOverrides: recordOf(TEXT),
    skillOverrides: recordOf(oneOf("on name-only user-invocable-only off")),
    enabledPlugins: recordOf(depending((value) => (Array.isArray(value) ? texts : FLAG))),
    "extraKnownMarketplaces additionalMarketplaces": depending(addedMarketplaces),
    worktree: objectOf({}, { "symlinkDirectories sparsePaths": texts, baseRef: oneOf("fresh head") }),
    spinnerVerbs: objectOf({ mode: oneOf("append replace"), verbs: texts }),
    remote: objectOf({}, { defaultEnvironmentId: TEXT }),
    voice: objectOf({}, { "enabled autoSubmit": FLAG, mode: oneOf("hold tap") }),
    autoMode: objectOf({}, { "allow soft_deny hard_deny environment": texts, classifyAllShell: FLAG }),
    sandbox: depending(sandbox),
  };
});

/** A wrong value of one of these is passed over, and the rest of the file holds. */
export const lenientSettings = lazy((): Record<string, Schema> => ({
  effortLevel: oneOf("low medium high xhigh"),
  maxEffortLevel: oneOf("low medium high xhigh max"),
  viewMode: oneOf("default verbose focus"),
  editorMode: oneOf("normal vim"),
  teammateMode: oneOf("auto tmux iterm2 in-process"),
  forceLoginMethod: oneOf("claudeai console gateway"),
  "promptCacheTtl subagentPromptCacheTtl": oneOf("5m 1h"),
  extraKnownMarketplaces: recordOf(objectOf({ source: objectOf() })),
}));
