// How likely a path that history does not know is to be a mistake, going by its form and its neighbours.
import { HIDDEN_FOLDER, isInAgentFolder, ownerOf } from "../../agents/paths.ts";
import type { Project } from "../../context/project.ts";
import { resolve } from "../../repo/resolve.ts";
import { cached, groupBy, uniqueBy } from "../../support/collections.ts";
import { isTypoOf } from "../../support/nearest.ts";
import { childOf, folderOf, isWithin, joinPath, nameOf, withoutExtension } from "../../support/paths.ts";
import { escapeRegExp } from "../../support/wording.ts";
import type { Document } from "../../syntax/document.ts";
import type { Block } from "../../syntax/markdown.ts";
import type { Span } from "../../syntax/span.ts";
import type { FalseClaim } from "../claim.ts";
import { isExample, isHypothetical } from "../lines.ts";
import { isUnreal, mayBeAbsent, surroundingsOf } from "../wording.ts";
import { pathsIn } from "./find.ts";
import type { PathClaim } from "./path-claim.ts";
import { candidatesOf, isOfItsSkill, locate, tailOf } from "./locate.ts";

/** "evident" needs no more proof. "likely" is a file below a folder that exists. "possible" merely looks like a path. */
export type Suspicion = "evident" | "likely" | "possible" | undefined;

