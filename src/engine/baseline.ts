// Matches the entries of the project's baseline with findings.
import type { OutdatedEntry } from "../../rules/define-rule.ts";
import type { Project } from "../context/project.ts";
import { resolve } from "../repo/resolve.ts";
import { groupBy } from "../support/collections.ts";
import { nameOf } from "../support/paths.ts";
import { baselineEntriesOf, type Entry } from "./baseline-entries.ts";
import { identityOf, type Finding } from "./finding.ts";

/** The most entries of other files that are tried for one finding. The limit keeps the time linear. */
const MOST_TRIES = 50;

/** Each entry accepts one finding. */
export class Baseline {
  readonly #entries: readonly Entry[];
  readonly #byRule: ReadonlyMap<string, Entry[]>;
  readonly #findings = new Map<Entry, Finding>();

  /** `source` is the state whose baseline is used, if any is. Throws `UsageError` if that cannot be read. */
  constructor(
    readonly project: Project,
    source: Project | undefined,
  ) {
    this.#entries = source ? baselineEntriesOf(source) : [];
    this.#byRule = groupBy(this.#entries, ({ rule }) => rule);
  }

  /** Sets `baseline` on the findings that an entry accepts. The findings are all those of one rule. */
  markAccepted(findings: readonly Finding[]): void {
    // After a merge two entries can name one finding. The smallest amount that accepts it is the right one.
    const entries = this.#byRule.get(findings[0]?.rule ?? "")?.toSorted((a, b) => a.amount - b.amount);
    if (!entries) return;
    const byIdentity = groupBy(entries, identityOf);
    const withoutEntry = findings.filter((finding) => {
      const own = byIdentity.get(identityOf(finding)) ?? [];
      const [entry] = own.splice(
        own.findIndex(({ amount }) => amount >= finding.amount),
        1,
      );
      if (!entry) return true;
      // The entry of a finding that has got worse still applies, though it no longer accepts it.
      this.#findings.set(entry, finding);
      if (finding.amount <= entry.amount) finding.baseline = entry.isGuess ? "likely" : "accepted";
      return false;
    });

    const spare = groupBy([...byIdentity.values()].flat(), ({ subject }) => subject);
    for (const finding of withoutEntry) {
      const alike = spare.get(finding.subject) ?? [];
      const index = alike.slice(0, MOST_TRIES).findIndex((entry) => this.#hasMoved(entry, finding));
      for (const entry of index < 0 ? [] : alike.splice(index, 1)) {
        this.#findings.set(entry, finding);
        finding.baseline = "likely";
      }
    }
  }

  /** The entries that accept nothing, and those whose finding has moved or shrunk. Call it after the rules have run. */
  outdated(): OutdatedEntry[] {
    return this.#entries
      .map((entry) => ({ entry, finding: this.#findings.get(entry) }))
      .filter(({ entry, finding }) => !finding || finding.file !== entry.file || finding.amount < entry.amount);
  }

  /** Whether the finding is the one that the entry records in another file, as far as one state can show that. */
  #hasMoved({ file, amount }: Entry, finding: Finding): boolean {
    if (finding.amount > amount) return false;
    if (finding.isAboutText || finding.related.some((place) => place.file === file)) return true;
    const old = resolve(this.project.snapshot, file);
    if (old.kind !== "file") return finding.amount === amount;
    // The old file has become a link to the new one, or imports it.
    const imports = this.project.open(old.path).text.match(/@\S+/g) ?? [];
    return old.path === finding.file || imports.some((path) => nameOf(path.slice(1)) === nameOf(finding.file));
  }
}
