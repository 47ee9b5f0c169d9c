// Finds texts that run the project's scripts with two package managers, of which the lockfile confirms one.
import type { Project } from "../../context/project.ts";
import { LOCKFILES } from "../../prose/data/choices.ts";
import { groupBy } from "../../support/collections.ts";
import { chainTo, childOf } from "../../support/paths.ts";
import { commandsIn, type CommandClaim } from "../commands/find.ts";
import { findTask } from "../commands/kind.ts";
import { RUNNERS } from "../commands/runners.ts";
import { isAsserted } from "../lines.ts";
import { MOST_SIDES, type Disagreement, type Side } from "./disagreement.ts";

const MANAGERS = ["npm", "pnpm", "yarn", "bun"];

export function* managerDisagreements(project: Project): Iterable<Disagreement> {
  const { graph, open } = project;
  // A skill is often written for any project, with npm standing for any package manager.
  const claims = graph
    .texts()
    .flatMap(({ document, role }) =>
      role === "plugin" || /(^|\/)skills\//.test(document.path) ? [] : commandsIn(document),
    )
    .filter(({ runner }) => runner.manifest === "package");
  if (claims.every(({ runner }) => runner === claims[0]?.runner)) return;

  const byScript = groupBy(claims, ({ name }) => name);
  const rivals = [...byScript.values()]
    .filter((all) => all.some(({ runner }) => runner !== all[0]?.runner))
    .flatMap((all) => [...groupBy(all, ({ runner }) => runner).values()].flatMap((own) => own.slice(0, MOST_SIDES)))
    .filter(({ span }) => isAsserted(open(span.file), span));
  for (const [lockfile, all] of groupBy(rivals, (claim) => lockfileOf(claim, project))) {
    if (!lockfile) continue;
    const right = all.filter((claim) => managerOf(claim) === LOCKFILES[lockfile.replace(/.*\//, "")]);
    const confirmed = groupBy(
      right.filter(({ span }) => graph.fileAt(span.file)),
      ({ name }) => name,
    );
    const [rightOnes, knowing] = [new Set(right), new Set(right.map(({ span }) => span.file))];
    const wrong = all.filter((claim) => !rightOnes.has(claim) && confirmed.has(claim.name));
    // A file that has both may offer a choice.
    const [first, ...rest] = wrong.filter(({ span }) => !knowing.has(span.file));
    const [other] = confirmed.get(first?.name ?? "") ?? [];
    if (!first || !other) continue;
    yield {
      sides: [first, other, ...rest.slice(0, MOST_SIDES)].map((claim) => sideOf(claim, project)),
      subject: `the package manager of ${lockfile}`,
      proof: `the repository has ${lockfile}`,
      evidence: "strong",
    };
  }
}

function managerOf({ runner }: CommandClaim): string | undefined {
  return MANAGERS.find((name) => RUNNERS[name] === runner);
}

/** Its span starts at the manager's name. */
function sideOf(claim: CommandClaim, { open }: Project): Side {
  const { span, name } = claim;
  const [document, manager = ""] = [open(span.file), managerOf(claim)];
  const start = Math.max(document.text.lastIndexOf(`${manager} `, span.start), document.lineAt(span.start).start);
  return { span: { ...span, start }, says: `to run \`${name}\` with ${manager}` };
}

/** The nearest lockfile above the manifest that has the script. Undefined if two managers have one there. */
function lockfileOf(claim: CommandClaim, project: Project): string | undefined {
  const { holder, verdict } = findTask(claim, project, claim.span.file);
  const names = Object.keys(LOCKFILES).filter((name) => MANAGERS.includes(LOCKFILES[name] ?? ""));
  const nearest = (holder && verdict === "true" ? chainTo(holder.home).reverse() : [])
    .map((folder) => names.map((name) => childOf(folder, name)).filter((file) => project.snapshot.entry(file)))
    .find(({ length }) => length);
  return nearest?.length === 1 ? nearest[0] : undefined;
}
