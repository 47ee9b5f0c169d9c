// Finds two values for one of the limits that projects commonly set, in any two texts.
import { ownerOf, stemOf } from "../../agents/paths.ts";
import type { Project } from "../../context/project.ts";
import { wordsOf } from "../../prose/lexicon.ts";
import { partsNamed } from "../../prose/terms.ts";
import { groupBy } from "../../support/collections.ts";
import { chainTo, childOf } from "../../support/paths.ts";
import { withoutAccents } from "../../support/wording.ts";
import type { Document } from "../../syntax/document.ts";
import { isPast } from "../lines.ts";
import { isReference } from "../texts.ts";
import { surroundingsOf } from "../wording.ts";
import { MOST_SIDES, type Disagreement, type Side } from "./disagreement.ts";

interface Kind {
  name: string;
  unit: RegExp;
  /** The words for what is limited. */
  subject: RegExp;
  /** The files that can set it, and the setting, whose first group is the amount. */
  setting?: [files: string, pattern: RegExp];
}

interface Limit extends Side {
  kind: Kind;
  amount: number;
  /** True for "aim for 20 lines", which a looser hard limit does not contradict. */
  isGoal: boolean;
  /** False if its phrase has words of its own, which may confine it to some of the code. */
  isGeneral: boolean;
}

const COVERAGE: Kind = {
  name: "test coverage",
  unit: /%/,
  subject: /\b(?:coverage|cobertura)\b/,
  setting: [
    "pyproject.toml .coveragerc pytest.ini setup.cfg vitest.config.ts vitest.config.mts vite.config.ts jest.config.js jest.config.ts package.json",
    /(?:fail[-_]under\W{1,4}|[tT]hresholds?\b[^}]{0,200}\blines\W{1,4})(\d+)/,
  ],
};
const LINE_LENGTH: Kind = {
  name: "the length of a line",
  unit: /c/,
  subject: /\b(?:lines?|lineas?)\b/,
  setting: [
    "pyproject.toml ruff.toml .prettierrc .prettierrc.json biome.json rustfmt.toml",
    /(?:printWidth|lineWidth|line[-_]length|max_width)\W{1,4}(\d+)/,
  ],
};
const KINDS: readonly Kind[] = [
  COVERAGE,
  { name: "the length of a function", unit: /^\W?l/, subject: /\b(?:functions?|methods?|funcion(?:es)?|metodos?)\b/ },
  { name: "the length of a component", unit: /^\W?l/, subject: /\bcomponente?s?\b/ },
  { name: "the length of a class", unit: /^\W?l/, subject: /\bclass?(?:es?)?\b/ },
  { name: "the length of a file", unit: /^\W?l/, subject: /\b(?:files?|archivos?|ficheros?)\b/ },
  { name: "the size of a pull request", unit: /^\W?l/, subject: /\b(?:prs?|pull requests?)\b/ },
  { name: "the length of a commit's subject", unit: /c/, subject: /\b(?:subject|asunto|first line|primera linea)\b/ },
  LINE_LENGTH,
];

const AMOUNT = /(?<![\w.~–-])(\d{2,4})\+?( ?%|[ -](?:l[ií]nea?s?|loc|char\w*|caracteres|col(?:umn)?s?)\b)/gi;
const BOUND =
  /[<>≤≥]|\d\+|\b(?:max\w*|min\w*|under|below|above|over|least|most|more|less|longer|exceed\w*|limit\w*|thresholds?|requi\w+|must|maintain|umbral|menos|mas|super\w+|length)\b/g;
const GOAL = /\b(?:targets?|aim|goals?|ideal\w*|prefer\w*|typical\w*|objetivo|meta|soft)\b/g;
/** The words that a general limit may have besides its subject and its bound. */
const FILLER =
  /\b(?:a|an|the|all|any|no|not|never|of|to|at|for|is|are|be|than|per|each|keep|kept|should|stay|stays|have|has|with|ensure|verify|check|flag|split|achieve|reach|meets?|enforced?|hard|small|short|long|large|llvm|cov|jest|vitest|pytest|jacoco|size|width|overall|total|code|source|tests?|testing|lines?|commits?|messages?|de|del|el|la|los|las|un|una|por|al|en|es|con|debe\w*|ser|tener|manten\w+|ningun\w*|codigo|pruebas|longitud|tamano|global)\b/g;

