// The code that each client's hooks run, for `hook-never-blocks` and `hook-fragile`.
import { namesInMatcher } from "../../src/agents/claude/hooks/matchers.ts";
import { CLAUDE_PROTOCOL } from "../../src/agents/claude/hooks/protocol.ts";
import type { ClaudeSetup } from "../../src/agents/claude/setup.ts";
import { programsOf, type ClientHook, type Program } from "../../src/agents/common/guards/programs.ts";
import { matchersOf } from "../../src/agents/common/programs.ts";
import type { Setup } from "../../src/agents/common/setup/setup.ts";
import type { Project } from "../../src/context/project.ts";
import { stringOf, valueOf } from "../../src/syntax/data.ts";

/** A script that several clients run is listed once for each, and for Claude Code first. */
export function hookProgramsOf({ setup, graph }: Project): Program[] {
  return [...programsOf(CLAUDE_PROTOCOL, hooksOfClaude(setup)), ...graph.setups.flatMap(programsIn)];
}

function hooksOfClaude(setup: ClaudeSetup): ClientHook[] {
  const settings = setup.settings.map(({ document }) => document);
  return setup.hooks().map((hook) => ({
    ...hook,
    command: valueOf(hook.handler, "command"),
    found: hook.scripts.flatMap((use) => setup.findScript(use, hook.set) ?? []).map((path) => setup.sources.open(path)),
    tools: namesInMatcher(stringOf(valueOf(hook.group, "matcher")) ?? "") ?? ["*"],
    settings: [...settings, hook.set.document],
  }));
}

function programsIn(setup: Setup): Program[] {
  const protocol = setup.hooks()[0]?.file.format.hooks?.protocol;
  if (!protocol) return [];
  const hooks = setup.hooks().map((hook) => ({
    ...hook,
    command: hook.command?.value,
    found: setup.scriptsOf(hook),
    tools: matchersOf(stringOf(hook.matcher)),
    settings: [hook.file.document],
    projectVariables: hook.file.format.hooks?.projectVariables,
    isNested: !!hook.file.folder,
  }));
  return programsOf(protocol, hooks);
}
