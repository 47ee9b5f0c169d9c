// "## Services (4)": the number in a heading, held against the list below it.
import type { Project } from "../context/project.ts";
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import { outlineOf, type Branch } from "../syntax/sections.ts";
import { excerpt } from "../support/wording.ts";
import type { Claim, ClaimKind } from "./claim.ts";
import { recounted } from "./count.ts";
import { isAboutProject } from "./lines.ts";

/** Its span is the number alone. */
export interface ListCountClaim extends Claim {
  heading: string;
  amount: number;
  /** The number of items, rows or subsections. Undefined if the section has several lists, or none. */
  listed: number | undefined;
  /** True if some way of counting the section gives the heading's number. */
  isTrue: boolean;
}

/** "(4)", "(4 total)" and "(4 services)", or "The 4 layers". */
const NUMBER = /\((\d{1,3})(?: (?:total|en total|\p{L}+s))?\)|^(?:#+ )(?:The |L[ao]s )?(\d{1,2}) \p{L}+s\b/diu;
const UNIT =
  /\d (?:ms|seconds|mins|minutes|hours|days|weeks|months|years|points|pts|lines|tests|tokens|segundos|minutos|horas|días|semanas|meses|puntos|líneas)\b/i;

export const listCounts: ClaimKind<ListCountClaim> = {
  extract: (text) => (text.role !== "plugin" && isAboutProject(text) ? text.document.parsed(readListCounts) : []),
  verify({ heading }, project: Project, file) {
    const claims = project.snapshot.entry(file)?.kind === "file" ? project.open(file).parsed(readListCounts) : [];
    const same = claims.filter((claim) => claim.heading === heading);
    const [claim] = same;
    return !claim || same.length > 1 ? "unknown" : claim.isTrue ? "true" : claim.listed ? "false" : "unknown";
  },
  dependsOn: ({ span }) => [span.file],
  removal: (claim) =>
    recounted(claim, `the count of ${claim.amount} in "${excerpt(claim.heading)}"`, claim.listed ?? 0),
};

function readListCounts(document: Document): ListCountClaim[] {
  if (!/^#+ (?:.{0,200}\(|The |L[ao]s )?\d/m.test(document.text)) return [];
  return outlineOf(markdownOf(document).blocks).flatMap((section) => {
    const { span, text: heading } = section.heading;
    const match = NUMBER.exec(document.slice(span));
    const [start = 0, end = 0] = match?.indices?.[1] ?? match?.indices?.[2] ?? [];
    const amount = Number(match?.[1] ?? match?.[2]);
    if (!match || amount < 2 || UNIT.test(heading)) return [];
    const { lists, others } = countsOf(section);
    const isTrue = [...lists, ...others].includes(amount);
    // A list of quite another length is not what the heading counts.
    const listed =
      lists.length === 1 ? lists.find((length) => Math.abs(length - amount) <= Math.max(2, amount / 3)) : undefined;
    const place = document.span(span.start + start, span.start + end);
    return { span: place, name: `${amount} in ${heading}`, heading, amount, listed, isTrue };
  });
}

/** The length of each list in a section, and the other numbers that its heading might mean. */
function countsOf({ blocks, children }: Branch): { lists: number[]; others: number[] } {
  const items = new Set(blocks.flatMap(({ container }) => (container?.kind === "item" ? container : [])));
  const outer = [...items].filter(({ parent }) => !parent);
  const tables = blocks.flatMap(({ kind, text }) =>
    kind === "paragraph" && /^\|/m.test(text) ? [text.match(/^\|[^|]*/gm)?.slice(2) ?? []] : [],
  );
  const rows = tables.flat();
  const labels = [...rows, ...outer.map((item) => item.blocks[0]?.text.split(/: | [-–—] /)[0] ?? "")];
  const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
  const lengths = [outer.length, ...tables.map(({ length }) => length)];
  const hasCode = blocks.some(({ kind }) => kind === "code");
  return {
    lists: (children.length ? [children.length] : hasCode ? [] : lengths).filter((length) => length > 1),
    others: [
      ...lengths,
      rows.length,
      items.size,
      items.size - outer.length,
      // One row or item may name several things.
      sum(labels.map((label) => label.split(/,| \/ | \+ /).length)),
      sum(children.map(({ heading }) => Number(NUMBER.exec(heading.text)?.[1] ?? 0))),
    ],
  };
}
