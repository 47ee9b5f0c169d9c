// "Use the `reviewer` subagent", "run `/check`": a name, held against what the agents really have.
import { subagentName } from "../agents/claude/definitions/definitions.ts";
import { textUnder } from "../agents/claude/definitions/skills.ts";
import { BUILT_IN_AGENTS, BUILT_IN_SKILLS } from "../agents/claude/tables.ts";
import { foldKey } from "../agents/claude/wrong-keys.ts";
import type { Project } from "../context/project.ts";
import { groupBy, lazy } from "../support/collections.ts";
import { words } from "../support/wording.ts";
import type { ClaimKind, Verdict } from "./claim.ts";
import { namesInProse, type NamedDefinition } from "./definition-mentions.ts";
import { isPast } from "./lines.ts";

export interface Defined {
  kind: "subagent" | "skill" | "command";
  name: string;
  file: string;
}

/** A definition in any client's folder. The groups are the folder's name and the definition's. */
export const DEFINITION_FILE =
  /(?:^|\/)\.\w+\/(agents?|skills|commands?|prompts|workflows(?=\/.*\.md$))\/(?:.*\/)?([^/.]+)(?:\/SKILL\.md|(?<!skills\/.*)\.(?:\w+\.)?(?:md|toml))$/;

/** The commands that the clients bring along. A name that is wrongly listed here only goes unreported. */
const CLIENT_COMMANDS = `add-dir agents approvals btw bug chat checkpoint clear commit-push-pr compact config context copy cost diff effort exit export
  fast feedback fork goal help hooks ide insights login logout mcp memory model new permissions plan plugin plugins pr-comments quit
  reload-plugins remote-control rename restore resume rewind sandbox schedule settings skills stats status statusline tasks theme todos tools
  ultrareview undo usage vim`;

const builtIn = lazy(() => ({
  subagent: new Set(BUILT_IN_AGENTS.map(foldKey)),
  skill: new Set([...BUILT_IN_SKILLS, ...words(CLIENT_COMMANDS)].map(foldKey)),
}));

export const namedDefinitions: ClaimKind<NamedDefinition> = {
  extract: ({ document, role }) => (role === "plugin" ? [] : namesInProse(document)),
  verify: verifyName,
  removal(claim, change, { document }) {
    const [old] = definitionsNamed(claim, change.before);
    if (!old || isPast(document, claim.span)) return undefined;
    // `db-migrate` may be a script that had a skill of the same name.
    if (
      !claim.kind &&
      old.kind !== "subagent" &&
      !/skill|habilidad|com+and/i.test(document.slice(document.lineAt(claim.span.start)))
    )
      return undefined;
    const file = change.newPathOf(old.file) ?? old.file;
    const successor = definedIn(change.after).find((each) => each.file === file && each.kind === old.kind)?.name;
    return {
      cause: successor
        ? `renames the ${old.kind} \`${old.name}\` to \`${successor}\``
        : `removes the ${old.kind} \`${old.name}\``,
      help: successor ? `Write ${successor}.` : "Correct the name, or remove what is said about it.",
      // What leaves the repository may come from a plugin or the home folder from now on.
      isCertain: successor !== undefined && claim.form === "order",
      edits: successor ? [{ ...claim.span, text: successor }] : undefined,
    };
  },
};

export function verifyName(claim: NamedDefinition, project: Project): Verdict {
  if (definitionsNamed(claim, project).length) return "true";
  const { subagent, skill } = builtIn();
  const key = foldKey(claim.name);
  const isBuiltIn =
    claim.form === "field" ? (claim.kind === "skill" ? skill : subagent).has(key) : skill.has(key) || subagent.has(key);
  return isBuiltIn || /[{$<*]/.test(claim.name) ? "unknown" : "false";
}

/** Every subagent, skill and command, under each name that reaches it. */
export function definedIn(project: Project): readonly Defined[] {
  return project.derived(readDefinitions).all;
}

/** Prose calls a skill an agent, and the other way round. A field that the client reads must have the right kind. */
function definitionsNamed({ name, kind, form }: NamedDefinition, project: Project): Defined[] {
  const found = project.derived(readDefinitions).byKey.get(foldKey(name)) ?? [];
  return found.filter((each) => form !== "field" || (each.kind === "subagent") === (kind === "subagent"));
}

function readDefinitions({ claude, snapshot }: Project): { all: Defined[]; byKey: Map<string, Defined[]> } {
  const claudes = claude.definitions.flatMap((definition): Defined[] => {
    const { kind, pathName, document, file } = definition;
    const names = kind === "subagent" ? [subagentName(definition)] : [pathName, textUnder(document, "name")];
    return names.flatMap((name) => (name ? { kind, name, file } : []));
  });
  const known = new Set(claude.definitions.flatMap(({ file, path }) => [file, path]));
  const others = snapshot.find(DEFINITION_FILE).flatMap((file): Defined[] => {
    const [, folder = "", name = ""] = DEFINITION_FILE.exec(file) ?? [];
    const kind = folder.startsWith("agent") ? "subagent" : folder === "skills" ? "skill" : "command";
    return known.has(file) ? [] : [{ kind, name, file }];
  });
  const all = [...claudes, ...others];
  return { all, byKey: groupBy(all, ({ name }) => foldKey(name)) };
}
