// Windsurf's hooks, workflows and skills. All of this follows its documentation, so nothing is an error.
import { depending, isObject, objectOf, TEXT } from "../../syntax/schema.ts";
import type { SetupFormat } from "../common/setup/format.ts";

const GUARDS = "pre_read_code pre_write_code pre_run_command pre_mcp_tool_use pre_user_prompt";
const inBothFolders = (path: string): string[] => [`.devin/${path}`, `.windsurf/${path}`];

export const WINDSURF_SETUP: readonly SetupFormat[] = [
  // https://docs.devin.ai/desktop/cascade/hooks
  {
    kind: "settings",
    paths: inBothFolders("hooks.json"),
    syntax: "jsonc",
    rejection: { effect: "does not run the hooks in this file" },
    hooks: {
      under: "hooks",
      events: `${GUARDS} post_read_code post_write_code post_run_command post_mcp_tool_use post_cascade_response
        post_cascade_response_with_transcript post_setup_worktree`,
      guards: GUARDS,
      shape: "flat",
      handler: () =>
        depending((hook) => objectOf({ [isObject(hook) && "powershell" in hook ? "powershell" : "command"]: TEXT })),
      folderKey: "working_directory",
    },
  },
  // https://docs.devin.ai/desktop/cascade/workflows
  { kind: "command", paths: inBothFolders("workflows/*.md"), syntax: "lenient-front-matter" },
  // https://docs.devin.ai/desktop/cascade/skills
  {
    kind: "skill",
    paths: inBothFolders("skills/*/SKILL.md"),
    syntax: "lenient-front-matter",
    rejection: { effect: "cannot offer this skill" },
    schema: () => objectOf({ description: TEXT }),
  },
  // https://docs.devin.ai/cli/extensibility/mcp/configuration
  { kind: "settings", paths: [".devin/mcp_config.json"], syntax: "jsonc", servers: { under: ["mcpServers"] } },
];
