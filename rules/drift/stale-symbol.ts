import { isOfAnotherSkill } from "../../src/agents/paths.ts";
import type { Past } from "../../src/change/change.ts";
import { isAboutProject, isAsserted, isDenied, isExample, isGeneralDocument, isPast } from "../../src/claims/lines.ts";
import { listsOfSymbols, symbolsIn, type SymbolClaim } from "../../src/claims/symbol.ts";
import { endsLikeAFile, fileNamedLike, filesNamedAfter } from "../../src/claims/symbol-files.ts";
import type { Project } from "../../src/context/project.ts";
import { definedWords, lostWords, missingWords } from "../../src/repo/words.ts";
import { cached } from "../../src/support/collections.ts";
import { defineRule } from "../define-rule.ts";
import { causeOfLost, causesOf, type ClaimInText } from "./one-per-cause.ts";

type Named = ClaimInText<SymbolClaim>;

interface Definition {
  file: string;
  commit: string;
}

const HELP = "Write the name that the code uses now, or remove what is said about it.";
/** Each past commit adds the files that have changed since to the search. */
const MOST_COMMITS = 16;

export default defineRule({
  id: "stale-symbol",
  severity: "warning",
  severityVaries:
    "If git does not show that the name was ever defined, it is a warning only for a function or type in a list of others that exist. Any other name in such a list is advice, and so is one that resembles a file's name. The rest are not reported. In a detail file outside the agents' folders and docs/agents, a full run gives advice.",
  summary: "Instructions name a function, type, constant, table or environment variable that the code no longer has",
  explanation: `An agent calls the function that it was told about, or writes it anew. The rule takes the names in
backticks, those in prose that only code would have, and the variables that a code block sets. It looks for each as a
whole word in every file that is not prose, a lock file or binary, so it works for any language. A name that survives in
a comment, or as the name of a file, counts as present.

A missing name may be a library's or an example. So a warning needs evidence. Usually git shows that the repository once
defined the name: just before the change that is being checked or, in a full run, when the line or its file was written.
Names in code examples are not checked, nor those in prose that look like a product's, and a full run passes over skills
and commands.

When a change is judged, only the names that the change removes are reported, because searching all the code would slow
the hook. If \`half-made-edit\` reports the same name on the same line, the two give one finding.`,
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
    const named = namedIn(project).filter((each) => isAboutProject(each.text) && mayBeOwn(project, each));
    const missing = new Set(missingWords(project.snapshot, namesOf(named)));
    const causes = causesOf(reliedOn(named, missing), ({ claim }) => claim.name).filter(
      ({ claim }) => !filesNamedAfter(project.snapshot, claim.name).length,
    );
    const isStated = ({ claim, text }: Named): boolean =>
      text.role === "instructions" && isAsserted(text.document, claim.span);
    const peers = new Map(causes.filter(isStated).map((cause) => [cause.claim, peersOf(cause, missing)]));
    const defined = definedWords(project.snapshot, [...peers.values()].flat());
    const searches = new WeakMap<Past, Map<string, Definition>>();
    for (const { claim, text, place } of causes) {
      const { name, form } = claim;
      const [peer, secondPeer] = peers.get(claim)?.filter((each) => defined.has(each)) ?? [];
      const similar = peers.has(claim) && form === "code" ? fileNamedLike(project, name) : undefined;
      const message = `The code has no \`${name}\``;
      // Variables are also read by libraries, and names in snake case are often made from others at run time.
      const isEvident = secondPeer !== undefined && !name.includes("_");
      yield {
        ...place,
        message: peer ? `${message}, although it has \`${peer}\` from the same list` : message,
        help: similar ? `Did you mean the one in ${similar}? ${HELP}` : HELP,
        severity: isEvident ? "warning" : "advice",
        withPast(past) {
          const found = cached(searches, past, () => pastDefinitions(causes, past)).get(name);
          const severity = isGeneralDocument(text) ? "advice" : "warning";
          if (found) return { severity, message: `${message}, which ${found.file} had in ${found.commit}` };
          return (peer ?? similar) ? {} : undefined;
        },
      };
    }
  },
  *checkChange({ before, after }) {
    const named = namedIn(after);
    const lost = lostWords(before.snapshot, after.snapshot, namesOf(named));
    const affected = reliedOn(named, lost).filter(({ claim }) => {
      const file = lost.get(claim.name) ?? "";
      // A command in TOML is a text too, and the names in it are not the code's.
      const isText = before.graph.loadsAt(file).some(({ kind }) => kind === "command");
      return !isText && !isOfAnotherSkill(claim.span.file, file);
    });
    for (const { claim, place } of causesOf(affected, ({ claim }) => claim.name)) {
      const message = `This change removes \`${claim.name}\` from ${lost.get(claim.name)}, and no other code has it`;
      yield { ...place, message, help: HELP, cause: causeOfLost(claim.name) };
    }
  },
});

function namedIn({ graph }: Project): Named[] {
  return graph.texts().flatMap((text) => symbolsIn(text).map((claim) => ({ claim, text })));
}

/** One name that the code lacks makes the search read all of it, so a product such as NestJS is left out beforehand. */
function mayBeOwn(project: Project, { claim, text }: Named): boolean {
  return !mayBeProduct(claim) || endsLikeAFile(project, claim.name) || text.document.parsed(listsOfSymbols).has(claim);
}

function mayBeProduct({ form, name }: SymbolClaim): boolean {
  return form === "prose" && !/^[a-z]|_/.test(name);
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

/** Where each name was defined when its line, or else its file, was written. */
function pastDefinitions(causes: readonly Named[], { history }: Past): Map<string, Definition> {
  const everHad = history?.everHad();
  if (!history || !everHad) return new Map();
  const sought = causes.filter(({ claim }) => !mayBeProduct(claim) || filesNamedAfter(everHad, claim.name).length);
  const origins = sought.map(({ claim, text: { document, role } }) => {
    const edits = history.commitsTouching([document.path]);
    const line = document.slice(document.lineAt(claim.span.start));
    // Each blame starts git. A repository can have hundreds of other texts, and a file with one edit leaves little doubt.
    const ofLine =
      role !== "instructions" ? undefined : edits.length > 2 ? history.blame(document.path, line) : edits[0];
    return { name: claim.name, commits: [ofLine, edits.at(-1)].filter((commit) => commit !== undefined) };
  });
  const commits = [...new Set(origins.flatMap((origin) => origin.commits))].slice(0, MOST_COMMITS);
  const definitions = history.definitionsAt(commits, namesOf(sought));
  return new Map(
    origins.flatMap(({ name, commits: own }) =>
      own.toReversed().flatMap((commit): [string, Definition][] => {
        const file = definitions[commits.indexOf(commit)]?.get(name);
        return file ? [[name, { file, commit: commit.shortId }]] : [];
      }),
    ),
  );
}

/** The other names of its list that the code has. Empty unless much of the list is true. */
function peersOf({ claim, text: { document } }: Named, missing: ReadonlySet<string>): string[] {
  // A single word, such as `Improvement`, may be a label as well as a type.
  const list = /.[A-Z_]/.test(claim.name) ? (document.parsed(listsOfSymbols).get(claim) ?? []) : [];
  const peers = list.flatMap(({ name }) => (missing.has(name) ? [] : name));
  return peers.length * 3 >= list.length ? peers : [];
}
