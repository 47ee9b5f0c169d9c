import { sourceFolder, type Plugin } from "../../src/agents/claude/plugins/plugins.ts";
import { entrySchema, marketplaceSchema, PATH_KEYS, pluginSchema } from "../../src/agents/claude/plugins/schema.ts";
import { itemsOf, stringOf, stringsOf, valueOf, type Data } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import { jsonFaultOf, meantData } from "../../src/syntax/json-faults.ts";
import { faultsOf, type Schema } from "../../src/syntax/schema.ts";
import type { Project } from "../../src/context/project.ts";
import { resolve } from "../../src/repo/resolve.ts";
import { uniqueBy } from "../../src/support/collections.ts";
import { isWithin, joinPath, nameOf } from "../../src/support/paths.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { jsonAt } from "../examples.ts";

export default defineRule({
  id: "plugin-manifest",
  severity: "error",
  summary: "A plugin's or a marketplace's manifest is invalid, or names a path that does not exist",
  explanation: `With an invalid \`plugin.json\` nothing of the plugin loads; the usual causes are a path without \`./\`
and a folder under \`agents\`, which takes only files. An invalid \`marketplace.json\` cannot be added, and an invalid
entry in it cannot be installed. A path that leads nowhere, or a file under \`skills\`, leaves the plugin without that part.

Only what the real client rejects is reported: unknown keys are fine, and so is a malformed \`author\` in \`plugin.json\`.`,
  examples: () => {
    const plugin = (agents: string[]): ReturnType<typeof jsonAt> => ({
      ...jsonAt(".claude-plugin/plugin.json", { name: "shop", agents }),
      "agents/reviewer.md": "---\nname: reviewer\ndescription: Reviews a change\n---\nReview the diff.\n",
    });
    return { bad: plugin(["./agents/"]), good: plugin(["./agents/reviewer.md"]) };
  },
  *check(project) {
    const { plugins, marketplaces } = project.setup;
    const listings = new Set(marketplaces.map(({ document }) => document));
    const own = plugins
      .flatMap(({ manifests }) => manifests.map(({ document }) => document))
      .filter((document) => !listings.has(document));
    for (const document of new Set(own))
      yield* invalidFile(project, document, pluginSchema(), "Claude Code does not load this plugin");
    for (const { document, folder } of marketplaces) {
      yield* invalidFile(project, document, marketplaceSchema(), "This marketplace cannot be added");
      yield* marketplaceEntries(project, meantData(document), folder);
    }
    for (const plugin of plugins) yield* missingParts(project, plugin);
  },
});

function* invalidFile(project: Project, document: Document, schema: Schema, effect: string): Iterable<Problem> {
  const syntax = jsonFaultOf(document);
  if (syntax) yield { at: syntax.at, subject: "syntax", message: `${effect}: ${syntax.reason}`, help: syntax.help };
  else if (document.isUtf8 && !document.text.trim())
    yield {
      at: document.line(1),
      subject: "syntax",
      message: `${effect}: the file is empty`,
      help: "Give it at least a `name`.",
    };
  const data = meantData(document);
  if (data) yield* invalidValues(project, data, schema, effect, "");
}

function invalidValues({ settings }: Project, data: Data, schema: Schema, effect: string, name: string): Problem[] {
  return uniqueBy(faultsOf(schema, data, name ? "its entry" : "the file"), ({ keys }) => keys[0])
    .filter(({ keys }) => !keys.some((key) => settings.newer.keys.includes(key)))
    .map(({ at, path, reason }) => ({
      at,
      subject: `${name} ${path}`,
      message: `${effect}: ${reason}`,
      help: helpFor(path),
    }));
}

function helpFor(path: string): string {
  if (!PATH_KEYS.includes(path))
    return "Correct it. If a newer client takes it, add its key to `claude.keys` in agents-lint.config.json.";
  return `${path === "agents" ? "List each file" : "Write the path relative to the plugin's folder"}, or leave \`${path}\` out if it names the default place.`;
}

function* marketplaceEntries(project: Project, marketplace: Data | undefined, folder: string): Iterable<Problem> {
  const schema = entrySchema(valueOf(valueOf(marketplace, "metadata"), "pluginRoot") !== undefined);
  const seen = new Set<string>();
  for (const entry of itemsOf(valueOf(marketplace, "plugins"))) {
    const name = stringOf(valueOf(entry, "name")) ?? "?";
    const effect = `The plugin \`${excerpt(name)}\` cannot be installed`;
    const invalid = invalidValues(project, entry, schema, effect, name);
    const [root, source] = [sourceFolder(folder, marketplace, entry), valueOf(entry, "source")];
    if (invalid.length) yield* invalid;
    else if (seen.has(name)) {
      const at = valueOf(entry, "name")?.span ?? entry.span;
      yield {
        at,
        subject: `${name} twice`,
        message: `${effect}: an earlier entry has its name`,
        help: "Give each its own name.",
      };
    } else if (source && root !== undefined && isMissing(project, root)) {
      const help = "Write the path relative to the folder that holds .claude-plugin.";
      yield {
        at: source.span,
        subject: `${name} source`,
        message: `${effect}: there is no folder ${root}`,
        help,
        involves: [root],
      };
    }
    seen.add(name);
  }
}

function* missingParts(project: Project, { root, manifests }: Plugin): Iterable<Problem> {
  if (resolve(project.snapshot, root).kind !== "folder") return;
  for (const key of PATH_KEYS) {
    // A path without `./` is invalid, which is reported already.
    for (const { value, span } of manifests
      .flatMap(({ data }) => stringsOf(valueOf(data, key)))
      .filter(({ value }) => value.startsWith("./"))) {
      const path = joinPath(root, value);
      const isOutside = !isWithin(root, path);
      if (!isOutside && key === "skills" && resolve(project.snapshot, path).kind === "file") {
        const message = `This skill does not load: \`skills\` takes folders, and ${excerpt(value)} is a file`;
        yield { at: span, subject: `${key} ${path}`, message, help: "Name the folder that holds its SKILL.md." };
      }
      if (!isOutside && !isMissing(project, path)) continue;
      const help = isOutside
        ? "Move it into the plugin's folder: only that is installed."
        : nameOf(value).includes("*")
          ? "Name the folder: patterns are not expanded."
          : "Correct the path, which starts at the plugin's folder, or remove it.";
      const message = `\`${key}\` names ${excerpt(value)}, which ${isOutside ? "is outside the plugin" : "does not exist"}`;
      yield { at: span, subject: `${key} ${path}`, message, help, involves: [path] };
    }
  }
}

function isMissing({ snapshot, isOutOfSight }: Project, path: string): boolean {
  const target = resolve(snapshot, path);
  return target.kind === "missing" && !isOutOfSight(target.path);
}
