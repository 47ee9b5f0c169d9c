import { claudeCode } from "../../src/agents/claude/agent.ts";
import { isTemplate, type Definition } from "../../src/agents/claude/definitions/definitions.ts";
import { frontMatterOf } from "../../src/syntax/front-matter.ts";
import { misplacedFrontMatter } from "../../src/agents/claude/misplaced-front-matter.ts";
import { isListed, listedText, textUnder } from "../../src/agents/claude/definitions/skills.ts";
import { MAX_LISTED_DESCRIPTION, SKILL_KEYS, STYLE_KEYS } from "../../src/agents/claude/tables.ts";
import { wrongKeysIn } from "../../src/agents/claude/wrong-keys.ts";
import { fieldOf, valueOf } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import { excerpt, formatNumber } from "../../src/support/wording.ts";
import { defineRule, type Problem, type Severity } from "../define-rule.ts";
import { skillWith } from "../examples.ts";

type Skill = Definition & { document: Document };

const KNOWN_KEY = new RegExp(`^(${[...SKILL_KEYS, ...STYLE_KEYS].join("|")}):`, "m");
/** From the Agent Skills specification, in characters. */
const LONGEST = { name: 64, description: 1024, compatibility: 500 };
const PORTABLE_NAME = /^[\p{Ll}\p{Lo}\d]+(-[\p{Ll}\p{Lo}\d]+)*$/u;

export default defineRule({
  id: "skill-schema",
  severity: "warning",
  severityVaries: `A breach of the Agent Skills format is advice unless another agent reads the skill, because Claude Code
does not mind it. A \`name\` that differs from the folder's is advice too, except in the change that adds it. So is a command that a skill of the same name hides, if it only calls that skill.`,
  summary: "A skill or a command loses its front matter, has no description, or breaks a limit of Agent Skills",
  explanation: `The model picks a skill by its description. If the front matter is misplaced or does not parse, the skill
still loads, but it is listed with the first line of its text, and \`allowed-tools\`, \`disable-model-invocation\` and the
rest are lost. The same goes for commands and output styles.

The [Agent Skills](https://agentskills.io) format, which other agents and skill uploads require, allows a \`name\` of at most 64
lower-case letters, digits and hyphens, a \`description\` of 1,024 characters and a \`compatibility\` of 500. The rule
also reports a project's skill whose \`name\` is not its folder's, since you invoke a skill by its folder's name, and a command
that a skill of the same name hides. The format is not checked when the configuration's \`agents\` names only Claude Code.`,
  examples: () => ({
    bad: skillWith("name: release"),
    good: skillWith("name: release\ndescription: Releases the shop"),
  }),
  alsoSilencedAt: "file",
  *check({ claude, graph, settings, setup }) {
    const isOnlyForClaude = settings.agents?.every((id) => id === claudeCode.id) ?? false;
    const formatSeverity = (document: Document): Severity | undefined =>
      isOnlyForClaude ? undefined : graph.isSkillOfAnother(claudeCode, document.path) ? "warning" : "advice";
    for (const { document } of setup.styles) yield* lostFrontMatter(document, "output style") ?? [];
    const nameOf = ({ owner, inPlugin, pathName }: Skill): string => `${owner}\0${inPlugin}\0${pathName}`;
    const skills = new Map(
      claude.definitions.filter(({ kind }) => kind === "skill").map((skill) => [nameOf(skill), skill]),
    );
    for (const definition of claude.definitions) {
      const { kind, document } = definition;
      // What cannot be read has its own finding.
      if (kind === "subagent" || isTemplate(definition) || !document.isUtf8 || document.text.includes("\0")) continue;
      const lost = lostFrontMatter(document, kind);
      if (lost) yield* lost;
      else if (kind === "skill" && !document.exceededLimits.size)
        yield* [
          ...missingDescription(document),
          ...wrongName(definition),
          ...formatBreaches(definition, formatSeverity(document)),
        ];
      const skillOfSameName = kind === "command" && !definition.inPlugin && skills.get(nameOf(definition));
      if (skillOfSameName && skillOfSameName.file !== definition.file) yield hidden(definition, skillOfSameName);
    }
  },
});

