// The paths and commands that a project's instructions name, and which of them lead nowhere.
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import { has, wordsOf, type Marker } from "../prose/lexicon.ts";
import { lazy } from "../support/collections.ts";
import type { Project } from "../context/project.ts";
import { findCommands } from "./find-commands.ts";
import { findPaths } from "./find-paths.ts";
import { candidatesOf, Locator } from "./locator.ts";
import type { Match, Reference } from "./reference.ts";

/** A reference that is not where the text says. */
export interface Broken {
  reference: Reference;
  /** Skills, subagents and commands speak more often of files that they will make, or that other projects have. */
  role: "instructions" | "definition" | "plugin";
  match: Match;
}

interface Holder {
  document: Document;
  role: Broken["role"];
}

const RELATIVE_LINK = /\]\((?![a-z]+:|#)/;

export class References {
  readonly locator: Locator;

  readonly #foldersToBeFilled = lazy(() => {
    const isBeforePlaceholder = (document: Document, { span }: Reference): boolean =>
      /^([<{]\w|NNN|YYYY)[^/\s,]*(?![^\s`]*[/,])/.test(document.text.slice(span.end, span.end + 80));
    const references = this.#holders().flatMap(({ document }) =>
      referencesOf(document).filter((each) => isBeforePlaceholder(document, each)),
    );
    return new Set(references.map(({ name }) => name));
  });

  /** The references that are missing, or that exist only in another place than the text says. */
  readonly broken = lazy((): Broken[] =>
    this.#holders().flatMap(({ document, role }) =>
      document.parsed(role === "plugin" ? readLinks : readReferences).flatMap((reference) => {
        const match = this.locator.locate(reference, document.path);
        return match.kind === "exact" || match.kind === "unknown" ? [] : [{ reference, role, match }];
      }),
    ),
  );

  constructor(readonly project: Project) {
    this.locator = new Locator(project);
  }

  /** Whether it is said to be gone, or its target may exist out of sight. This is slow, so ask it last. */
  isExcused(reference: Reference): boolean {
    const places = reference.kind === "path" ? candidatesOf(reference, reference.span.file) : [];
    return this.#isSaidToBeGone(reference) || places.some(this.project.isOutOfSight);
  }

  /** Whether its sentence, or the line that introduces it, makes it an example or something yet to be made. */
  isUnreal(reference: Reference): boolean {
    const { blocks } = markdownOf(this.project.open(reference.span.file));
    const { block } = reference;
    const above = blocks.slice(0, blocks.indexOf(block));
    const heading = above.findLast(({ kind }) => kind === "heading");
    const lead =
      block.container || block.kind === "code"
        ? above.findLast(({ container, text }) => !container || text.endsWith(":"))
        : undefined;
    const introduction = lead?.kind === "paragraph" ? (lead.text.split(/\n|\. /).at(-1) ?? "") : "";
    return (
      this.#says("unreal", `${this.#sentenceAround(reference).join(" ")} ${introduction}`) ||
      /example|ejemplo/i.test(heading?.text ?? "")
    );
  }

  #holders(): Holder[] {
    const { graph } = this.project;
    const isSkillWithLinks = ({ path, text }: Document): boolean =>
      graph.loadsAt(path).some(({ kind }) => kind === "skill") && RELATIVE_LINK.test(text);
    return graph
      .texts()
      .flatMap(({ document, role }) =>
        role === "detail" || (role === "plugin" && !isSkillWithLinks(document)) ? [] : { document, role },
      );
  }

  #isSaidToBeGone(reference: Reference): boolean {
    const [before, after] = this.#sentenceAround(reference).map((text) =>
      text.split(/\s+/).filter((word) => /\p{L}/u.test(word)),
    );
    const isDenied = /^\W*(no|without|sin|ni)$/i.test(before?.at(-1) ?? "");
    return isDenied || this.#says("bygone", [...(before ?? []).slice(-4), ...(after ?? []).slice(0, 3)].join(" "));
  }

  /** Git keeps no empty folder, so one for files such as `specs/<name>.md` comes and goes. */
  isToBeFilled({ name }: Reference): boolean {
    return name.endsWith("/") && this.#foldersToBeFilled().has(name);
  }

  /** The words before and after a reference, without code. */
  #sentenceAround({ span, block }: Reference): [string, string] {
    const { text } = this.project.open(span.file);
    const stop = block.kind === "code" || text[block.span.start] === "|" ? /\n/ : /(?<!\b(?:e\.g|i\.e|ej))[.!?]\s/;
    const prose = (part: string): string => part.replace(/`[^`\s]*`|\S*[/`]\S*/g, " ");
    const before =
      text
        .slice(Math.max(block.span.start, span.start - 200), span.start)
        .split(stop)
        .at(-1) ?? "";
    const after = text.slice(span.end, Math.min(block.span.end, span.end + 200)).split(stop)[0] ?? "";
    return [prose(before), prose(after)];
  }

  #says(marker: Marker, text: string): boolean {
    return wordsOf(text).some((word) => has(word, marker));
  }
}

export function referencesIn(project: Project): References {
  return project.derived(readProject);
}

function readProject(project: Project): References {
  return new References(project);
}

export function referencesOf(document: Document): Reference[] {
  return document.parsed(readReferences);
}

function readReferences(document: Document): Reference[] {
  return markdownOf(document).blocks.flatMap((block) => [
    ...findPaths(document, block),
    ...findCommands(document, block),
  ]);
}

function readLinks(document: Document): Reference[] {
  return markdownOf(document).blocks.flatMap((block) => linksIn(document, block));
}

/** A plugin works on other projects, so only its links speak of this one. */
function linksIn(document: Document, block: Block): Reference[] {
  if (!/\][(:]/.test(document.slice(block.span))) return [];
  return findPaths(document, block).filter(({ form }) => form === "link");
}
