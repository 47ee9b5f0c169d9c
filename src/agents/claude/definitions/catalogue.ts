// The subagents, skills and commands that one session has, and what the model is told of each. All recorded.
import { stringOf, valueOf } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import { compareText, groupBy, uniqueBy } from "../../../support/collections.ts";
import { chainTo } from "../../../support/paths.ts";
import { formatNumber } from "../../../support/wording.ts";
import type { Context, Described, Named, Skipped } from "../../common/context.ts";
import { definitionsIn, isUserInvocable, subagentName, type Definition } from "./definitions.ts";
import { frontMatterOf } from "../../../syntax/front-matter.ts";
import { scopeOf, type Scope } from "../scope/scope.ts";
import type { Session } from "../session.ts";
import { isListed } from "./skills.ts";
import { dropOf } from "./subagents.ts";
import { MAX_LISTED_DESCRIPTION } from "../tables.ts";
import { toolListsOf } from "./tool-lists.ts";

/** The client keeps this folder of `.claude/skills` for itself. */
const RESERVED_SKILL = "synced";
const LONGEST_FIRST_LINE = 100;
/** The most characters in the list of skills with the default model, and how many the built-in skills take. */
const LIST_BUDGET = 30_000;
const BUILT_IN_SKILLS = 6_400;

type Catalogue = Pick<Context, "agents" | "commands" | "described" | "describedCaveat"> & { hidden: Skipped[] };

/** `below` are folders under the launch folder, whose skills join in when a file there is read. */
export function catalogueOf(session: Session, below: readonly string[]): Catalogue {
  const { subagents, invocable } = ranked(session);
  const dropped = subagents.flatMap(({ file, document }) => {
    const drop = document && dropOf(document);
    return drop ? [{ file, reason: `the client drops this subagent: ${drop.reason}` }] : [];
  });
  const agents = winners(subagents.filter(({ document }) => !(document && dropOf(document))));
  const commands = winners(invocable.filter((definition) => !scopeOfSkill(definition)));
  const nested = below.flatMap((folder) => definitionsIn(session.sources, folder)).filter(isSkill);
  const described = uniqueBy(
    [
      ...[...agents.chosen, ...commands.chosen, ...invocable.filter(scopeOfSkill)].map((each) => describe(each)),
      ...nested.map((skill) => describe(skill, `listed once a file in ${skill.owner}/ is read`)),
    ],
    ({ kind, file }) => `${kind} ${file}`,
  );
  return {
    agents: byName(agents.chosen),
    commands: byName(commands.chosen.filter(isUserInvocable)),
    described,
    describedCaveat: caveatFor(described),
    hidden: [...dropped, ...agents.hidden, ...commands.hidden],
  };
}

function caveatFor(described: readonly Described[]): string | undefined {
  const listed = described.filter(({ kind, description }) => kind !== "subagent" && description);
  const length = listed.reduce((total, { description }) => total + description.length + 1, BUILT_IN_SKILLS);
  if (length <= LIST_BUDGET) return undefined;
  return `The descriptions are counted in full. Together with the built-in skills, the list would have about ${formatNumber(length)} characters. With the default model the client allows ${formatNumber(LIST_BUDGET)}, and beyond that it sends names without descriptions.`;
}

export function writtenPatterns({ patterns }: Scope): string {
  return patterns.map(({ written }) => written).join(", ");
}

/** The definitions in order of precedence. A skill hides a command of its name, even if the user cannot invoke the skill. */
function ranked({ sources, launchFolder, surroundings }: Session): Record<"subagents" | "invocable", Definition[]> {
  const project = chainTo(launchFolder)
    .reverse()
    .flatMap((folder) => definitionsIn(sources, folder));
  const [managed = [], user = [], added = []] = (["managed", "user", "added"] as const).map((level) =>
    surroundings?.definitionsOf(level),
  );
  const unique = (all: Definition[]): Definition[] => uniqueBy(all, ({ kind, file }) => `${kind} ${file}`);
  const typed = unique([...managed, ...user, ...project, ...added]);
  return {
    subagents: unique([...managed, ...project, ...added, ...user]).filter(({ kind }) => kind === "subagent"),
    invocable: [...typed.filter(isSkill), ...typed.filter(({ kind }) => kind === "command")],
  };
}

