// Paths, in code spans, prose, tables, fences, links and folder trees, held against the files.
import { isOfAnotherSkill } from "../../agents/paths.ts";
import type { Change } from "../../change/change.ts";
import type { AgentText } from "../../context/graph.ts";
import type { Project } from "../../context/project.ts";
import type { Document } from "../../syntax/document.ts";
import type { ClaimKind, Removal } from "../claim.ts";
import { isExample } from "../lines.ts";
import { isInRecord, isSaidToBeGone, mayBeAbsent } from "../wording.ts";
import { linksIn, pathsIn } from "./find.ts";
import type { PathClaim } from "./path-claim.ts";
import { candidatesOf, endingIn, locate, tailOf } from "./locate.ts";
import { highestLost } from "./lost-folder.ts";
import { respell } from "./respell.ts";
import { CONVENTION } from "./suspicion.ts";

const RELATIVE_LINK = /\]\((?![a-z]+:|#)/;
/** What follows the folder in `specs/<name>.md`. */
const NAME_TO_FILL_IN = /^([<[]\w|\{[\w-]+\}|NNN|YYYY)/;
/** These are the machine's, even if the repository has a folder of that name at its root. */
const SYSTEM_PATH = /^\/(tmp|var|etc|usr|opt|home|dev|proc|mnt)(\/|$)/;
/**
 * A folder that work fills again, so that emptying it does not make the text wrong. Below the root, `logs` and its like are
 * often source code.
 */
const SCRATCH_FOLDER = /(^|\/)\.?(te?mp|scratch)$|^(logs|coverage|outputs?|artifacts|dist)$/;

export const pathClaims: ClaimKind<PathClaim> = {
  extract({ document, role }, { graph }) {
    if (role !== "plugin") return pathsIn(document);
    // A plugin works on other projects, so only the links of its skills speak of this one.
    const isSkill = graph.loadsAt(document.path).some(({ kind }) => kind === "skill");
    return isSkill && RELATIVE_LINK.test(document.text) ? linksIn(document) : [];
  },
  verify: (claim, { snapshot }, file) => locate(claim, snapshot, file).verdict,
  dependsOn: (claim, _, everHad) => [...candidatesOf(claim, claim.span.file), ...endingIn(claim, everHad)],
  removal,
};

/** Whether the path may exist where the snapshot cannot see it. `target` is what it led to earlier. */
export function isOutOfSight({ isOutOfSight }: Project, claim: PathClaim, target = ""): boolean {
  return [...candidatesOf(claim, claim.span.file), ...(target ? [target] : [])].some(isOutOfSight);
}

/** Git keeps no empty folder, so one that the texts have files written to comes and goes. */
export function isFolderToFill(project: Project, { name }: PathClaim): boolean {
  return project.derived(foldersToFill).has(tailOf(name));
}

function foldersToFill(project: Project): Set<string> {
  const folders = project.graph.texts().flatMap((text) =>
    pathClaims.extract(text, project).filter(({ name, span }) => {
      return name.endsWith("/") && NAME_TO_FILL_IN.test(text.document.text.slice(span.end, span.end + 80));
    }),
  );
  return new Set(folders.map(({ name }) => tailOf(name)));
}

function removal(claim: PathClaim, change: Change, { document, role }: AgentText): Removal | undefined {
  const { before, after } = change;
  const { form, name, span } = claim;
  const oldFile = change.oldPathOf(span.file);
  const { verdict, target } = locate(claim, before.snapshot, oldFile);
  const isNested = /[^/]\/[^/]/.test(name);
  // `and/or` is a path by accident.
  if (!target || (verdict !== "true" && form === "word" && !/\.\w+$/.test(name))) return undefined;
  // `/deploy` is a command or a route, although a file of that name may stand behind it.
  if (verdict !== "true" && name.startsWith("/")) return undefined;
  if (verdict !== "true" && isOfAnotherSkill(oldFile, target)) return undefined;
  if (form !== "link" && SYSTEM_PATH.test(name)) return undefined;
  if (isOutOfSight(after, claim, target) || isSaidToBeGone(document, span, true) || isInRecord(document, span))
    return undefined;

  const stayed = after.snapshot.entry(target) !== undefined;
  if (stayed && (oldFile === span.file || form !== "link")) return undefined;
  const moved = stayed ? target : change.newPathOf(target);
  // A bare name still finds a file that has moved, and may speak of any other of that name.
  if (
    !isNested &&
    form !== "tree" &&
    !name.endsWith("/") &&
    locate(claim, after.snapshot, span.file).verdict === "nearly"
  )
    return undefined;
  if (!moved && (isFolderToFill(after, claim) || (form !== "link" && mayBeAbsent(document, span)))) return undefined;

  const spelling = moved && respell(claim, { file: oldFile, target }, { file: span.file, target: moved });
  const isBare = !isNested && form !== "link";
  const isGeneral = role === "definition" && (form === "tree" || isBare || (form !== "link" && CONVENTION.test(name)));
  // A file that has its old name as its title, or speaks of itself, sends the agent nowhere.
  const isOwnName = target === oldFile && form !== "link";
  const isScratch = !moved && SCRATCH_FOLDER.test(target);
  const isShown = (form === "tree" || isBare) && isExample(document, span);
  return {
    cause: stayed ? `moves ${oldFile} away from ${target}` : causeOf(change, target),
    help: spelling ? `Write ${spelling}.` : "Correct the path, or remove what is said about it.",
    isCertain:
      (verdict === "true" || isNested) &&
      !isGeneral &&
      !isShown &&
      !isOwnName &&
      !isScratch &&
      !mayBeAbsent(document, span) &&
      !document.parsed(pathsSaidToBeGone).has(tailOf(name)),
    isVague: isScratch || (!moved && isBare && (isGeneral || isShown)),
    edits: spelling ? [{ ...span, text: spelling }] : undefined,
  };
}

/** A text that says in one place that a path is gone does not surely rely on it in another. */
function pathsSaidToBeGone(document: Document): Set<string> {
  const gone = pathsIn(document).filter(({ span }) => isSaidToBeGone(document, span, true));
  return new Set(gone.map(({ name }) => tailOf(name)));
}

/** What a change did to a path that is gone, or to the highest folder above it that went the same way. */
export function causeOf(change: Change, target: string): string {
  return change.describe(highestLost(target, change, change.after.snapshot)) ?? `deletes ${target}`;
}
