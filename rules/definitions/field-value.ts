import { isTemplate } from "../../src/agents/claude/definitions/definitions.ts";
import { frontMatterSchemas, modelSchema } from "../../src/agents/claude/definitions/field-schemas.ts";
import { frontMatterOf } from "../../src/syntax/front-matter.ts";
import { lenientSettings } from "../../src/agents/claude/settings/schema.ts";
import type { Plugin } from "../../src/agents/claude/plugins/plugins.ts";
import { ignoredValuesIn } from "../../src/agents/claude/settings/ignored-values.ts";
import { dropOf } from "../../src/agents/claude/definitions/subagents.ts";
import { stringOf, valueOf } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import { meantData } from "../../src/syntax/json-faults.ts";
import { faultsOf, objectOf, type SchemaFault } from "../../src/syntax/schema.ts";
import { lazy } from "../../src/support/collections.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { reviewerWith } from "../examples.ts";
import { subagentProblems } from "./subagent-problems.ts";

export default defineRule({
  id: "field-value",
  severity: "warning",
  summary: "A field has a value that Claude Code ignores or misreads",
  explanation: `The file still loads, so nothing shows that the value is lost. The rule reports a model, mode or effort that
does not exist and a value of the wrong type, in subagents, skills, commands, output styles and settings. It also reports:

- a description that YAML cuts short at \` #\`;
- a pattern in \`disallowedTools\`: \`Bash(rm *)\` there removes all of Bash;
- \`hooks\`, \`mcpServers\` and \`permissionMode\` in a plugin's subagent, where they do nothing;
- a tool that no subagent gets, such as \`AskUserQuestion\`, and a skill under \`skills\` that has \`disable-model-invocation\`;
- the modes \`bypassPermissions\` and \`auto\` in a project's settings, and a variable in a value of \`env\`, which is
  not expanded;
- a version in a marketplace that differs from the one in the plugin's own manifest.

Add a gateway's or a newer model to \`claude.models\` in agents-lint.config.json, and add a key to \`claude.keys\` if a newer
client accepts more values for it. The rule does not check \`color\`, nor the model in a project whose settings name
another provider.`,
  examples: () => ({
    bad: reviewerWith("description: Reviews a change\nmodel: gpt-4"),
    good: reviewerWith("description: Reviews a change\nmodel: sonnet"),
  }),
  *check(project) {
    const { claude, setup } = project;
    const { newer } = project.settings;
    const schemas = lazy(() => frontMatterSchemas(newer.models));
    const hasGateway = setup.settings.some(({ document }) => /ANTHROPIC_BASE_URL|CLAUDE_CODE_USE_/.test(document.text));
    const problemsOf = (faults: SchemaFault[]): Problem[] =>
      faults
        .filter(({ path, keys }) => !keys.some((key) => newer.keys.includes(key)) && !(hasGateway && path === "model"))
        .map(problemOf);

    const styles = setup.styles.map(({ document }) => ({ kind: "style" as const, document }));
    for (const definition of [...claude.definitions.filter((each) => !isTemplate(each)), ...styles]) {
      const { kind, document } = definition;
      const data = frontMatterOf(document)?.data;
      if (data?.kind !== "map" || (kind === "subagent" && dropOf(document))) continue;
      yield* problemsOf(faultsOf(schemas()[kind], data));
      yield* cutDescription(document);
      if (definition.kind === "subagent") yield* subagentProblems(project, definition);
    }
    for (const plugin of setup.plugins) yield* versionDrift(plugin);
    for (const { document, folder } of setup.settings) {
      const data = meantData(document);
      yield* ignoredValuesIn(data, folder !== undefined);
      const model = stringOf(valueOf(data, "model")) && { model: modelSchema([...newer.models, "default"]) };
      if (data?.kind === "map") yield* problemsOf(faultsOf(objectOf({}, { ...lenientSettings(), ...model }), data));
    }
  },
});

function problemOf({ at, path, reason }: SchemaFault): Problem {
  const help =
    path === "model"
      ? "Correct the name. If the model is newer than agents-lint, add it to `claude.models` in agents-lint.config.json."
      : "Correct the value. The file still loads, but this field does not work.";
  return { at, subject: path, message: reason, help };
}

function* cutDescription(document: Document): Iterable<Problem> {
  const value = valueOf(frontMatterOf(document)?.data, "description");
  if (!value || !stringOf(value) || /^["'|>]/.test(document.slice(value.span))) return;
  if (!/[ \t]/.test(document.text.charAt(value.span.end))) return;
  const rest = document.span(value.span.end, document.lineAt(value.span.end).end);
  const lost = /^[ \t]+(#.*)/.exec(document.slice(rest))?.[1];
  // `# note` with its space, or after two, is a comment that was meant as one.
  if (!lost || /^\s\s+# |agents-lint-/.test(document.slice(rest))) return;
  yield {
    at: document.span(rest.end - lost.length, rest.end),
    subject: "cut",
    message: `The description ends before \`${excerpt(lost, 30)}\`, because \` #\` starts a comment`,
    help: "Put the description in quotes.",
  };
}

/** The client goes by plugin.json, so a release that raises only the marketplace's version reaches nobody. */
function* versionDrift({ manifests }: Plugin): Iterable<Problem> {
  const [own, listed] = manifests.map(({ data }) => valueOf(data, "version"));
  if (!own || !listed || !stringOf(own) || !stringOf(listed) || stringOf(own) === stringOf(listed)) return;
  yield {
    at: listed.span,
    subject: `version ${own.span.file}`,
    message: `This version is ignored, because the plugin's own manifest says ${excerpt(stringOf(own) ?? "")}`,
    help: "Keep the version in plugin.json only, or make the two the same.",
    related: [{ at: own.span, message: "this one counts" }],
  };
}
