// What a project's settings, plugins and definitions let Claude Code do.
import { stringsOf, valueOf } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import { frontMatterOf } from "../../../syntax/front-matter.ts";
import { meantData } from "../../../syntax/json-faults.ts";
import { startOf } from "../../../syntax/span.ts";
import { uniqueBy } from "../../../support/collections.ts";
import type { Power, Scope } from "../../common/powers.ts";
import { subagentName, type Definition } from "../definitions/definitions.ts";
import { ENTRY } from "../definitions/tool-lists.ts";
import { dropsOf } from "../settings/drop.ts";
import type { ClaudeSetup, Placed } from "../setup.ts";
import { scriptPower, serverPowers } from "../../common/programs.ts";
import { hookPowers } from "./programs.ts";
import { modePowers, permissionPowers, settingsPowers } from "./settings.ts";

export function claudePowers(setup: ClaudeSetup): Power[] {
  const definitions = new Map(setup.claude.definitions.map((definition) => [definition.document, definition]));
  const discarded = new Set(
    setup.settings.map(({ document }) => document).filter((document) => dropsOf(document).length),
  );
  const placed = (file: Placed, powers: Power[]): Power[] => {
    const definition = definitions.get(file.document);
    const scope = definition ? scopeOfDefinition(definition) : scopeOf(file);
    const ignored = discarded.has(file.document) ? "Claude Code discards this file" : undefined;
    return powers.map((power) => ({ ...power, scope, ignored: ignored ?? power.ignored }));
  };

  const settings = setup.settings.flatMap((file) => placed(file, settingsPowers(meantData(file.document))));
  const withoutHooks = new Set(
    settings
      .filter(({ name, ignored, at }) => name === "disableAllHooks" && !ignored && at.file.endsWith("settings.json"))
      .map(({ scope }) => scope?.path),
  );
  const hooks = setup.hooks().flatMap((hook) => {
    const scripts = hook.scripts.flatMap((use) => setup.findScript(use, hook.set) ?? []).map(setup.sources.open);
    const ignored = withoutHooks.has(scopeOf(hook.set)?.path) ? "`disableAllHooks` is set" : undefined;
    return [
      ...placed(hook.set, hookPowers(hook, scripts)).map((power) => ({ ...power, ignored: power.ignored ?? ignored })),
      ...scripts.map((script) => ({ ...scriptPower(script), scope: scopeOf(hook.set) })),
    ];
  });
  const servers = setup.mcpFiles.flatMap((file) => {
    const data = meantData(file.document);
    // A plugin's file may hold the servers at its top.
    return placed(file, serverPowers(valueOf(data, "mcpServers") ?? (file.inPlugin ? data : undefined)));
  });
  const inManifests = setup.plugins.flatMap(({ root, manifests }) =>
    manifests.flatMap(({ document, data }) =>
      placed({ document, folder: root, inPlugin: true }, serverPowers(valueOf(data, "mcpServers"))),
    ),
  );
  const ofDefinitions = [...definitions].flatMap(([document, definition]) =>
    placed({ document, folder: definition.owner, inPlugin: definition.inPlugin }, definitionPowers(definition)),
  );
  return uniqueBy(
    [...settings, ...hooks, ...servers, ...inManifests, ...ofDefinitions],
    ({ at, name, matcher }) => `${at.start} ${at.file} ${name} ${matcher}`,
  );
}

function scopeOf({ folder, inPlugin }: Placed): Scope | undefined {
  if (inPlugin) return { kind: "plugin", path: folder ?? "", title: `the plugin in \`${folder || "."}\`` };
  return folder ? { kind: "folder", path: folder, title: `\`${folder}\`` } : undefined;
}

function scopeOfDefinition(definition: Definition): Scope {
  const { kind, file, pathName } = definition;
  const name = kind === "subagent" ? subagentName(definition) : pathName;
  return { kind: "definition", path: file, title: `the ${kind} \`${name}\`` };
}

function definitionPowers({ kind, document, inPlugin }: Definition & { document: Document }): Power[] {
  // Most skills name no tool, and this spares parsing their YAML.
  if (kind !== "subagent" && !document.text.includes("llowed-tools")) return [];
  const data = frontMatterOf(document)?.data;
  const entriesOf = (key: string): string[] =>
    stringsOf(valueOf(data, key)).flatMap(({ value }) => value.match(ENTRY)?.map((entry) => entry.trim()) ?? []);
  const placeOf = (key: string): Power["at"] => valueOf(data, key)?.span ?? startOf(document.path);
  if (kind !== "subagent")
    return [
      ...entriesOf("allowed-tools").flatMap((rule) => permissionPowers("allow", rule, placeOf("allowed-tools"))),
      ...entriesOf("disallowed-tools").flatMap((rule) => permissionPowers("deny", rule, placeOf("disallowed-tools"))),
    ];
  const namesOf = (key: string): string[] => entriesOf(key).map((entry) => entry.replace(/\(.*/s, ""));
  const tools = { granted: valueOf(data, "tools") ? namesOf("tools") : ["*"], denied: namesOf("disallowedTools") };
  // The client ignores the mode and the servers of a plugin's subagent.
  const own = inPlugin ? undefined : data;
  return [
    { kind: "tools", name: "tools", at: placeOf("tools"), tools },
    ...modePowers("permissionMode", valueOf(own, "permissionMode")),
    ...serverPowers(valueOf(own, "mcpServers")),
  ];
}
