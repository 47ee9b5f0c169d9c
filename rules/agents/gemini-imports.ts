// What goes wrong with the `@` words in Gemini CLI's files.
import { memoryFileOf } from "../../src/agents/common/memory-file.ts";
import { markdownOf } from "../../src/syntax/body.ts";
import { commentsIn, looksLikeFile } from "../../src/agents/common/mentions.ts";
import type { Load } from "../../src/agents/common/agent.ts";
import { MAX_HOPS, type Import } from "../../src/agents/gemini/imports.ts";
import { mentionsOf } from "../../src/agents/gemini/mentions.ts";
import { gemini, type GeminiModel, type Visit } from "../../src/agents/gemini/agent.ts";
import type { Document } from "../../src/syntax/document.ts";
import type { Span } from "../../src/syntax/span.ts";
import type { Project } from "../../src/context/project.ts";
import { findInAnotherCase, resolve } from "../../src/repo/resolve.ts";
import { uniqueBy } from "../../src/support/collections.ts";
import { extensionOf, folderOf, isMarkdown, joinPath, leavesRoot, relativePath } from "../../src/support/paths.ts";
import { excerpt } from "../../src/support/wording.ts";
import type { Problem } from "../define-rule.ts";

const placeOf = ({ file, start }: Span): string => `${start} ${file}`;

export function importProblems(project: Project, model: GeminiModel): Problem[] {
  const { claude } = project;
  const loads = project.graph.instructionsOf(gemini);
  const sent = new Set(loads.map(({ document }) => document.path));
  const imports = uniqueBy(
    model.imports.filter(({ from }) => isMarkdown(from.path) || !from.importer),
    ({ mention, outcome }) => `${outcome} ${placeOf(mention.span)}`,
  );
  const problems = [
    ...imports.flatMap((entry) =>
      entry.outcome === "too-deep" && sent.has(entry.file) ? [] : (faultOf(project, entry) ?? []),
    ),
    ...loads.filter(({ path }) => isMarkdown(path)).flatMap((load) => leftAsText(project, load, sent)),
    ...model.visits.flatMap(sentTwice),
  ];
  // Where Claude Code stumbles over the same word, its rules report it.
  const reported = new Set([
    ...claude.misses.map(({ at }) => placeOf(at)),
    ...claude.imports.flatMap(({ outcome, mention }) =>
      ["cycle", "too-deep"].includes(outcome) ? placeOf(mention.span) : [],
    ),
  ]);
  return uniqueBy(
    problems.filter(({ at }) => !reported.has(placeOf(at))),
    ({ at, subject }) => `${at.file} ${subject}`,
  );
}

