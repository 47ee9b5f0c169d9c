// The skills that Gemini CLI finds, and those of them that it drops.
import type { Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { startOf } from "../../syntax/span.ts";
import { childOf, folderOf, leavesRoot, nameOf } from "../../support/paths.ts";
import { headerOf } from "../common/header.ts";
import type { Fault } from "../common/fault.ts";
import { NO_FRONT_MATTER, skillFilesBelow, type Skill } from "../common/skills.ts";

/** Of two skills with one name, that in the first of these wins. */
const SKILL_FOLDERS = [".agents/skills", ".gemini/skills"];

export function geminiSkillsIn({ snapshot, open }: Sources, launchFolder: string): Skill[] {
  const found = SKILL_FOLDERS.flatMap((name) => skillFilesBelow(snapshot, childOf(launchFolder, name), 1));
  return found.map(({ path, file }) => {
    const document = leavesRoot(file) ? undefined : open(file);
    const name = (document && headerOf(document).fields.get("name")?.items[0]?.text) ?? nameOf(folderOf(path));
    return { name, path, file, document, drop: () => document && dropOf(document) };
  });
}

/** Why the client drops a skill, if it does. Invalid YAML is no reason. */
function dropOf(document: Document): Fault | undefined {
  const at = startOf(document.path);
  const { fields, bodyStart } = headerOf(document);
  if (!document.isUtf8) return undefined;
  if (!bodyStart || !document.text.startsWith("---", document.start)) return { at, ...NO_FRONT_MATTER };
  const key = ["name", "description"].find((wanted) => !fields.has(wanted));
  return key ? { at, reason: `it has no \`${key}\``, help: "Add it to the front matter." } : undefined;
}
