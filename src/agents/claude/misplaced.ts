// Files that look like the client's, under a name or in a folder where it does not look.
import type { Snapshot } from "../../repo/snapshot.ts";
import { chainTo, childOf, folderOf, nameOf } from "../../support/paths.ts";
import type { Candidate } from "../common/discovery.ts";

export interface Misplacement {
  /** Completes "Claude Code does not load this file: …". */
  reason: string;
  /** Where it would be read, from the candidate's folder. */
  instead: string;
}

const NOTES = /^(readme|index|licen[cs]e|changelog|contributing|_)|template/i;
/** A folder such as `archive` or `_drafts`, whose files are kept from loading on purpose. */
const SET_ASIDE =
  /\/([._][^/]+\/.+\/|(archived?|deprecated|disabled|inactive|old|backups?|drafts?|archivo|obsoletos)\/(?!SKILL\.md$))/i;
const MANIFESTS = ["package.json", "pyproject.toml", "go.mod", "Cargo.toml", "pom.xml", "composer.json", "Gemfile"];

/** The first pattern that matches a candidate's `local` path decides. `instead` is a replacement for it. */
const MISPLACEMENTS: readonly ({ pattern: RegExp } & Misplacement)[] = [
  {
    pattern: /^\.claude(\/\.(claude)?|[-_])?ignore$/,
    instead: ".claude/settings.json",
    reason: "ignore files are not supported, and only a deny rule such as `Read(./secrets/**)` hides a file",
  },
  {
    pattern: /^\.claude\/CLAUDE\.local\.md$/,
    instead: "CLAUDE.local.md",
    reason: "CLAUDE.local.md belongs beside .claude, not in it",
  },
  {
    pattern: /^(?:\.claude\/)?AGENTS\.local\.md$/,
    instead: "CLAUDE.local.md",
    reason: "AGENTS.md has no local variant",
  },
  {
    pattern: /^\.claude\/(rule|agent|command|skill)\/(.+\.md)$/,
    instead: ".claude/$1s/$2",
    reason: "the folder's name must be plural",
  },
  {
    pattern: /^\.claude\/sub-?agents\/(.+\.md)$/,
    instead: ".claude/agents/$1",
    reason: "subagents are read from .claude/agents",
  },
  {
    pattern: /^(\.claude\/(?:rules|agents|commands)\/.+)\.(?:mdc|mdx|markdown|MD|Md|md\.txt)$/,
    instead: "$1.md",
    reason: "only names that end in .md are read there",
  },
  {
    pattern: /^(\.claude\/(?:rules|commands)\/[^/]+)\.txt$/,
    instead: "$1.md",
    reason: "only names that end in .md are read there",
  },
  {
    pattern: /^(\.claude\/agents\/[^/]+)\.(?:ya?ml|txt)$/,
    instead: "$1.md",
    reason: "a subagent must be a .md file with front matter",
  },
  {
    pattern: /^(\.claude\/skills\/[^/]+)\/(?!SKILL\.md)(?:[Ss][Kk][Ii][Ll][Ll][Ss]?\.(?:md|MD))$/,
    instead: "$1/SKILL.md",
    reason: "a skill's file must be called exactly SKILL.md",
  },
  {
    pattern: /^\.claude\/skills\/SKILL\.md$/,
    instead: ".claude/skills/NAME/SKILL.md",
    reason: "each skill needs a folder of its own",
  },
  {
    pattern: /^(\.claude\/skills\/[^/]+)\.md$/,
    instead: "$1/SKILL.md",
    reason: "a skill must be a folder with a SKILL.md",
  },
  {
    pattern: /^\.claude\/skills\/.+\/([^/]+)\/SKILL\.md$/,
    instead: ".claude/skills/$1/SKILL.md",
    reason: "skills are found only one folder deep",
  },
  {
    pattern: /^\.claude\/(?:hooks\/)?hooks\.json$/,
    instead: ".claude/settings.json",
    reason: "only a plugin has a hooks.json",
  },
  {
    pattern: /^\.claude\/(?:setting|Settings)(\.local)?\.json$/,
    instead: ".claude/settings$1.json",
    reason: "the name is misspelt",
  },
  {
    pattern: /^\.claude\/settings[-_]local\.json$/,
    instead: ".claude/settings.local.json",
    reason: "the name is misspelt",
  },
  {
    pattern: /^\.claude\/settings(\.local)?\.(?:jsonc|json5|ya?ml)$/,
    instead: ".claude/settings$1.json",
    reason: "settings must be in a .json file",
  },
  {
    pattern: /^\.claude-plugin\/((?:agents|commands|skills)\/.+\.md)$/,
    instead: "$1",
    reason: "a plugin's parts belong beside .claude-plugin, not in it",
  },
];

/** Whether a file is a note or a template, or lies in a folder of things that were set aside. */
export function isNotMeantToLoad(local: string): boolean {
  return NOTES.test(nameOf(local)) || SET_ASIDE.test(local);
}

/** Why the client does not read a candidate, and where it would. Undefined if nothing shows it to be misplaced. */
export function misplacementOf(snapshot: Snapshot, candidate: Candidate): Misplacement | undefined {
  const { path, local, folder } = candidate;
  if (isNotMeantToLoad(local)) return undefined;
  const known = MISPLACEMENTS.find(({ pattern }) => pattern.test(local));
  if (!known) return misnamedInstructions(snapshot, candidate);

  const instead = local.replace(known.pattern, known.instead);
  // A file inside a skill's or a plugin's folder belongs to that, whatever its name.
  const owners = chainTo(folderOf(path)).filter((above) => above.length > childOf(folder, ".claude/skills").length);
  const isMaterial = owners.some(
    (above) =>
      (childOf(above, "SKILL.md") !== path && snapshot.entry(childOf(above, "SKILL.md"))) ||
      snapshot.entry(childOf(above, ".claude-plugin")),
  );
  // If the rightly named file lies beside it, this one is likely its source or its data.
  const hasTwin =
    folderOf(instead) === folderOf(local) &&
    !local.endsWith(".json") &&
    instead.endsWith(".md") &&
    !local.includes(".local.") &&
    snapshot.entry(childOf(folder, instead));
  return isMaterial || hasTwin ? undefined : { reason: known.reason, instead };
}

function misnamedInstructions(snapshot: Snapshot, { local, folder }: Candidate): Misplacement | undefined {
  const match = /^(\.claude\/)?\.?(claude|agents?)([._-]local)?\.(?:md|markdown|mdx|txt)(?:\.md|\.txt)?$/i.exec(local);
  if (!match) return undefined;
  const [, hidden = "", stem = "", isLocal] = match;
  const instead = isLocal ? "CLAUDE.local.md" : hidden + (/^c/i.test(stem) ? "CLAUDE.md" : "AGENTS.md");
  // Deeper down, `docs/agents.md` and the like are ordinary documents.
  const isProjectFolder = !folder || hidden || MANIFESTS.some((name) => snapshot.entry(childOf(folder, name)));
  if (local === instead || !isProjectFolder || snapshot.entry(childOf(folder, instead))) return undefined;
  const isMiscased = local.toLowerCase() === instead.toLowerCase();
  return {
    instead,
    reason: isMiscased ? "names are case-sensitive, as on Linux" : "it does not look for this name",
  };
}
