// Anchors and named sections, held against the headings of their file.
import { unescape } from "node:querystring";
import type { Change } from "../change/change.ts";
import type { Project } from "../context/project.ts";
import { lazy } from "../support/collections.ts";
import { excerpt, withoutAccents } from "../support/wording.ts";
import { anchorsOf } from "../syntax/anchors.ts";
import { markdownOf } from "../syntax/body.ts";
import { documentAt } from "../syntax/document-cache.ts";
import type { Document } from "../syntax/document.ts";
import { titleOf } from "../syntax/sections.ts";
import type { Claim, ClaimKind, Removal } from "./claim.ts";
import { candidatesOf } from "./paths/locate.ts";

export interface LinkClaim extends Claim {
  /** "link" and "code" are anchors, in a Markdown link or after a path. */
  form: "link" | "code" | "section";
  /** The file as it is written. Empty for the text's own. */
  path: string;
  /** The anchor without its `#`, or the title of the section. */
  part: string;
}

const SECTION_HINT = /§|["”»*] [Ss]ec[tc]i[oó]n|[Ss]ec[tc]i[oó]n:? ["“«*]/;
const FILE = String.raw`(?<![\p{L}\w./:@~$}-])@?(?<path>[\p{L}\p{M}\w./-]{1,200}\.mdc?)`;
const TITLE = String.raw`(?:["“«]|\*\*)(?:#+ )?(?<part>[^"“”«»*\x60\n]{3,80})(?:["”»]|\*\*)`;
const SECTION = "(?:[Ss]ection|[Ss]ecci[oó]n)";
const IN_FILE = String.raw` (?:in|of|from|de|en|del) (?:the )?\[?\x60?${FILE}`;
const AFTER_FILE = String.raw`${FILE}\x60?\)?,? \(?(?:[-—–→>] )?(?:the |la )?`;
const FORMS: [LinkClaim["form"], string][] = [
  // [a](guide.md#top), [a](#top) and [a]: guide.md#top
  ["link", String.raw`\](?:\(|: *)<?(?<path>[^\s#():]{1,200}\.mdc?)?#(?<part>[^\s()<>"']{1,200})`],
  // `guide.md#top`
  ["code", String.raw`\x60${FILE}#(?<part>[\p{L}\d_-]{1,200})\x60`],
  // the "Tax" section of guide.md; la sección "IVA" de guide.md
  ["section", `${TITLE} ${SECTION}${IN_FILE}`],
  ["section", `(?:${SECTION} |§ ?)${TITLE}${IN_FILE}`],
  // guide.md, section "Tax"; guide.md ("Tax" section)
  ["section", `${AFTER_FILE}(?:${SECTION}:? |§ ?)${TITLE}`],
  ["section", `${AFTER_FILE}${TITLE} ${SECTION}`],
  // guide.md § Tax rates
  ["section", String.raw`${AFTER_FILE}§ ?(?<part>\p{Lu}[\p{L}-]{2,30}(?: \p{Lu}[\p{L}-]{1,30}){0,5})`],
  // the "Tax" section below
  ["section", `${TITLE} ${SECTION} (?:above|below)`],
  ["section", `${SECTION} ${TITLE} (?:above|below|más arriba|más abajo|de este (?:archivo|documento))`],
];
/** The anchors that need no heading: lines, and the top of the page. */
const BUILT_IN = /^(L?\d+(C\d+)?(-L?\d+(C\d+)?)?|top|readme)$/;

export const linkClaims: ClaimKind<LinkClaim> = {
  extract: ({ document }) => (mayLink(document.text) ? document.parsed(readLinks) : []),
  verify(claim, project, file) {
    const target = targetOf(claim, project, file);
    if (!target || !("bytes" in target.contents)) return "unknown";
    const wanted = keyOf(claim.part);
    const { anchors, titles, words } = target.parsed(readParts);
    if (target.exceededLimits.size || !wanted) return "unknown";
    // No browser follows an anchor in backticks, and an agent finds a heading by its first words.
    if (claim.form === "code" && `\n${titles}`.includes(`\n${wanted}`)) return "true";
    if (claim.form !== "section") return anchors.has(wanted) ? "true" : "false";
    if (titles.includes(wanted)) return "true";
    // The words may be a label in bold. In the text's own file, the mention itself has them once.
    return words.indexOf(wanted) === (claim.path ? -1 : words.lastIndexOf(wanted)) ? "false" : "unknown";
  },
  dependsOn: (claim, project) => [targetOf(claim, project, claim.span.file)?.path ?? claim.span.file],
  removal,
};