const PLACEHOLDER =
  /N{2,}|[a-z]N\b|\d{14}|X{2,}|xxx|YYYY|YY-?MM|MM-?DD|yyyy|\.\.\.|[[${}<>*]|(^|[/_.-])(foo|bar|baz|example(?!$)|ejemplo|sample|some|name|nombre|new|nuevo|file|filename|archivo|[xX])($|[/_.-])|(^|[/_])(my|your|mi|tu|My|Your|New)[A-Z_-]|[a-z]My[A-Z]|Name\b|(^|\/)(path\/to|ruta\/)/;
/** Texts speak of these places in general. */
export const CONVENTION = new RegExp(`^(${HIDDEN_FOLDER}|\\.vscode)(/?|/[\\w-]+/?|/settings[.\\w]*|/CLAUDE\\.md)$`);
/** What tools and people make on their own machines, often without a line in .gitignore. */
const LOCAL =
  /(^|\/)(node_modules|dist|build|out|outputs?|target|te?mp|logs?|cache|coverage|data|uploads|\.?venv|\.git|\.env(?!.*(example|sample))[.\w]*)(\/|$)|\.(local\.\w+|log|db|sqlite3?|lock|pem|key)$/;
const HAS_EXTENSION = /[^/]\.[a-z][a-z\d]{0,7}$/;
export const SOURCE_FILE = /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|php|exs?|dart|vue|svelte|sh|ps1)$/;
const ENV_TEMPLATE = /(^|\/)\.env[.\w]*\.(example|sample|template)$/;
/** What stands before a script in a command. */
const IS_RUN = /\b(bash|sh|source|node|tsx|ts-node|bun|python3?|pytest|ruby|php|pwsh|run) $|^\s*(\$ )?$/;
/** What stands before a file that a command reads. */
const IS_READ = /\b(compose( -f \S+)* -f|install -r|build -f|--config[ =]?) ?$/;
/** What stands before a file that only shows how to name one. */
const NAMING_RULE = /case\b|nam(e|ed|es|ing)\b|nombr|suffix|prefix|sufijo|prefijo|pattern|patr[oó]n|convention/i;
/** What may stand before the path that a list item or a table row is about. */
const ITEM_START = /^\s*(([-*+]|\d+[.)])\s|\|)(\s*[^`/]{1,50}[:|—→-]\**\s)?\s*[*`[]*$/;

export function suspicionOf(project: Project, { claim, text }: FalseClaim<PathClaim>): Suspicion {
  const { name, form, span } = claim;
  const { document, role } = text;
  if (PLACEHOLDER.test(name) || name.startsWith("/")) return undefined;
  const isFile = HAS_EXTENSION.test(name);
  if (form === "link") {
    const isPath = isFile || /^\.|\/$|^[^/.]+\/[^/]+\//.test(name) || hasFirstFolder(project, claim);
    if (!isPath || (role !== "instructions" && isUnreal(document, span))) return undefined;
    if (meantBy(project, claim)) return "evident";
    if (isSample(document, span)) return undefined;
    // A skill's links are often part of a template, or lead into the project that it was copied from.
    return role === "instructions" || mayBeBundled(project, claim) ? "evident" : "possible";
  }
  if (
    isFile &&
    isOfItsSkill(claim, project.snapshot, span.file) &&
    !mayBeAbsent(document, span) &&
    !isSample(document, span)
  )
    return form === "code" && !isHypothetical(document, span) ? "evident" : "possible";
  // The template is what gets copied, so it must be there.
  if (role === "instructions" && ENV_TEMPLATE.test(name) && !/\b(create|crear?)\b/i.test(lineBefore(document, span)))
    return "evident";
  if (CONVENTION.test(name) || LOCAL.test(name) || mayBeAbsent(document, span) || isEnding(project, name))
    return undefined;
  const isOwn = role === "instructions" || project.derived(textsAboutProject)(document);
  // Words such as "never" and "new" are too common to excuse a source file whose very folder is there.
  if (isUnreal(document, span))
    return isOwn && SOURCE_FILE.test(name) && hasOwnFolder(project, claim) && !isExample(document, span)
      ? "possible"
      : undefined;
  if (role === "instructions" && slipFor(project, claim)) return "evident";
  // `acme/chat` may as well be a package, a branch or a repository.
  if (!isFile && !name.endsWith("/") && form !== "tree")
    return role === "instructions" && form === "code" && /\/.*\//.test(name) && hasFirstFolder(project, claim)
      ? "possible"
      : undefined;
  if (isAmongTrueEntries(project, document, claim))
    return role === "instructions" || (isOwn && hasOwnFolder(project, claim))
      ? "evident"
      : form !== "tree" && hasFirstFolder(project, claim)
        ? "possible"
        : undefined;
  if (form === "tree") return role === "instructions" && isInTrueTree(project, document, claim) ? "evident" : undefined;
  if (role !== "instructions") return isOwn && isFile && hasOwnFolder(project, claim) ? "possible" : undefined;
  const isNested = /[^/.]\/[^/]/.test(name);
  if (form === "code" && isFile && isNested && meantBy(project, claim)) return "evident";
  const isSource = SOURCE_FILE.test(name) && !NAMING_RULE.test(lineBefore(document, span));
  const isNeeded = isSource ? isRun(document, span) : isFile && IS_READ.test(lineBefore(document, span));
  if (isNeeded && !name.startsWith("..") && !isOutside(document, claim))
    return isNested && isSource ? "evident" : "likely";
  if (!isNested || !hasFirstFolder(project, claim)) return form === "code" && isSource ? "possible" : undefined;
  // No program makes source code at run time.
  if (isSource && (form === "code" || isNeeded || hasOwnFolder(project, claim))) return "evident";
  return form === "code" && isFile ? "likely" : form === "code" || isFile ? "possible" : undefined;
}

/** The one file of the same name that the path is near to: below a folder like its own, or one slip away. */
export function meantBy(project: Project, claim: PathClaim): string | undefined {
  const { snapshot } = project;
  const { name, form, span } = claim;
  const tail = tailOf(name);
  const isNear = (path: string): boolean =>
    isTypoOf(tail, path) ||
    (tail.includes("/") &&
      `/${path}`.includes(`/${nameOf(folderOf(tail))}/`) &&
      (form === "link" ||
        isWithin(
          ownerOf(span.file) || folderOf(span.file).replace(new RegExp(`/?(${HIDDEN_FOLDER})\\b.*`), ""),
          path,
        )));
  const namesakes = snapshot.named(withoutExtension(nameOf(tail))).filter((path) => nameOf(path) === nameOf(tail));
  const [meant, ...others] = form === "link" && namesakes.length === 1 ? namesakes : namesakes.filter(isNear);
  return others.length ? undefined : (meant ?? slipFor(project, claim));
}

/** What the path's folder has under nearly the same name: in the plural, or in another case or style. */
function slipFor({ snapshot }: Project, { name, form, span }: PathClaim): string | undefined {
  const tail = tailOf(name);
  const keyOf = (each: string): string => each.toLowerCase().replace(/[_-]|s(?=\.|$)/g, "");
  const folders = tail.includes("/") ? candidatesOf({ name: folderOf(tail), form }, span.file) : [];
  const key = keyOf(nameOf(tail));
  return folders.flatMap((folder) =>
    snapshot.entry(folder)?.kind === "folder"
      ? snapshot.list(folder).flatMap((each) => (keyOf(each) === key ? childOf(folder, each) : []))
      : [],
  )[0];
}

/** A path after "Example:" may only show how to write one. */
function isSample(document: Document, span: Span): boolean {
  return /\b(examples?|ejemplos?|e\.g|ej)\W{0,2}[:.]\W{0,4}(\[[^\]\n]*\]\((mdc:)?)?$/i.test(lineBefore(document, span));
}

export function isRun(document: Document, span: Span): boolean {
  return IS_RUN.test(lineBefore(document, span).replace(/(?: --?[\w-]+)+ $/, " "));
}

/** Whether its command comes after a `cd` that may lead out of the repository. */
function isOutside(document: Document, { block, span }: PathClaim): boolean {
  return /\bcd [~/.$<]|\bssh |git clone/.test(
    document.text.slice(Math.max(block.span.start, span.start - 1000), span.start),
  );
}

/** Whether it is the ending of other files' names, as `.test.ts` is. */
function isEnding({ snapshot }: Project, name: string): boolean {
  if (!/^[._-][\w.]+\.\w+$/.test(name)) return false;
  return /^\.(test|spec|d)\./.test(name) || snapshot.some(new RegExp(`[^/]${escapeRegExp(name)}$`));
}

/** Whether the folder that would hold it exists, and has the name of this project's own code more than by chance. */
function hasOwnFolder({ snapshot }: Project, { name, form, span }: PathClaim): boolean {
  const folder = folderOf(tailOf(name));
  const folders = folder.includes("/") ? candidatesOf({ name: folder, form }, span.file) : [];
  return folders.some((path) => resolve(snapshot, path).kind === "folder");
}

/** Tells whether a text is shown to be about this repository: it names many files by their paths, and most are there. */
function textsAboutProject({ snapshot }: Project): (document: Document) => boolean {
  const known = new Map<Document, boolean>();
  return (document) =>
    cached(known, document, () => {
      const files = pathsIn(document).filter(({ name }) => /^\w.*\/.*\.\w+$/.test(name) && !PLACEHOLDER.test(name));
      const matches = uniqueBy(files, ({ name }) => name).map((each) => locate(each, snapshot, document.path));
      const own = matches.filter(({ verdict, target }) => verdict === "true" && !isInAgentFolder(target));
      return own.length >= 4 && own.length * 3 >= matches.length * 2;
    });
}

/** Whether the folder above it exists, as do nearly all the entries of its tree. */
function isInTrueTree(project: Project, document: Document, { block, parent }: PathClaim): boolean {
  const exists = (each: PathClaim): boolean => locate(each, project.snapshot, document.path).verdict !== "false";
  const entries = document.parsed(readTrees).get(block) ?? [];
  const isTrue = cached(project.derived(newVerdicts), entries, () => {
    const existing = entries.filter(exists).length;
    return existing >= 6 && existing * 4 >= entries.length * 3;
  });
  return isTrue && parent !== undefined && exists(parent);
}

function readTrees(document: Document): Map<Block, PathClaim[]> {
  const entries = pathsIn(document).filter(({ form, name }) => form === "tree" && !PLACEHOLDER.test(name));
  return groupBy(entries, ({ block }) => block);
}

/**
 * Whether the path existed in a past state only by chance, so that the text need not have meant it. That is so for a path
 * that any project with agents has, and for a bare name in a list most of whose entries did not exist.
 */
export function heldByChance(
  { snapshot }: Project,
  { claim, text: { document, role } }: FalseClaim<PathClaim>,
): boolean {
  if (role === "definition" && CONVENTION.test(claim.name)) return true;
  const siblings = /[^/]\/[^/]/.test(claim.name) ? [] : (document.parsed(readSiblings).get(claim) ?? []);
  const isThere = (each: PathClaim): boolean => locate(each, snapshot, document.path).verdict !== "false";
  const sample = siblings.slice(0, 30);
  return sample.length > 3 && sample.filter(isThere).length * 2 < sample.length;
}

function lineBefore(document: Document, { start }: Span): string {
  return document.text.slice(Math.max(document.lineAt(start).start, start - 200), start);
}

/** Whether a link leads to where a skill keeps its own files, or into any folder that exists. */
function mayBeBundled({ snapshot }: Project, { name, span }: PathClaim): boolean {
  const folder = folderOf(joinPath(folderOf(span.file), name));
  return (
    !name.endsWith("/") && (/^(\.\/)?(references?|scripts|assets)\//.test(name) || snapshot.entry(folder) !== undefined)
  );
}

function hasFirstFolder({ snapshot }: Project, { name, form, span }: PathClaim): boolean {
  const [first = "", ...rest] = tailOf(name).split("/");
  const folders = candidatesOf({ name: first, form }, span.file);
  return rest.length > 0 && !name.startsWith("..") && folders.some((path) => resolve(snapshot, path).kind === "folder");
}

/** Whether it is an entry of a tree, list or table in which at least two others exist, and two for each that does not. */
function isAmongTrueEntries(project: Project, document: Document, claim: PathClaim): boolean {
  const siblings = document.parsed(readSiblings).get(claim);
  if (!siblings) return false;
  return cached(project.derived(newVerdicts), siblings, () => {
    const existing = siblings.filter((each) => locate(each, project.snapshot, document.path).verdict !== "false");
    return existing.length >= 2 && existing.length * 3 >= siblings.length * 2;
  });
}

function newVerdicts(): Map<PathClaim[], boolean> {
  return new Map();
}

function readSiblings(document: Document): Map<PathClaim, PathClaim[]> {
  const listOf = ({ form, parent, block, span }: PathClaim): unknown => {
    if (form === "tree") return parent ?? block;
    return block.kind !== "code" && ITEM_START.test(lineBefore(document, span))
      ? (surroundingsOf(document, span)?.headings.at(-1) ?? document)
      : undefined;
  };
  const lists = groupBy(pathsIn(document), listOf);
  lists.delete(undefined);
  return new Map([...lists.values()].flatMap((list) => list.map((claim) => [claim, list] as const)));
}
