// The models of the agents that a project is for, and every instruction file that reaches any of them.
import type { Sources } from "../syntax/document-cache.ts";
import type { Document } from "../syntax/document.ts";
import { groupBy, lazy, uniqueBy } from "../support/collections.ts";
import { extensionOf, isMarkdown, isWithin, nameOf } from "../support/paths.ts";
import type { Candidate } from "./claude/discovery.ts";
import { memoryFileOf } from "./claude/instructions/memory-file.ts";
import type { ClaudeModel, InstructionFile } from "./claude/model.ts";
import { ScopeIndex } from "./claude/scope/scope-index.ts";
import { scopeOfLoaded } from "./claude/session.ts";
import { CodexModel } from "./codex/model.ts";
import type { Discovery } from "./common/discovery.ts";
import type { Globs } from "./common/globs.ts";
import type { Delivery } from "./common/model.ts";
import { CopilotModel } from "./copilot/model.ts";
import { CursorModel } from "./cursor/model.ts";
import { GeminiModel } from "./gemini/model.ts";
import type { OtherAgent } from "./names.ts";
import type { AgentsInUse } from "./in-use.ts";

/** `loads` are the ways in which Claude Code gets it, and `deliveries` those in which the others do. */
export interface AgentFile extends InstructionFile {
  deliveries: Delivery[];
}

/** The paths that an agent opens, or would enter if they were folders. */
const OPENED: Record<OtherAgent, RegExp> = {
  codex: /^(AGENTS(\.override)?\.md|\.codex\/config\.toml|\.(codex|agents)\/skills(\/[^/.]+(\/SKILL\.md)?)?)$/,
  gemini: /^(GEMINI\.md|\.gemini\/settings\.json|\.(gemini|agents)\/skills(\/[^/.]+(\/SKILL\.md)?)?)$/,
  cursor: /^(AGENTS\.md|\.cursorrules|\.cursor\/rules(\/(.+\.mdc|[^.]+))?)$/,
  copilot: /^\.github\/(copilot-instructions\.md|instructions(\/(.+\.instructions\.md|[^.]+))?)$/,
};

export class Agents {
  readonly discovery: Discovery;
  /** Each is undefined unless the project is for that agent. */
  readonly codex: CodexModel | undefined;
  readonly gemini: GeminiModel | undefined;
  readonly cursor: CursorModel | undefined;
  readonly copilot: CopilotModel | undefined;
  readonly deliveries: readonly Delivery[];
  /** The `SKILL.md` files that the others find. */
  readonly skills: readonly Document[];
  /** Every file that any of them reads or tries to. */
  readonly documents: readonly Document[];
  readonly scopes: ScopeIndex;
  readonly #instructions = lazy(() => merged(this.claude.instructions, this.deliveries));
  readonly #byFile = lazy(() => new Map(this.instructions.map((entry) => [entry.file, entry])));

  constructor(
    sources: Sources,
    readonly claude: ClaudeModel,
    readonly inUse: AgentsInUse,
  ) {
    const discovery = (this.discovery = inUse.discovery);
    this.scopes = new ScopeIndex(sources.snapshot);
    this.codex = inUse.uses("codex") ? new CodexModel(sources, discovery) : undefined;
    this.gemini = inUse.uses("gemini") ? new GeminiModel(sources, discovery) : undefined;
    this.cursor = inUse.uses("cursor") ? new CursorModel(sources, discovery) : undefined;
    // An AGENTS.md is Copilot's own only where it is not there for another agent.
    const ownsAgentsMd = !this.codex && !this.cursor;
    this.copilot = inUse.uses("copilot") ? new CopilotModel(sources, discovery, ownsAgentsMd) : undefined;

    const models = [this.codex, this.gemini, this.cursor, this.copilot].flatMap((model) => model ?? []);
    this.deliveries = models.flatMap(({ deliveries }) => deliveries);
    this.skills = [...(this.codex?.skills ?? []), ...(this.gemini?.skills ?? [])].flatMap(
      ({ document }) => document ?? [],
    );
    this.documents = [
      ...new Set([
        ...claude.documents,
        ...this.deliveries.map(({ document }) => document),
        ...models.flatMap(({ documents }) => documents),
        ...this.skills,
      ]),
    ];
  }

