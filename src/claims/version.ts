// "Node 22", "React 18.3", "Go 1.24 or later": a version, held against the manifests.
import intersects from "semver/ranges/intersects.js";
import validRange from "semver/ranges/valid.js";
import type { Project } from "../context/project.ts";
import type { Document } from "../syntax/document.ts";
import type { Edit } from "../syntax/span.ts";
import type { Claim, ClaimKind } from "./claim.ts";
import { isAsserted, isPast, mentionsIn, spanOfGroup, type Mention } from "./lines.ts";
import { declaredIn, manifestsAround, type Declared } from "./stack/declared.ts";
import { productOfPackage, products, type Product } from "./stack/products.ts";

/** Its span is the number alone. */
export interface VersionClaim extends Claim {
  product: Product;
  /** One to three numbers: "22" or "3.12". */
  version: string;
  /** True for "22+", ">= 22" and "22 or later". */
  isMinimum: boolean;
  /** False where the version dates a feature, as in "Go 1.22+ loops", and does not say what the project uses. */
  isPlain: boolean;
}

/** A number after a word, as in "Node 22", "**React**: ^18.3" and "| Go | 1.24 |". */
const NUMBER =
  /(?<=[\w.])(?:[*`]{0,3}(?::[*`]{0,3} | {1,30}\| | \(| |@)[*`]{0,3})(?:versi[oó]n )?(>= ?|≥ ?|[v^~])?(\d{1,3}(?:\.\d{1,3}){0,2})(?:\.x)?(?![\w%]|[.,]\d)/dg;
const OR_LATER = /^[*`]*(?:\+|\s+(?:or|and|o|y)\s+(?:later|newer|higher|above|up|greater|superior|posterior|mayor))/i;
/** "15/16", "3.10 through 3.13", "18 or 20", "17 → 21". */
const ONE_OF_SEVERAL = /^[*`+]*\s?(?:[/–,&→-]|->|to|through|or|and|[aoy]|>=)\s?v?\d/;
const ENDS_THE_PHRASE =
  /^[*`+]*(?:\s*(?:$|[^\s\w])|\s+(?:with|and|or|required|is|for|via|on|con|y|o|para|LTS|App|app|application|project|frontend|backend|API|SPA|monorepo|runtime|strict)\b)/;

export const versions: ClaimKind<VersionClaim> = {
  extract: ({ document, role }) => (role === "plugin" ? [] : versionsIn(document)),
  verify(claim, project, file) {
    const declared = declaredVersions(claim, project, file);
    if (!declared.length) return "unknown";
    return ruledOutBy(claim, declared) ? "false" : "true";
  },
  dependsOn: (claim, project) => declaredVersions(claim, project, claim.span.file).map(({ file }) => file),
  removal(claim, { after }, { document }) {
    const actual = actualVersion(claim, after);
    if (!actual || isPast(document, claim.span) || !(claim.isPlain || isAsserted(document, claim.span))) return;
    if (claim.isMinimum && !claim.isPlain) return;
    return {
      cause: `drops ${claim.name} (${actual.file} now has ${actual.written})`,
      help: `Write ${updated(claim, actual).text}, or leave the version to the manifest.`,
      isCertain: false,
      edits: [updated(claim, actual)],
      isUnsafe: true,
    };
  },
};

/** The versions that a text gives, whether or not they are true. */
export function versionsIn(document: Document): VersionClaim[] {
  return document.parsed(readVersions);
}

/** The declaration that rules the claim out. Undefined if none does. */
export function actualVersion(claim: VersionClaim, project: Project): Declared | undefined {
  return ruledOutBy(claim, declaredVersions(claim, project, claim.span.file));
}

/** Writes the declared version with as many numbers as the text gave. */
export function updated({ span, version }: VersionClaim, { range }: Declared): Edit {
  const numbers = /\d+(?:\.\d+)*/.exec(range)?.[0].split(".") ?? [];
  return { ...span, text: numbers.slice(0, version.split(".").length).join(".") };
}

function readVersions(document: Document): VersionClaim[] {
  return mentionsIn(document, NUMBER).flatMap((mention) => {
    const { match, before, after, block } = mention;
    const [, mark = "", version = ""] = match;
    const product = productBefore(mention);
    // In a code block, `node 22` is an argument and "Node 22" a remark.
    if (!product || ONE_OF_SEVERAL.test(after) || (block.kind === "code" && !/[A-Z][\w.]*$/.test(before))) return [];
    // "| React + TypeScript | 18.3 |" gives the version of only one of them.
    if (match[0].includes("|") && /\w[*`]* ?[+,/&] [^|]*$/.test(before)) return [];
    const later = OR_LATER.exec(after)?.[0] ?? "";
    const isMinimum = Boolean(later) || /[>≥]/.test(mark) || /(?:at least|minimum|m[ií]nimo|MSRV)\W*\S*$/i.test(before);
    const isAside = isMinimum && /\w[`*]* \([^()]*$/.test(before) && !/requi|need|stack|runtime/i.test(before);
    const isSince = /\b(?:since|in|on|from|before|until|as of|desde|hasta) \W*[\w.]+$/i.test(before);
    const isPlain =
      ENDS_THE_PHRASE.test(after.slice(later.length)) && !isAside && (!isSince || /(?:written|built) in/.test(before));
    const name = `${product.title} ${version}`;
    return { span: spanOfGroup(document, match, 2), name, product, version, isMinimum, isPlain };
  });
}

function productBefore({ match, before }: Mention): Product | undefined {
  const words = /(?<![\w@/.-])(?:[\w.]+ ){0,2}[@\w./-]+$/.exec(before.slice(-60))?.[0].split(" ") ?? [];
  const known = words.map((_, index) => products().get(words.slice(index).join(" ").toLowerCase())).find(Boolean);
  const [last = "", mark, version = ""] = [words.at(-1), match[1], match[2]];
  const isNumbered = Boolean(mark) || version.includes(".");
  // "node 1" of a cluster, "go 2 levels up", and a table's cell that counts something.
  if (known) return isNumbered || (/[A-Z]|pnpm/.test(last) && !/^go$/i.test(last) && +version > 1) ? known : undefined;
  const isCode = before.endsWith(`\`${last}`) && /^[`@]/.test(match[0]);
  return isCode && isNumbered && /^[@a-z][\w./-]+$/.test(last) ? productOfPackage(last) : undefined;
}

/** What the nearest manifests that name the product say of its version. Reading stops at one that settles the claim. */
function declaredVersions(claim: VersionClaim, project: Project, file: string): Declared[] {
  const { ecosystem, packages, isRuntime } = claim.product;
  for (const manifests of manifestsAround(project, ecosystem, file)) {
    const found: Declared[] = [];
    for (const manifest of manifests) {
      for (const declaration of declaredIn(project, manifest) ?? []) {
        if (!packages.includes(declaration.name) || !/\d/.test(declaration.range) || !validRange(declaration.range))
          continue;
        found.push({ ...declaration, file: manifest });
        if (!isRuntime && allows(declaration, claim)) return found;
      }
    }
    if (found.length) return found;
  }
  return [];
}

function allows({ range }: Pick<Declared, "range">, { version }: VersionClaim): boolean {
  return intersects(range, version);
}

function ruledOutBy(claim: VersionClaim, declared: readonly Declared[]): Declared | undefined {
  const [pins, ranges] = [declared.filter(({ isPin }) => isPin), declared.filter(({ isPin }) => !isPin)];
  if (claim.isMinimum) {
    if (!declared.some(({ range }) => intersects(range, `>=${claim.version}`))) return declared[0];
    // "Node 18+" is false where 18 cannot build the project, but "React 18+" stays true with React 19.
    const isTooLow = claim.product.isRuntime && !declared.some((each) => allows(each, claim));
    return isTooLow ? ranges.find(({ range }) => !intersects(range, `<=${claim.version}`)) : undefined;
  }
  // Beside a pin, a range such as ">=18" vouches only for its lowest version.
  const vouches = (each: Declared): boolean =>
    allows(each, claim) && (!pins.length || each.isPin || !intersects(each.range, `<${claim.version}`));
  return declared.some(vouches) ? undefined : (pins[0] ?? ranges[0]);
}
