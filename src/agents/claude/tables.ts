// Claude Code's names and limits. "Recorded" means a case in test/conformance shows it; "documented" is from
// code.claude.com/docs, August 2026.

import { words } from "../../support/wording.ts";

/** The client that the recorded facts were checked against. */
export const CLIENT_VERSION = "2.1.358";

/** What the user adds to the tables, for a client that is newer than this release. */
export type NewerNames = Record<"tools" | "keys" | "events" | "models", readonly string[]>;

/** Recorded. */
export const MAX_HOPS = 4;
export const MAX_MEMORY_BYTES = 4 * 1024 * 1024;
export const MAX_SUBAGENT_BYTES = 1024 * 1024;
export const MAX_SUBAGENT_NAME = 256;

/** In the order in which they load. Rules come before the last one. */
export const CLAUDE_FILES = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"] as const;
export const AGENTS_FILES = ["AGENTS.md", ".claude/AGENTS.md"] as const;

/** The user's choice of instruction files; the first is the default. Recorded. */
export const INSTRUCTION_MODES = [
  "claude-md-or-agents-md",
  "claude-md-and-agents-md",
  "claude-md",
  "managed-only",
] as const;
export type InstructionMode = (typeof INSTRUCTION_MODES)[number];

/** Besides these, only a file without an extension loads. Recorded. */
export const LOADABLE_EXTENSIONS: ReadonlySet<string> = new Set(
  words(`
    .md .txt .text .rst .adoc .asciidoc .org .tex .latex .json .yaml .yml .toml .ini .cfg .conf .config .env .properties
    .xml .csv .html .htm .css .scss .sass .less .sql .graphql .gql .proto .js .mjs .cjs .jsx .ts .mts .cts .tsx .vue
    .svelte .astro .ejs .hbs .pug .jade .py .pyi .pyw .rb .erb .rake .go .rs .java .kt .kts .scala .cs .swift .c .h .cpp
    .cc .cxx .hpp .hxx .php .pl .pm .dart .ex .exs .erl .hrl .clj .cljs .cljc .edn .hs .lhs .elm .ml .mli .f .f90 .f95
    .for .lua .r .sh .bash .zsh .fish .ps1 .bat .cmd .gradle .sbt .cmake .make .makefile .lock .log .diff .patch
  `),
);

export const TOOLS: readonly string[] = [
  // Documented. Some depend on the plan or the platform.
  ...words(`
    Agent Artifact AskUserQuestion Bash CronCreate CronDelete CronList Edit EndConversation EnterPlanMode EnterWorktree
    ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP Monitor NotebookEdit PowerShell
    PushNotification Read ReadMcpResourceTool RemoteTrigger ReportFindings ScheduleWakeup SendMessage SendUserFile
    ShareOnboardingGuide Skill TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch
    WaitForMcpServers WebFetch WebSearch Workflow Write
  `),
  // From sdk-tools.d.ts in the client's npm package.
  ...words(`
    OfferChromeSetup Projects ProposeGoal ProposeSkills ReadMcpResourceDirTool ReadNotifications RefreshMcpTools
    ShowOnboardingRolePicker
  `),
  // Seen in the client, which offers them only in some modes.
  ...words("SendUserMessage StructuredOutput"),
];

/** Old names that still resolve. Recorded. */
export const RENAMED_TOOLS: ReadonlyMap<string, string> = new Map([
  ["Task", "Agent"],
  ["KillShell", "TaskStop"],
  ["KillBash", "TaskStop"],
]);

/** Old names that resolve to nothing (recorded), each with the tool that does its work now. */
export const RETIRED_TOOLS: ReadonlyMap<string, string> = new Map([
  ["MultiEdit", "Edit"],
  ["LS", "Glob"],
  ["NotebookRead", "Read"],
  ["TodoRead", "TaskList"],
  ["BashOutput", "Read"],
  ["SlashCommand", "Skill"],
]);

/** Documented, except `omitClaudeMd`, which was seen in the client. */
export const SUBAGENT_KEYS: readonly string[] = words(`
  name description tools disallowedTools model permissionMode maxTurns skills mcpServers hooks memory background effort
  isolation color initialPrompt omitClaudeMd
`);
export const SKILL_KEYS: readonly string[] = words(`
  name description when_to_use argument-hint arguments disable-model-invocation user-invocable allowed-tools
  disallowed-tools model effort context agent background hooks paths shell metadata license compatibility
`);
export const STYLE_KEYS: readonly string[] = words("name description keep-coding-instructions force-for-plugin");
export const PERMISSION_MODES = "default manual acceptEdits auto dontAsk bypassPermissions plan";

/** The aliases, in any letter case. Recorded. */
export const MODELS: readonly string[] = words("sonnet opus haiku fable inherit best opusplan");

/** Recorded, except `fork`, `Bash` and `claude-code-guide`, which exist only in some modes or versions. */
export const BUILT_IN_AGENTS: readonly string[] = words(
  "claude Explore general-purpose Plan statusline-setup fork Bash claude-code-guide",
);
/** Recorded. */
export const BUILT_IN_SKILLS: readonly string[] = words(`
  batch claude-api code-review dataviz debug deep-research doctor fewer-permission-prompts init loop plugin-authoring
  review run run-skill-generator security-review simplify update-config verify workflow-authoring
`);

/** The most characters of a skill's description and `when_to_use` together that the model gets. Recorded. */
export const MAX_LISTED_DESCRIPTION = 1536;

/** From the vendor's Agent SDK for this client. */
export const HOOK_EVENTS: readonly string[] = words(`
  SessionStart Setup InstructionsLoaded UserPromptSubmit UserPromptExpansion MessageDisplay PreToolUse PermissionRequest
  PostToolUse PostToolUseFailure PostToolBatch PermissionDenied PreSkillShellCommand Notification SubagentStart
  SubagentStop TaskCreated TaskCompleted Stop StopFailure Interrupt TeammateIdle ConfigChange CwdChanged DirectoryAdded
  FileChanged WorktreeCreate WorktreeRemove PreCompact PostCompact PreModelSwitch PostModelSwitch SessionEnd Elicitation
  ElicitationResult
`);

/** The events whose matcher is compared with one of a few values. From the same source. */
export const MATCHED_VALUES: ReadonlyMap<string, readonly string[]> = new Map([
  ["SessionStart", words("startup resume clear compact fork")],
  ["SessionEnd", words("clear resume logout prompt_input_exit other")],
  ["Setup", words("init maintenance")],
  ["PreCompact", words("manual auto")],
  ["PostCompact", words("manual auto")],
  ["ConfigChange", words("user_settings project_settings local_settings policy_settings skills")],
  ["InstructionsLoaded", words("session_start nested_traversal path_glob_match include compact")],
]);

/** Events whose matcher names tools. Documented. */
export const TOOL_EVENTS: readonly string[] = words(
  "PreToolUse PermissionRequest PostToolUse PostToolUseFailure PermissionDenied",
);

/** The events whose hooks can have an `if`. It is tested against a tool call, or against a skill's shell command. */
export const CONDITION_EVENTS: readonly string[] = [...TOOL_EVENTS, "PreSkillShellCommand"];

/** A malformed hook of one of these discards the whole file that declares it. Recorded. */
export const GUARD_EVENTS: readonly string[] = ["PreToolUse", "PermissionRequest", "PreSkillShellCommand"];

/** A `prompt` or `agent` hook of one of these never runs. Recorded. */
export const EVENTS_WITHOUT_MODEL: readonly string[] = words(
  "SessionStart Setup InstructionsLoaded SubagentStart MessageDisplay SessionEnd",
);
