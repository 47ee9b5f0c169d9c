// The paths and commands that a project's instructions name, and which of them lead nowhere.
import { isProse, type Agents } from "../agents/agents.ts";
import { markdownOf } from "../syntax/body.ts";
import type { Sources } from "../syntax/document-cache.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import { has, wordsOf, type Marker } from "../prose/lexicon.ts";
import { cached, lazy, uniqueBy } from "../support/collections.ts";
import type { BaseView, ChangeView } from "../change/change-view.ts";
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
  /** In a run that judges a change: what it led to until then. */
  lost?: { base: BaseView; target: string } | undefined;
}

interface Holder {
  document: Document;
  role: Broken["role"];
}

const QUALITY: Record<Match["kind"], number> = { missing: 0, elsewhere: 1, exact: 2, unknown: 0 };
const RELATIVE_LINK = /\]\((?![a-z]+:|#)/;

export class References {
  readonly locator: Locator;
  readonly #baseLocators = new Map<BaseView, Locator>();

  readonly #foldersToBeFilled = lazy(() => {
    const isBeforePlaceholder = (document: Document, { span }: Reference): boolean =>
      /^([<{]\w|NNN|YYYY)[^/\s,]*(?![^\s`]*[/,])/.test(document.text.slice(span.end, span.end + 80));
    const references = this.#holders().flatMap(({ document }) =>
      referencesOf(document).filter((each) => isBeforePlaceholder(document, each)),
    );
    return new Set(references.map(({ name }) => name));
  });

  /** In a run that judges a change, not those that were written and broken before it. */
  readonly broken = lazy((): Broken[] =>
    this.#holders().flatMap(({ document, role }) =>
      this.#referencesAtRisk(document, role).flatMap((reference) => {
        const match = this.locator.locate(reference, document.path);
        if (match.kind === "exact" || match.kind === "unknown") return [];
        const { isOld, lost } = this.#past(reference, match);
        return isOld || (match.kind === "elsewhere" && !lost) ? [] : [{ reference, role, match, lost }];
      }),
    ),
  );

  constructor(
    readonly sources: Sources,
    readonly agents: Agents,
    readonly isOutOfSight: (path: string) => boolean,
    readonly change: ChangeView | undefined,
  ) {
    this.locator = new Locator(sources);
  }

  locatorOf(base: BaseView): Locator {
    return cached(this.#baseLocators, base, () => new Locator(base));
  }

  /** Whether it is said to be gone, or its target may exist out of sight. This is slow, so ask it last. */
  isExcused(broken: Broken): boolean {
    const { reference } = broken;
    const places = reference.kind === "path" ? candidatesOf(reference, reference.span.file) : [];
    return this.#isSaidToBeGone(reference) || places.some(this.isOutOfSight) || this.#isToBeFilled(broken);
  }

  /** Whether its sentence, or the line that introduces it, makes it an example or something yet to be made. */
  isUnreal(reference: Reference): boolean {
    const { blocks } = markdownOf(this.sources.open(reference.span.file));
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

  /** An edit of Markdown can break only a reference that it writes. */
  #referencesAtRisk(document: Document, role: Broken["role"]): Reference[] {
    const [base] = this.change?.bases ?? [];
    const isPlugin = role === "plugin";
    if (!base || !this.change?.onlyEditsMarkdown) return isPlugin ? document.parsed(readLinks) : referencesOf(document);
    const find = isPlugin ? linksIn : referencesIn;
    if (!this.change.onlyEdits?.includes(document.path)) return [];
    const oldText = base.open(document.path).text;
    return markdownOf(document).blocks.flatMap((block) =>
      oldText.includes(document.slice(block.span)) ? [] : find(document, block),
    );
  }

  #holders(): Holder[] {
    const { instructions, skills, claude } = this.agents;
    const holders: Holder[] = [
      ...instructions
        .filter(isProse)
        .map(({ memory }) => ({ document: memory.document, role: "instructions" as const })),
      ...claude.definitions
        .filter(({ inPlugin, kind, document }) => !inPlugin || (kind === "skill" && RELATIVE_LINK.test(document.text)))
        .map(({ document, inPlugin }) => ({
          document,
          role: inPlugin ? ("plugin" as const) : ("definition" as const),
        })),
      ...skills.map((document) => ({ document, role: "definition" as const })),
    ];
    return uniqueBy(holders, ({ document }) => document);
  }

  #past(reference: Reference, now: Match): { isOld: boolean; lost?: Broken["lost"] } {
    const { change } = this;
    if (!change) return { isOld: false };
    const { file } = reference.span;
    const written = this.sources.open(file).slice(reference.span);
    const before = change.bases.map((base) => {
      const match = this.locatorOf(base).locate(reference, change.oldPathOf(base, file));
      return { base, target: match.target, wasBetter: QUALITY[match.kind] > QUALITY[now.kind] && match.target !== "" };
    });
    // In a merge, what either side had broken already is not this change's doing.
    const isOld = before.some(({ base, wasBetter }) => !wasBetter && change.oldTextOf(base, file)?.includes(written));
    return { isOld, lost: isOld ? undefined : before.find(({ wasBetter }) => wasBetter) };
  }

  #isSaidToBeGone(reference: Reference): boolean {
    const [before, after] = this.#sentenceAround(reference).map((text) =>
      text.split(/\s+/).filter((word) => /\p{L}/u.test(word)),
    );
    const isDenied = /^\W*(no|without|sin|ni)$/i.test(before?.at(-1) ?? "");
    return isDenied || this.#says("bygone", [...(before ?? []).slice(-4), ...(after ?? []).slice(0, 3)].join(" "));
  }

  /** Git keeps no empty folder, so one for files such as `specs/<name>.md` comes and goes. */
  #isToBeFilled({ reference: { name }, lost }: Broken): boolean {
    return name.endsWith("/") && this.#foldersToBeFilled().has(name) && !(lost && this.change?.newPathOf(lost.target));
  }

  /** The words before and after a reference, without code. */
  #sentenceAround({ span, block }: Reference): [string, string] {
    const { text } = this.sources.open(span.file);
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

export function referencesOf(document: Document): Reference[] {
  return document.parsed(readReferences);
}

function readReferences(document: Document): Reference[] {
  return markdownOf(document).blocks.flatMap((block) => referencesIn(document, block));
}

function readLinks(document: Document): Reference[] {
  return markdownOf(document).blocks.flatMap((block) => linksIn(document, block));
}

function referencesIn(document: Document, block: Block): Reference[] {
  return [...findPaths(document, block), ...findCommands(document, block)];
}

/** A plugin works on other projects, so only its links speak of this one. */
function linksIn(document: Document, block: Block): Reference[] {
  if (!/\][(:]/.test(document.slice(block.span))) return [];
  return findPaths(document, block).filter(({ form }) => form === "link");
}
