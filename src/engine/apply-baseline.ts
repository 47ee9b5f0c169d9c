import type { Project } from "../context/project.ts";
import type { BaselineEntry, PlacedEntry } from "../syntax/baseline.ts";
import { groupBy } from "../support/collections.ts";
import { baselineEntriesOf } from "./baseline-entries.ts";
import type { Finding } from "./finding.ts";

/** The same for a finding wherever its lines move. */
export function identityOf({ rule, file, subject }: Omit<BaselineEntry, "amount">): string {
  return [rule, file, subject].join("\0");
}

/** The project's baseline, and which of its entries have been of use. Each entry covers one finding. */
export class Baseline {
  readonly #unused: Map<string, PlacedEntry[]>;

  constructor(entries: readonly PlacedEntry[]) {
    this.#unused = groupBy(entries, identityOf);
  }

  /** Throws `UsageError`. */
  static of(project: Project): Baseline {
    return new Baseline(baselineEntriesOf(project));
  }

  /** Not a finding that has got worse, though its entry still applies. */
  covers(finding: Finding): boolean {
    const entry = this.#unused.get(identityOf(finding))?.shift();
    return entry !== undefined && finding.amount <= entry.amount;
  }

  unused(): PlacedEntry[] {
    return [...this.#unused.values()].flat();
  }
}
