// Claude Code's names and limits. "Recorded" means a case in test/conformance shows it; "documented" is from
// code.claude.com/docs, August 2026.

/** The client that the recorded facts were checked against. */
export const CLIENT_VERSION = "2.1.358";

/** What the user adds to the tables, for a client that is newer than this release. */
export type NewerNames = Record<"tools" | "keys" | "events" | "models", readonly string[]>;

export const words = (text: string): string[] => text.trim().split(/\s+/);

/** Recorded. */
export const MAX_HOPS = 4;
export const MAX_MEMORY_BYTES = 4 * 1024 * 1024;
export const MAX_SUBAGENT_BYTES = 1024 * 1024;
export const MAX_SUBAGENT_NAME = 256;
export const MAX_BRACE_EXPANSIONS = 1000;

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

/** Documented. */
export const SUBAGENT_KEYS: readonly string[] = words(`
  name description tools disallowedTools model permissionMode maxTurns skills mcpServers hooks memory background effort
  isolation color initialPrompt
`);

/** Events whose matcher names tools. Documented. */
export const TOOL_EVENTS: readonly string[] = words(
  "PreToolUse PermissionRequest PostToolUse PostToolUseFailure PermissionDenied",
);

/** A malformed hook of one of these discards the whole file that declares it. Recorded. */
export const GUARD_EVENTS: readonly string[] = ["PreToolUse", "PermissionRequest"];
