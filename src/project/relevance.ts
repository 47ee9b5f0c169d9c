import { kindOfManifest } from "./references/manifests.ts";

const OTHER_AGENTS = /(^|\/)(GEMINI\.md|\.geminiignore)$|(^|\/)\.(codex|gemini|cursor)\//;

/** Besides the agent files and what Makefiles and justfiles include, the rules read only these. An edit of any other file introduces nothing. */
export function isReadByRules(file: string): boolean {
  const isOurs =
    /(^|\/)(agents-lint\.[\w.]+|\.gitignore|(CLAUDE|AGENTS)[\w.]*)$|(^|\/)(\.claude[\w-]*|docs\/agents|hooks)\//.test(
      file,
    );
  return isOurs || OTHER_AGENTS.test(file) || kindOfManifest(file) !== undefined;
}
