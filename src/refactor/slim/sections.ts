// Finds the sections of one file that can leave it, and the passages of each that must stay.
import { isMainFile } from "../../agents/paths.ts";
import type { Project } from "../../context/project.ts";
import type { Document } from "../../syntax/document.ts";
import type { Branch } from "../../syntax/sections.ts";
import {
  LONGEST_RULE,
  mayGoToClaudeFolder,
  scopeOfSection,
  staysTextInSkill,
  type SectionScope,
} from "../destinations.ts";
import type { Piece } from "../move.ts";
import { topicWords } from "../occasions.ts";
import { outlineIn, plainTitle } from "../outline.ts";
import { hasPointer } from "../pointer.ts";
import { proceduresIn } from "../procedures.ts";
import { isEmphaticTitle, isInLog, isStandingTitle, MOST_ORDERS } from "../standing.ts";
import { mustStay, passagesOf, type Passage } from "./passages.ts";
import { piecesOf, type Run } from "./pieces.ts";

/** A longer section is split by its subsections, so that one task does not have to read all of it. */
const LONGEST_DETAIL = 120;
/** When a section is split, a shorter subsection still travels with it. */
const SHORTEST_OWN_FILE = 15;
/** With a larger share of standing text, the rest is its context and is needed as often. */
const MOST_STANDING = 0.5;
/** Topics that most tasks need, although they give no orders. Matched on `topicWords`. */
const EVERYDAY =
  /^(commands?|comandos?|build|run|lint\w*|verif\w+|checks?|checklist|quality|style|estilo|naming|cod(e|ing|igo)|skills|(sub)?agents|.*命令|.*规范)$/;
/** A word of a title over text that tells the agent what to read. */
const SIGNPOST = /^(loading|index|indice|navigation)$/;

/** A section that says what the project is. */
const INTRODUCTION =
  /^\W*(\d+\W+)?(project |repo\w* )?(overview|about|purpose|goals?|identity|what|descripci[oó]n|prop[oó]sito|objetivos?|resumen|qu[eé] es)\b/i;
/** One of several steps that are read together: "Step 2", "Paso 3". */
const STEP = /^(step|pass|stage|paso|etapa) \d/i;
/** In lines. A longer introduction is mostly detail. */
const LONGEST_INTRODUCTION = 30;

/** A section, less the subsections that stay or that move by themselves. */
export interface Movable {
  section: Branch;
  kind: "rule" | "skill" | "detail";
  scope: SectionScope | undefined;
  isProcedure: boolean;
  hasOrders: boolean;
  /** True if most tasks need it. */
  isEveryday: boolean;
  pieces: Piece[];
  /** The subsections that it takes text from. */
  subsections: Branch[];
  /** How many standing passages stay. */
  kept: number;
}

