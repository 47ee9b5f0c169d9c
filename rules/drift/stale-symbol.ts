import type { Past } from "../../src/change/change.ts";
import { isAboutProject, isAsserted, isDenied, isExample, isPast } from "../../src/claims/lines.ts";
import { listsOfSymbols, symbolsIn, type SymbolClaim } from "../../src/claims/symbol.ts";
import type { Project } from "../../src/context/project.ts";
import { definedWords, lostWords, missingWords } from "../../src/repo/words.ts";
import { cached } from "../../src/support/collections.ts";
import { defineRule } from "../define-rule.ts";
import { causesOf, type ClaimInText } from "./one-per-cause.ts";

type Named = ClaimInText<SymbolClaim>;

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
is being judged, or in a full run, when its line or its file was written. Names in code examples are not checked, and a full run
passes over skills and commands.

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
    const named = namedIn(project).filter(({ text }) => isAboutProject(text));
    const missing = new Set(missingWords(project.snapshot, namesOf(named)));
    const causes = causesOf(reliedOn(named, missing), ({ claim }) => claim.name);
    const names = namesOf(causes);
    const peers = new Map(causes.map((cause) => [cause.claim, peersOf(cause, missing)]));
    const defined = definedWords(project.snapshot, [...peers.values()].flat());
    const searches = new WeakMap<Past, Set<string>>();
    for (const cause of causes) {
      const { claim, place } = cause;
      const peer = peers.get(claim)?.find((name) => defined.has(name));
      const message = `The code has no \`${claim.name}\``;
      yield {
        ...place,
        message: peer ? `${message}, although it has \`${peer}\` from the same list` : message,
        help: HELP,
        severity: "advice",
        withPast(past) {
          const searched = cached(searches, past, () => new Set<string>());
          const found = definitionOf(cause, names, past, searched);
          if (found) return { severity: "warning", message: `${message}, which ${found.file} had in ${found.commit}` };
          return peer ? {} : undefined;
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
      gone.has(name) && !isPast(document, span) && !isDenied(document, span) && !isExample(document, span),
  );
}

/** Where the name was defined when its line, or else its file, was written. `searched` has the commits tried so far. */
function definitionOf(
  { claim, text: { document, role } }: Named,
  names: readonly string[],
  { history }: Past,
  searched: Set<string>,
): { file: string; commit: string } | undefined {
  // A repository can have hundreds of other texts, and each blame starts git.
  const line = document.slice(document.lineAt(claim.span.start));
  const ofLine = role === "instructions" ? history?.blame(document.path, line) : undefined;
  for (const commit of [ofLine, history?.commitsTouching([document.path]).at(-1)]) {
    if (!commit?.age || (searched.size >= MOST_COMMITS && !searched.has(commit.id))) continue;
    searched.add(commit.id);
    const file = history?.definitionsAt(commit, names).get(claim.name);
    if (file) return { file, commit: commit.shortId };
  }
  return undefined;
}

/** The other names of its list that the code has. Empty unless the text states the list as a fact, and much of it is true. */
function peersOf({ claim, text: { document, role } }: Named, missing: ReadonlySet<string>): string[] {
  // A single word, such as `Improvement`, may be a label as well as a type.
  const list =
    role === "instructions" && /.[A-Z_]/.test(claim.name) ? (document.parsed(listsOfSymbols).get(claim) ?? []) : [];
  const peers = list.flatMap(({ name }) => (missing.has(name) ? [] : name));
  return peers.length && peers.length * 3 >= list.length && isAsserted(document, claim.span) ? peers : [];
}
