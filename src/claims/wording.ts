// What the words around a claim say about it. This is weaker than evidence from history, and slower, so ask it last.
import { has, wordsOf, type Marker } from "../prose/lexicon.ts";
import { countLeading } from "../support/collections.ts";
import { nameOf } from "../support/paths.ts";
import { words } from "../support/wording.ts";
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import type { Span } from "../syntax/span.ts";

/** A block, with the texts above it that say what it is about. */
export interface Surroundings {
  block: Block;
  /** The headings above it, the nearest last. */
  headings: Block[];
  /** The last sentence of the paragraph that leads into its list or fence. */
  introduction: string;
}

/** These describe a thing that may well exist, as in "Legacy billing lives in …". */
const ONLY_OLD = /^\W*(legacy|old|deprecated|obsolete|antigu[oa]s?|obsolet[oa]s?)\W*$/i;
/** "The repository does not have a …" */
const LACKS =
  /(?:\bnot|n['’]t)\W* (?:\w+ly )?(?:have|include|contain) an?\b|\bno (?:hay|tiene|incluye) (?:un|ning)|没有/i;
/** What stands before a thing whose place another has taken. */
const REPLACES = /\b(?:supersedes|replaces|(?:reemplaza|sustituye) a)\W*(?: (?:and|y))?$/i;
const WRITES =
  /\b(creat(e|es|ed|ing)|writ(e|es|ten|ing)|sav(e|es|ed|ing)|stor(e|ed)|outputs?|generat(e|es|ed)|emits?|produces?|append|mkdir|touch|cp|copy|crea(r|n|rá)?|cree|guarda(r|n)?|escrib(e|ir|en)|genera(r|n)?|copiar?)(?!\p{L})/iu;
const CONDITION =
  /\b(if|when|unless|whether|si|cuando)\b.{0,80}\b(exists?|present|available|found|missing|absent|has|have|existen?|hay|tiene)\b|\b(optional(ly)?|opcional(es|mente)?|if any|if applicable|si aplica|fall(s|ing)? ?back)\b/i;
const OTHER_TIME_OR_PLACE =
  /\b(earlier|previous|older|anterior|branch|rama|tag|planned|proposed|pending|tbd|at runtime|in the container|en el contenedor|gitignored|ignored|untracked|workspace root|on the server)\b/i;
const NOT_YET =
  /\b(planned|proposed|pending|future|todo|tbd|not yet|to be|gitignored|untracked|generated|created|pendiente|futur[oa]|generad[oa]|se crea)\b/i;
/** A label that ends its phrase, as in "(to build)". "Run it to build the site" is none. */
const TO_DO =
  /[([#:—–-] ?(?:to (?:build|create|add|write|implement|do)|coming soon|pr[oó]ximamente)\s*(?:[)\]]|$)|\bpor (?:crear|construir|implementar|hacer)\b/i;
const RECORD_HEADING =
  /\b(change ?log|history|historial|recent (changes|work|updates)|cambios recientes|removed|deleted|eliminad[oa]s?|completed|completad[oa]s?|session|sesi[oó]n|lessons|lecciones)\b|\b20\d\d-\d\d|已[删刪移]除|削除済|삭제된/i;
const RECORD_FILE =
  /(?:^|[^a-z])(?:plan|roadmap|lessons|lecciones|decisions|decisiones|progress|progreso|change-?log|history|historial)(?:[^a-z]|$)|20\d\d-\d\d/i;
const UNREAL_HEADING =
  /example|ejemplo|template|plantilla|roadmap|planned|proposed|future|futur[oa]|target|objetivo|todo\b|pendiente/i;

export function surroundingsOf(document: Document, { start }: Span): Surroundings | undefined {
  const all = document.parsed(readSurroundings);
  return all[countLeading(all, ({ block }) => block.span.start <= start) - 1];
}

function readSurroundings(document: Document): Surroundings[] {
  let headings: Block[] = [];
  let lead = "";
  return markdownOf(document).blocks.map((block) => {
    if (block.kind === "heading") headings = [...headings.filter(({ level }) => level < block.level), block];
    const introduction = block.container || block.kind === "code" ? lead : "";
    if (!block.container || block.text.endsWith(":"))
      lead =
        block.kind === "paragraph"
          ? (block.text
              .slice(-300)
              .split(/\n|\. /)
              .at(-1) ?? "")
          : "";
    return { block, headings, introduction };
  });
}

/** Whether the nearest words say that it is gone. With `isProven`, a word such as "legacy" is not enough. */
export function isSaidToBeGone(document: Document, span: Span, isProven = false): boolean {
  const [before = [], after = []] = sentenceAround(document, span).map((text) =>
    text.split(/\s+/).filter((word) => /\p{L}/u.test(word)),
  );
  if (/^\W*(no|without|sin|ni)$/i.test(before.at(-1) ?? "") || document.text.endsWith("~~`", span.start)) return true;
  if ([LACKS, REPLACES].some((pattern) => pattern.test(before.slice(-7).join(" ")))) return true;
  const near = [...before.slice(-4), ...after.slice(0, 4)].filter((word) => !isProven || !ONLY_OLD.test(word));
  return says("bygone", near.join(" "));
}

/** Whether its sentence, its introduction or its heading makes it an example, a plan, a ban or a thing of another place. */
export function isUnreal(document: Document, span: Span): boolean {
  const { headings = [], introduction = "" } = surroundingsOf(document, span) ?? {};
  const [before, after] = sentenceAround(document, span).map(words);
  // What follows a name mostly describes it, so only the first words count.
  const text = [...(before ?? []).slice(-15), ...(after ?? []).slice(0, 3), introduction].join(" ");
  const rest = after?.join(" ") ?? "";
  return (
    UNREAL_HEADING.test(headings.at(-1)?.text ?? "") ||
    OTHER_TIME_OR_PLACE.test(text) ||
    CONDITION.test(`${text} ${rest}`) ||
    NOT_YET.test(rest) ||
    TO_DO.test(rest) ||
    says("unreal", text)
  );
}

/** Whether the text has something written there, or allows for its absence. It is then right while nothing is there. */
export function mayBeAbsent(document: Document, span: Span): boolean {
  const [before, after] = sentenceAround(document, span);
  return (
    WRITES.test(before.trim().split(/\s+/).slice(-8).join(" ")) ||
    /\s>>?\s*$/.test(before) ||
    CONDITION.test(`${before} ${after}`)
  );
}

/** Whether it stands in a log of past work or in a plan, which stay right when the code moves on. */
export function isInRecord(document: Document, span: Span): boolean {
  const { headings = [] } = surroundingsOf(document, span) ?? {};
  const lineStart = document.lineAt(span.start).start;
  return (
    (RECORD_FILE.test(nameOf(document.path)) &&
      !/(?:^|\/)(?:agents|commands|rules|instructions|steering|prompts|workflows|references)\//.test(document.path)) ||
    headings.some(({ text, level }) => level > 1 && RECORD_HEADING.test(text)) ||
    /^\W*(20\d\d-\d\d-\d\d|\[x\])/.test(document.text.slice(lineStart, lineStart + 30))
  );
}

/** The words of its sentence before and after a span, without code and paths. */
export function sentenceAround(document: Document, span: Span): [string, string] {
  const { text } = document;
  const block = surroundingsOf(document, span)?.block;
  const { start, end } = block && span.end <= block.span.end ? block.span : document.lineAt(span.start);
  const stop = block?.kind === "code" || text[start] === "|" ? /\n/ : /(?<!\b(?:e\.g|i\.e|ej))[.!?]\s/;
  const prose = (part = ""): string => part.replace(/`[^`\s]*`|\S*[/`]\S*/g, " ");
  return [
    prose(
      text
        .slice(Math.max(start, span.start - 200), span.start)
        .split(stop)
        .at(-1),
    ),
    prose(text.slice(span.end, Math.min(end, span.end + 200)).split(stop)[0]),
  ];
}

function says(marker: Marker, text: string): boolean {
  return wordsOf(text).some((word) => has(word, marker));
}