function lostFrontMatter(document: Document, kind: string): Problem[] | undefined {
  const frontMatter = frontMatterOf(document);
  const lost = (at: Problem["at"], reason: string, help: string): Problem[] => [
    { at, subject: "front matter", message: `This ${kind} loses its front matter: ${reason}`, help },
  ];
  if (!frontMatter) {
    const misplaced = misplacedFrontMatter(document, KNOWN_KEY);
    return misplaced && lost(misplaced.at, misplaced.reason, misplaced.help);
  }
  const { fault, cut, inner } = frontMatter;
  if (!KNOWN_KEY.test(document.slice(inner))) return undefined;
  // A comment such as `# --- notes ---` ends the front matter, which is harmless if no key that the client reads follows.
  const isHarmless =
    cut &&
    document.slice(document.lineAt(cut.start)).startsWith("#") &&
    !KNOWN_KEY.test(document.text.slice(cut.end).split(/^---/m, 1).join(""));
  if (cut && !isHarmless) return lost(cut, "it ends early, at this `---`", "Remove the `---` from this line.");
  const help =
    "Put the value in quotes. If it spans several lines, write `|-` after the key and indent the lines below it.";
  return fault && lost(fault.span, `it is not valid YAML (${excerpt(fault.message, 70)})`, help);
}

function* missingDescription(document: Document): Iterable<Problem> {
  const data = frontMatterOf(document)?.data;
  const isMisspelt = wrongKeysIn(data, ["description"]).length > 0;
  if (listedText(document) || !isListed(document) || isMisspelt) return;
  const field = fieldOf(data, "description");
  const isText = !field || field.value.kind === "scalar";
  yield {
    at: field?.keySpan ?? document.line(1),
    subject: "description",
    message: `This skill${isText ? " has no description" : "'s description is not text"}, so the model knows it only by its first line`,
    help: isText
      ? "Add a `description` to the front matter that says what the skill does and when to use it."
      : "Put the description in quotes.",
  };
}

function placeOf(document: Document, key: string): Problem["at"] {
  return valueOf(frontMatterOf(document)?.data, key)?.span ?? document.line(1);
}

/** What the Agent Skills format forbids. Without a `severity`, the format does not matter to the project. */
function* formatBreaches({ document, pathName }: Skill, severity: Severity | undefined): Iterable<Problem> {
  if (!severity) return;
  for (const [key, most] of Object.entries(LONGEST)) {
    const { length } = textUnder(document, key);
    // `description-budget` reports a description that Claude Code cuts short.
    if (length <= most || (key === "description" && length > MAX_LISTED_DESCRIPTION && isListed(document))) continue;
    const message = `\`${key}\` has ${formatNumber(length)} characters, and the Agent Skills format allows ${formatNumber(most)}`;
    yield {
      severity,
      at: placeOf(document, key),
      subject: `long ${key}`,
      message,
      help: "Shorten it. Otherwise stricter agents reject the skill, and it cannot be uploaded.",
    };
  }
  const name = textUnder(document, "name").normalize();
  if (!name || name.length > LONGEST.name || name.includes("{{") || PORTABLE_NAME.test(name)) return;
  yield {
    severity,
    at: placeOf(document, "name"),
    subject: "name",
    message: `The Agent Skills format takes only lower-case letters, digits and hyphens in \`name\`, not "${excerpt(name)}"`,
    help: howToName(pathName),
  };
}

/** Reports a valid `name` that differs from the folder's name, which is what users type. */
function* wrongName({ document, pathName, inPlugin }: Skill): Iterable<Problem> {
  const name = textUnder(document, "name").normalize();
  if (inPlugin || name.length > LONGEST.name || !PORTABLE_NAME.test(name) || name === pathName.normalize()) return;
  yield {
    severity: "advice",
    severityIfNew: "warning",
    at: placeOf(document, "name"),
    subject: "name",
    message: `This skill is invoked as \`/${excerpt(pathName)}\`, its folder's name, not as \`/${name}\``,
    help: howToName(pathName),
  };
}

function howToName(folder: string): string {
  return PORTABLE_NAME.test(folder)
    ? `Write \`name: ${folder}\`, or rename the folder.`
    : "Give the skill and its folder one name of lower-case letters, digits and hyphens.";
}

function hidden({ document, pathName }: Skill, skill: Skill): Problem {
  const callsSkill = document.text.split("\n").some((line) => /skill/i.test(line) && line.includes(pathName));
  return {
    severity: callsSkill ? "advice" : "warning",
    at: document.line(1),
    subject: "hidden",
    message: `This command never runs: \`/${excerpt(pathName)}\` runs the skill of the same name`,
    help: "Remove or rename one of them.",
    related: [{ at: skill.document.line(1), message: "the skill" }],
  };
}