  /** Claude Code's come first, in the order in which they load. */
  get instructions(): readonly AgentFile[] {
    return this.#instructions();
  }

  /** `file` is a real path. */
  fileAt(file: string): AgentFile | undefined {
    return this.#byFile().get(file);
  }

  /** The paths that the others open. */
  opened(): Candidate[] {
    const used = (Object.keys(OPENED) as OtherAgent[]).filter((agent) => this[agent]);
    return used.flatMap((agent) => this.discovery.matching(OPENED[agent]));
  }

  /** Whether some one agent, at work on some one file, always has both in context. */
  loadTogether(a: AgentFile, b: AgentFile): boolean {
    return (
      this.claude.loadTogether(a, b) ||
      a.deliveries.some((first) =>
        b.deliveries.some((second) => first.agent === second.agent && this.#overlap(first, second)),
      )
    );
  }

  /** Also where only some of Copilot's clients do, which read the other agents' files besides their own. */
  mayLoadTogether(a: AgentFile, b: AgentFile): boolean {
    const borrows = (own: AgentFile, other: AgentFile): boolean =>
      own.deliveries.some(
        (first) => first.agent === "copilot" && lentToCopilot(other).some((second) => this.#overlap(first, second)),
      );
    return this.loadTogether(a, b) || borrows(a, b) || borrows(b, a);
  }

  filesOf(globs: Globs): ReadonlySet<string> {
    return this.scopes.filesOf(globs, "");
  }

  #overlap(a: Occasion, b: Occasion): boolean {
    if (!isWithin(a.folder, b.folder) && !isWithin(b.folder, a.folder)) return false;
    // What is picked for a task is sure to meet only what is there for all such tasks.
    if (a.when === "on-request") return b.when === "always" && isWithin(b.folder, a.folder);
    if (b.when === "on-request") return this.#overlap(b, a);
    if (a.when === "always") return b.when === "always" || this.#overlap(b, a);
    if (b.when === "always" && isWithin(b.folder, a.folder)) return true;
    const filesB = b.when === "always" ? undefined : this.filesOf(b.when);
    return [...this.filesOf(a.when)].some((file) => filesB?.has(file) ?? isWithin(b.folder, file));
  }
}

type Occasion = Pick<Delivery, "folder" | "when">;

/** Whether a file is instructions in Markdown, whatever its extension, and not imported data. */
export function isProse({ file, deliveries }: AgentFile): boolean {
  return isMarkdown(file) || deliveries.some(({ kind, path }) => kind !== "import" || extensionOf(path) === ".mdc");
}

/** A rule's name, which its copies for other agents share. */
export function stemOf(file: string): string {
  return nameOf(file).replace(/(\.instructions)?\.mdc?$/i, "");
}

function merged(claudeFiles: readonly InstructionFile[], deliveries: readonly Delivery[]): AgentFile[] {
  const byFile = groupBy(deliveries, ({ document }) => document.path);
  const known = new Set(claudeFiles.map(({ file }) => file));
  const others = uniqueBy(deliveries, ({ document }) => document.path)
    .filter(({ document }) => !known.has(document.path))
    .map(({ document }) => ({ file: document.path, memory: memoryFileOf(document), loads: [] }));
  return [...claudeFiles, ...others].map((entry) => ({ ...entry, deliveries: byFile.get(entry.file) ?? [] }));
}

function lentToCopilot({ loads, deliveries }: AgentFile): Occasion[] {
  const ofClaude = loads.filter((loaded) => !scopeOfLoaded(loaded) && !loaded.origin.path.includes(".local."));
  return [
    ...ofClaude.map(({ origin }): Occasion => ({ folder: origin.folder, when: "always" })),
    ...deliveries.filter(({ path, kind }) => kind === "instructions" && /^(AGENTS|GEMINI)\.md$/.test(nameOf(path))),
  ];
}
