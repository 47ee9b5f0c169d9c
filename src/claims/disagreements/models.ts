// Finds a table or list that gives a subagent another model than its definition does.
import { headerOf } from "../../agents/common/header.ts";
import { stemOf } from "../../agents/paths.ts";
import { areForOnePart } from "../../change/edited-texts.ts";
import type { Project } from "../../context/project.ts";
import { groupBy, uniqueBy } from "../../support/collections.ts";
import type { Disagreement } from "./disagreement.ts";

const MODEL = /(?<![a-z])(?:opus|sonnet|haiku)(?![a-z])/gi;
/** A line that starts with a name: a row of a table, or an item such as "- `reviewer` (opus): …". */
const ENTRY = /^[ \t]*(?:\|(?: *\d+ *\|)?|[-*]|\d+\.|#+|[│├└─ ]+)[ *`@[]*([\w-]{2,80})(?:\.md)?(?=[*`\]]| +[|(#—–-]|:).{0,400}/gm;

export function* modelDisagreements({ graph }: Project): Iterable<Disagreement> {
  const subagents = graph.loads
    .filter(({ kind }) => kind === "subagent")
    .flatMap(({ document }) => {
      const written = /^model:[ "']*([\w.-]+)/m.exec(document.text.slice(0, headerOf(document).bodyStart));
      const model = written?.[1]?.match(MODEL)?.[0].toLowerCase();
      const name = /^name:[ "']*([\w-]+)/m.exec(document.text)?.[1] ?? stemOf(document.path);
      return written && model ? { name, model, span: document.span(written.index, written.index + written[0].length) } : [];
    });
  if (!subagents.length) return;
  const byName = groupBy(uniqueBy(subagents, ({ span }) => span.file), ({ name }) => name.toLowerCase());
  for (const { document } of graph.texts()) {
    if (document.text.search(MODEL) < 0) continue;
    for (const { 0: line, 1: name = "", index } of document.limitedMatches(ENTRY, "list items and table rows")) {
      const [subagent, namesake] = byName.get(name.toLowerCase()) ?? [];
      if (!subagent || namesake || !areForOnePart(subagent.span.file, document.path)) continue;
      const [model, another] = line.matchAll(MODEL);
      if (!model || another || model[0].toLowerCase() === subagent.model) continue;
      // In a sentence, the model may be one that a step asks for. In a cell or in brackets it describes the subagent.
      if (!/(?:[|(,]|model[o:*]*)[ *`]*(?:claude[ -])?$/i.test(line.slice(0, model.index))) continue;
      yield {
        sides: [
          { span: document.span(index + model.index, index + model.index + model[0].length), says: `that \`${name}\` runs on ${model[0].toLowerCase()}` },
          { span: subagent.span, says: subagent.model },
        ],
        subject: `the model of ${name}`,
        proof: "the client follows the definition",
        evidence: "strong",
      };
    }
  }
}