export function targetOf({ path, form }: LinkClaim, project: Project, file: string): Document | undefined {
  const paths = path ? candidatesOf({ name: path, form: form === "link" ? form : "code" }, file) : [file];
  for (const candidate of paths) {
    const document = documentAt(project, candidate);
    if (document) return document;
  }
  return undefined;
}

/** For a message: 'section "Tax"'. */
export function partName({ form, part }: LinkClaim): string {
  return form === "section" ? `section "${excerpt(part)}"` : `heading for #${excerpt(part)}`;
}

/** The anchor of the heading that took the place of the lost one, between the same two neighbours. */
export function successorOf(
  claim: LinkClaim,
  old: Document | undefined,
  now: Document | undefined,
): string | undefined {
  const [before = [], after = []] = [old, now].map((document) => document?.parsed(readParts).headings);
  const index = before.findIndex((anchor) => keyOf(anchor) === keyOf(claim.part));
  if (claim.form === "section" || index < 0) return undefined;
  const place = index ? after.indexOf(before[index - 1] ?? "") + 1 : 0;
  const heir = after[place];
  return heir && (place || !index) && !before.includes(heir) && after[place + 1] === before[index + 1]
    ? heir
    : undefined;
}

function removal(claim: LinkClaim, change: Change): Removal {
  const { file } = claim.span;
  const target = targetOf(claim, change.after, file);
  const successor = successorOf(claim, targetOf(claim, change.before, change.oldPathOf(file)), target);
  return {
    cause: `removes the ${partName(claim)} from ${target?.path ?? claim.path}`,
    help: successor ? `Write #${successor}.` : "Point to the heading that has this text now, or remove the reference.",
    // The agent still finds the file, so this does not block.
    isCertain: false,
    edits: successor ? [{ ...claim.span, text: successor }] : undefined,
    isUnsafe: true,
  };
}

/** These are slow to compile and to run, so each is tried only on a text that has its `hints`. */
const PATTERNS = FORMS.map(([form, source]) => ({
  form,
  pattern: lazy(() => new RegExp(source, "dgu")),
  hints: [
    form === "section" ? SECTION_HINT : form === "code" ? /\.mdc?#/ : /#/,
    ...(source.includes(FILE) ? [/\.md/] : []),
    ...(source.includes(TITLE) ? [/["“«]|\*\*/] : []),
  ],
}));

/** Most texts have no anchor and name no section, and so need not be parsed. */
function mayLink(text: string): boolean {
  if ([".md#", ".mdc#", "](#", "§"].some((hint) => text.includes(hint))) return true;
  if (text.includes("]:") && /\]: *#/.test(text)) return true;
  return (text.includes("ction") || text.includes("cci")) && SECTION_HINT.test(text);
}

function readLinks(document: Document): LinkClaim[] {
  return markdownOf(document).blocks.flatMap(({ kind, span }) => {
    const source = kind === "code" || kind === "html" ? "" : document.slice(span);
    if (!mayLink(source)) return [];
    // A link in a code span only shows how to write one.
    const shown = source.replace(/`[^`]{1,500}`/g, (code) => (code.includes("](") ? " ".repeat(code.length) : code));
    return PATTERNS.flatMap(({ form, pattern, hints }) =>
      !hints.every((hint) => hint.test(shown))
        ? []
        : document.limitedMatches(pattern(), "links in one paragraph", shown).flatMap(({ groups = {}, indices }) => {
            const [path, part] = [unescape(groups.path ?? ""), unescape(groups.part ?? "")];
            const [start = 0, end = 0] = indices?.groups?.part ?? [];
            if (BUILT_IN.test(part) || /[{}<>$[\]]/.test(part)) return [];
            return {
              form,
              path,
              part,
              name: `${path}#${part}`,
              span: document.span(span.start + start, span.start + end),
            };
          }),
    );
  });
}

function readParts(document: Document): { headings: string[]; anchors: Set<string>; titles: string; words: string } {
  const blocks = markdownOf(document).blocks.filter(({ kind }) => kind === "heading");
  const headings = [...anchorsOf(blocks).values()];
  const custom = Array.from(
    document.text.matchAll(/(?:\b(?:id|name)=["']?|\{ ?#)([^\s"'>}]{1,200})|<h\d[^>]{0,200}>([^<]{1,200})/g),
    ([, id, title]) => id ?? title ?? "",
  );
  return {
    headings,
    anchors: new Set([...headings, ...custom].map(keyOf)),
    titles: blocks.map((heading) => keyOf(titleOf(heading))).join("\n"),
    words: keyOf(document.text),
  };
}

/** Only letters and digits count: an agent finds the heading however its emoji and punctuation were turned into hyphens. */
function keyOf(text: string): string {
  return withoutAccents(text)
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, "");
}