/** The result is in the order of the text. `allows` can rule out a kind of destination. */
export function movablesIn(project: Project, document: Document, allows: (kind: string) => boolean): Movable[] {
  const { sections } = outlineIn(document);
  const procedures = new Set(proceduresIn(document).map(({ section }) => section));
  const lineOf = (offset: number): number => document.positionAt(offset).line;
  const linesOf = (own: readonly Run[]): number =>
    own.reduce(
      (sum, { section: { span }, passages }) =>
        sum + lineOf(passages.at(-1)?.end ?? span.start) - lineOf(span.start) + 2,
      0,
    );
  const loads = project.graph.loadsAt(document.path);
  const loadsAtStart = loads.some(({ folder, when }) => !folder && when === "always");
  const runOf = (section: Branch): Run => ({ section, passages: passagesOf(document, section, loadsAtStart) });
  const ruleLoads = loads.filter(({ kind }) => kind === "rule");
  const isRuleForAll = ruleLoads.some(({ when }) => when === "always");
  const found: Movable[] = [];

  /**
   * Takes a section that is about some files, or is a procedure, and returns whether it did. With `parentCanMove`, one that
   * could only be a detail file is left to move with the section above it.
   */
  const takeIfSpecific = (section: Branch, parentCanMove = false): boolean => {
    const scope = scopeOfSection(project, document, section);
    const isProcedure = procedures.has(section) && topicWords(plainTitle(section)).length > 0;
    if (!scope && !isProcedure) return false;
    const below = (each: Branch): Run[] => [
      runOf(each),
      ...each.children.filter(({ heading }) => !isEmphaticTitle(heading.text)).flatMap(below),
    ];
    const own = below(section);
    const text = document.slice(section.span);
    const wish = scope && !isProcedure ? "rule" : "skill";
    // A section of a rule is also about that rule's topic, which no pattern would say.
    const fits = wish === "rule" ? !ruleLoads.length && linesOf(own) <= LONGEST_RULE : staysTextInSkill(text);
    const kind = fits && allows(wish) && mayGoToClaudeFolder(project, document.path, section.heading) ? wish : "detail";
    const toScopedRule = kind === "rule" && scope?.isCertain;
    if (hasPointer(text) || (!toScopedRule && isStandingTitle(section.heading.text))) return false;
    if (kind === "detail" && !isProcedure && (parentCanMove || linesOf(own) > LONGEST_DETAIL)) return false;
    const parts = toScopedRule ? own : own.filter((run) => !isUnder(run.section, section, isStandingTitle));
    const movable = movableOf(document, parts, { kind, scope, isProcedure });
    if (movable) found.push(movable);
    return movable !== undefined;
  };

  /**
   * Takes the parts of a section that are about some files or are procedures, and returns the rest.
   * Undefined if all is taken, or stays because of its heading.
   */
  const restOf = (section: Branch, parentCanMove = false): Group | undefined => {
    if (takeIfSpecific(section, parentCanMove)) return undefined;
    if (isStandingTitle(section.heading.text)) {
      if (!isEmphaticTitle(section.heading.text)) section.children.forEach((child) => takeIfSpecific(child));
      return undefined;
    }
    return {
      run: runOf(section),
      children: section.children.flatMap((child) => restOf(child, topicWords(plainTitle(section)).length > 0) ?? []),
    };
  };
  const flatten = ({ run, children }: Group): Run[] => [run, ...children.flatMap(flatten)];

  /** Makes detail files of a group: one for all of it where that is short enough, and else one for each large part. */
  const divide = (group: Group): void => {
    const all = flatten(group);
    const isIndex = all.some(({ passages }) =>
      passages.some(({ start, end }) => hasPointer(document.text.slice(start, end))),
    );
    // No pointer could say when one entry of a log is needed.
    const isSplit = isIndex || (linesOf(all) > LONGEST_DETAIL && !isInLog(group.run.section));
    const isLarge = (runs: readonly Run[]): boolean => linesOf(runs) >= SHORTEST_OWN_FILE;
    const isApart = (child: Group): boolean =>
      isSplit &&
      !STEP.test(plainTitle(child.run.section)) &&
      (isLarge(flatten(child)) || hasPointer(document.slice(child.run.section.span)));
    const rest = flatten({ ...group, children: group.children.filter((child) => !isApart(child)) });
    const { section } = group.run;
    if (STEP.test(plainTitle(section))) return;
    const isIntroduction = !section.parent?.parent && INTRODUCTION.test(plainTitle(section));
    if (isIntroduction && linesOf(all) <= LONGEST_INTRODUCTION) return;
    const detailOf = (runs: readonly Run[]): Movable | undefined =>
      movableOf(document, runs, { kind: "detail", scope: undefined, isProcedure: false });
    // The small parts that an earlier run has left between its pointers stay, or a second run would move them.
    const together = isIndex ? undefined : detailOf(rest);
    const movable = together ?? (isLarge([group.run]) ? detailOf([group.run]) : undefined);
    // A rule's orders are meant for all work on its files, or without `paths:` for every conversation.
    const isRuleText = ruleLoads.length > 0 && movable?.hasOrders === true;
    if (movable && !(isRuleText && isRuleForAll)) found.push(isRuleText ? { ...movable, isEveryday: true } : movable);
    group.children.filter((child) => (!together && !isIndex) || isApart(child)).forEach(divide);
  };

  const tops = sections.filter(({ parent }) => !parent);
  for (const top of tops) {
    const isTitle = top === tops[0] && (top.heading.level === 1 || (tops.length === 1 && top.children.length > 0));
    // The title of a main file names the project, whatever its words are.
    if (isTitle && !(isMainFile(document.path) && tops.length === 1) && isEmphaticTitle(top.heading.text)) continue;
    for (const section of isTitle ? top.children : [top]) {
      const group = restOf(section);
      if (group) divide(group);
    }
  }
  return found.sort((a, b) => a.section.span.start - b.section.span.start);
}

/** A section's own run, and the groups of those subsections that are free to move with it. */
interface Group {
  run: Run;
  children: Group[];
}

/** Whether a heading between `section` and `top`, the first included, passes `test`. */
function isUnder(section: Branch | undefined, top: Branch, test: (title: string) => boolean): boolean {
  return section !== undefined && section !== top && (test(section.heading.text) || isUnder(section.parent, top, test));
}

/** Whether most tasks need the topic, as with "Code style" but not "Code block colours". True for a title without a topic. */
function isEverydayTopic(words: readonly string[]): boolean {
  const everyday = words.filter((word) => EVERYDAY.test(word));
  return everyday.length * 2 >= words.length || words.some((word) => SIGNPOST.test(word));
}

/** Undefined if too little of the runs can move, or if they are orders that no occasion could be named for. */
function movableOf(
  document: Document,
  runs: readonly Run[],
  wish: Pick<Movable, "kind" | "scope" | "isProcedure">,
): Movable | undefined {
  const [first] = runs;
  const textOf = ({ start, end }: Passage): string => document.text.slice(start, end);
  if (!first || first.passages.some((passage) => hasPointer(textOf(passage)))) return undefined;
  const toScopedRule = wish.kind === "rule" && wish.scope?.isCertain === true;
  const stays = (passage: Passage): boolean =>
    passage.kind === "fixed" || (passage.kind === "standing" && mustStay(document, passage, toScopedRule));
  const all = runs.flatMap(({ passages }) => passages).filter(({ kind }) => kind !== "divider");
  const sizeOf = (passages: readonly Passage[]): number =>
    passages.reduce((sum, { start, end }) => sum + end - start, 0);
  const leaving = all.filter((passage) => !stays(passage));
  const isMostlyStanding = sizeOf(leaving) < sizeOf(all) * (1 - MOST_STANDING);
  // Its subsections are tried one by one instead.
  if (!leaving.length || (isMostlyStanding && (runs.length > 1 || wish.kind !== "detail"))) return undefined;

  const { section } = first;
  const words = topicWords(plainTitle(section));
  const hasOrders = sizeOf(leaving.filter(({ kind }) => kind !== "reference")) > sizeOf(leaving) * MOST_ORDERS;
  const isPlain = !wish.scope && !wish.isProcedure;
  if (isPlain && hasOrders && !words.length) return undefined;
  return {
    ...wish,
    section,
    hasOrders,
    isEveryday: isMostlyStanding || (isPlain && isEverydayTopic(words)),
    ...piecesOf(document, runs, new Set(leaving), wish.kind === "detail"),
    kept: all.filter((passage) => passage.kind === "standing" && stays(passage)).length,
  };
}
