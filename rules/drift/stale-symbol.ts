import type { Past } from "../../src/change/change.ts";
import type { FalseClaim } from "../../src/claims/claim.ts";
import { isAsserted, isExample, isSaidToBeGone } from "../../src/claims/lines.ts";
import { symbolsIn, type SymbolClaim } from "../../src/claims/symbol.ts";
import type { Project } from "../../src/context/project.ts";
import { lostWords, missingWords } from "../../src/repo/words.ts";
import { cached } from "../../src/support/collections.ts";
import { defineRule } from "../define-rule.ts";
import { causesOf } from "./one-per-cause.ts";

type Named = FalseClaim<SymbolClaim>;

const HELP = "Write the name that the code uses now, or remove what is said about it.";
/** Each past commit that is searched takes about as long as the rest of a run. */
const MOST_COMMITS = 8;

export default defineRule({
  id: "stale-symbol",
  severity: "warning",
  severityVaries:
    "A name that git does not show to have been defined is advice if it is listed among names that exist, and is otherwise not reported.",
  summary: "Instructions name a function, type, constant, table or environment variable that the code no longer has",
  explanation: `An agent calls the function that it was told about, or writes it anew. The rule takes the names in backticks, those in
prose that only code would have, and the variables that a code block sets. It looks for each as a whole word in every file
that is not prose, a lock file or binary, so it works for any language. A name that survives in a comment counts as present.

A missing name may be a library's or an example. So it is a warning only if the repository defined it: before the change that
is being judged, or in a full run, when its line or its file was written. Names in code examples are not checked.

When a change is judged, only the names that the change removes are reported, because searching all the code would slow the hook.`,
  checksFullRunsOnly: true,
  examples: () => {
    const text = { "CLAUDE.md": "Round money with `round_cents()`.\n" };
    const before = { ...text, "money.py": "def round_cents(x):\n    return round(x, 2)\n" };
    const renamed = { "money.py": "def to_cents(x):\n    return round(x, 2)\n" };
    return {
      before,
      bad: { ...text, ...renamed },
      good: { "CLAUDE.md": "Round money with `to_cents()`.\n", ...renamed },
    };
  },
  *check(project) {
    const named = namedIn(project);
    const missing = new Set(missingWords(project.snapshot, namesOf(named)));
    const causes = causesOf(reliedOn(named, missing), ({ claim }) => claim.name);
    const names = causes.map(({ claim }) => claim.name);
    const searches = new WeakMap<Past, Set<string>>();
    for (const { claim, text, place } of causes) {
      const message = `The code has no \`${claim.name}\``;
      yield {
        ...place,
        message,
        help: HELP,
        severity: "advice",
        withPast(past) {
          const found = definitionOf(
            { claim, text },
            names,
            past,
            cached(searches, past, () => new Set()),
          );
          if (found) return { severity: "warning", message: `${message}, which ${found.file} had in ${found.commit}` };
          return isAmongRealNames({ claim, text }, missing) ? {} : undefined;
        },
      };
    }
  },
  *checkChange({ before, after }) {
    const named = namedIn(after);
    const lost = lostWords(before.snapshot, after.snapshot, namesOf(named));
    for (const { claim, place } of causesOf(reliedOn(named, lost), ({ claim }) => claim.name)) {
      const message = `This change removes \`${claim.name}\` from ${lost.get(claim.name)}, and no other code has it`;
      yield { ...place, message, help: HELP };
    }
  },
});

function namedIn({ graph }: Project): Named[] {
  return graph.texts().flatMap((text) => symbolsIn(text).map((claim) => ({ claim, text })));
}

function namesOf(named: readonly Named[]): string[] {
  return [...new Set(named.map(({ claim }) => claim.name))];
}

function reliedOn(named: readonly Named[], gone: Pick<Set<string>, "has">): Named[] {
  return named.filter(
    ({ claim: { name, span }, text: { document } }) =>
      gone.has(name) && !isSaidToBeGone(document, span) && !isExample(document, span),
  );
}

/** Where the name was defined when its line, or else its file, was written. `searched` has the commits tried so far. */
function definitionOf(
  { claim, text: { document, role } }: Named,
  names: readonly string[],
  { history }: Past,
  searched: Set<string>,
): { file: string; commit: string } | undefined {
  // Blaming every skill would take long, and their lines seldom change one by one.
  const ofLine =
    role === "definition"
      ? undefined
      : history?.blame(document.path, document.slice(document.lineAt(claim.span.start)));
  for (const commit of [ofLine, history?.commitsTouching([document.path]).at(-1)]) {
    if (!commit?.age || (searched.size >= MOST_COMMITS && !searched.has(commit.id))) continue;
    searched.add(commit.id);
    const file = history?.definitionsAt(commit, names).get(claim.name);
    if (file) return { file, commit: commit.shortId };
  }
  return undefined;
}

/** Whether it stands in a list of names, or a block of variables, that the code mostly has. */
function isAmongRealNames({ claim, text }: Named, missing: ReadonlySet<string>): boolean {
  const { document, role } = text;
  if (role !== "instructions" || !isAsserted(document, claim.span)) return false;
  const all = symbolsIn(text);
  const isRealNeighbour = (other: SymbolClaim | undefined): boolean => {
    if (other?.form !== claim.form || missing.has(other.name)) return false;
    const between = document.text.slice(
      Math.min(claim.span.end, other.span.end),
      Math.max(claim.span.start, other.span.start),
    );
    return claim.form === "variable"
      ? /^.*\r?\n(?:export )?$/.test(between)
      : /^(?:\([^()]*\))?[`*]*(?: \([^()]*\))?, [`*]*$/.test(between);
  };
  const index = all.indexOf(claim);
  return [all[index - 1], all[index + 1]].some(isRealNeighbour);
}
