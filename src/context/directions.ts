// What a project's instruction files tell the agent, and where they disagree.
import { isMainFile, stemOf } from "../agents/paths.ts";
import { findConflicts, type Conflict, type Placed } from "../prose/conflicts.ts";
import { CHOICES, type Choice } from "../prose/data/choices.ts";
import { wordsOf } from "../prose/lexicon.ts";
import type { Sentence } from "../prose/prose.ts";
import { reachOf, topicsOf, type Reach } from "../prose/terms.ts";
import { lazy } from "../support/collections.ts";
import { isProse, type InstructionFile, type LoadGraph } from "./graph.ts";
import { instructionsIn } from "../prose/sentences.ts";

export class Directions {
  readonly #files = lazy(() =>
    this.graph.instructions.filter((entry) => isProse(entry) && !this.settings.ignores(entry.file)),
  );

  readonly all = lazy((): Placed<InstructionFile>[] =>
    this.files.flatMap((source) => {
      const instructions = instructionsIn(source.memory.document);
      if (!instructions.length) return [];
      const place = homeOf(source);
      // The title of the main file is the project's name.
      const isMain = !place && isMainFile(source.file);
      const named = reachOfName(isMain ? "" : `${stemOf(source.file)} ${instructions[0]?.sentence.title ?? ""}`);
      // A file that loads everywhere has no folder or globs, so only its name and title say what it is about.
      const none: Reach = new Set();
      const [home, narrowing] = place ? [new Set([...place, ...named]), none] : [none, named];
      const titled = place || isMain ? [] : topicsOf(wordsOf(instructions[0]?.sentence.title ?? ""));
      return instructions.map((instruction) => ({
        source,
        claim: {
          ...instruction,
          home,
          topics: [...instruction.topics, ...titled],
          reach: narrowing.size ? new Set([...instruction.reach, ...narrowing]) : instruction.reach,
        },
      }));
    }),
  );

  readonly conflicts = lazy((): Conflict[] =>
    findConflicts(this.all(), [...CHOICES, ...this.settings.choices], (a, b) =>
      this.graph.mayLoadTogether(a, b),
    ).filter((conflict) => this.#isWorthReporting(conflict)),
  );

  constructor(
    readonly graph: LoadGraph,
    readonly settings: { ignores(path: string): boolean | undefined; choices: readonly Choice[] },
  ) {}

  /** The Markdown files, in the order in which they load. */
  get files(): readonly InstructionFile[] {
    return this.#files();
  }

  #isWorthReporting({ earlier, later, isCertain }: Conflict): boolean {
    const [a, b] = [earlier, later].map(({ span }) => this.graph.fileAt(span.file));
    if (!a || !b || a === b) return true;
    const lineOf = ({ memory: { document } }: InstructionFile, { span }: Sentence): string =>
      document.slice(document.lineAt(span.start)).trim();
    // Two cells of one table row are one statement, even if each is read from a different copy of the table.
    if (later.form === "cell" && lineOf(a, earlier) === lineOf(b, later)) return false;
    // Between files that only some of an agent's clients load together, only a certain conflict counts.
    return isCertain || this.graph.loadTogether(a, b);
  }
}

/** The folders and topics that a file loads for, by the first agent that gets it. Undefined if it loads at every start. */
function homeOf({ loads, file }: InstructionFile): Reach | undefined {
  const ways = loads
    .filter(({ agent }) => agent === loads[0]?.agent)
    .map(({ folder, when }) => ({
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
