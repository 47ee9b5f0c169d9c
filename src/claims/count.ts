// "12 skills", "a monorepo with 6 packages": how many there are of something, held against the files.
import { isFixtureFolder } from "../context/fixtures.ts";
import type { Project } from "../context/project.ts";
import type { Document } from "../syntax/document.ts";
import { groupBy } from "../support/collections.ts";
import { childOf, folderOf, isWithin } from "../support/paths.ts";
import type { Claim, ClaimKind, Removal } from "./claim.ts";
import { isAboutProject, isPast, mentionsIn, spanOfGroup } from "./lines.ts";
import { homeOf } from "./stack/declared.ts";

export type Counted = "skills" | "subagents" | "commands" | "hooks" | "packages";

/** Its span is the number alone. */
export interface CountClaim extends Claim {
  things: Counted;
  amount: number;
  /** The line that makes the claim. */
  line: string;
}

/** One way to count the things: those in one folder, or all. */
export interface Tally {
  /** Undefined for the total of all folders. */
  folder: string | undefined;
  amount: number;
}

/** The first group of each pattern is the folder that holds the things. */
const FILES: Record<Counted, RegExp> = {
  skills: /^((?:.*\/)?skills)\/(?:[^/]+\/)+SKILL\.md$/,
  subagents: /^((?:(?:.*\/)?\.\w+\/|plugins\/[^/]+\/)?agents)\/(?!README).*\.md$/,
  commands: /^((?:(?:.*\/)?\.\w+\/|plugins\/[^/]+\/)?commands)\/(?!README).*\.(?:md|toml)$/,
  hooks: /^((?:.*\/)?\.\w+\/hooks)\/[^/]+\.(?:sh|py|[cm]?[jt]s|ps1)$/,
  packages:
    /^((?:.*\/)?(?:packages|crates|apps|libs))\/(?:@[^/]+\/)?[^/]+\/(?:package\.json|Cargo\.toml|pyproject\.toml)$/,
};
const NOUNS: [Counted, RegExp][] = [
  ["skills", /^(?:skill|habilidad)/i],
  ["subagents", /agent/i],
  ["commands", /^com/i],
  ["hooks", /^hook/i],
  ["packages", /^/],
];
const NOUN = "(skills|habilidades|(?:sub-?)?agente?s|commands|comandos|hooks|packages|paquetes|crates)";
const KIND = "(?:(?:slash|custom|speciali[sz]ed|workspace|total|project|claude) )?";
/** "12 skills", and then "Skills (12)" and "| Skills | 12 |". */
const COUNT = new RegExp(
  String.raw`\b(?:(\d{1,4})\** ${KIND}${NOUN}\b|${NOUN}\** ?(?:\(|\| )(\d{1,4})(?=(?: total)?\)| +\|))`,
  "dgi",
);
/** A limit, an estimate, a part, or so many at work at once. */
const NOT_A_TOTAL =
  /(?:[\w.,~≈<>≤≥#/–-]|\b(?:to|max\w*|máx\w*|min\w*|most|least|than|about|around|over|first|last|top|other|these|launch|spawn|run|use|hasta|unos|de|lanza\w*|usa|phase|step|fase|paso):? \**)$/i;

export const counts: ClaimKind<CountClaim> = {
  extract: (text) =>
    text.role === "instructions" || (text.role === "detail" && isAboutProject(text)) ? countsIn(text.document) : [],
  verify(claim, project, file) {
    const tallies = talliesOf(claim, project, file);
    return !tallies.length ? "unknown" : tallies.some(({ amount }) => amount === claim.amount) ? "true" : "false";
  },
  removal(claim, { before, after }) {
    const actual = actualCount(claim, after, before);
    return actual && recounted(claim, `the count of ${claim.name}`, actual.amount);
  },
};

/** The counts that a text gives, whether or not they are true. */
export function countsIn(document: Document): CountClaim[] {
  return document.parsed(readCounts);
}

export function recounted({ span }: Claim, what: string, amount: number): Removal {
  const edits = [{ ...span, text: String(amount) }];
  const help = `Write ${amount}, or leave the number out.`;
  return { cause: `outdates ${what} (there are now ${amount})`, help, isCertain: false, edits, isUnsafe: true };
}

/** Today's count, made in the way that agreed with the claim in `earlier`, or else in the way that comes nearest. */
export function actualCount(claim: CountClaim, project: Project, earlier?: Project): Tally | undefined {
  const { file } = claim.span;
  const meant = earlier && talliesOf(claim, earlier, file).find(({ amount }) => amount === claim.amount);
  const distance = ({ amount }: Tally): number => Math.abs(amount - claim.amount);
  const tallies = talliesOf(claim, project, file).sort((a, b) => distance(a) - distance(b));
  return tallies.find(({ folder }) => meant && folder === meant.folder) ?? tallies[0];
}

function talliesOf({ things, line }: CountClaim, { snapshot, open }: Project, file: string): Tally[] {
  const pattern = FILES[things];
  const files = snapshot
    .find(pattern)
    .filter((path) => isWithin(homeOf(file), path) && !isFixtureFolder(folderOf(path)));
  const byFolder = groupBy(files, (path) => pattern.exec(path)?.[1]);
  const tallies = [...byFolder].map(([folder, { length }]): Tally => ({ folder, amount: length }));
  const named = tallies.filter(({ folder = "" }) => folder.includes("/") && line.includes(folder));
  if (named.length) return named;
  // A repository of many plugins has a folder with almost any number of skills.
  const all = [
    ...(tallies.length > 5 ? [] : tallies),
    ...(files.length ? [{ folder: undefined, amount: files.length }] : []),
  ];
  const settings = childOf(homeOf(file), ".claude/settings.json");
  if (things !== "hooks" || snapshot.entry(settings)?.kind !== "file") return all;
  const handlers = open(settings).text.match(/"type"\s*:\s*"(?:command|prompt|agent|http)"/g);
  return handlers ? [...all, { folder: settings, amount: handlers.length }] : all;
}

function readCounts(document: Document): CountClaim[] {
  return mentionsIn(document, COUNT).flatMap(({ match, before, after }) => {
    const span = spanOfGroup(document, match, match[1] ? 1 : 4);
    const amount = Number(document.slice(span));
    const [things = "packages"] = NOUNS.find(([, noun]) => noun.test(match[2] ?? match[3] ?? "")) ?? [];
    const isPart =
      (match[1] && NOT_A_TOTAL.test(before)) || /parallel|paralelo|concurrent|simult/i.test(before + after);
    if (amount < 2 || isPart || isPast(document, span)) return [];
    return { span, name: `${amount} ${things}`, things, amount, line: before + match[0] + after };
  });
}
