// `agents-lint/markdownlint`: each of our rules as a markdownlint custom rule.
import { resolve } from "node:path";
import type { Rule as MarkdownlintRule } from "markdownlint";
import { RULES } from "../../../rules/index.ts";
import { GuestRun } from "../guest-run.ts";
import { unsavedText } from "./buffer.ts";
import { errorOf } from "./errors.ts";

const run = new GuestRun();

const rules: MarkdownlintRule[] = RULES.map(({ id, summary }) => ({
  names: [id, `agents-lint/${id}`],
  description: summary,
  tags: ["agents-lint"],
  parser: "none",
  function(params, onError) {
    const { document, findings } = run.findingsFor(id, resolve(params.name), (saved) => unsavedText(params, saved));
    // Advice is left out, because it would fail markdownlint's run.
    for (const finding of findings.filter(({ severity }) => severity !== "advice")) {
      onError(errorOf(finding, document, params));
    }
  },
}));

export default rules;
