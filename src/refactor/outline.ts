// How a user names a section: `HEADING`, `PARENT > HEADING` or `HEADING:LINE`.
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import { outlineOf, titleOf, type Branch } from "../syntax/sections.ts";
import { groupBy } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import { nearest } from "../support/nearest.ts";
import { listOf, withoutAccents } from "../support/wording.ts";

/** If more sections share a title, each is named by its line, since finding a shorter name would take quadratic time. */
const MOST_NAMESAKES = 100;

export class Outline {
  readonly sections: readonly Branch[];
  readonly #byHeading: Map<Block, Branch>;
  readonly #byKey: Map<string, Branch[]>;
  readonly #byPath: Map<string, Branch[]>;

  constructor(readonly document: Document) {
    this.sections = outlineOf(markdownOf(document).blocks);
    this.#byHeading = new Map(this.sections.map((section) => [section.heading, section]));
    this.#byKey = groupBy(this.sections, keyOf);
    this.#byPath = groupBy(this.sections, (section) => `${section.parent && keyOf(section.parent)}>${keyOf(section)}`);
  }

  /** The shortest name that `find` takes for this section alone. */
  nameOf(section: Branch): string {
    const name = plainTitle(section);
    const names = [name, ...(section.parent ? [`${plainTitle(section.parent)} > ${name}`] : [])];
    const isUnique = (typed: string): boolean => {
      const matches = this.#matches(typed);
      return typed !== "" && matches.length === 1 && matches[0] === section;
    };
    const isCommon = (this.#byKey.get(keyOf(section))?.length ?? 0) > MOST_NAMESAKES;
    return (isCommon ? undefined : names.find(isUnique)) ?? `${name}:${this.lineOf(section)}`;
  }

  /** Throws `UsageError` unless just one section has this name. */
  find(typed: string): Branch {
    const [match, ...others] = this.#matches(typed);
    if (match && !others.length) return match;
    const { path } = this.document;
    if (match) {
      const names = [match, ...others].map((section) => `"${this.nameOf(section)}"`);
      throw new UsageError(`${path} has ${names.length} sections "${typed}"; name one: ${listOf(names, 6)}`);
    }
    if (!this.sections.length) throw new UsageError(`${path} has no headings outside code, lists and quotes`);
    const names = this.sections.map((section) => this.nameOf(section));
    throw new UsageError(`${path} has no section "${typed}"; did you mean "${nearest(typed, names)}"?`);
  }

  sectionOf(heading: Block): Branch | undefined {
    return this.#byHeading.get(heading);
  }

  lineOf({ heading }: Branch): number {
    return this.document.positionAt(heading.span.start).line;
  }

  #matches(typed: string): Branch[] {
    const [, name, line] = /^(.*):(\d+)$/.exec(typed) ?? [];
    const onLine = name === undefined ? [] : this.#titled(name).filter((each) => this.lineOf(each) === Number(line));
    if (onLine.length) return onLine;
    const titled = this.#titled(typed);
    if (titled.length) return titled;
    const [parent = "", ...child] = typed.split(" > ");
    return child.length ? (this.#byPath.get(`${fold(parent)}>${fold(child.join(" > "))}`) ?? []) : [];
  }

  /** Case, accents, emoji and punctuation count only where they tell two headings apart. So does a leading `##`. */
  #titled(typed: string): Branch[] {
    const [, marks, title = ""] = /^\s*(?:(#{1,6})\s)?([^]*)/.exec(typed) ?? [];
    const loose = this.#byKey.get(fold(title.replace(/\]\([^()]*\)/g, ""))) ?? [];
    const wanted = title.trim().normalize("NFC");
    const narrowings = [
      ({ heading }: Branch): boolean => heading.level === marks?.length,
      ({ heading }: Branch): boolean => [heading.text.normalize("NFC"), titleOf(heading)].includes(wanted),
    ];
    return narrowings.reduce((left, fits) => (left.some(fits) ? left.filter(fits) : left), loose);
  }
}

export function outlineIn(document: Document): Outline {
  return document.parsed(readOutline);
}

function readOutline(document: Document): Outline {
  return new Outline(document);
}

/** A section's title without emoji and invisible characters, which do not survive every terminal. */
export function plainTitle({ heading }: Pick<Branch, "heading">): string {
  return titleOf(heading)
    .replace(/\p{Extended_Pictographic}|\p{Emoji_Modifier}|\p{Regional_Indicator}|\p{C}|\uFE0F|\u20E3/gu, "")
    .replace(/\s+/g, " ")
    .replace(/^[#\s]+|\s$/g, "");
}

function keyOf({ heading }: Branch): string {
  return fold(titleOf(heading));
}

function fold(text: string): string {
  return withoutAccents(text.replace(/\p{Extended_Pictographic}/gu, ""))
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** The headings down to the highest level that divides a text into more than two sections, or else all of them. */
export function dividingHeadings(blocks: readonly Block[]): Block[] {
  const headings = blocks.filter(({ kind, container }) => kind === "heading" && !container);
  const downTo = (depth: number): Block[] => headings.filter(({ level }) => level <= depth);
  return [1, 2, 3, 4, 5].map(downTo).find(({ length }) => length > 2) ?? headings;
}
