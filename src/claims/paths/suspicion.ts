// How likely a path that history does not know is to be a mistake, going by its form and its neighbours.
import { HIDDEN_FOLDER, ownerOf } from "../../agents/paths.ts";
import type { Project } from "../../context/project.ts";
import { resolve } from "../../repo/resolve.ts";
import { cached, groupBy } from "../../support/collections.ts";
import { isTypoOf } from "../../support/nearest.ts";
import { folderOf, isWithin, nameOf, withoutExtension } from "../../support/paths.ts";
import type { Document } from "../../syntax/document.ts";
import type { Span } from "../../syntax/span.ts";
import type { FalseClaim } from "../claim.ts";
import { isUnreal, mayBeAbsent, surroundingsOf } from "../wording.ts";
import { pathsIn, type PathClaim } from "./find.ts";
import { candidatesOf, isOfItsSkill, locate, tailOf } from "./locate.ts";

/** "evident" needs no more proof. "likely" is a file below a folder that exists. "possible" merely looks like a path. */
export type Suspicion = "evident" | "likely" | "possible" | undefined;

const PLACEHOLDER =
  /N{2,}|[a-z]N\b|\d{14}|X{2,}|xxx|YYYY|\.\.\.|[[${}<>*]|(^|[/_.-])(foo|bar|baz|example(?!$)|ejemplo|sample|some|name|nombre|new|nuevo|file|filename|archivo|[xX])($|[/_.-])|(^|[/_])(my|your|mi|tu|My|Your|New)[A-Z_-]|Name\b|(^|\/)(path\/to|ruta\/)/;
/** Texts speak of these places in general. */
const CONVENTION = new RegExp(`^(${HIDDEN_FOLDER}|\\.vscode)(/?|/[\\w-]+/?|/settings[.\\w]*|/CLAUDE\\.md)$`);
/** What tools and people make on their own machines, often without a line in .gitignore. */
const LOCAL =
  /(^|\/)(node_modules|dist|build|out|outputs?|target|te?mp|logs?|cache|coverage|data|uploads|\.?venv|\.git|\.env(?!.*(example|sample))[.\w]*)(\/|$)|\.(local\.\w+|log|db|sqlite3?|lock|pem|key)$/;
const HAS_EXTENSION = /[^/]\.[a-z][a-z\d]{0,7}$/;
const SOURCE_FILE = /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|php|exs?|dart|vue|svelte|sh|ps1)$/;
const ENV_TEMPLATE = /(^|\/)\.env[.\w]*\.(example|sample|template)$/;
/** What stands before a script in a command. */
const IS_RUN = /\b(bash|sh|source|node|tsx|ts-node|bun|python3?|pytest|ruby|php|pwsh|run) $|^\s*(\$ )?$/;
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
    const isPath = isFile || /^\.|\/$/.test(name) || hasFirstFolder(project, claim);
    if (!isPath || (role !== "instructions" && isUnreal(document, span))) return undefined;
    return isSample(document, span) && !meantBy(project, claim) ? undefined : "evident";
  }
  if (
    isFile &&
    isOfItsSkill(claim, project.snapshot, span.file) &&
    !mayBeAbsent(document, span) &&
    !isSample(document, span)
  )
    return form === "code" ? "evident" : "possible";
  // The template is what gets copied, so it must be there.
  if (role === "instructions" && ENV_TEMPLATE.test(name) && !/\b(create|crear?)\b/i.test(lineBefore(document, span)))
    return "evident";
  if (CONVENTION.test(name) || LOCAL.test(name) || isUnreal(document, span) || mayBeAbsent(document, span))
    return undefined;
  // `acme/chat` may as well be a package, a branch or a repository.
  if (!isFile && !name.endsWith("/") && form !== "tree")
    return role === "instructions" && form === "code" && /\/.*\//.test(name) && hasFirstFolder(project, claim)
      ? "possible"
      : undefined;
  if (isAmongTrueEntries(project, document, claim))
    return role === "instructions"
      ? "evident"
      : form !== "tree" && hasFirstFolder(project, claim)
        ? "possible"
        : undefined;
  if (role !== "instructions" || form === "tree") return undefined;
  const isNested = /[^/.]\/[^/]/.test(name);
  if (form === "code" && isFile && isNested && meantBy(project, claim)) return "evident";
  const isSource = SOURCE_FILE.test(name) && !NAMING_RULE.test(lineBefore(document, span));
  if (!isNested || !hasFirstFolder(project, claim)) return form === "code" && isSource ? "possible" : undefined;
  // No program makes source code at run time.
  if (isSource && (form === "code" || IS_RUN.test(lineBefore(document, span)))) return "evident";
  return form === "code" && isFile ? "likely" : form === "code" || isFile ? "possible" : undefined;
}

/** The one file of the same name that the path is near to: below a folder like its own, or one slip away. */
export function meantBy({ snapshot }: Project, { name, form, span }: PathClaim): string | undefined {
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
  return others.length ? undefined : meant;
}

/** A path after "Example:" may only show how to write one. */
function isSample(document: Document, span: Span): boolean {
  return /\b(examples?|ejemplos?|e\.g|ej)\W{0,2}[:.]\W{0,4}(\[[^\]\n]*\]\((mdc:)?)?$/i.test(lineBefore(document, span));
}

function lineBefore(document: Document, { start }: Span): string {
  return document.text.slice(Math.max(document.lineAt(start).start, start - 200), start);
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
