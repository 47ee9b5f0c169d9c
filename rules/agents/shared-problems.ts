// Findings that several agents' rules make in the same way.
import { anchoredMatcher, type Globs } from "../../src/agents/common/globs.ts";
import type { Header } from "../../src/agents/common/header.ts";
import { danglingImportsIn, type IdleImport } from "../../src/agents/common/idle-imports.ts";
import { misplacedFiles, type Misplacement } from "../../src/agents/common/misplaced.ts";
import type { Delivery, Fault, Skill } from "../../src/agents/common/model.ts";
import { AGENT_TITLES, type OtherAgent } from "../../src/agents/names.ts";
import type { Project } from "../../src/context/project.ts";
import { isTypoOf } from "../../src/support/nearest.ts";
import { childOf } from "../../src/support/paths.ts";
import { count, excerpt, listOf } from "../../src/support/wording.ts";
import type { Problem } from "../define-rule.ts";

export function problemOf({ at, reason, help }: Fault, subject: string, consequence: string): Problem {
  return { at, subject, message: `${consequence}: ${reason}`, help };
}

export function unreadFiles(project: Project, agent: OtherAgent, table: readonly Misplacement[]): Problem[] {
  const { agents } = project;
  if (!agents.inUse.mayUse(agent)) return [];
  return misplacedFiles(project, agents, agent, table).map((fault) =>
    problemOf(fault, "unread", `${AGENT_TITLES[agent]} does not load this file`),
  );
}

export function droppedSkills({ claude }: Project, agent: OtherAgent, skills: readonly Skill[]): Problem[] {
  const ofClaude = new Set(claude.definitions.map(({ file }) => file));
  return skills.flatMap((skill) => {
    const drop = skill.drop();
    // `skill-schema` reports it there.
    if (!drop || (drop.breaksSpec && ofClaude.has(skill.file))) return [];
    return [problemOf(drop, "skill", `${AGENT_TITLES[agent]} drops this skill`)];
  });
}

/** One finding for a file's imports. `message` is given the files that they name. */
export function idleImports(imports: readonly IdleImport[], message: (targets: string) => string): Problem[] {
  const [first, ...others] = imports;
  if (!first) return [];
  const targets = [...new Set(imports.map(({ target }) => target))];
  return [
    {
      at: first.at,
      subject: "imports",
      amount: targets.length,
      message: message(listOf(targets)),
      help: 'Move the text here, or say when to open it: "Before you change X, read PATH".',
      related: others.slice(0, 20).map(({ at }) => ({ at, message: "not expanded either" })),
      involves: targets,
    },
  ];
}

export function danglingImports(project: Project, delivery: Delivery): Problem[] {
  return danglingImportsIn(project.snapshot, project.agents, delivery)
    .filter(({ target }) => !project.isOutOfSight(target))
    .map(({ at, target }) => {
      const word = excerpt(delivery.document.slice(at));
      const message = `${word} gives ${AGENT_TITLES[delivery.agent]} nothing: the project has no such file`;
      return { at, subject: word, message, help: "Correct the path, or remove it.", involves: [target] };
    });
}

/** A key of another agent, or a misspelling, that stands in place of the one that is wanted. */
export function keyInPlaceOf({ fields }: Header, wanted: string, others: readonly string[]): Problem | undefined {
  const plain = (key: string): string => key.toLowerCase().replace(/[-_]/g, "");
  const field = [...fields.values()].find(
    ({ key, items }) =>
      key !== wanted && items.length && [wanted, ...others].some((name) => isTypoOf(plain(key), name)),
  );
  return (
    field && {
      at: field.keySpan,
      subject: field.key,
      message: `\`${field.key}\` does nothing here: the key is \`${wanted}\``,
      help: `Write \`${wanted}\`.`,
    }
  );
}

/** Patterns that match nothing, or far less than their author thinks. */
export function globProblems(project: Project, { agent, document, folder, when: globs }: Delivery): Problem[] {
  if (typeof globs === "string" || document.exceededLimits.size) return [];
  const shallow = shallowPatterns(project, globs, folder);
  const [first] = globs.patterns;
  if (shallow.length || !first || project.agents.scopes.matchesAny(globs, "")) return shallow;
  const samples = globs.globs.map((glob) => glob.replace(/\*\*\/|^\/|\\/g, "").replace(/\*+|\?/g, "x"));
  if (samples.some((sample) => project.isOutOfSight(childOf(folder, sample)))) return [];
  const patterns = listOf(globs.patterns.map(({ written }) => `\`${excerpt(written)}\``));
  const message = `${AGENT_TITLES[agent]} never attaches this file by path: no file matches ${patterns}`;
  return [{ at: first.span, subject: "unmatched", message, help: "Correct the patterns, or remove the file." }];
}

/** `*.ts`, where most such files lie in folders and no other pattern reaches them. */
function shallowPatterns({ agents }: Project, globs: Globs, folder: string): Problem[] {
  const shallow = globs.patterns.flatMap(({ written, span }) => {
    if (!/^\*\.[^/]+$/.test(written)) return [];
    const all = agents.scopes.filesOf(anchoredMatcher([`**/${written}`], ""), folder);
    const files = [...all].filter((file) => !/(^|\/)\./.test(file.slice(folder.length)));
    const missed = files.filter((file) => !globs.matches(file));
    return missed.length * 2 >= files.length && missed.length ? [{ written, span, missed }] : [];
  });
  const [first] = shallow;
  if (!first) return [];
  const missed = new Set(shallow.flatMap((pattern) => pattern.missed));
  const quoted = (lead: string): string => listOf(shallow.map(({ written }) => `\`${lead}${excerpt(written)}\``));
  return [
    {
      at: first.span,
      subject: "shallow",
      message: `${quoted("")} ${shallow.length > 1 ? "match" : "matches"} in the top folder only, and not the ${count(missed.size, "such file")} below it`,
      help: `Write ${quoted("**/")}.`,
    },
  ];
}
