// The fields of a subagent that do not do what they say, for the rule field-value.
import type { Definition } from "../../src/agents/claude/definitions/definitions.ts";
import { isListed, textUnder } from "../../src/agents/claude/definitions/skills.ts";
import { toolListsOf } from "../../src/agents/claude/definitions/tool-lists.ts";
import type { Project } from "../../src/context/project.ts";
import { groupBy } from "../../src/support/collections.ts";
import { excerpt } from "../../src/support/wording.ts";
import { fieldOf, fieldsOf, itemsOf, scalarOf, stringOf, stringsOf, valueOf } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import { frontMatterOf } from "../../src/syntax/front-matter.ts";
import { meantData } from "../../src/syntax/json-faults.ts";
import type { Problem } from "../define-rule.ts";

type Subagent = Definition & { document: Document };

const NOT_FOR_PLUGINS = ["hooks", "mcpServers", "permissionMode"];
/** Recorded: a subagent that lists these does not get them. */
const MAIN_ONLY_TOOLS = ["AskUserQuestion", "EnterPlanMode", "ScheduleWakeup", "Workflow"];

export function subagentProblems(project: Project, subagent: Subagent): Problem[] {
  return [...ignoredFields(subagent), ...mainOnlyTools(project, subagent), ...manualSkills(project, subagent)];
}

function mainOnlyTools({ setup }: Project, subagent: Subagent): Problem[] {
  const granted = toolListsOf(subagent).flatMap(({ effect, names }) => (effect === "grant" ? names : []));
  const lost = granted.find(({ name }) => MAIN_ONLY_TOOLS.includes(name));
  if (!lost) return [];
  // An agent that runs as the main conversation has every tool. Only such an agent has an `initialPrompt`.
  const name = textUnder(subagent.document, "name");
  const leads = setup.settings.some(({ document }) => stringOf(valueOf(meantData(document), "agent")) === name);
  if (leads || textUnder(subagent.document, "initialPrompt")) return [];
  const instead = lost.name === "AskUserQuestion" ? "return its questions" : "leave that step";
  return [
    {
      at: lost.span,
      subject: `tools ${lost.name}`,
      message: `A subagent never gets \`${lost.name}\`, even if it lists it`,
      help: `Remove it, and have the subagent ${instead} to the main conversation.`,
    },
  ];
}

function skillsByName({ claude }: Project): Map<string, Subagent[]> {
  const skills = claude.definitions.filter(({ kind }) => kind === "skill");
  return groupBy(skills, ({ owner, pathName }) => `${owner}\0${pathName}`);
}

function manualSkills(project: Project, { document, owner }: Subagent): Problem[] {
  return stringsOf(valueOf(frontMatterOf(document)?.data, "skills")).flatMap(({ value, span }) =>
    value.split(/[,\s]+/).flatMap((name) => {
      const [skill] = project.derived(skillsByName).get(`${owner}\0${name.replace(/^.*:/, "")}`) ?? [];
      if (!skill || isListed(skill.document)) return [];
      return {
        at: span,
        subject: `skills ${name}`,
        message: `The subagent does not get the skill \`${excerpt(name)}\`, because the skill has \`disable-model-invocation\``,
        help: "Remove that key from the skill, or have the subagent read the skill's file.",
        involves: [skill.file],
      };
    }),
  );
}

function* ignoredFields({ document, inPlugin }: Subagent): Iterable<Problem> {
  const data = frontMatterOf(document)?.data;
  for (const { value, span } of stringsOf(valueOf(data, "disallowedTools"))) {
    for (const [, tool = ""] of value.matchAll(/\b([A-Z]\w+)\((?!\*\))/g)) {
      if (tool === "Agent" || tool === "Task") continue;
      yield {
        at: span,
        subject: `disallowedTools ${tool}`,
        message: `\`disallowedTools\` takes no patterns, so this removes all of \`${tool}\``,
        help: "Forbid single commands or paths with a deny rule in the settings, or with a PreToolUse hook.",
      };
    }
  }
  for (const key of inPlugin ? NOT_FOR_PLUGINS : []) {
    const field = fieldOf(data, key);
    if (
      !field ||
      scalarOf(field.value) === "default" ||
      !(scalarOf(field.value) ?? itemsOf(field.value).length + fieldsOf(field.value).length)
    )
      continue;
    yield {
      at: field.keySpan,
      subject: key,
      message: `\`${key}\` is ignored in a plugin's subagent`,
      help: "Remove it. A plugin declares hooks in hooks/hooks.json and servers in .mcp.json.",
    };
  }
}
