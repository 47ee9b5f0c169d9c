// `@acme/ui`, `serde-json`: the name of any package in backticks, held against the manifests.
import type { Project } from "../context/project.ts";
import type { Document } from "../syntax/document.ts";
import type { Claim, ClaimKind } from "./claim.ts";
import { isAsserted, mentionsIn, spanOfGroup } from "./lines.ts";
import { declaredIn, manifestsOf } from "./stack/declared.ts";
import { products } from "./stack/products.ts";

export const PACKAGE_HELP = "Correct the name, or remove what is said about it.";

/** A single word, such as `debug`, is too often something else. A path may follow a name with a scope. */
const PACKAGE = /`(?:(@[a-z][\w.-]*\/[a-z][a-z\d-]*)(?:\/[\w/-]*)?|([a-z][a-z\d]*(?:-[a-z\d]+)+))`/dg;
const NPM_MANIFEST = /(?:^|\/)package\.json$/;

export const packageNames: ClaimKind = {
  extract: ({ document, role }) => (role === "plugin" ? [] : document.parsed(readPackageNames)),
  verify({ name }, project) {
    if (holderOf(name, project)) return "true";
    return project.derived(areAllRead) ? "false" : "unknown";
  },
  dependsOn: (_, __, everHad) => everHad.find(NPM_MANIFEST),
  removal({ name, span }, { before, after }, { document }) {
    const holder = holderOf(name, before);
    // The name of a folder or a script may have been that of a package too.
    const isOther =
      !name.startsWith("@") && (after.snapshot.named(name).length > 0 || before.snapshot.named(name).length > 0);
    if (!holder || isOther || !isAsserted(document, span)) return undefined;
    return { cause: `removes the package ${name} from ${holder}`, help: PACKAGE_HELP, isCertain: false };
  },
};

/** Whether the repository's own packages have the scope of this name, so that it can be no one else's. */
export function hasOwnScope({ name }: Claim, project: Project): boolean {
  const own = new RegExp(String.raw`^\s*\{?\s*"name"\s*:\s*"${name.replace(/\/.*/, "/").replaceAll(".", "\\.")}`, "m");
  return manifestsOf(project, "node").some((path) => own.test(project.open(path).text));
}

/** False if there is no manifest, or one has a syntax error and may have any package. */
function areAllRead(project: Project): boolean {
  const manifests = manifestsOf(project, undefined).filter((path) => project.open(path).text.trim());
  return manifests.length > 0 && manifests.every((path) => declaredIn(project, path));
}

function holderOf(name: string, project: Project): string | undefined {
  return project.derived(readHolders).get(name);
}

/** A manifest that declares each package, by the package's name. */
function readHolders(project: Project): Map<string, string> {
  const manifests = manifestsOf(project, undefined);
  return new Map(manifests.flatMap((path) => (declaredIn(project, path) ?? []).map(({ name }) => [name, path])));
}

function readPackageNames(document: Document): Claim[] {
  return mentionsIn(document, PACKAGE).flatMap(({ match, block }) => {
    const span = spanOfGroup(document, match, match[1] ? 1 : 2);
    const name = document.slice(span);
    // A well-known product has a claim of its own.
    return block.kind === "code" || products().has(name) ? [] : { span, name };
  });
}
