import { falseClaimsOf } from "../../src/claims/claim.ts";
import {
  dependencies,
  hasSettings,
  helpFor,
  isDeclaredAnywhere,
  isSetUpOtherwise,
  rivalOf,
} from "../../src/claims/dependency.ts";
import { rightToolsOf } from "../../src/claims/disagreements/right-places.ts";
import { evidenceFor } from "../../src/claims/evidence.ts";
import { isAboutProject, isAsserted } from "../../src/claims/lines.ts";
import { hasOwnScope, PACKAGE_HELP, packageNames } from "../../src/claims/package-name.ts";
import { homeOf } from "../../src/claims/stack/declared.ts";
import type { Project } from "../../src/context/project.ts";
import { groupBy, uniqueBy } from "../../src/support/collections.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { causesOf, since } from "./one-per-cause.ts";

/** A text that names more absent products than this is a catalogue or a plan. */
const MOST_ABSENT = 2;

export default defineRule({
  id: "stale-dependency",
  severity: "warning",
  severityVaries:
    "A tool or library is advice if it needs evidence from git, and in a subagent or detail file. So is a tool whose settings are in the repository, if no manifest has another for the same job. A package in the repository's own scope is advice if git does not show that it ever existed.",
  summary: "Instructions rely on a tool or library that no manifest has",
  explanation: `Told to write tests with Jest in a project that has moved to Vitest, an agent writes tests that do not
run, or installs Jest. The rule knows the common frameworks, libraries and tools of Node, Python, Go, Rust, Ruby, PHP,
Java and .NET, and looks for each in the manifests in, below and above the text's folder.

Not reported: a sentence that forbids the tool, supposes it or offers a choice; a library that another brings along, as
Astro brings Vite; a linter or test runner that CI or a script installs; and any tool of an ecosystem that has no manifest here.

Some mentions are reported only if git shows that the dependency existed while the text named it:

- a package in backticks, such as \`@acme/ui\`, unless the scope is the repository's own, which makes it advice;
- a product that is often used without being declared, such as Tailwind;
- a mention in a subagent or detail file, unless an instruction names the tool that the project uses instead;
- any mention in a text that names three or more absent products;
- something that only another package has.

A mention in a skill or a command is reported only at the change that
removes the dependency, by \`reference-removed\`.`,
  examples: () => {
    const manifest = { "package.json": '{ "devDependencies": { "vitest": "^4.0.0" } }\n' };
    return {
      bad: { "CLAUDE.md": "Write tests with Jest.\n", ...manifest },
      good: { "CLAUDE.md": "Write tests with Vitest.\n", ...manifest },
    };
  },
  *check(project) {
    yield* missingProducts(project);
    yield* missingPackages(project);
  },
});

function* missingProducts(project: Project): Iterable<Problem> {
  const found = falseClaimsOf(dependencies, project).filter(
    ({ claim, text }) => isAboutProject(text) && isAsserted(text.document, claim.span),
  );
  const byText = groupBy(
    uniqueBy(
      found.filter(({ claim }) => !claim.product.needsEvidence),
      ({ claim }) => claim.name + claim.span.file,
    ),
    ({ text }) => text,
  );
  for (const { claim, claims, text, place } of causesOf(
    found,
    ({ claim }) => `${claim.name} ${homeOf(claim.span.file)}`,
  )) {
    if (isSetUpOtherwise(claim, project)) continue;
    const isInOtherPackage = isDeclaredAnywhere(claim, project);
    const right = rightToolsOf(claim, project);
    const hasRival = rivalOf(claim, project) !== undefined;
    const isMeant = hasRival || (!claim.product.needsEvidence && claims.some(({ isNamedAsTool }) => isNamedAsTool));
    const isStated =
      (text.role === "instructions" || right.length > 0) &&
      isMeant &&
      !isInOtherPackage &&
      (byText.get(text)?.length ?? 0) <= MOST_ABSENT;
    // A subagent may be an expert for other projects, and what left a manifest is often still used.
    const mayBeInUse = !hasRival && hasSettings(claim, project);
    const severity = isStated && text.role === "instructions" && !mayBeInUse ? "warning" : "advice";
    const message = `The text relies on ${claim.name}, but no manifest ${isInOtherPackage ? `for ${homeOf(claim.span.file)} ` : ""}has it`;
    yield {
      ...place,
      related: [...(place.related ?? []), ...right],
      message,
      help: helpFor(claim, project),
      severity,
      withPast(past) {
        const { held, brokenIn } = evidenceFor(dependencies, claim, project, past);
        return isStated || held === "when-written" ? { message: message + since(brokenIn) } : undefined;
      },
    };
  }
}

/** Only a name with a scope is surely a package's. The others are reported at the change that removes them. */
function* missingPackages(project: Project): Iterable<Problem> {
  const found = falseClaimsOf(packageNames, project).filter(
    ({ claim, text }) => claim.name.startsWith("@") && isAboutProject(text) && isAsserted(text.document, claim.span),
  );
  for (const { claim, text, place } of causesOf(found, ({ claim }) => claim.name)) {
    const message = `The text names the package ${claim.name}, but no manifest has it`;
    const isStated = text.role === "instructions" && hasOwnScope(claim, project);
    yield {
      ...place,
      message,
      help: PACKAGE_HELP,
      severity: "advice",
      withPast(past) {
        // Most were never declared, which the line's own commit shows without a walk through all manifests' commits.
        const { held } = evidenceFor({ verify: (...args) => packageNames.verify(...args) }, claim, project, past);
        if (held !== "when-written") return isStated ? {} : undefined;
        const { brokenIn } = evidenceFor(packageNames, claim, project, past);
        return { severity: "warning", message: message + since(brokenIn) };
      },
    };
  }
}
