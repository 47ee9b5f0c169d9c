// A rule as Markdown: the output of `explain`, and its page under docs/rules.
import * as v from "valibot";
import type { Rule } from "../../rules/define-rule.ts";
import type { MemoryFiles } from "../repo/memory.ts";
import { extensionOf } from "../support/paths.ts";
import { count } from "../support/wording.ts";

const LONGEST_EXAMPLE = 16;

export function formatRulePage(rule: Rule): string {
  const { id, summary, severity, severityVaries, explanation, fix, options = {} } = rule;
  const { bad, good, before, renames = {} } = rule.examples();
  const optionRows = Object.entries(options).map(([name, schema]) => {
    const description = v.getDescription(schema.wrapped);
    return `- \`${name}\` (default ${JSON.stringify(v.getDefault(schema))}): ${description}`;
  });
  const differences = (from: MemoryFiles, to: MemoryFiles): MemoryFiles =>
    Object.fromEntries(
      Object.entries(to).filter(([path, file]) => JSON.stringify(file) !== JSON.stringify(from[path])),
    );
  const moves = Object.entries(renames).map(([from, to]) => `\`${from}\` is renamed \`${to}\`.`);
  const examples = [
    "## Reported",
    ...(moves.length ? moves : showFiles(differences(before ?? {}, bad))),
    "## Not reported",
    ...showFiles(differences(bad, good)),
  ];
  const parts = [
    `# ${id}`,
    `${summary}.`,
    `Default severity: ${severity}.${severityVaries ? ` ${severityVaries}` : ""}`,
    explanation,
    ...(before ? ["## Before the change", ...showFiles(before)] : []),
    // An added rule has no examples.
    ...(Object.keys(bad).length ? examples : []),
    ...(fix
      ? ["## Fix", `${fix.safety === "safe" ? "Safe, with `--fix`" : "Unsafe, with `--unsafe-fixes`"}. ${fix.summary}`]
      : []),
    ...(optionRows.length ? ["## Options", optionRows.join("\n")] : []),
  ];
  return `${parts.join("\n\n")}\n`;
}

function showFiles(files: MemoryFiles): string[] {
  return Object.entries(files).map(([path, file]) => {
    if (typeof file === "object" && "link" in file) return `\`${path}\` is a link to \`${file.link}\`.`;
    if (!file.length) return `\`${path}\` exists.`;
    const lines = (typeof file === "string" ? withTagsShown(file) : file.toString("latin1")).trimEnd().split("\n");
    const note = typeof file === "string" ? "" : ", saved as Latin-1";
    const isLong = lines.length > LONGEST_EXAMPLE;
    const heading = `\`${path}\`${note}${isLong ? `, the start of ${count(lines.length, "line")}` : ""}:`;
    return [heading, "", `\`\`\`${extensionOf(path).slice(1)}`, ...(isLong ? lines.slice(0, 4) : lines), "```"].join(
      "\n",
    );
  });
}

function withTagsShown(text: string): string {
  return text.replace(/[\u{E0000}-\u{E007F}]/gu, (tag) => `<U+${tag.codePointAt(0)?.toString(16).toUpperCase()}>`);
}
