// "Write tests with Jest": a well-known tool or library, held against the manifests.
import type { Project } from "../context/project.ts";
import type { Document } from "../syntax/document.ts";
import { lazy } from "../support/collections.ts";
import { folderOf, isWithin, nameOf } from "../support/paths.ts";
import { escapeRegExp } from "../support/wording.ts";
import type { Claim, ClaimKind } from "./claim.ts";
import { isAboutProject, isAsserted, mentionsIn } from "./lines.ts";
import { declaredIn, manifestsAround, manifestsOf } from "./stack/declared.ts";
import { isVersionFile } from "./stack/manifest-readers.ts";
import { products, type Product } from "./stack/products.ts";

export interface DependencyClaim extends Claim {
  product: Product;
  /** Whether it stands as the name of a tool does: in a list, as code, or after a word such as "with". */
  isNamedAsTool: boolean;
}

/** The files that can install or run a tool which no manifest has. */
const TOOLING =
  /(?:^|\/)(?:\.github\/workflows\/.*|\.gitlab-ci\.yml|\.pre-commit-config\.yaml|Makefile|[Jj]ustfile|Taskfile\.yml|Dockerfile[\w.]*|noxfile\.py|flake\.nix)$/;
const TOOL_JOBS = ["linter", "formatter", "test runner"];
/** These do the work of several older tools. */
const ALL_IN_ONE = ["Biome", "Ruff"];
/** In lower case these are ordinary words. */
const NEEDS_CAPITAL = /^(?:pest|gin|cobra|viper|drizzle|biome|husky|flask|celery|mocha|cypress|dapper|pundit|swr|koa)$/;

const LEADS_TO_TOOL =
  /(?:^|[^\p{L}\s]|\b(?:us(?:e[sd]?|ing|a[rn]?|amos|ando)|with|from|through|via|by|in|on|and|the|run|con|en|de|y|mediante))\s*$/iu;

const mention = lazy(() => {
  const spellings = [...products()].flatMap(([spelling, { job }]) => (job ? escapeRegExp(spelling) : []));
  return new RegExp(String.raw`\b(?:${spellings.join("|")})(?![\w-]|\.\w)`, "gi");
});

export const dependencies: ClaimKind<DependencyClaim> = {
  extract: ({ document, role }) => (role === "plugin" ? [] : document.parsed(readDependencies)),
  verify({ product }, project, file) {
    const manifests = manifestsAround(project, product.ecosystem, file).flat();
    if (manifests.some((manifest) => declares(project, manifest, product))) return "true";
    const isClosed =
      manifests.some((path) => !isVersionFile(path)) && manifests.every((path) => declaredIn(project, path));
    return isClosed ? "false" : "unknown";
  },
  dependsOn: ({ product, span }, project) => manifestsAround(project, product.ecosystem, span.file).flat(),
  removal(claim, { before, after }, text) {
    const { document } = text;
    if (!isAsserted(document, claim.span) || isSetUpOtherwise(claim, after)) return undefined;
    const manifests = manifestsAround(before, claim.product.ecosystem, document.path).flat();
    const manifest = manifests.find((path) => declares(before, path, claim.product)) ?? "the manifests";
    // A skill that was written for any project names common tools, and some package far below may happen to have them.
    const folder = folderOf(manifest);
    const isVague =
      !isAboutProject(text) && !isWithin(folder, document.path) && !document.text.includes(nameOf(folder));
    return { cause: `removes ${claim.name} from ${manifest}`, help: helpFor(claim, after), isCertain: false, isVague };
  },
};

/** Whether some package has it, however far from the text. */
export function isDeclaredAnywhere({ product }: DependencyClaim, project: Project): boolean {
  return manifestsOf(project, product.ecosystem).some((manifest) => declares(project, manifest, product));
}

/** Whether it is a tool that a script, CI or a hook installs or runs, as `uvx ruff` does, without declaring it. */
export function isSetUpOtherwise(claim: DependencyClaim, project: Project): boolean {
  const { product, span } = claim;
  if (!TOOL_JOBS.includes(product.job ?? "")) return false;
  const name = escapeRegExp(product.title);
  const installs = new RegExp(String.raw`(?:install|npx|bunx|uvx|dlx|uses:|repo:|--with)\b.{0,200}\b${name}\b`, "i");
  const files = [span.file, ...project.snapshot.find(TOOLING), ...manifestsOf(project, product.ecosystem)];
  return (
    (product.job === "formatter" && hasSettings(claim, project)) ||
    files.some((file) => installs.test(project.open(file).text))
  );
}