function faultOf(project: Project, entry: Import): Problem | undefined {
  const { from, mention, path, file, outcome } = entry;
  const { span: at, written } = mention;
  const word = `@${excerpt(written)}`;
  const place = { at, subject: `@${written.replace(/[^\p{L}\d]+$/u, "")}`, involves: [path] };
  const markup = from.document && markupAt(from.document, at.start);
  if (outcome === "loaded" && markup) {
    const message = `Gemini CLI imports ${file} here, although ${word} stands in ${markup}`;
    return {
      ...place,
      message,
      help: "Put it between backticks. Nothing else keeps Gemini CLI from reading an @ as an import.",
    };
  }
  if (outcome === "too-deep" && project.snapshot.entry(file)?.kind === "file") {
    const message = `Gemini CLI never loads ${file}: imports stop after ${MAX_HOPS} hops`;
    return { ...place, message, help: "Import it from an earlier file in this chain of imports." };
  }
  if (!["missing", "folder", "outside"].includes(outcome) || markup === "a comment") return undefined;
  if (outcome === "missing" && looksLikeFile(written) && project.isOutOfSight(file)) return undefined;

  const meant = meantBy(project, entry);
  if (meant !== undefined) {
    const spelling = relativePath(folderOf(from.path), meant).replace(/^(?![.A-Za-z])/, "./");
    const reason =
      written.startsWith(spelling) || written.startsWith(`./${spelling}`)
        ? "everything up to the next white space is read as the path"
        : `the path must be spelt exactly, and be relative to ${from.path}`;
    return {
      ...place,
      message: `Gemini CLI fails to import ${word}: ${reason}`,
      help: `Write @${spelling}, with white space after it.`,
    };
  }
  if (!looksLikeFile(written.replace(/[#*]|[^\p{L}\d]+$/gu, "")) && !(outcome === "folder" && written.endsWith("/"))) {
    const message = `Gemini CLI takes ${word} for an import, and sends an error comment in its place`;
    return { ...place, message, help: "Put it between backticks." };
  }
  const missing = written.includes("*") ? "it expands no globs" : "there is no such file";
  const reason =
    outcome === "missing" ? missing : outcome === "folder" ? "it is a folder" : "it leads out of the repository";
  return {
    ...place,
    message: `Gemini CLI fails to import ${word}: ${reason}`,
    help: "Name a file of the repository, or put it between backticks.",
  };
}

/** The file without the punctuation or anchor after it, in another letter case, or from another folder. */
function meantBy({ snapshot }: Project, { from, mention: { written } }: Import): string | undefined {
  const bare = written.replace(/#.*/, "").replace(/[^\p{L}\p{M}\d/]+$/u, "");
  const paths = [folderOf(from.path), folderOf(from.file), ""].map((folder) =>
    joinPath(folder, bare.replace(/^\//, "")),
  );
  return paths
    .filter((path) => extensionOf(path) && !leavesRoot(path))
    .flatMap((path) => findInAnotherCase(snapshot, path) ?? [])
    .find((path) => resolve(snapshot, path).kind === "file" && path !== from.file);
}

/** Where an author expects an `@` to be inert. */
function markupAt(document: Document, offset: number): "a comment" | "a code block" | undefined {
  if (document.parsed(commentsOf).some(({ index, 0: comment }) => index < offset && offset < index + comment.length))
    return "a comment";
  const block = markdownOf(document).blocks.find(({ span }) => span.end > offset);
  return block?.kind === "code" && block.span.start <= offset ? "a code block" : undefined;
}

function commentsOf({ text }: Document): RegExpExecArray[] {
  return commentsIn(text);
}

/** Words that name a file and read as imports in Markdown, but not to this client. */
function leftAsText({ snapshot, claude }: Project, { document, path }: Load, sent: ReadonlySet<string>): Problem[] {
  const seen = new Map(mentionsOf(document).map((mention) => [mention.span.start, mention]));
  return memoryFileOf(document).mentions.flatMap(({ span, within }) => {
    const mention = seen.get(span.start);
    if (within === "code" || (mention && !mention.shield)) return [];
    const written = /^@(.*?\.[a-z\d]+)(?![\w/-]|\.\w)/i.exec(document.slice(span))?.[1] ?? "";
    const target = resolve(snapshot, joinPath(folderOf(path), written));
    const isHome = written.startsWith("~/") && !claude.documents.includes(document);
    if (!isHome && (target.kind !== "file" || sent.has(target.path))) return [];
    const [reason, help] = mention?.shield
      ? [
          `the backtick on line ${document.positionAt(mention.shield.start).line} opens code that runs past it`,
          "Close or remove that backtick.",
        ]
      : span.start === document.start && document.start
        ? ["a byte order mark comes before it", "Save the file as UTF-8 without one."]
        : isHome
          ? ["it does not expand ~", "Move the text to ~/.gemini/GEMINI.md."]
          : /^[./A-Za-z]/.test(written)
            ? ["an import needs white space before and after it", `Write @${excerpt(written)} on a line of its own.`]
            : ["a path must start with a letter from a to z, a dot or a slash", `Write @./${excerpt(written)}.`];
    return [
      { at: span, subject: `@${written}`, message: `Gemini CLI leaves @${excerpt(written)} as text: ${reason}`, help },
    ];
  });
}

/** The imports that send a file again. What the second copy imports in turn is not reported, as it has the same cause. */
function sentTwice({ loads }: Visit): Problem[] {
  const listed = new Set(loads.map(({ file }) => file));
  const imported = new Set<string>();
  const firstCopies = uniqueBy(
    loads.flatMap(({ loaded }) => loaded).filter(({ file, importer }) => !importer || !listed.has(file)),
    ({ file }) => file,
  );
  return firstCopies
    .flatMap(({ imports }) => imports)
    .flatMap(({ outcome, file, mention }) => {
      if (outcome !== "loaded" || (!listed.has(file) && !imported.has(file) && imported.add(file))) return [];
      const reason = listed.has(file) ? "it also loads that file by its name" : "it expands every import of a file";
      const message = `Gemini CLI sends ${file} twice: ${reason}`;
      return [{ at: mention.span, subject: `twice ${file}`, message, help: "Remove this import." }];
    });
}
