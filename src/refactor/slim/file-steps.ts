// The steps that keep a whole file from loading at start: `paths:` for a rule, and a pointer in place of an import.
import { claudeCode } from "../../agents/claude/agent.ts";
import { isMeantAlways, whyUnscoped } from "../../agents/claude/scope/scope-faults.ts";
import { scopeOf } from "../../agents/claude/scope/scope.ts";
import { suggestPatterns } from "../../agents/claude/scope/suggested-patterns.ts";
import { memoryFileOf } from "../../agents/common/memory-file.ts";
import type { Mention } from "../../agents/common/mentions.ts";
import { isInAgentFolder, isMainFile, stemOf } from "../../agents/paths.ts";
import { isProse, type InstructionFile } from "../../context/graph.ts";
import type { Project } from "../../context/project.ts";
import { resolve } from "../../repo/resolve.ts";
import { cached } from "../../support/collections.ts";
import { childOf, extensionOf, folderOf, joinPath, nameOf } from "../../support/paths.ts";
import { listOf } from "../../support/wording.ts";
import { markdownOf } from "../../syntax/body.ts";
import type { Document } from "../../syntax/document.ts";
import type { Edit } from "../../syntax/span.ts";
import { addPaths } from "../add-paths.ts";
import { canRewrite } from "../command.ts";
import { occasionFor, occasionForFiles, topicWords } from "../occasions.ts";
import { outlineIn } from "../outline.ts";
import { hasPointer, inlinePointerTo, languageOf, linkTo, pointerTo, topicOf } from "../pointer.ts";
import { givesOrder, isEmphaticTitle, isStanding, isStandingTitle, MOST_ORDERS } from "../standing.ts";
import { sentOf } from "./section-steps.ts";
import type { Step } from "./step.ts";

/** In estimated tokens. Reading a smaller file on demand costs more than it saves. */
const SMALLEST_FILE = 150;

/** An `@path` word that loads the file. */
interface ImportOf {
  document: Document;
  mention: Mention;
  written: string;
}

/** The step that takes this file out of the start, if there is one. */
export function fileStep(project: Project, entry: InstructionFile): Step | undefined {
  const { file, loads, memory } = entry;
  const saving = { lines: sentOf(project, file).lines, tokens: project.tokensOf(memory.text) };
  const imports = importsOf(project, file);
  if (saving.tokens < SMALLEST_FILE || !loads.length || !imports.every(({ document }) => canRewrite(document)))
    return undefined;
  // What the file imports would go with it.
  if (project.graph.loads.some(({ kind, parent }) => kind === "import" && parent?.document.path === file))
    return undefined;
  const rule = project.claude.rules.find((each) => each.memory.document.path === file);
  const step = rule ? scopeStep(project, entry, rule.folder, imports) : pointerStep(project, entry, imports);
  // A scoped rule is as long as it was, whenever it loads.
  const savings = new Map([[file, rule ? { ...saving, lines: 0 } : saving]]);
  return step && { title: "", kept: 0, moves: [], savings, addedTokens: 0, ...step };
}

/** The fields in which the two kinds of step differ. */
type Particulars = Pick<Step, "kind" | "reason" | "occasion" | "globs" | "cost" | "edits">;

function scopeStep(
  { graph }: Project,
  { memory, loads, file }: InstructionFile,
  folder: string,
  imports: readonly ImportOf[],
): Particulars | undefined {
  const { document } = memory;
  const isUnscoped = !scopeOf(document) && !isMeantAlways(document) && !whyUnscoped(document);
  if (!isUnscoped || !canRewrite(document) || loads.some(({ agent }) => agent !== claudeCode)) return undefined;
  const globs = suggestPatterns(memory, folder, graph.scopes);
  const edits = globs.length ? addPaths(memory, globs) : undefined;
  if (!edits) return undefined;
  return {
    kind: "scope",
    reason: `it is about ${listOf(globs)}`,
    occasion: "",
    globs: globs.map((glob) => childOf(folder, glob)),
    // An import shows that the author wanted it in every conversation.
    cost: imports.length ? "some" : "low",
    edits: [...edits, ...imports.map((each) => replacing(each, linkTo(file, each.document)))],
  };
}

