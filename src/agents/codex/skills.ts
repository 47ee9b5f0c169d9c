// The skills that Codex finds, and those of them that it drops.
import { fieldOf, fieldsOf, scalarOf, valueOf, type Parsed } from "../../syntax/data.ts";
import type { Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { startOf } from "../../syntax/span.ts";
import { resolve } from "../../repo/resolve.ts";
import { childOf, folderOf, leavesRoot, nameOf } from "../../support/paths.ts";
import { frontMatterAt, parseLeniently } from "../../syntax/front-matter.ts";
import type { Fault } from "../common/fault.ts";
import { NO_FRONT_MATTER, skillFilesBelow, type Skill } from "../common/skills.ts";

const SKILL_FOLDERS = [".agents/skills", ".codex/skills"];
const MAX_DEPTH = 6;
const MAX_NAME = 64;

export function codexSkillsIn(sources: Sources, folder: string): Skill[] {
  const { snapshot, open } = sources;
  const found = SKILL_FOLDERS.flatMap((name) => skillFilesBelow(snapshot, childOf(folder, name), MAX_DEPTH));
  return found.map(({ path, file }) => {
    const document = leavesRoot(file) ? undefined : open(file);
    const link = childOf(resolve(snapshot, folderOf(path)).path, nameOf(path));
    const linked = { at: startOf(link), reason: "SKILL.md is a link", help: "Link the skill's folder instead." };
    return {
      path,
      file,
      document,
      get name() {
        return String((document && scalarOf(valueOf(frontMatterOf(document)?.data, "name"))) || nameOf(folderOf(path)));
      },
      drop: () => (snapshot.entry(link)?.kind === "link" ? linked : document && dropOf(document)),
    };
  });
}

function frontMatterOf(document: Document): Parsed | undefined {
  return document.parsed(readFrontMatter);
}

function readFrontMatter(document: Document): Parsed | undefined {
  const block = frontMatterAt(document, document.start);
  return block?.closed && !block.language ? parseLeniently(document, block.inner) : undefined;
}

function dropOf(document: Document): Fault | undefined {
  const at = startOf(document.path);
  const parsed = frontMatterOf(document);
  if (!document.isUtf8 || document.exceededLimits.size) return undefined;
  if (!parsed) return { at, ...NO_FRONT_MATTER };
  if (document.start)
    return { at, reason: "the file starts with a byte order mark", help: "Save it as UTF-8 without one." };
  if (parsed.fault)
    return { at: parsed.fault.span, reason: "its front matter is not valid YAML", help: "Put the value in quotes." };

  const [name, description] = [fieldOf(parsed.data, "name"), fieldOf(parsed.data, "description")];
  for (const field of [name, description].flatMap((each) => each ?? [])) {
    const { key, keySpan, value } = field;
    if (fieldsOf(parsed.data).some((other) => other !== field && other.key === key))
      return { at: keySpan, reason: `it has \`${key}\` twice`, help: "Remove one of the two." };
    if (value.kind !== "scalar")
      return { at: keySpan, reason: `its \`${key}\` is not a string`, help: "Put the value in quotes." };
  }
  if (!String(scalarOf(description?.value) ?? "").trim())
    return {
      at: description?.keySpan ?? at,
      reason: "it has no `description`",
      help: "Add a `description` that says when to use the skill.",
      breaksSpec: true,
    };
  if (name && [...String(scalarOf(name.value))].length > MAX_NAME)
    return {
      at: name.keySpan,
      reason: `its name is over ${MAX_NAME} characters long`,
      help: "Shorten it.",
      breaksSpec: true,
    };
  return undefined;
}
