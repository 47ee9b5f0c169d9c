// Windsurf, also sold as Devin Desktop, as its documentation describes it. It needs an account, so it has not been recorded.
// https://docs.devin.ai/desktop/cascade/memories
import type { Agent } from "../common/agent.ts";
import { foldersOf, SHARED_FILES } from "../common/discovery.ts";
import { wholeFileAt } from "../common/loads.ts";
import { rulesWithModes, type ModeFormat } from "../common/modes.ts";
import { WINDSURF_SETUP } from "./setup.ts";

/** The most characters in a rule or a workflow. */
export const MAX_CHARACTERS = 12_000;

/** Only Devin's command-line client knows `agent`. No default is documented, so we count on no more than "manual". */
export const TRIGGER: ModeFormat = {
  key: "trigger",
  values: { always_on: "always", glob: "globs", model_decision: "described", agent: "described", manual: "manual" },
  fallback: "manual",
  globsKey: "globs",
};

export const windsurf: Agent = {
  id: "windsurf",
  title: "Windsurf",
  mainFiles: ["AGENTS.md", ".windsurfrules"],
  folders: [".windsurf", ".devin"],
  files: [/\.(windsurf|devin)(\/.*)?/, /\.windsurf[-_]?rules(\.md)?/, ...SHARED_FILES],
  signs: /^\.windsurf(rules$|\/|$)|^\.devin\/(rules|workflows|skills|hooks\.json)(\/|$)/,
  opens: /^(AGENTS\.md|\.windsurfrules|\.(windsurf|devin)\/(rules|workflows)(\/(.+\.md|[^.]+))?)$/,
  isUnconfirmed: true,
  budgetHelp:
    "Shorten the largest files, or move text that only some tasks need into a rule with `trigger: glob` or `trigger: model_decision`.",
  bridge: { ownFile: { path: ".windsurf/rules/windsurf.md", header: "---\ntrigger: always_on\n---\n\n" } },
  setup: WINDSURF_SETUP,
  load: (workspace) => ({
    loads: [
      ...wholeFileAt(workspace, { path: ".windsurfrules", folder: "" }, "rule"),
      ...workspace.discovery.matching(/^AGENTS\.md$/).flatMap((file) => wholeFileAt(workspace, file)),
      ...foldersOf(workspace.discovery.matching(/^\.(windsurf|devin)(\/rules(\/|$)|$)/)).flatMap((folder) => {
        const preferred = rulesWithModes(workspace, folder, ".devin/rules", TRIGGER);
        const paths = new Set(preferred.map(({ path }) => path.replace(".devin/rules/", ".windsurf/rules/")));
        const others = rulesWithModes(workspace, folder, ".windsurf/rules", TRIGGER);
        return [...preferred, ...others.filter(({ path }) => !paths.has(path))];
      }),
    ],
  }),
};
