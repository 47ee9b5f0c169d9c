// What each part of a context costs, and how that has changed.
import type { Agent } from "../../agents/common/agent.ts";
import {
  estimateTokens,
  startupTokens,
  type Context,
  type ContextFile,
  type Described,
} from "../../agents/common/context.ts";
import { groupBy } from "../../support/collections.ts";

export interface ContextOptions {
  agent: Pick<Agent, "title" | "mainFiles">;
  bytesPerToken: number;
  withText: boolean;
  /** The files that the user named to be read. */
  read: readonly string[];
  /** True to list every row. */
  all?: boolean | undefined;
  since?: { ref: string; context: Context } | undefined;
}

export interface Totals {
  /** All that loads at start, including `descriptions`. */
  startup: number;
  descriptions: number;
  onRead: number;
  /** All that does not load at start, `onRead` included. */
  onDemand: number;
}

interface Cost {
  file: string;
  /** "description" loads at start too. */
  part: "startup" | "description" | "onDemand";
  tokens: number;
}

export interface Comparison {
  ref: string;
  before: Totals;
  /** Only those that differ: first what loads at start, the largest change first. */
  files: (Omit<Cost, "tokens"> & { before: number; after: number })[];
}

export interface FileNode {
  entry: ContextFile;
  imports: FileNode[];
}

export class Costs {
  readonly described: Described[];
  readonly totals: Totals;

  constructor(
    readonly context: Context,
    readonly options: ContextOptions,
  ) {
    const { onRead, onDemand = [], described = [] } = context;
    this.described = described.toSorted((a, b) => this.descriptionOf(b) - this.descriptionOf(a));
    this.totals = {
      startup: startupTokens(context, options.bytesPerToken),
      descriptions: sum(described.map(this.descriptionOf)),
      onRead: this.ofAll(onRead),
      onDemand: this.ofAll([...onRead, ...onDemand]) + sum(described.map(this.bodyOf)),
    };
  }

  readonly ofText = (text: string | undefined): number => estimateTokens(text ?? "", this.options.bytesPerToken);
  readonly ofFile = ({ text }: ContextFile): number => this.ofText(text);
  readonly ofAll = (files: readonly ContextFile[]): number => sum(files.map(this.ofFile));
  readonly descriptionOf = ({ description }: Described): number => this.ofText(description);
  readonly bodyOf = ({ body }: Described): number => this.ofText(body);

  /** Every file that loads, at start or later. */
  get files(): ContextFile[] {
    const { startup, onRead, onDemand = [] } = this.context;
    return [...startup, ...onRead, ...onDemand];
  }

  /** The skipped files, except those that load on demand. Rare reasons come first, so that a shortened list still shows them. */
  get notLoaded(): Context["skipped"] {
    const waiting = new Set(this.context.onDemand?.map(({ file }) => file));
    const others = this.context.skipped.filter(({ file }) => !waiting.has(file));
    return [...groupBy(others, ({ reason }) => reason).values()].sort((a, b) => a.length - b.length).flat();
  }

  /** The skills of a client whose model does not know what they cost. */
  get unmeasured(): Context["commands"] {
    return this.context.described ? [] : this.context.commands;
  }

  get isEmpty(): boolean {
    const { skipped, agents, commands } = this.context;
    return [this.files, skipped, agents, commands, this.described].every(({ length }) => !length);
  }

  get comparison(): Comparison | undefined {
    const { since } = this.options;
    if (!since) return undefined;
    const old = new Costs(since.context, this.options);
    const sides = [
      ...old.#parts().map((cost) => ({ ...cost, before: cost.tokens, after: 0 })),
      ...this.#parts().map((cost) => ({ ...cost, before: 0, after: cost.tokens })),
    ];
    const files = [...groupBy(sides, ({ file, part }) => `${part} ${file}`).values()].flatMap((alike) => {
      const [before, after] = [sum(alike.map((side) => side.before)), sum(alike.map((side) => side.after))];
      return alike[0] && before !== after ? { file: alike[0].file, part: alike[0].part, before, after } : [];
    });
    files.sort(
      (a, b) =>
        Number(a.part === "onDemand") - Number(b.part === "onDemand") ||
        Math.abs(b.after - b.before) - Math.abs(a.after - a.before),
    );
    return { ref: since.ref, before: old.totals, files };
  }

  #parts(): Cost[] {
    const { startup, onRead, onDemand = [] } = this.context;
    const cost = (part: Cost["part"], file: string, tokens: number): Cost => ({ file, part, tokens });
    return [
      ...startup.map((entry) => cost("startup", entry.file, this.ofFile(entry))),
      ...[...onRead, ...onDemand].map((entry) => cost("onDemand", entry.file, this.ofFile(entry))),
      ...this.described.flatMap((entry) => [
        cost("description", entry.file, this.descriptionOf(entry)),
        cost("onDemand", entry.file, this.bodyOf(entry)),
      ]),
    ];
  }
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Each file under the one that imports it. If that one is not in the list, as a scoped rule is not, it is a root. */
export function treeOf(files: readonly ContextFile[]): FileNode[] {
  const nodes = new Map<string | undefined, FileNode>();
  const roots: FileNode[] = [];
  for (const entry of files) {
    const node: FileNode = { entry, imports: [] };
    (nodes.get(entry.importedBy)?.imports ?? roots).push(node);
    nodes.set(entry.file, node);
  }
  return roots;
}

export function filesOf({ entry, imports }: FileNode): ContextFile[] {
  return [entry, ...imports.flatMap(filesOf)];
}
