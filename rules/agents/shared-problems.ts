// Findings that several agents' rules make in the same way.
import { anchoredMatcher, type Globs } from "../../src/agents/common/globs.ts";
import { headerOf, type Header } from "../../src/agents/common/header.ts";
import { danglingImportsIn, type IdleImport } from "../../src/context/idle-imports.ts";
import { misplacedFiles, type Misplacement } from "../../src/context/misplaced.ts";
import type { Agent, Load } from "../../src/agents/common/agent.ts";
import type { Fault } from "../../src/agents/common/fault.ts";
import type { Skill } from "../../src/agents/common/skills.ts";
import type { Project } from "../../src/context/project.ts";
import { adviceToMove } from "../../src/refactor/relocate.ts";
import { documentAt } from "../../src/syntax/document-cache.ts";
import { startOf } from "../../src/syntax/span.ts";
import { isTypoOf } from "../../src/support/nearest.ts";
import { childOf } from "../../src/support/paths.ts";
import { count, excerpt, listOf } from "../../src/support/wording.ts";
import type { Problem } from "../define-rule.ts";

export function problemOf({ at, reason, help }: Fault, subject: string, consequence: string): Problem {
  return { at, subject, message: `${consequence}: ${reason}`, help };
}

/** The `fix` of a rule that reports `unreadFiles`. */
export const MOVE_FIX = {
  safety: "unsafe",
  summary:
    "Moves a misplaced file that has front matter, so that the client starts to load it. There is no fix in the cases that `unread-file` lists.",
} as const;

export function unreadFiles(project: Project, agent: Agent, table: readonly Misplacement[]): Problem[] {
  // A misnamed file may be all that a project has for an agent, so only the configuration can rule the agent out.
  if (project.settings.agents?.includes(agent.id) === false) return [];
  return misplacedFiles(project, agent, table).map(({ candidate, reason, instead, help }) => {
    // A skill or a rule needs front matter, and a move cannot supply it.
    const document = documentAt(project, candidate.path);
    const canMove = document !== undefined && headerOf(document).bodyStart > 0;
    return {
      at: startOf(candidate.path),
      subject: "unread",
      message: `${agent.title} does not load this file: ${reason}`,
      ...(help ? { help } : adviceToMove(project, candidate, instead, canMove)),
    };
  });
}

export function droppedSkills({ claude }: Project, agent: Agent, skills: readonly Skill[]): Problem[] {
  const ofClaude = new Set(claude.definitions.map(({ file }) => file));
  return skills.flatMap((skill) => {
    const drop = skill.drop();
    // `skill-schema` reports this fault in a skill that Claude Code has too.
    if (!drop || (drop.breaksSpec && ofClaude.has(skill.file))) return [];
    return [problemOf(drop, "skill", `${agent.title} drops this skill`)];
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
      help: 'Move that text into this file, or replace the import with a line such as "Before you deploy, read PATH".',
      related: others.slice(0, 20).map(({ at }) => ({ at, message: "not expanded either" })),
      involves: targets,
    },
  ];
}

export function danglingImports(project: Project, load: Load): Problem[] {
  return danglingImportsIn(project, load)
    .filter(({ target }) => !project.isOutOfSight(target))
    .map(({ at, target }) => {
      const word = excerpt(load.document.slice(at));
      const message = `${word} gives ${load.agent.title} nothing: the project has no such file`;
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
export function globProblems(project: Project, { agent, document, folder, when: globs }: Load): Problem[] {
  if (typeof globs === "string" || document.exceededLimits.size) return [];
  const shallow = shallowPatterns(project, globs, folder);
  const [first] = globs.patterns;
  if (shallow.length || !first || project.graph.scopes.matchesAny(globs, "")) return shallow;
  const samples = globs.globs.map((glob) => glob.replace(/\*\*\/|^\/|\\/g, "").replace(/\*+|\?/g, "x"));
  if (samples.some((sample) => project.isOutOfSight(childOf(folder, sample)))) return [];
  const patterns = listOf(globs.patterns.map(({ written }) => `\`${excerpt(written)}\``));
  const message = `${agent.title} never attaches this file by path: no file matches ${patterns}`;
  return [{ at: first.span, subject: "unmatched", message, help: "Correct the patterns, or remove the file." }];
}

/** `*.ts`, where most such files lie in folders and no other pattern reaches them. */
function shallowPatterns({ graph }: Project, globs: Globs, folder: string): Problem[] {
  const shallow = globs.patterns.flatMap(({ written, span }) => {
    if (!/^\*\.[^/]+$/.test(written)) return [];
    const all = graph.scopes.filesOf(anchoredMatcher([`**/${written}`], ""), folder);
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
