// What the files of a `setup` table let an agent do.
import { folderOf, nameOf } from "../../../support/paths.ts";
import { words } from "../../../support/wording.ts";
import { fieldsOf, scalarOf, stringOf, stringsOf, valueOf } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import { startOf } from "../../../syntax/span.ts";
import type { Power, Scope } from "../powers.ts";
import { matchersOf, mayBlock, programOf, serverPowers } from "../programs.ts";
import type { SetupFile } from "./format.ts";
import type { SetupHook } from "./hooks.ts";
import { fieldsAt, valueAt } from "./read.ts";

/** All but those of its hooks. */
export function powersIn(file: SetupFile): Power[] {
  const { servers, grants = [], powers } = file.format;
  return [
    ...(servers?.under ?? []).flatMap((path) => serverPowers(valueAt(file.data, path))),
    ...grants.flatMap(({ path, value: wanted, isCommand, ...meaning }) =>
      fieldsAt(file.data, path).flatMap(({ path: name, value: found }) =>
        (wanted === undefined ? stringsOf(found) : scalarOf(found) === wanted ? [found] : []).map((item): Power => {
          const value = String(scalarOf(item));
          return { kind: "setting", name, value, at: item.span, command: isCommand ? value : undefined, ...meaning };
        }),
      ),
    ),
    ...permissionPowers(file),
    ...toolPowers(file),
    ...(powers?.(file) ?? []),
  ];
}

/** One power for each tool that the hook is for. `scripts` are those of its scripts that the project has. */
export function hookPowers(hook: SetupHook, scripts: readonly Document[], client: string): Power[] {
  const { file, event, matcher, handler, command, line } = hook;
  const { events = "", guards = "" } = file.format.hooks ?? {};
  const program = programOf(handler, command?.key ?? "powershell");
  if (program.value === undefined) return [];
  return matchersOf(stringOf(matcher)).map((tool) => ({
    ...{ kind: "hook", name: event.key, at: (command?.value ?? handler).span, ...program },
    matcher: tool,
    restricts: words(guards).includes(event.key) && mayBlock(program.command, line, scripts),
    ignored: words(events).includes(event.key) ? undefined : `${client} has no such event`,
  }));
}

export function scopeOf({ format: { kind }, document, path, folder }: SetupFile): Scope | undefined {
  if (kind === "settings") return scopeOfFolder(folder);
  const name = kind === "skill" ? nameOf(folderOf(path)) : nameOf(path).replace(/(?<=.)\..*/, "");
  return { kind: "definition", path: document.path, title: `the ${kind} \`${name}\`` };
}

export function scopeOfFolder(folder: string): Scope | undefined {
  return folder ? { kind: "folder", path: folder, title: `\`${folder}\`` } : undefined;
}

function permissionPowers(file: SetupFile): Power[] {
  const { permissions } = file.format;
  return (["allow", "ask", "deny"] as const).flatMap((kind) =>
    stringsOf(permissions?.[kind] ? valueAt(file.data, permissions[kind]) : undefined).flatMap(({ value, span }) => {
      const access = permissions?.accessOf(value);
      return access ? [{ kind, name: value, at: span, access, restricts: kind !== "allow" }] : [];
    }),
  );
}

/** The tools are a list, a text with commas, or an object in which `false` takes a tool away. */
function toolPowers(file: SetupFile): Power[] {
  const { tools } = file.format;
  if (!tools) return [];
  const list = valueOf(file.data, tools.key);
  const names = stringsOf(list).flatMap(({ value }) => value.split(",").map((name) => name.trim()));
  const denied = fieldsOf(list).flatMap(({ key, value }) => (scalarOf(value) === false ? key : []));
  const granted = !list || list.kind === "map" ? ["*"] : names;
  return [{ kind: "tools", name: "tools", at: list?.span ?? startOf(file.document.path), tools: { granted, denied } }];
}