/** Whether the repository has a file of the tool's own settings, which shows that it is in use without being declared. */
export function hasSettings({ product }: DependencyClaim, { snapshot }: Project): boolean {
  const name = escapeRegExp(product.title);
  const others = product.title === "pytest" ? String.raw`|conftest\.py` : "";
  const files = String.raw`(?:^|/)(?:\.${name}(?:rc[^/]*)?|\.?${name}\.(?:config\.\w+|ini|toml|json|ya?ml)${others})$`;
  return TOOL_JOBS.includes(product.job ?? "") && snapshot.some(new RegExp(files, "i"));
}

/** A product that does the same job, and that the manifests have. */
export function rivalOf({ product, span }: DependencyClaim, project: Project): Product | undefined {
  if (["library", "linter", "other"].includes(product.job ?? "")) return undefined;
  const manifests = manifestsAround(project, product.ecosystem, span.file).flat();
  return [...products().values()]
    .filter(({ job, title }) => (product.job === "formatter" ? ALL_IN_ONE.includes(title) : job === product.job))
    .filter(({ ecosystem }) => ecosystem === product.ecosystem)
    .find(({ packages }) =>
      manifests.some((path) => declaredIn(project, path)?.some(({ name }) => packages.includes(name))),
    );
}

export function helpFor(claim: DependencyClaim, project: Project): string {
  const rival = rivalOf(claim, project);
  return `${rival ? `The project has ${rival.title}. ` : ""}Correct the instruction, or add the dependency.`;
}

/** A package that has the product's name as a part of its own counts: `pytest-cov`, `@nestjs/core`, `rspec-rails`. */
function declares(project: Project, manifest: string, { title, packages, broughtBy }: Product): boolean {
  const parts = [title.toLowerCase(), ...packages.filter((name) => name !== "next"), ...broughtBy];
  return (declaredIn(project, manifest) ?? []).some(
    ({ name }) =>
      packages.includes(name) ||
      // These work with other test runners too.
      (!/^@types\/|jest-(?:dom|axe)/.test(name) && parts.some((part) => name.includes(part) && hasPart(name, part))),
  );
}

function hasPart(name: string, part: string): boolean {
  return new RegExp(`(?<![a-z])${escapeRegExp(part)}(?:js|db|php)?(?![a-z])`).test(name);
}

function readDependencies(document: Document): DependencyClaim[] {
  return mentionsIn(document, mention()).flatMap(({ match: { 0: written, index }, block, before, after }) => {
    const product = products().get(written.toLowerCase());
    const isInName = /[\w@./-]$/.test(before) && !/[A-Z][\w.]*\/$/.test(before);
    const isPath = /^\/(?![A-Z])/.test(after);
    const besides = [/([\w.]+) ?\/ ?$/.exec(before), /^ ?\/ ?(\w+(?:\.js)?)/.exec(after)];
    const isOneOfSeveral =
      besides.some((other) => other && products().get(other[1]?.toLowerCase() ?? "")?.job === product?.job) ||
      /\b(?:or|o|ou) \W*$/.test(before) ||
      /^[`*]*(?:, [^\s,]+){1,4},? (?:or|o|ou) /.test(after) ||
      /^\W* (?:or|o|ou|etc|docs|documentation|style)\b/.test(after);
    const isInCode = block.kind === "code" && !/^\s*(?:[\w-]+ (?:run|exec) |python3? -m )?$/.test(before);
    if (!product || isInName || isPath || isOneOfSeveral || isInCode || NEEDS_CAPITAL.test(written)) return [];
    if (product.needsEvidence && written === written.toLowerCase() && !before.endsWith("`")) return [];
    const isNamedAsTool = LEADS_TO_TOOL.test(before) && !/^ [A-Z][a-z]+ [A-Z]/.test(after);
    return { span: document.span(index, index + written.length), name: product.title, product, isNamedAsTool };
  });
}