function winners(definitions: readonly Definition[]): { chosen: Definition[]; hidden: Skipped[] } {
  const rivals = [...groupBy(definitions, nameOf).values()];
  return {
    chosen: rivals.flatMap((alike) => alike.slice(0, 1)),
    hidden: rivals.flatMap(([first, ...others]) =>
      others.map(({ file }) => ({ file, reason: `${first?.file} has the same name and takes its place` })),
    ),
  };
}

function isSkill({ kind, pathName }: Definition): boolean {
  return kind === "skill" && pathName !== RESERVED_SKILL;
}

function scopeOfSkill({ kind, document }: Definition): Scope | undefined {
  return kind === "skill" && document ? scopeOf(document) : undefined;
}

function nameOf(definition: Definition): string {
  return definition.kind === "subagent" ? subagentName(definition) : definition.pathName;
}

function byName(definitions: readonly Definition[]): Named[] {
  return definitions
    .map((definition) => ({ name: nameOf(definition), file: definition.file }))
    .sort((a, b) => compareText(a.name, b.name));
}

/** The line that the model gets at start for a definition. Empty if the client drops it or does not list it then. */
export function listEntryOf(definition: Definition): string {
  const { kind, document } = definition;
  return kind === "subagent" && document && dropOf(document) ? "" : describe(definition).description;
}

function describe(definition: Definition, condition?: string): Described {
  const { kind, file, document } = definition;
  const named = { kind, name: nameOf(definition), file };
  if (!document) return { ...named, description: "", body: "", note: "outside the project, so not read" };
  const body = document.text.slice(frontMatterOf(document)?.bodyStart ?? document.start).trim();
  if (kind === "subagent") return { ...named, body, description: subagentEntry(definition, document) };

  const scope = scopeOfSkill(definition);
  const note = !isListed(document)
    ? "only the user can invoke it"
    : (condition ?? (scope && `listed once a file matching ${writtenPatterns(scope)} is read`));
  return { ...named, body, note, description: note ? "" : skillEntry(definition, document, body) };
}

function subagentEntry(definition: Definition, document: Document): string {
  const namesOf = (wanted: string): string[] =>
    toolListsOf(definition).flatMap(({ effect, names }) => (effect === wanted ? names.map(({ name }) => name) : []));
  const denied = namesOf("deny");
  const granted = namesOf("grant").filter((name) => name !== "*" && !denied.includes(name));
  const tools = granted.join(", ") || (denied.length ? `All tools except ${denied.join(", ")}` : "All tools");
  return `- ${subagentName(definition)}: ${textAt(document, "description")} (Tools: ${tools})`;
}

function skillEntry({ kind, pathName }: Definition, document: Document, body: string): string {
  const firstLine = (/.*/.exec(body)?.[0] ?? "").replace(/^#+\s+/, "").trim();
  const description = textAt(document, "description").trim() || shortened(firstLine, LONGEST_FIRST_LINE, "...");
  const whole = [description, textAt(document, "when_to_use")].filter(Boolean).join(" - ");
  const title = kind === "skill" ? textAt(document, "name") : "";
  return `- ${pathName}${title && title !== pathName ? ` (${title})` : ""}: ${shortened(whole, MAX_LISTED_DESCRIPTION, "…")}`;
}

function textAt(document: Document, key: string): string {
  return stringOf(valueOf(frontMatterOf(document)?.data, key)) ?? "";
}

function shortened(text: string, most: number, mark: string): string {
  return text.length > most ? text.slice(0, most - mark.length) + mark : text;
}
