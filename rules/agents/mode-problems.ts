// The findings about rules whose front matter has one key that says when they load.
import type { Load } from "../../src/agents/common/agent.ts";
import { headerOf, type HeaderField } from "../../src/agents/common/header.ts";
import { namedMode, type Mode, type ModeFormat } from "../../src/agents/common/modes.ts";
import type { Project } from "../../src/context/project.ts";
import { nearest } from "../../src/support/nearest.ts";
import { excerpt } from "../../src/support/wording.ts";
import { choiceOf } from "../../src/syntax/schema.ts";
import { startOf } from "../../src/syntax/span.ts";
import type { Problem } from "../define-rule.ts";
import { globProblems, keyInPlaceOf } from "./shared-problems.ts";

/** What the clients call the key that holds a rule's patterns. */
const GLOBS_KEYS = [
  "globs",
  "glob",
  "paths",
  "applyTo",
  "fileMatchPattern",
  "fileMatch",
  "patterns",
  "pattern",
  "files",
];

export function modeProblems(project: Project, rule: Load, format: ModeFormat): Problem[] {
  const { agent, document } = rule;
  const header = headerOf(document);
  const field = header.fields.get(format.key);
  const mode = namedMode(document, format);
  if (!field || !mode) return withoutMode(rule, format, field);
  const at = field.keySpan;
  const setting = settingFor(mode, format);
  if (mode === "described" && !header.fields.get("description")?.items.length) {
    const message = `${agent.title} cannot tell when to load this file: ${setting} needs a \`description\``;
    const help = `Add a \`description\` that says when the file applies, or write ${settingFor("always", format)}.`;
    return [{ at, subject: "description", message, help }];
  }
  if (mode !== "globs" || rule.when !== "on-request") return globProblems(project, rule);
  const message = `${agent.title} never attaches this file: ${setting} needs \`${format.globsKey}\``;
  const help = "Add the patterns of the files that it is for.";
  return [keyInPlaceOf(header, format.globsKey, GLOBS_KEYS) ?? { at, subject: "globs", message, help }];
}

function withoutMode({ agent, document, sent }: Load, format: ModeFormat, field: HeaderField | undefined): Problem[] {
  const { fields, isUnclosed } = headerOf(document);
  const [value] = field?.items ?? [];
  const settings = choiceOf(
    (["always", "globs", "described", "manual"] as const).map((mode) => settingFor(mode, format)),
  );
  if (value) {
    const meant = nearest(value.text, Object.keys(format.values));
    const isClose = meant.toLowerCase().startsWith(value.text.toLowerCase().slice(0, 4));
    const message = `${agent.title} does not know \`${format.key}: ${excerpt(value.text)}\`, so this file may not load when you expect`;
    return [{ at: value.span, subject: "mode", message, help: `Write ${isClose ? `\`${meant}\`` : settings}.` }];
  }
  const at = startOf(document.path);
  if (isUnclosed && new RegExp(`^${format.key}:`, "m").test(document.text)) {
    const message = `${agent.title} does not read \`${format.key}\`: the front matter is never closed`;
    return [{ at, subject: "mode", message, help: "Close the front matter with a line of `---`." }];
  }
  if (format.fallback !== "always") {
    const message = `This rule has no \`${format.key}\`, so nothing tells ${agent.title} to load it`;
    return sent.text ? [{ at, subject: "mode", message, help: `Put ${settings} in its front matter.` }] : [];
  }
  const scope = GLOBS_KEYS.map((key) => fields.get(key)).find((each) =>
    each?.items.some(({ text }) => /\w/.test(text)),
  );
  if (!scope || fields.get("alwaysApply")?.items[0]?.text === "true") return [];
  return [
    {
      at: scope.keySpan,
      subject: "scope",
      message: `\`${scope.key}\` has no effect here: ${agent.title} sends this file with every request`,
      help: `Write ${settingFor("globs", format)}, with the patterns under \`${format.globsKey}\`.`,
    },
  ];
}

function settingFor(mode: Mode, { key, values }: ModeFormat): string {
  return `\`${key}: ${Object.keys(values).find((value) => values[value] === mode)}\``;
}
