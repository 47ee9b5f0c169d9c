// What a project's instruction files tell the agent, and where they disagree.
import { isProse, stemOf, type AgentFile, type Agents } from "../agents/agents.ts";
import { scopeOfLoaded } from "../agents/claude/session.ts";
import { findConflicts, type Conflict, type Placed } from "../prose/conflicts.ts";
import { CHOICES } from "../prose/data/choices.ts";
import { wordsOf } from "../prose/lexicon.ts";
import type { Sentence } from "../prose/prose.ts";
import { reachOf, topicsOf, type Reach } from "../prose/terms.ts";
import { lazy } from "../support/collections.ts";
import { nameOf } from "../support/paths.ts";
import type { ProjectSettings } from "./project.ts";
import { instructionsIn } from "../prose/sentences.ts";

export class Directions {
  readonly #files = lazy(() =>
    this.agents.instructions.filter((entry) => isProse(entry) && !this.settings.ignores(entry.file)),
  );

  readonly all = lazy((): Placed<AgentFile>[] =>
    this.files.flatMap((source) => {
      const instructions = instructionsIn(source.memory.document);
      if (!instructions.length) return [];
      const place = homeOf(source);
      // The title of the main file is the project's name.
      const isMain = !place && /^(CLAUDE|AGENTS|GEMINI|copilot-instructions|\.cursorrules)\b/.test(nameOf(source.file));
      const named = reachOfName(isMain ? "" : `${stemOf(source.file)} ${instructions[0]?.sentence.title ?? ""}`);
      // The name and title of a file that loads everywhere are all that narrows it.
      const [home, narrowing] = place ? [new Set([...place, ...named]), []] : [new Set<never>(), named];
      const titled = place || isMain ? [] : topicsOf(wordsOf(instructions[0]?.sentence.title ?? ""));
      return instructions.map((instruction) => ({
        source,
        claim: {
          ...instruction,
          home,
          topics: [...instruction.topics, ...titled],
          reach: new Set([...instruction.reach, ...narrowing]),
        },
      }));
    }),
  );

  readonly conflicts = lazy((): Conflict[] =>
    findConflicts(this.all(), [...CHOICES, ...this.settings.choices], (a, b) =>
      this.agents.mayLoadTogether(a, b),
    ).filter((conflict) => this.#counts(conflict)),
  );

  constructor(
    readonly agents: Agents,
    readonly settings: ProjectSettings,
  ) {}

  /** The Markdown files, in the order in which they load. */
  get files(): readonly AgentFile[] {
    return this.#files();
  }

  #counts({ earlier, later, isCertain }: Conflict): boolean {
    const [a, b] = [earlier, later].map(({ span }) => this.agents.fileAt(span.file));
    if (!a || !b || a === b) return true;
    const lineOf = ({ memory: { document } }: AgentFile, { span }: Sentence): string =>
      document.slice(document.lineAt(span.start)).trim();
    // Two cells of one row are one statement, in a copy of the table too.
    if (later.form === "cell" && lineOf(a, earlier) === lineOf(b, later)) return false;
    // Files that were written for different agents, and that only some clients join, must surely conflict.
    return isCertain || this.agents.loadTogether(a, b);
  }
}

/** Undefined for a file that loads at every start. */
function homeOf({ loads, deliveries, file }: AgentFile): Reach | undefined {
  const ways = loads.length
    ? loads.map((loaded) => ({ folder: loaded.origin.folder, globs: scopeOfLoaded(loaded)?.globs }))
    : deliveries.map(({ folder, when }) => ({
        folder,
        globs: typeof when === "string" ? undefined : when.globs.map((glob) => glob.replace(/^\/|\/\*\*$/g, "")),
      }));
  if (ways.some(({ folder, globs }) => !folder && !globs)) return undefined;
  const places = ways.flatMap(({ folder, globs = [] }) => [folder, ...globs]).filter(Boolean);
  const folders = (ways.length ? places : [file]).flatMap((place) => /^[^*]+(?=\/|$)/.exec(place)?.[0] ?? []);
  return new Set([...reachOfName(places.join(" ")), ...folders.map((folder) => `folder:${folder}` as const)]);
}

function reachOfName(name: string): Reach {
  return new Set(name.split(/[\s./_*-]+/).flatMap((part) => [...reachOf(wordsOf(part))]));
}
