import { isTemplate, type Definition } from "../../src/agents/claude/definitions/definitions.ts";
import { frontMatterSchemas, modelSchema } from "../../src/agents/claude/definitions/field-schemas.ts";
import { frontMatterOf } from "../../src/syntax/front-matter.ts";
import { lenientSettings } from "../../src/agents/claude/settings/schema.ts";
import { dropOf } from "../../src/agents/claude/definitions/subagents.ts";
import { fieldOf, fieldsOf, itemsOf, scalarOf, stringOf, stringsOf, valueOf } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import { meantData } from "../../src/syntax/json-faults.ts";
import { faultsOf, objectOf, type SchemaFault } from "../../src/syntax/schema.ts";
import { lazy } from "../../src/support/collections.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { reviewerWith } from "../examples.ts";

const NOT_FOR_PLUGINS = ["hooks", "mcpServers", "permissionMode"];

export default defineRule({
  id: "field-value",
  severity: "warning",
  summary: "A field has a value that Claude Code ignores or reads otherwise than it was meant",
  explanation: `The file still loads, so nothing shows that the value is lost. The rule reports a model, mode or effort that
does not exist and a value of the wrong type, in subagents, skills, commands, output styles and settings. It also reports:

- a description that YAML cuts short at \` #\`;
- a specifier in \`disallowedTools\`: \`Bash(rm *)\` there removes all of Bash;
- \`hooks\`, \`mcpServers\` and \`permissionMode\` in a plugin's subagent, where they do nothing.

Add a gateway's or a newer model to \`claude.models\` in the configuration, and a key whose values have grown to
\`claude.keys\`. A \`color\` is not judged, nor a model where the settings name another provider.`,
  examples: () => ({
    bad: reviewerWith("description: Reviews a change\nmodel: gpt-4"),
    good: reviewerWith("description: Reviews a change\nmodel: sonnet"),
  }),
  *check({ claude, setup, settings: { newer } }) {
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
      if (definition.kind === "subagent") yield* subagentFields(definition);
    }
    for (const { document } of setup.settings) {
      const data = meantData(document);
      const model = stringOf(valueOf(data, "model")) && { model: modelSchema([...newer.models, "default"]) };
      if (data?.kind === "map") yield* problemsOf(faultsOf(objectOf({}, { ...lenientSettings(), ...model }), data));
    }
  },
});

function problemOf({ at, path, reason }: SchemaFault): Problem {
  const help =
    path === "model"
      ? "Correct it, or add it to `claude.models` in the configuration."
      : "Correct it: as it stands, it does not do what it says.";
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

function* subagentFields({ document, inPlugin }: Definition & { document: Document }): Iterable<Problem> {
  const data = frontMatterOf(document)?.data;
  for (const { value, span } of stringsOf(valueOf(data, "disallowedTools"))) {
    for (const [, tool = ""] of value.matchAll(/\b([A-Z]\w+)\((?!\*\))/g)) {
      if (tool === "Agent" || tool === "Task") continue;
      yield {
        at: span,
        subject: `disallowedTools ${tool}`,
        message: `\`disallowedTools\` takes no patterns, so this removes all of \`${tool}\``,
        help: "Forbid single commands or paths with a deny rule in the settings, or with a PreToolUse hook.",
      };
    }
  }
  for (const key of inPlugin ? NOT_FOR_PLUGINS : []) {
    const field = fieldOf(data, key);
    if (
      !field ||
      scalarOf(field.value) === "default" ||
      !(scalarOf(field.value) ?? itemsOf(field.value).length + fieldsOf(field.value).length)
    )
      continue;
    yield {
      at: field.keySpan,
      subject: key,
      message: `\`${key}\` is ignored in a plugin's subagent`,
      help: "Remove it. A plugin declares hooks in hooks/hooks.json and servers in .mcp.json.",
    };
  }
}
