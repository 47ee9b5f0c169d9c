// Tells a replacement that changes a fact from one that only rewords a line or picks another example.
import { commandsIn } from "../claims/commands/find.ts";
import { findTask } from "../claims/commands/kind.ts";
import { isExample } from "../claims/lines.ts";
import { isPlainFence } from "../claims/paths/find.ts";
import { isInRecord, surroundingsOf } from "../claims/wording.ts";
import type { Project } from "../context/project.ts";
import { chainTo, folderOf, joinPath, nameOf, withoutExtension } from "../support/paths.ts";
import type { Change } from "./change.ts";
import { UNSPACED, type Line } from "./line-edits.ts";
import { foldersOf, hasOtherProgram, likenessOf, type Replacement } from "./replacements.ts";
import { tokensOf } from "./values.ts";

/** An edit that changes more plain words than this has written the line anew. */
const MOST_OTHER_WORDS = 2;

/** The replacement, or that of the highest folder that moved with it. Undefined if the old value may still be right. */
export function replacedFact(change: Change, replacement: Replacement): Replacement | undefined {
  if (isOnlyReworded(change, replacement) || isLocalName(change, replacement)) return undefined;
  const part = [...foldersOf(replacement), replacement].find((each) => !isStillThere(change, each));
  if (!part) return undefined;
  const [from, to] = [part.from.text, part.to.text];
  // `store:default` says more of `store`, and `add` less of `cart.add`.
  const isSameThing = to.startsWith(`${from}/`) || to.startsWith(`${from}:`) || from.endsWith(`.${to}`);
  if (from.startsWith("~/") && to.endsWith(from.slice(1))) return undefined;
  return isSameThing && part.from.kind !== "number" ? undefined : part;
}

/** Whether the edit itself, or the files, show that the new value took the old one's place. */
export function isEvident({ before, after }: Change, { edit, from, to }: Replacement): boolean {
  const document = after.open(edit.after.span.file);
  const span = document.span(to.start, to.start + to.text.length);
  if (from.kind === "path" && before.snapshot.entry(from.text)) return true;
  // With a folder or a `cd` put in front or taken away, the old spelling may be right from another folder.
  const [longer = "", shorter = ""] = [from.text, to.text].sort((a, b) => b.length - a.length);
  if (longer.endsWith(`/${shorter}`) || longer.endsWith(`&& ${shorter}`)) return false;
  // A path that the repository has in neither spelling is a pattern, an output or another project's.
  if (from.kind === "path" && !isInRepository(after, to.text)) return false;
  if (from.kind === "path" && after.snapshot.entry(to.text) && likenessOf(from.text, to.text) >= 0.5) return true;
  if (isInRecord(document, span) || isExample(document, span)) return false;
  if (from.kind === "command") return true;
  const [old, now] = [plainWordsOf(edit.before), plainWordsOf(edit.after)];
  const lost = [...old].filter((word) => !now.has(word)).length;
  if (from.kind !== "number") {
    // `.env` and `.test.ts` name a kind of file, and a flag belongs to its program.
    if (/^\/?\.[^/]+$/.test(from.text) || from.text.startsWith("-") !== to.text.startsWith("-")) return false;
    if (likenessOf(from.text, to.text) > 0) return lost <= Math.min(MOST_OTHER_WORDS, old.size / 2);
    // A name with no part of the old one is as often another choice as a new name.
    return from.kind === "path" && !lost;
  }
  const [low = 0, high = 0] = [from, to].map(({ text }) => parseFloat(text.replaceAll(",", ""))).sort((a, b) => a - b);
  // Without spaces, the words that a small number needs beside it cannot be told apart.
  return lost * 3 <= old.size && high <= low * 10 && !(low <= 10 && UNSPACED.test(edit.before.text));
}

/** Whether the path leads to a file or folder, from the root or from some folder. */
function isInRepository({ snapshot }: Project, path: string): boolean {
  if (snapshot.entry(path)) return true;
  return snapshot.named(withoutExtension(path)).some((file) => `/${file}`.endsWith(`/${path}`));
}

function plainWordsOf(line: Line): Set<string> {
  return new Set(tokensOf(line).flatMap(({ kind, text }) => (kind === "word" ? text.toLowerCase() : [])));
}

/** Whether a word with slashes is no path of the project, and is either prose, as "events/minute" is, or was only shortened. */
function isOnlyReworded({ before, after }: Change, { edit, from, to }: Replacement): boolean {
  if (from.kind !== "path" || before.snapshot.entry(from.text) || after.snapshot.entry(to.text)) return false;
  const isMarked = edit.before.text.includes(`\`${from.text}`) || edit.before.text.includes(`${from.text}/`);
  const isProse = /^\p{L}+(?:\/\p{L}+)+$/u.test(from.text) && !isMarked;
  return from.text.endsWith(`/${to.text}`) || (isProse && !before.snapshot.named(nameOf(from.text)).length);
}

/** Whether it is a shell's variable, a placeholder, or an example's own variable or number. A port or a version is the project's. */
function isLocalName({ before }: Change, { edit, from, to }: Replacement): boolean {
  if ([from, to].some(({ text }) => /^\$|^[A-Z_]+\//.test(text))) return true;
  // `<target>/a.ts` and `<id>/a.ts` are one path.
  if (/^[<{][^/]*/.exec(from.text)?.[0] !== /^[<{][^/]*/.exec(to.text)?.[0]) return true;
  if (!/^[a-z\d][\w.]*$/.test(from.text) || /^\d{4,5}$|^\d+\./.test(from.text)) return false;
  const document = before.open(edit.before.span.file);
  const block = surroundingsOf(document, edit.before.span)?.block;
  return block?.kind === "code" && !isPlainFence(document.text.slice(block.span.start, block.span.start + 40));
}

/** Whether the old path or name still belongs to a file, or the old command to a task, so that the edit only picked another one. */
function isStillThere({ before, after }: Change, { from, to, edit }: Replacement): boolean {
  if (from.kind === "number") return false;
  if (from.kind === "command") {
    const tasks = hasOtherProgram(from, to) ? [] : commandsIn(before.open(edit.before.span.file));
    return tasks
      .filter(({ span }) => span.start >= from.start && span.start < from.start + from.text.length)
      .some((task) => findTask(task, after, edit.after.span.file).verdict !== "false");
  }
  const { snapshot } = after;
  const name = from.text.replace(/^\//, "");
  // If the edit only says where the file is, the old spelling is right just where it leads to a file.
  if (to.text.endsWith(`/${name}`))
    return chainTo(folderOf(edit.after.span.file)).some((folder) => snapshot.entry(joinPath(folder, name)));
  const hasExtension = from.kind === "path" && withoutExtension(name) !== name;
  return snapshot.named(withoutExtension(name)).some((path) => !hasExtension || nameOf(path) === nameOf(name));
}
