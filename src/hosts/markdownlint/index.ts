// `agents-lint/markdownlint`: each of our rules as a markdownlint custom rule.
import type { Rule as MarkdownlintRule } from "markdownlint";
import { RULES } from "../../../rules/index.ts";
import { errorOf } from "./errors.ts";
import { MarkdownlintRun } from "./run.ts";

const run = new MarkdownlintRun();

const rules: MarkdownlintRule[] = RULES.map(({ id, summary }) => ({
  names: [id, `agents-lint/${id}`],
  description: summary,
  tags: ["agents-lint"],
  parser: "none",
  function(params, onError) {
    const { document, findings } = run.findingsFor(id, params);
    // To markdownlint everything is a failure, which advice is not.
    for (const finding of findings.filter(({ rule, severity }) => rule === id && severity !== "advice")) {
      onError(errorOf(finding, document, params));
    }
  },
}));

export default rules;