function pointerStep(project: Project, entry: InstructionFile, imports: readonly ImportOf[]): Particulars | undefined {
  const { file, loads, memory } = entry;
  const { document } = memory;
  if (!imports.length || isMainFile(file) || loads.some(({ kind }) => kind !== "import")) return undefined;
  const isText = isProse(entry) || ["", ".txt"].includes(extensionOf(file));
  const heading = isText ? outlineIn(document).sections[0] : undefined;
  const title = heading?.heading.level === 1 ? topicOf(heading) : stemOf(file).replace(/[^\p{L}\d.]+/gu, " ");
  const blocks = isText ? markdownOf(document).blocks : [];
  const ordered = blocks.filter(({ span }) => givesOrder(document, span));
  const hasOrders = ordered.reduce((sum, { text }) => sum + text.length, 0) > memory.text.length * MOST_ORDERS;
  const hasStanding = blocks.some((block) =>
    block.kind === "heading" ? isStandingTitle(block.text) : isStanding(document, block),
  );
  const home = isText ? codeFolderOf(project, file) : undefined;
  const isInsistedOn = imports.some(({ document: importer, mention }) => isInsisted(importer, mention));
  if (isInsistedOn || (isText && hasPointer(document.text))) return undefined;
  if (!home && isText && (hasStanding || isStandingTitle(stemOf(file)) || (hasOrders && !topicWords(title).length)))
    return undefined;

  const occasionIn = (importer: Document): string =>
    home ? occasionForFiles([`${home}/**`], languageOf(importer)) : occasionFor(title, languageOf(importer));
  return {
    kind: "pointer",
    reason: home ? `it is about ${home}/` : hasOrders ? "its instructions are for one topic" : "it is reference text",
    occasion: occasionIn(imports[0]?.document ?? document),
    globs: [],
    cost: hasStanding || (hasOrders && !home) ? "some" : "low",
    edits: imports.map((each) => {
      const { document: importer, mention, written } = each;
      const line = importer.slice(importer.lineAt(mention.span.start));
      const isAlone = line.replace(/^\s*([-*+]|\d+[.)])?/, "").trim() === `@${written}`;
      return replacing(each, (isAlone ? pointerTo : inlinePointerTo)(file, importer, occasionIn(importer)));
    }),
  };
}

/** The folder of code that a document lies in and describes, as `src/parser/README.md` does. */
function codeFolderOf({ snapshot }: Project, file: string): string | undefined {
  const folder = folderOf(file);
  const isNotes = /(^|\/)(\.|(docs?|documentation|guides?|rules|specs?|memory[\w-]*|context)(\/|$))/i.test(folder);
  if (!folder || folder === "src" || isNotes || isInAgentFolder(file)) return undefined;
  const others = snapshot.list(folder).filter((name) => name !== nameOf(file));
  return others.some((name) => /\.(?!md|txt|json|ya?ml|png|svg)\w+$/.test(name)) ? folder : undefined;
}

/** Whether the import's heading or its own line says that the file is needed every time. */
function isInsisted(document: Document, { span }: Mention): boolean {
  const section = outlineIn(document).sections.findLast((each) => each.span.start <= span.start);
  const line = document.slice(document.lineAt(span.start)).replace(/@\S+/g, "");
  return isEmphaticTitle(line) || (section?.parent !== undefined && isEmphaticTitle(section.heading.text));
}

/** Every import of a file, in any instruction file. */
function importsOf(project: Project, file: string): ImportOf[] {
  return project.derived(readImports).get(file) ?? [];
}

function readImports({ graph, snapshot }: Project): Map<string, ImportOf[]> {
  const imports = new Map<string, ImportOf[]>();
  for (const { document } of graph.instructions.map(({ memory }) => memory)) {
    for (const mention of memoryFileOf(document).mentions) {
      for (const path of mention.paths) {
        const [target, written] = [
          resolve(snapshot, joinPath(folderOf(document.path), path)),
          path.replaceAll(" ", "\\ "),
        ];
        if (target.kind !== "file" || !document.text.startsWith(written, mention.span.start + 1)) continue;
        cached(imports, target.path, () => []).push({ document, mention, written });
        break;
      }
    }
  }
  return imports;
}

function replacing({ document, mention: { span }, written }: ImportOf, text: string): Edit {
  return { ...document.span(span.start, span.start + 1 + written.length), text };
}
