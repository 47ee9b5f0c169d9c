// The engine's entry: lints a snapshot, alone or as the result of a change.
import { startupTokens } from "../agents/common/context.ts";
import { Change, pastOf } from "../change/change.ts";
import { powersGrantedBy } from "../change/power-list.ts";
import { powersOf } from "../change/powers.ts";
import { projectOf, type Project } from "../context/project.ts";
import type { History } from "../repo/history.ts";
import { settle, type Fetching, type Snapshot } from "../repo/snapshot.ts";
import { isCode } from "../repo/words.ts";
import { cached } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import { isMarkdown } from "../support/paths.ts";
import { DocumentCache, sourcesOf } from "../syntax/document-cache.ts";
import type { Parent } from "./compare.ts";
import type { Config } from "./config.ts";
import { NotInstalledError } from "./extends.ts";
import { sortedByPlace, type LintResult } from "./finding.ts";
import { Inspection, type InspectionOptions } from "./inspection.ts";
import { judgeChange, type EarlierConfig } from "./judge-change.ts";

const MOST_FETCHED_AHEAD = 1000;

/** Judges a snapshot with one configuration, and whatever narrowing or comparing the run asks for. */
export type Linter = (snapshot: Snapshot) => Promise<LintResult>;

export interface LintOptions extends InspectionOptions {
  cache?: DocumentCache;
  history?: History | undefined;
}

export function linterOf(config: Config, given: LintOptions = {}): Linter {
  const options = { cache: new DocumentCache(), ...given };
  return async (snapshot) => (await Judgement.open(snapshot, config, options)).result();
}

/** For snapshots whose contents are at hand: the disk or memory. */
export function lint(snapshot: Snapshot, config: Config, options: LintOptions = {}): LintResult {
  return new Judgement(snapshot, config, options).resultAtHand();
}

/** The model alone, with the files that it needs fetched. No rule runs. */
export function loadProject(snapshot: Snapshot, config: Config, cache = new DocumentCache()): Promise<Project> {
  return settle([snapshot], () => projectOf(sourcesOf(snapshot, cache), config));
}

/**
 * One run of the engine. Its results for a state are cached, and are dropped when git delivers a file that was missing from
 * that state.
 */
export class Judgement {
  readonly #inspections = new Map<Snapshot, Inspection>();
  readonly #cache: DocumentCache;
  /** How each base was configured. */
  #earlier: EarlierConfig[] = [];

  constructor(
    readonly snapshot: Snapshot,
    readonly config: Config,
    readonly options: LintOptions,
  ) {
    this.#cache = options.cache ?? new DocumentCache();
  }

