// What a project's instruction files tell the agent, and where they disagree.
import { markdownOf } from "../agents/claude/memory-file.ts";
import type { ClaudeModel, InstructionFile } from "../agents/claude/model.ts";
import { scopeOfLoaded } from "../agents/claude/session.ts";
import type { Document } from "../documents/document.ts";
import { findConflicts, type Conflict, type Placed } from "../language/conflicts.ts";
import { CHOICES } from "../language/data/choices.ts";
import { instructionsOf } from "../language/extract.ts";
import type { Instruction } from "../language/instruction.ts";
import { wordsOf } from "../language/lexicon.ts";
import { sentencesOf } from "../language/prose.ts";
import { reachOf, topicsOf, type Reach } from "../language/terms.ts";
import { groupBy, lazy } from "../support/collections.ts";
import { LIMITS } from "../support/limits.ts";
import { isMarkdown, nameOf } from "../support/paths.ts";
import { formatNumber } from "../support/wording.ts";
import type { ProjectSettings } from "./project.ts";

export class Directions {
  /** The Markdown files, in the order in which they load. */
  readonly files: readonly InstructionFile[];

  readonly all = lazy((): Placed<InstructionFile>[] =>
    this.files.flatMap((source) => {
      const instructions = instructionsIn(source.memory.document);
      const place = homeOf(source);
      // The title of the main file is the project's name.
      const isMain = !place && /^(CLAUDE|AGENTS)\b/.test(nameOf(source.file));
      const named = reachOfName(
        isMain ? "" : `${nameOf(source.file).slice(0, -3)} ${instructions[0]?.sentence.title ?? ""}`,
      );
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
    findConflicts(this.all(), [...CHOICES, ...this.settings.choices], (a, b) => this.claude.loadTogether(a, b)),
  );

  constructor(
    readonly claude: ClaudeModel,
    readonly settings: ProjectSettings,
  ) {
    this.files = claude.instructions.filter(({ file }) => isMarkdown(file) && !settings.ignores(file));
  }
}

export function instructionsIn(document: Document): Instruction[] {
  return document.parsed(readInstructions);
}

function readInstructions(document: Document): Instruction[] {
  const sentences = sentencesOf(document, markdownOf(document).blocks);
  // A third copy of a sentence under one heading tells nothing new.
  const copies = groupBy(sentences, ({ text, introductions, previous }) =>
    [text, previous, ...introductions].join("\0"),
  );
  if (copies.size > LIMITS.sentences) {
    document.exceededLimits.add(`it has more than ${formatNumber(LIMITS.sentences)} different sentences`);
    return [];
  }
  const kept = new Set([...copies.values()].flatMap((alike) => alike.slice(0, 2)));
  return instructionsOf(sentences.filter((sentence) => kept.has(sentence)));
}

/** Undefined for a file that loads at every start. */
function homeOf({ loads, file }: InstructionFile): Reach | undefined {
  if (loads.some((loaded) => !loaded.origin.folder && !scopeOfLoaded(loaded))) return undefined;
  const places = loads
    .flatMap((loaded) => [loaded.origin.folder, ...(scopeOfLoaded(loaded)?.globs ?? [])])
    .filter(Boolean);
  const folders = (loads.length ? places : [file]).flatMap((place) => /^[^*]+(?=\/|$)/.exec(place)?.[0] ?? []);
  return new Set([...reachOfName(places.join(" ")), ...folders.map((folder) => `folder:${folder}` as const)]);
}

function reachOfName(name: string): Reach {
  return new Set(name.split(/[\s./_*-]+/).flatMap((part) => [...reachOf(wordsOf(part))]));
}
