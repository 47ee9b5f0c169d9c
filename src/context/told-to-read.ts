// Finds the Markdown files that an agent's texts tell it to read: detail files, and the references of skills.
// It reads lines and not a syntax tree, because it runs over every agent file in every run.
import type { Load, Workspace } from "../agents/common/agent.ts";
import { originOf } from "../agents/common/loads.ts";
import { isInAgentFolder } from "../agents/paths.ts";
import type { Document } from "../syntax/document.ts";
import { resolve } from "../repo/resolve.ts";
import { chainTo, childOf, folderOf, isMachinePath, isMarkdown, isWithin, joinPath, nameOf } from "../support/paths.ts";
import { isFixtureFolder } from "./fixtures.ts";

/** A word that names a Markdown file, or a folder of detail files. */
interface Pointer {
  /** As written. It ends with `/` for a folder. */
  path: string;
  /** Whether the text orders the agent to read it. */
  isOrder: boolean;
}

/** A verb that sends the agent to a file, as in "Before you deploy, read docs/deploy.md". "See" is too weak. */
export const ORDER_TO_READ = /\b(read|open|load|consult|le[ea]r?|leé|abr[eaí]|abrir|consult[aeá]r?)(?!\p{L})/iu;
const ORDER_TO_FOLLOW = /\b(follow|obey|sigue|seguí|seguir|sigan?)(?!\p{L})/iu;
/** "Do not read docs/old.md", "never open …", "no leas …". */
const NEGATED = /(\b(not|never|no|nunca)|n['’]t)\W+(\w+\W+){0,2}$/i;
/** Every pointer contains one of these, so other lines need no closer look. */
const HINT = /\.[mM][dD]|agents\/|references\//g;
const ITEM = /^\s*([-*+]\s|\d+[.)]\s|\|)/;
/** The words that may be paths, between white space, quotes, brackets and markup. */
const WORD = /[^\s`'"()<>[\]|,;*]+/g;
/** What may stand before a path: `@`, Cursor's `mdc:`, or a variable such as `${CLAUDE_SKILL_DIR}/`. */
const PREFIX = /^(@|mdc:|\$?\{\w+\}\/|\$\w+\/)/;
/** A folder that is named as a whole, as in "the files in `docs/agents/`". */
const DETAIL_FOLDER = /(^|\/)(docs\/agents|references)\/$/;
/** Folders whose name says that they are for agents: `docs/agents`, `agent_docs`, `.ai`, `.agents`. */
const FOR_AGENTS = /(^|\/)(docs?\/(agents|ai)|(agents?|ai|claude)[-_](docs|rules|guides)|\.ai|\.agents?)\//i;
/** Documents that are written for people, even if an agent is sent to them. */
const FOR_PEOPLE =
  /^(readme|change(log|s)|history|licen[cs]e|contributing|code_of_conduct|roadmap|todo|prd|pull_request_template)\b/i;
/** Folders that record plans and decisions. These describe the past or the future, and are not instructions. */
const RECORDS =
  /(^|\/)[._]?(adrs?|rfcs?|designs?|decisi\w+|plans?|planes|specs?|proposals?|research|reports?|logs?|archived?|tasks)\//i;

/** The files that `loads` point to, and those that these point to in turn. A file that the agent has already is left out. */
export function detailLoads(workspace: Workspace, loads: readonly Load[]): Load[] {
  const known = new Set(loads.map(({ document }) => document.path));
  const texts = loads.filter(({ kind, path }) => kind !== "script" && (kind !== "import" || /\.mdc?$/i.test(path)));
  const given = texts.length;
  // The loop also visits the loads that it adds.
  for (const parent of texts) {
    for (const file of filesPointedToBy(workspace, parent)) {
      if (known.has(file)) continue;
      known.add(file);
      const { folder, inPlugin } = parent;
      texts.push(
        workspace.loadOf(workspace.open(file), { kind: "detail", when: "told-to-read", folder, inPlugin, parent }),
      );
    }
  }
  return texts.slice(given);
}

/** The real paths of the files that a text points to and that hold instructions. */
function filesPointedToBy({ snapshot }: Workspace, load: Load): string[] {
  const { document } = load;
  const pointers = isMachinePath(document.path) ? [] : document.parsed(readPointers);
  if (!pointers.length) return [];
  const origin = originOf(load);
  const skillFolder = origin.kind === "skill" ? folderOf(origin.document.path) : "";
  const isDetail = (path: string, { path: written, isOrder }: Pointer): boolean => {
    if (FOR_PEOPLE.test(nameOf(path)) && !(/^readme/i.test(nameOf(path)) && FOR_AGENTS.test(path))) return false;
    if (skillFolder && isWithin(skillFolder, path)) return true;
    if (RECORDS.test(path) || isFixtureFolder(folderOf(path))) return false;
    // A plugin runs in other projects, so only its own files can be meant.
    if (load.inPlugin) return isOrder && origin.folder !== "" && isWithin(origin.folder, path);
    // `agents/index.md` in docs/AGENTS.md may be a product's manual, so the text must spell the folder out, or lie in it.
    const isForAgents = FOR_AGENTS.test(path) && [written, document.path].some((each) => FOR_AGENTS.test(each));
    return isOrder || isForAgents || isInAgentFolder(path);
  };
  // A path may start from the file's own folder, or from any folder above it.
  const bases = chainTo(folderOf(document.path)).reverse();
  return pointers.flatMap((pointer) => {
    const paths = bases.map((base) => joinPath(base, pointer.path));
    const isFolder = pointer.path.endsWith("/");
    const isWanted = (path: string): boolean => isDetail(isFolder ? `${path}/` : path, pointer);
    if (!paths.some(isWanted)) return [];
    const path = paths.find((each) => resolve(snapshot, each).kind === (isFolder ? "folder" : "file"));
    if (path === undefined || !isWanted(path)) return [];
    const inFolder = (): string[] => snapshot.list(resolve(snapshot, path).path).map((name) => childOf(path, name));
    return (isFolder ? inFolder().filter((file) => isMarkdown(file) && isDetail(file, pointer)) : [path])
      .map((file) => resolve(snapshot, file))
      .flatMap((target) => (target.kind === "file" && /\.mdc?$/i.test(target.path) ? target.path : []));
  });
}

function readPointers(document: Document): Pointer[] {
  const pointers = new Map<string, Pointer>();
  const textOf = (line: number): string => (line ? document.slice(document.line(line)) : "");
  // A line such as "Before you start, read:" is an order for each item of the list or table below it.
  let introduction = "";
  let last = 0;
  for (const hint of document.text.matchAll(HINT)) {
    const number = document.positionAt(hint.index).line;
    if (number === last) continue;
    for (let above = number - 1; above >= Math.max(last, 1); above--) {
      const text = textOf(above);
      if (ITEM.test(text) || !/^\S/.test(text)) continue;
      introduction = /:\W{0,4}$|^#/.test(text) ? text.slice(-200) : "";
      break;
    }
    last = number;
    const [previous, line] = [textOf(number - 1), textOf(number)];
    const isItem = ITEM.test(line);
    // A wrapped sentence starts on the line above.
    const lead = isItem || previous.startsWith("#") ? "" : previous.slice(-100);
    for (const { 0: word, index } of line.matchAll(WORD)) {
      const path = word.length < 300 && word.search(HINT) >= 0 ? pathIn(word) : undefined;
      if (path === undefined || pointers.get(path)?.isOrder) continue;
      const before = `${lead} ${line.slice(Math.max(index - 200, 0), index)}`;
      pointers.set(path, { path, isOrder: ordersToRead(before) || (isItem && ordersToRead(introduction)) });
    }
  }
  return [...pointers.values()];
}

function pathIn(word: string): string | undefined {
  const path = word
    .replace(PREFIX, "")
    .replace(/#.*|[.:!?]+$/, "")
    .replace(/^\//, "")
    .replaceAll("%20", " ");
  return !/^~|:/.test(path) && (/[^/]\.mdc?$/i.test(path) || DETAIL_FOLDER.test(path)) ? path : undefined;
}

/** Whether the last sentence of `text` tells the agent to read or follow something. */
function ordersToRead(text: string): boolean {
  const sentence = text.split(/[.!?]\s/).at(-1) ?? "";
  const verb = ORDER_TO_READ.exec(sentence) ?? ORDER_TO_FOLLOW.exec(sentence);
  return verb !== null && !NEGATED.test(sentence.slice(0, verb.index));
}