  /** Loads the added rules too. Those that judge each file alone get only the files that a change touches. */
  static async open(snapshot: Snapshot, config: Config, given: LintOptions): Promise<Judgement> {
    const options = { ...given, addedRules: await config.loadAddedRules?.() };
    const judgement = new Judgement(snapshot, config, options);
    if (!options.bases || !options.addedRules?.some(({ isPerFile }) => isPerFile)) return judgement;
    const touched = await judgement.#settle(() =>
      judgement.#parents().flatMap(({ change }) => {
        const documents = [...change.before.documents, ...change.after.documents];
        return documents.flatMap(({ path }) => (change.describe(path) ? path : []));
      }),
    );
    return new Judgement(snapshot, config, { ...options, perFile: new Set(touched) });
  }

  /**
   * Lints the snapshot as a change that does nothing, and looks at no base. Another state that answers all of this work's
   * questions in the same way has the same findings, and a change from it has none.
   */
  async inspectAlone(): Promise<void> {
    await this.#settle(() => this.#inspect(this.snapshot));
    await this.#settle(() => {
      const now = this.#inspect(this.snapshot);
      return [now.findings(), now.findingsAbout(new Change(now.project, now.project)), powersOf(now.project)];
    });
  }

  async result(): Promise<LintResult> {
    this.#askForEarlierTexts();
    this.#adopt(await this.#settle(() => this.#readEarlierConfigs()));
    // The models ask for most of the files, and are much cheaper to repeat than the rules.
    await this.#settle(() => [this.#inspect(this.snapshot), this.#parents()]);
    return this.#settle(() => this.#resultSoFar());
  }

  /** For snapshots that have nothing to fetch. */
  resultAtHand(): LintResult {
    this.#adopt(this.#readEarlierConfigs());
    return this.#resultSoFar();
  }

  #resultSoFar(): LintResult {
    const { bases, history, addedRules = [] } = this.options;
    const now = this.#inspect(this.snapshot);
    const past = pastOf(history);
    const all = bases ? [] : sortedByPlace(now.withPast(now.findings(), past));
    const found = bases
      ? judgeChange(now, this.#parents(), history)
      : {
          findings: all.filter(({ baseline }) => !baseline),
          baselined: all.filter(({ baseline }) => baseline),
          powers: powersGrantedBy(now.project),
        };
    const empty = emptyResult(now.project);
    const reported = [...found.findings, ...found.baselined, ...(bases ? now.findings() : [])].map(({ file }) => file);
    return {
      ...empty,
      ...found,
      findings: now.withFullHelp(found.findings),
      addedRules,
      lacksHistory: past.wasLacking,
      checked: [...new Set([...empty.checked, ...reported])].sort(),
    };
  }

  /** If a rule had to wait for one of the files that the change replaces, all rules would run on the base again. */
  #askForEarlierTexts(): void {
    for (const { snapshot } of this.options.bases ?? []) {
      const texts = snapshot.touched?.filter((path) => isMarkdown(path) || isCode(path)) ?? [];
      if (texts.length <= MOST_FETCHED_AHEAD) texts.forEach((path) => snapshot.read(path));
    }
  }

  #readEarlierConfigs(): EarlierConfig[] {
    return (this.options.bases ?? []).map(({ snapshot }) => {
      try {
        return { config: this.config.earlierIn?.(snapshot) };
      } catch (error) {
        if (error instanceof NotInstalledError) return { unknownBecause: error.message };
        // A change must be able to mend a broken configuration.
        if (error instanceof UsageError) return {};
        throw error;
      }
    });
  }

  #adopt(earlier: EarlierConfig[]): void {
    this.#earlier = earlier;
    if (this.#earlierLocks().length) this.#inspections.clear();
  }

  /**
   * The locks of the bases, which still apply to the change that removes them. Empty if the configuration is the same as in
   * some parent.
   */
  #earlierLocks(): Config["locks"] {
    const configs = this.#earlier.map(({ config }) => config);
    return configs.includes(undefined) ? [] : configs.flatMap((config) => config?.locks ?? []);
  }

  #parents(): (Parent & { earlier: EarlierConfig })[] {
    return (this.options.bases ?? []).map(({ snapshot, renames }, index) => {
      const inspection = this.#inspect(snapshot);
      const change = new Change(inspection.project, this.#inspect(this.snapshot).project, renames);
      return { inspection, change, earlier: this.#earlier[index] ?? {} };
    });
  }

  #inspect(snapshot: Snapshot): Inspection {
    const { config, options } = this;
    return cached(this.#inspections, snapshot, () => {
      const project = projectOf(sourcesOf(snapshot, this.#cache), config);
      // A change must be able to mend a broken baseline.
      const baseline = snapshot === this.snapshot || options.baseline === false ? options.baseline : "if-valid";
      return new Inspection(project, config, { ...options, baseline, locks: this.#earlierLocks() });
    });
  }

  #settle<Result>(compute: () => Result): Promise<Result> {
    const { bases = [], history = {} } = this.options;
    const sources = [this.snapshot, ...bases.map((base) => base.snapshot)].map((snapshot): Fetching => ({
      fetchMissed: async () => {
        const hasMissed = (await snapshot.fetchMissed?.()) ?? false;
        if (hasMissed) this.#inspections.delete(snapshot);
        return hasMissed;
      },
    }));
    return settle([...sources, history], compute);
  }
}

export function emptyResult({ graph, documents, settings }: Project): LintResult {
  return {
    checked: documents
      .map(({ path }) => path)
      .filter((path) => !settings.ignores(path))
      .sort(),
    findings: [],
    baselined: [],
    startupTokens: startupTokens(graph.startupOf(), settings.bytesPerToken),
  };
}
