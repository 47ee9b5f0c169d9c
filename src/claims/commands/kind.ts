// Commands that run a named task, held against the manifests of their runner.
import type { Change } from "../../change/change.ts";
import type { AgentText } from "../../context/graph.ts";
import type { Project } from "../../context/project.ts";
import { resolve } from "../../repo/resolve.ts";
import { joinPath } from "../../support/paths.ts";
import { documentAt } from "../../syntax/document-cache.ts";
import type { Edit } from "../../syntax/span.ts";
import type { ClaimKind, Removal, Verdict } from "../claim.ts";
import { basesOf } from "../paths/locate.ts";
import { isInRecord, isSaidToBeGone, isUnreal } from "../wording.ts";
import { commandsIn, type CommandClaim } from "./find.ts";
import { filesOf, homeOf, manifestAt, manifestPaths, type Manifest } from "./manifests.ts";
import { isTaskName, RUNNERS, runsBare } from "./runners.ts";

export interface Match {
  verdict: Verdict;
  /** The manifest that has the task. */
  holder?: Manifest | undefined;
  /** The manifest that the command would use. */
  intended?: Manifest | undefined;
}

export const commandClaims: ClaimKind<CommandClaim> = {
  extract: ({ document, role }) => (role === "plugin" ? [] : commandsIn(document)),
  verify: (claim, project, file) => findTask(claim, project, file).verdict,
  dependsOn(claim, project, everHad) {
    const { intended, verdict } = findTask(claim, project, claim.span.file);
    const own = intended ? [intended.path, ...intended.includes] : [];
    return verdict === "nearly" ? own : [...own, ...everHad.find(filesOf(claim.runner.manifest))];
  },
  removal,
};

export function findTask(claim: CommandClaim, project: Project, file: string): Match {
  const { runner, name } = claim;
  const read = (paths: string[]): Manifest[] =>
    paths.flatMap((path) => manifestAt(project, runner.manifest, path) ?? []);
  const paths = manifestPaths(project, runner.manifest);
  const all = (): Manifest[] => read(paths);
  const inFolder = (folder: string): Manifest[] =>
    read(paths.filter((path) => homeOf(runner.manifest, path) === folder));
  // Make also accepts a file, bun runs one, and `npm start` falls back on server.js.
  const program = runner === RUNNERS.make || runner === RUNNERS.bun ? name : name === "start" ? "server.js" : undefined;
  const offers = ({ tasks, patterns, home }: Manifest): boolean =>
    tasks.has(name) ||
    patterns.some((pattern) => pattern.test(name)) ||
    (program !== undefined && resolve(project.snapshot, joinPath(home, program)).kind === "file");

  const near = nearManifests(claim, file, inFolder, all);
  const [intended] = near;
  const holder = near.find(offers);
  if (holder) return { verdict: "true", holder, intended };
  if (near.some(({ isOpen }) => isOpen)) return { verdict: "unknown", intended };
  // A workspace shares its packages, and a compose file is often chosen by a flag or a variable.
  const isShared = runner.manifest === "cargo" || runner.manifest === "compose";
  const isPinned = intended && !isShared && (claim.workspace !== undefined || claim.folder !== undefined);
  // A monorepo has hundreds of these, and one that lacks the word need not be parsed.
  const mayOffer = (path: string): boolean => {
    const { text } = documentAt(project, path) ?? {};
    return !text || program !== undefined || !/(\.json|Cargo\.toml)$/.test(path) || text.includes(`${name}"`);
  };
  const others = isPinned ? [] : read(paths.filter(mayOffer));
  const other = others.find(offers);
  if (other) return { verdict: isShared || claim.workspace ? "true" : "nearly", holder: other, intended };
  return { verdict: others.some(({ isOpen }) => isOpen) ? "unknown" : "false", intended };
}

/** Those of the workspace or folder that the command names, else the nearest above the file. */
function nearManifests(
  { folder = "", workspace }: CommandClaim,
  file: string,
  inFolder: (folder: string) => Manifest[],
  all: () => Manifest[],
): Manifest[] {
  if (workspace === undefined) {
    for (const base of basesOf(file)) {
      const manifests = inFolder(joinPath(base, folder));
      if (manifests.length) return manifests;
    }
    return [];
  }
  const inWorkspace = inFolder(joinPath("", workspace));
  if (inWorkspace.length) return inWorkspace;
  return all().filter(({ name }) => name === workspace || name?.replace(/^@[^/]+\//, "") === workspace);
}

/** For a message: "script `build`". */
export function taskName({ runner, name }: CommandClaim): string {
  return `${runner.noun} \`${name}\``;
}

/** Whether the runner falls back on an installed program or a plugin if there is no such task. */
export function mayBeProgram({ runner, isBare }: CommandClaim): boolean {
  return runner === RUNNERS.yarn || runner === RUNNERS.bun || (isBare && runner.builtIn !== undefined);
}

/** Whether the manifest lists the task, and does not merely accept its name. */
export function lists({ tasks }: Manifest, { runner, name }: CommandClaim): boolean {
  return tasks.has(name) || (runner === RUNNERS.rake && tasks.has(name.replace(/.*:/, "")));
}

/** Whether the command runs without its task: a package of that name is installed, or the task only called that program. */
export function isProgram(claim: CommandClaim, project: Project, old?: Manifest): boolean {
  const { runner, name } = claim;
  const installs = (path: string): boolean =>
    manifestAt(project, runner.manifest, path)?.dependencies.some((each) => each.split("/").at(-1) === name) ?? false;
  return (
    mayBeProgram(claim) &&
    (old?.tasks.get(name)?.split(" ")[0] === name || manifestPaths(project, runner.manifest).some(installs))
  );
}

/** The one task that `old` lacked and that does in `project` what the lost one did. */
export function successorOf({ runner, name }: CommandClaim, old: Manifest, project: Project): string | undefined {
  // rake's tasks are listed without their namespace, which a rename keeps.
  const namespace = runner === RUNNERS.rake && !old.tasks.has(name) ? name.replace(/[^:]*$/, "") : "";
  const body = old.tasks.get(name.slice(namespace.length));
  const tasks = project.snapshot.entry(old.path) && manifestAt(project, runner.manifest, old.path)?.tasks;
  const [heir, ...others] = [...(tasks ?? [])].filter(
    ([other, does]) => body && does === body && !old.tasks.has(other),
  );
  return heir && !others.length && isTaskName(heir[0]) ? namespace + heir[0] : undefined;
}

export function renaming({ runner, isBare, span }: CommandClaim, successor: string): Edit {
  return { ...span, text: isBare && !runsBare(runner, successor) ? `run ${successor}` : successor };
}

function removal(claim: CommandClaim, change: Change, { document, role }: AgentText): Removal | undefined {
  const { before, after } = change;
  const { name, span } = claim;
  const { holder, verdict } = findTask(claim, before, change.oldPathOf(span.file));
  // A path that bun or make is given has its own finding.
  if (!holder || (!holder.tasks.has(name) && /[/.]/.test(name)) || isProgram(claim, after, holder)) return undefined;
  if (isSaidToBeGone(document, span, true) || isInRecord(document, span)) return undefined;
  const successor = successorOf(claim, holder, after);
  return {
    cause: successor
      ? `renames the ${taskName(claim)} of ${holder.path} to \`${successor}\``
      : `removes the ${taskName(claim)} from ${holder.path}`,
    help: successor ? `Write \`${successor}\`.` : "Correct the command, or remove it.",
    isCertain: role !== "definition" || (verdict === "true" && !isUnreal(document, span)),
    edits: successor ? [renaming(claim, successor)] : undefined,
  };
}
