import * as v from "valibot";
import { isMainFile, ownerOf } from "../../src/agents/paths.ts";
import { isProse } from "../../src/context/graph.ts";
import type { Document } from "../../src/syntax/document.ts";
import type { Project } from "../../src/context/project.ts";
import { lostClaims } from "../../src/claims/removals.ts";
import type { Change } from "../../src/change/change.ts";
import { driftsOf, type Drift } from "../../src/change/shape-drift.ts";
import { listsFolder, listsOf } from "../../src/claims/shape.ts";
import { cached } from "../../src/support/collections.ts";
import { hasTooManyWildcards, TOO_MANY_WILDCARDS } from "../../src/support/limits.ts";
import { childOf, folderOf, isMarkdown, isWithin, nameOf } from "../../src/support/paths.ts";
import { listOf } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";

const DETAILS = "docs/agents";
/** A list that names a smaller share of the existing things is a selection, and is not meant to be complete. */
const COMPLETE_SHARE = 0.6;

export default defineRule({
  id: "index-drift",
  severity: "warning",
  summary: "A list of the project's folders, scripts or hooks in the instructions is out of date",
  explanation: `An agent trusts a list of the folders, workspaces, scripts or hooks to be complete. Under \`--staged\`
and \`--since\`, the rule reports a list that lacks what the change adds, or keeps what it removes. The items, table
rows or code lines of one section count as such a list if they name at least two things of one kind, and at least 60% of
all that exist. What is only renamed does not count as added, and neither does a scratch folder such as \`tmp/\`.

In every run it also reports a file in \`${DETAILS}/\` that no instruction names, where most of its neighbours are named:
the agent has no way to find it.`,
  options: {
    globs: v.optional(
      v.pipe(
        v.array(
          v.pipe(
            v.string(),
            v.nonEmpty(),
            v.check((glob) => !hasTooManyWildcards(glob), TOO_MANY_WILDCARDS),
          ),
        ),
        v.description(
          "The files and folders that such a list should name, besides workspaces and the root's scripts. A glob that ends with / selects folders.",
        ),
      ),
      ["*/", "scripts/*", ".claude/hooks/*", ".husky/*"],
    ),
  },
  examples: () => {
    const list = "- `api/`: the HTTP service\n- `web/`: the shop front\n";
    const before = { "CLAUDE.md": list, "api/main.ts": "", "web/main.ts": "" };
    const after = { ...before, "worker/main.ts": "" };
    return { before, bad: after, good: { ...after, "CLAUDE.md": `${list}- \`worker/\`: background jobs\n` } };
  },
  check: unlistedDetails,
  *checkChange(change, { optionsFor }) {
    const documents = instructionsOf(change.after);
    if (!documents[0]) return;
    const listed = new Map<string, boolean>();
    const isListed = (folder: string): boolean =>
      cached(listed, folder, () => documents.some((document) => listsFolder(change.before, document, folder)));
    for (const drift of driftsOf(change, optionsFor(documents[0].path).globs, isListed)) {
      for (const document of documents) yield* outdatedList(change, document, drift);
    }
  },
});

function instructionsOf({ graph }: Project): Document[] {
  return graph.instructions.filter(isProse).map(({ memory }) => memory.document);
}

function* outdatedList(change: Change, document: Document, drift: Drift): Iterable<Problem> {
  const { kind, home, kept, added, removed, renamed } = drift;
  // A package's own file lists its own `src/` and `test/`, not the root's.
  const owner = isMainFile(document.path) ? ownerOf(document.path) : "";
  if (!isWithin(owner, home)) return;
  const [list] = listsOf(document, drift).sort((a, b) => b.size - a.size);
  const old = [...kept, ...removed];
  const listed = old.filter((name) => list?.has(name));
  const last = [...(list?.values() ?? [])].at(-1);
  if (!list || !last || listed.length < Math.max(2, old.length * COMPLETE_SHARE)) return;

  const show = (name: string): string =>
    kind === "task" ? `\`${name}\`` : childOf(home, name) + (kind === "folder" ? "/" : "");
  const place = kind === "task" ? ` to ${home}` : "";
  // Where a reference on its line names what is gone, reference-removed reports it and its successor.
  const isReference = (name: string): boolean => {
    const line = document.lineAt(list.get(name)?.start ?? 0);
    return lostClaims(change).some(
      ({ claim: { span } }) =>
        span.file === document.path &&
        span.start >= line.start &&
        span.end <= line.end &&
        document.slice(span).includes(name),
    );
  };
  // The entry's line may have the new name already, beside another use of the old word.
  const isUpdated = (name: string): boolean => {
    const heir = renamed.get(name);
    return (
      heir !== undefined &&
      document.slice(document.lineAt(list.get(name)?.start ?? 0)).includes(show(heir).replace(/\/$/, ""))
    );
  };
  const stale = removed.filter((name) => list.has(name));
  const newNames = new Set(renamed.values());
  const missing = added.filter(
    (name) =>
      !newNames.has(name) && !list.has(name) && !document.text.includes(kind === "task" ? ` ${name}` : show(name)),
  );
  if (missing.length > stale.filter((name) => !renamed.has(name)).length) {
    const message = `This change adds ${listOf(missing.map(show))}${place}, which this list does not have yet`;
    yield {
      at: last,
      subject: `${home} + ${missing.join(" ")}`,
      message,
      help: "Add it to the list.",
    };
  }
  for (const name of stale.filter((gone) => !isReference(gone) && !isUpdated(gone))) {
    const heir = renamed.get(name);
    const message = heir
      ? `This change renames ${show(name)} to ${show(heir)}, and this list still has the old name`
      : `This change removes ${show(name)}, which is still in this list`;
    yield {
      at: list.get(name) ?? last,
      subject: `${home} - ${name}`,
      message,
      help: heir ? "Write the new name." : "Remove it from the list.",
    };
  }
}

function* unlistedDetails(project: Project): Iterable<Problem> {
  const { snapshot, open } = project;
  const instructions = instructionsOf(project);
  const files = snapshot
    .list(DETAILS)
    .map((name) => childOf(DETAILS, name))
    .filter((file) => isMarkdown(file) && snapshot.entry(file)?.kind === "file");
  const isIndex = (file: string): boolean => /\/(index|readme|claude|agents)\.md$/i.test(file);
  const indexes = [
    ...instructions,
    ...files
      .filter(isIndex)
      .filter((file) => instructions.some(({ text }) => text.includes(file)))
      .map(open),
  ];
  const mentions = files
    .filter((file) => !isIndex(file))
    .map((file) => {
      const spelling = (document: Document): string =>
        folderOf(document.path) === DETAILS ? nameOf(file) : `agents/${nameOf(file)}`;
      const index = indexes.find((document) => document.path !== file && document.text.includes(spelling(document)));
      const start = index?.text.indexOf(spelling(index)) ?? 0;
      return { file, at: index?.span(start, start + spelling(index).length) };
    });
  const named = mentions.flatMap(({ at }) => at ?? []);
  const unnamed = mentions.filter(({ at }) => !at);
  const at = named.at(-1);
  if (!at || named.length < unnamed.length) return;
  for (const { file } of unnamed) {
    yield {
      at,
      subject: file,
      message: `No instruction names ${file}, so the agent will not find it`,
      help: "Add a line that says when to read it.",
      involves: [file],
    };
  }
}
