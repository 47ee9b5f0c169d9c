// Compares what two states let their agents do. It goes by meaning, so order, spelling and renames count for nothing.
import type { Agent } from "../agents/common/agent.ts";
import type { Power } from "../agents/common/powers.ts";
import type { Project } from "../context/project.ts";
import { cached, groupBy } from "../support/collections.ts";
import { isMachinePath, isPersonal } from "../support/paths.ts";
import type { Change } from "./change.ts";
import { coverageBy } from "./power-coverage.ts";

export interface HeldPower extends Power {
  agent: Agent;
}

/**
 * With only `after`, a power was gained, and with both it was edited. With `isLost`, `before` was a restriction that no
 * longer holds, and `after` is what is left of it, if anything.
 */
export type PowerDifference =
  | { isLost: false; before?: HeldPower | undefined; after: HeldPower }
  | { isLost: true; before: HeldPower; after?: HeldPower | undefined };

/** What the project gives everybody who works on it. One person's own files are left out. */
export function powersOf(project: Project): HeldPower[] {
  return project.derived(findPowers);
}

function findPowers({ graph, snapshot }: Project): HeldPower[] {
  const isShared = (file: string): boolean => !isMachinePath(file) && (!isPersonal(file) || snapshot.isTracked(file));
  return graph.agents.flatMap((agent) =>
    (graph.modelOf(agent)?.powers?.() ?? [])
      .filter(({ at }) => isShared(at.file))
      .map((power) => ({ ...power, agent })),
  );
}

/** The powers that a change adds or edits, and the restrictions that it takes away. */
export function differencesOf(change: Change): PowerDifference[] {
  return cached(knownDifferences, change, () => findDifferences(change));
}

const knownDifferences = new WeakMap<Change, PowerDifference[]>();

function findDifferences(change: Change): PowerDifference[] {
  const moved = (path: string): string => change.renames.get(path) ?? path;
  const after = powersOf(change.after);
  if (change.before === change.after) return [];
  const newScopePaths = new Map(
    [...new Set(powersOf(change.before).flatMap(({ scope }) => scope?.path ?? []))].map((path) => [
      path,
      (path && !change.after.snapshot.entry(path) && change.newPathOf(path)) || path,
    ]),
  );
  const before = powersOf(change.before).map(({ scope, ...power }) => ({
    ...power,
    name: power.kind === "script" ? moved(power.name) : power.name,
    scope: scope && { ...scope, path: newScopePaths.get(scope.path) ?? scope.path },
  }));
  const byScope = (powers: HeldPower[]): Map<string, HeldPower[]> =>
    groupBy(powers, ({ agent, scope }) => `${agent.id} ${scope?.kind} ${scope?.path}`);
  const [old, now] = [byScope(before), byScope(after)];
  // The restrictions of a skill, plugin or folder go with it, and then nothing is left for them to restrict.
  const hasScopeLeft = ({ scope }: HeldPower): boolean => !scope?.path || !!change.after.snapshot.entry(scope.path);
  return [
    ...[...old].flatMap(([scope, powers]) => lost(powers.filter(hasScopeLeft), now.get(scope) ?? [])),
    ...[...now].flatMap(([scope, powers]) => gained(old.get(scope) ?? [], powers)),
  ];
}

/** All that a project grants, as if it were new. */
export function grantsOf(project: Project): PowerDifference[] {
  return gained(
    [],
    powersOf(project).filter(({ ignored }) => !ignored),
  );
}

function gained(before: HeldPower[], after: HeldPower[]): PowerDifference[] {
  const [wasWritten, wasInForce] = [coverageBy(before), coverageBy(before.filter(({ ignored }) => !ignored))];
  const isKept = coverageBy(after);
  const replaced = groupBy(
    before.filter((power) => !isKept(power) || power.kind === "tools"),
    slotOf,
  );
  return after.flatMap((power): PowerDifference[] => {
    // A guard is still a program that runs, so a new one is listed.
    if ((power.restricts && power.kind !== "hook") || (power.ignored ? wasWritten : wasInForce)(power)) return [];
    const old = replaced.get(slotOf(power))?.pop();
    // A new subagent can do no more than the agent that starts it.
    if (power.kind === "tools" && (!old || !toolsGained(old, power).length)) return [];
    return [{ isLost: false, before: old, after: power }];
  });
}

function lost(before: HeldPower[], after: HeldPower[]): PowerDifference[] {
  const holds = (power: HeldPower): boolean => !!power.restricts && !power.ignored;
  const [wasThere, stillHolds] = [coverageBy(before), coverageBy(after.filter(holds))];
  // A guard whose command was edited, and which can still block, is listed as an edit.
  const edited = groupBy(
    after.filter((power) => power.kind === "hook" && holds(power) && !wasThere(power)),
    slotOf,
  );
  const remains = groupBy(
    after.filter((power) => !holds(power) || power.kind === "ask"),
    remainderKeyOf,
  );
  return before
    .filter((power) => holds(power) && !stillHolds(power) && !edited.get(slotOf(power))?.pop())
    .map((power) => ({ isLost: true, before: power, after: remains.get(remainderKeyOf(power))?.[0] }));
}

/** The tools that a subagent has in `after` alone. `*` stands for all that `before` did not name. */
export function toolsGained({ tools: before }: Power, { tools: after }: Power): string[] {
  const testOf = (tools: Power["tools"]): ((name: string) => boolean) => {
    const [granted, denied] = [new Set(tools?.granted), new Set(tools?.denied)];
    return (name) => (granted.has("*") || granted.has(name)) && !denied.has(name);
  };
  const [had, has] = [testOf(before), testOf(after)];
  return [...new Set([...(after?.granted ?? []), ...(before?.denied ?? [])])].filter((name) => has(name) && !had(name));
}

/** A power that goes and one that comes are one edit if this is the same for both. */
function slotOf({ kind, name, matcher, access }: Power): string {
  return JSON.stringify([kind, name, matcher, access]);
}

function remainderKeyOf({ kind, name, matcher, access, value }: Power): string {
  return JSON.stringify(access ? [kind === "allow", access] : [kind, name, matcher, value]);
}
