// The skills that OpenCode finds, and those of them that it leaves out of the model's list.
// https://opencode.ai/docs/skills/
import { childOf, joinPath, leavesRoot } from "../../support/paths.ts";
import { fieldOf, stringOf, stringsOf, valueOf } from "../../syntax/data.ts";
import type { Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { startOf } from "../../syntax/span.ts";
import type { Fault } from "../common/fault.ts";
import type { SetupFile } from "../common/setup/format.ts";
import { NO_FRONT_MATTER, skillsBelow, type Skill } from "../common/skills.ts";
import { readFrontMatter } from "./syntax.ts";

const SKILL_FOLDERS = [".opencode/skills", ".opencode/skill", ".agents/skills", ".claude/skills"];
/** The client sets no limit. */
const MAX_DEPTH = 8;

/** Those of one folder, and those that the configuration files there add. */
export function opencodeSkillsIn(sources: Sources, folder: string, configs: readonly SetupFile[]): Skill[] {
  const added = configs
    .filter((config) => config.folder === folder)
    .map(({ data }) => valueOf(data, "skills"))
    .flatMap((skills) => stringsOf(valueOf(skills, "paths") ?? skills))
    .flatMap(({ value }) => (/^[~/]|:/.test(value) ? [] : joinPath(folder, value)));
  const roots = [...SKILL_FOLDERS.map((name) => childOf(folder, name)), ...added.filter((path) => !leavesRoot(path))];
  const nameIn = (document: Document): string | undefined =>
    stringOf(valueOf(document.parsed(readFrontMatter).data, "name"));
  return skillsBelow(sources, [...new Set(roots)], MAX_DEPTH, { nameIn, dropOf });
}

function dropOf(document: Document): Fault | undefined {
  const { data, fault } = document.parsed(readFrontMatter);
  if (!document.isUtf8 || document.exceededLimits.size) return undefined;
  if (fault)
    return { at: fault.span, reason: "its front matter is not valid YAML", help: "Put the value between quotes." };
  if (!data) return { at: startOf(document.path), ...NO_FRONT_MATTER };
  for (const key of ["name", "description"]) {
    const field = fieldOf(data, key);
    if (!field)
      return {
        at: startOf(document.path),
        reason: `it has no \`${key}\``,
        help: "Add it to the front matter.",
        breaksSpec: key !== "name",
      };
    if (stringOf(field.value) === undefined)
      return { at: field.keySpan, reason: `its \`${key}\` is not a string`, help: "Put it between quotes." };
  }
  return undefined;
}
