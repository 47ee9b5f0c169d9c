// Claude Code, as recorded in test/conformance.
// https://code.claude.com/docs
import { uniqueBy } from "../../support/collections.ts";
import type { Agent, AgentModel, Load, Workspace } from "../common/agent.ts";
import { importSpelling } from "../common/mentions.ts";
import { claudeContext, startupOf } from "./context.ts";
import { FILES, isSkillMaterial } from "./files.ts";
import type { Loaded } from "./instructions/loader.ts";
import { ClaudeModel } from "./model.ts";
import { claudePowers } from "./powers/powers.ts";
import { scopeOfLoaded } from "./session.ts";
import { ClaudeSetup } from "./setup.ts";

export interface ClaudeFiles extends AgentModel {
  model: ClaudeModel;
  setup: ClaudeSetup;
}

const OPENED = new RegExp(
  "^(CLAUDE(\\.local)?\\.md|AGENTS\\.md|\\.claude" +
    "(/(CLAUDE\\.md|AGENTS\\.md|settings(\\.local)?\\.json" +
    "|(rules|agents|commands)(/(.+/)?([^/]+\\.md|[^/.]+))?" +
    "|skills(/[^/.][^/]*(/SKILL\\.md)?)?))?)$",
);

export const claudeCode: Agent<ClaudeFiles> = {
  id: "claude",
  title: "Claude Code",
  mainFiles: ["CLAUDE.md"],
  folders: [".claude"],
  files: FILES,
  signs: /^(\.claude|CLAUDE\.md$)/,
  opens: OPENED,
  // Misspelt names count too.
  detect: ({ snapshot }) => snapshot.some(/(^|\/)(\.claude|claude[._-](local\.)?md|\.mcp\.json$)/i),
  // It also reads an AGENTS.md in a project that has no file for any one agent.
  isDefault: true,
  passesOver: isSkillMaterial,
  budgetHelp:
    "Shorten the largest files, or move text that concerns only some files into a rule with `paths:`. If a large file is imported, remove the `@` before its path.",
  // `unify` writes an import, because the client stops reading AGENTS.md by itself once anyone adds a CLAUDE.local.md.
  bridge: { importOf: (file, source) => `@${importSpelling(file, source)}` },
  load(workspace) {
    const model = new ClaudeModel(workspace, workspace.discovery);
    const setup = new ClaudeSetup(workspace, model);
    const definitions = model.definitions.map(({ document, path, kind, owner, inPlugin }) =>
      workspace.loadOf(document, { path, kind, folder: owner, inPlugin, when: "on-request" }),
    );
    return {
      model,
      setup,
      loads: [...instructionLoads(workspace, model), ...definitions, ...scriptLoads(workspace, setup)],
      documents: [...model.documents, ...setup.documents],
      instructions: model.instructions,
      candidates: model.candidates,
      imports: model.imports,
      startup: () => startupOf(model.session),
      powers: () => claudePowers(setup),
    };
  },
  context: claudeContext,
};

function instructionLoads({ loadOf }: Workspace, { folders }: ClaudeModel): Load[] {
  const loads = new Map<Loaded | undefined, Load>();
  const all = folders.flatMap(({ always, scoped }) => [...always, ...scoped]);
  for (const loaded of all) {
    const { file, memory, origin, chain, isSetting } = loaded;
    if (!memory || isSetting) continue;
    const { folder } = origin;
    const kind = chain.length ? "import" : origin.kind === "rule" ? "rule" : "instructions";
    const [path, when] = [chain.length ? file : origin.path, scopeOfLoaded(loaded) ?? ("always" as const)];
    loads.set(loaded, loadOf(memory.document, { path, kind, folder, when, globsFrom: folder, sent: memory }));
  }
  // A scoped rule comes after the files that it imports, so parents are set once all loads exist.
  for (const [loaded, load] of loads) load.parent = loads.get(loaded?.chain.at(-1)?.from);
  return [...loads.values()];
}

/** The scripts that hooks run. A compiled program has no text to lint, and is left out. */
function scriptLoads({ open, loadOf }: Workspace, setup: ClaudeSetup): Load[] {
  const loads = setup.hooks().flatMap(({ scripts, set }) =>
    scripts
      .flatMap((use) => setup.findScript(use, set) ?? [])
      .map(open)
      .filter(({ text }) => text && !text.includes("\0"))
      .map((script) =>
        loadOf(script, { kind: "script", when: "on-event", folder: set.folder ?? "", inPlugin: set.inPlugin }),
      ),
  );
  return uniqueBy(loads, ({ document }) => document);
}
