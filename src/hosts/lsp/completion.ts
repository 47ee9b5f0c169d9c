import { CompletionItemKind, type CompletionItem } from "vscode-languageserver/node";
import { isLoadable } from "../../agents/claude/instructions/loader.ts";
import { lenientSettings, PERMISSION_KEYS, strictSettings } from "../../agents/claude/settings/schema.ts";
import {
  HOOK_EVENTS,
  MODELS,
  PERMISSION_MODES,
  SKILL_KEYS,
  SUBAGENT_KEYS,
  TOOL_EVENTS,
  TOOLS,
} from "../../agents/claude/tables.ts";
import type { Project } from "../../context/project.ts";
import { resolve } from "../../repo/resolve.ts";
import { childOf, extensionOf, folderOf, joinPath, nameOf } from "../../support/paths.ts";
import { words } from "../../support/wording.ts";
import { kindsOf } from "../plugins/agent-files.ts";
import { cursorInFrontMatter, cursorInJson, type Cursor } from "./cursor.ts";
import { rangeOf } from "./places.ts";

interface Offer {
  names: readonly string[];
  kind: CompletionItemKind;
  /** How many characters before the cursor a name replaces. */
  typed: number;
  /** What to insert for a name. */
  write?: (name: string) => string;
}

const KEYS: Record<string, readonly string[]> = {
  subagent: SUBAGENT_KEYS,
  skill: SKILL_KEYS,
  command: SKILL_KEYS,
  rule: ["paths"],
};

const CLAUDES_JSON = /(^|\/)(\.claude|\.claude-plugin|hooks)\/[^/]+$/;
const TAKES_TOOLS = /^(tools|disallowedTools|(dis)?allowed-tools|permissions\.(allow|ask|deny))$/;

export function completionsAt(project: Project, file: string, offset: number): CompletionItem[] {
  const { names = [], kind, typed = 0, write } = offerAt(project, file, offset) ?? {};
  const range = rangeOf(project.open(file), { start: offset - typed, end: offset });
  return [...new Set(names)].map((name) => ({
    label: name,
    kind,
    textEdit: { range, newText: write?.(name) ?? name },
  }));
}

function offerAt(project: Project, file: string, offset: number): Offer | undefined {
  const document = project.open(file);
  if (extensionOf(file) === ".json") {
    if (!CLAUDES_JSON.test(file) || !project.documents.includes(document)) return undefined;
    const cursor = cursorInJson(document, offset);
    const offer = namesFor(cursor, nameOf(file).startsWith("settings") ? settingsKeys() : [], project);
    return offer && (cursor.typed.startsWith('"') ? offer : { ...offer, write: (name) => `"${name}"` });
  }
  // A file that is still empty is not loaded, so its kind comes from its path.
  const kind = kindsOf(project).get(file) ?? (/(^|\/)\.claude\/rules\//.test(file) ? "rule" : undefined);
  if (!kind) return undefined;
  const cursor = cursorInFrontMatter(document, offset);
  if (!cursor) return ["instructions", "rule"].includes(kind) ? importsFor(project, file, offset) : undefined;
  // Another agent's rule has other keys.
  if (kind === "instructions") return undefined;
  const offer = namesFor(cursor, KEYS[kind] ?? [], project);
  const hasColon = /^[\w-]*:/.test(document.text.slice(offset, document.lineAt(offset).end));
  return offer && cursor.isKey && !hasColon ? { ...offer, write: (name) => `${name}: ` } : offer;
}

function settingsKeys(): string[] {
  return ["hooks", ...Object.keys({ ...strictSettings(), ...lenientSettings() }).flatMap(words)];
}

function namesFor(
  { keys, isKey, typed }: Cursor,
  topKeys: readonly string[],
  { settings: { newer } }: Project,
): Offer | undefined {
  const path = keys.join(".");
  const offer = (names: readonly string[], kind: CompletionItemKind): Offer => ({
    ...{ names, kind },
    typed: /[\w-]*$/.exec(typed.slice(-100))?.[0].length ?? 0,
  });
  if (isKey && !path) return offer(topKeys, CompletionItemKind.Property);
  if (isKey && path === "hooks") return offer([...HOOK_EVENTS, ...newer.events], CompletionItemKind.Event);
  if (isKey) return path === "permissions" ? offer(words(PERMISSION_KEYS), CompletionItemKind.Property) : undefined;
  if (path === "model") return offer([...MODELS, ...newer.models], CompletionItemKind.EnumMember);
  if (["permissionMode", "permissions.defaultMode"].includes(path))
    return offer(words(PERMISSION_MODES), CompletionItemKind.EnumMember);

  const [top, event = "", key] = keys;
  const isMatcher = top === "hooks" && TOOL_EVENTS.includes(event) && key === "matcher";
  const isInSpecifier = typed.lastIndexOf("(") > typed.lastIndexOf(")");
  if (isInSpecifier || !(isMatcher || TAKES_TOOLS.test(path))) return undefined;
  return offer([...TOOLS, ...newer.tools], CompletionItemKind.Function);
}

/** The names in the folder that an unfinished `@path` has reached. */
function importsFor({ snapshot, open }: Project, file: string, offset: number): Offer | undefined {
  const line = open(file).text.slice(open(file).lineAt(offset).start, offset);
  const [match, written = "", name = ""] = /(?<!\S)@(\S*\/)?([^\s/]*)$/.exec(line) ?? [];
  if (!match || written.startsWith("/")) return undefined;
  const folder = resolve(snapshot, joinPath(folderOf(file), written));
  const names = (folder.kind === "folder" ? snapshot.list(folder.path) : []).flatMap((each) => {
    const { kind, path } = resolve(snapshot, childOf(folder.path, each));
    return kind === "folder" ? `${each}/` : kind === "file" && path !== file && isLoadable(each) ? each : [];
  });
  return { names, kind: CompletionItemKind.File, typed: name.length, write: (each) => each.replaceAll(" ", "\\ ") };
}