export function* limitDisagreements(project: Project): Iterable<Disagreement> {
  const { graph, open } = project;
  const limits = graph
    .texts()
    .flatMap(({ document, role }) => (role === "plugin" || isReference(document) ? [] : document.parsed(readLimits)));
  for (const all of groupBy(limits, ({ kind, span }) => `${kind.name} ${ownerOf(span.file)}`).values()) {
    if (all.every(({ amount }) => amount === all[0]?.amount)) continue;
    const stated = all
      .filter(({ isGeneral }) => isGeneral)
      .slice(0, MOST_SIDES)
      .filter(({ span }) => !isPast(open(span.file), span));
    const byFile = groupBy(all, ({ span }) => span.file);
    const gives = ({ span }: Limit, { amount }: Limit): boolean =>
      byFile.get(span.file)?.some((each) => each.amount === amount) ?? false;
    // A file that gives both values is grading, or has one for each part of the project.
    const rivalsOf = (main: Limit): Limit[] =>
      stated.filter((other) => !gives(main, other) && !gives(other, main) && conflict(project, main, other));
    const main = stated.find((limit) => graph.fileAt(limit.span.file) && rivalsOf(limit).length);
    const [first, ...rest] = main ? rivalsOf(main) : [];
    if (!main || !first) continue;
    const setting = settingOf(project, main);
    const isSettled = setting && [main, first].some(({ amount }) => amount === setting.amount);
    // Each language has its own formatter, and a rule for some files may make an exception for them.
    const mayBeSpecial =
      main.kind === LINE_LENGTH ||
      partsOf(project, main).join() !== partsOf(project, first).join() ||
      (main.kind !== COVERAGE && [main, first].some((limit) => isScoped(project, limit)));
    yield {
      sides: setting?.amount === first.amount ? [main, first, ...rest] : [first, main, ...rest],
      subject: main.kind.name,
      proof: isSettled ? `${setting.file} sets ${setting.amount}` : undefined,
      evidence: mayBeSpecial ? "faint" : "strong",
    };
  }
}

function conflict(project: Project, a: Limit, b: Limit): boolean {
  const [ofA, ofB] = [partsOf(project, a), partsOf(project, b)];
  if (ofA.length && ofB.length && !ofA.some((part) => ofB.includes(part))) return false;
  if (a.isGoal === b.isGoal) return true;
  const [goal, hard] = a.isGoal ? [a, b] : [b, a];
  return a.kind === COVERAGE ? goal.amount < hard.amount : goal.amount > hard.amount;
}

/** The languages and parts of the project that its heading and its file's name speak of. */
function partsOf({ open }: Project, { span }: Limit): string[] {
  const heading = surroundingsOf(open(span.file), span)?.headings.at(-1)?.text.slice(0, 200) ?? "";
  const name = stemOf(span.file.replace("/SKILL.md", "")).replace(/[-_.]/g, " ");
  return [...new Set(partsNamed(wordsOf(`${name} ${heading}`)))].filter((part) => !part.startsWith("purpose:")).sort();
}

function isScoped({ graph }: Project, { span }: Limit): boolean {
  return graph.fileAt(span.file)?.loads.every(({ when }) => typeof when !== "string") ?? false;
}

function settingOf({ snapshot, open }: Project, { kind, span }: Limit): { file: string; amount: number } | undefined {
  const [names = "", pattern] = kind.setting ?? [];
  if (!pattern) return undefined;
  return chainTo(ownerOf(span.file))
    .reverse()
    .flatMap((folder) => names.split(" ").map((name) => childOf(folder, name)))
    .flatMap((file) => {
      const amount = snapshot.entry(file)?.kind === "file" ? pattern.exec(open(file).text)?.[1] : undefined;
      return amount ? { file, amount: Number(amount) } : [];
    })[0];
}

function readLimits(document: Document): Limit[] {
  const { text } = document;
  return document.limitedMatches(AMOUNT, "numbers").flatMap(({ 0: written, 1: amount = "", 2: unit = "", index }) => {
    const [line, end] = [document.lineAt(index), index + written.length];
    const phraseIn = (part: string): string[] =>
      withoutAccents(part.replace(/\([^()]*`[^()]*\)/g, ""))
        .toLowerCase()
        .split(/[,;—]|\. | - /);
    const before = phraseIn(text.slice(Math.max(line.start, index - 150), index).replace(/^\W*(?:\d+[.)]|x\])/, ""));
    const [after = ""] = phraseIn(text.slice(end, Math.min(line.end, end + 150)));
    const phrase = `${before.at(-1)} ${written.includes("+") ? ">" : ""} ${after}`;
    const kind = KINDS.find((each) => each.unit.test(unit.toLowerCase()) && each.subject.test(phrase));
    if (!kind) return [];
    const isGoal = phrase.search(GOAL) >= 0;
    // A label that opens the line, as in "Testing: …", only names the topic, unless it names a part of the project.
    const label = /^[^:]{1,30}:/.exec(phrase)?.[0] ?? "";
    const said = partsNamed(wordsOf(label)).some((part) => !part.startsWith("purpose:"))
      ? phrase
      : phrase.slice(kind.subject.test(label) ? 0 : label.length);
    const own = said
      .replace(new RegExp(kind.subject, "g"), "")
      .replace(BOUND, "")
      .replace(GOAL, "")
      .replace(FILLER, "");
    const isGeneral = (isGoal || phrase.search(BOUND) >= 0) && !/[\p{L}\d]/u.test(own);
    const says = `${amount}${unit.replace("-", " ")} for ${kind.name}`;
    return { span: document.span(index, end), says, kind, amount: Number(amount), isGoal, isGeneral };
  });
}
