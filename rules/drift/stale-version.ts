import { falseClaimsOf } from "../../src/claims/claim.ts";
import { rightVersionsOf } from "../../src/claims/disagreements/right-places.ts";
import { evidenceFor } from "../../src/claims/evidence.ts";
import { isAboutProject, isAsserted, isPast } from "../../src/claims/lines.ts";
import { actualOwnVersion, ownVersions } from "../../src/claims/own-version.ts";
import { actualVersion, updated, versions } from "../../src/claims/version.ts";
import type { Project } from "../../src/context/project.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { causesOf, since } from "./one-per-cause.ts";

export default defineRule({
  id: "stale-version",
  severity: "warning",
  severityVaries: "It is advice where only the third number differs, as in 19.1.0 and 19.1.2.",
  summary: "Instructions give a version that the manifests rule out",
  explanation: `An agent that is told "React 18" writes for React 18. The rule checks each version of a runtime, a
well-known library or a package in backticks against the manifests and version files of Node, Python, Go, Rust, Ruby,
PHP, Java and .NET. In a monorepo, those in and below the text's folder count, and then the nearest above. One that
agrees is enough. Lock files are not read.

"Go 1.21+" is false if the manifest needs more, but "React 18+" stays true with React 19. Beside a pin such as
\`.nvmrc\`, a range such as \`>=18\` confirms only its lowest version.

Some versions are reported only if git shows that they were true while the text gave them: the project's own version,
those in subagents and detail files unless an instruction gives the right one, and those in a sentence that denies,
supposes or dates something. One in a skill or a command is reported only at the change that outdates it, by
\`reference-removed\`.`,
  fix: { safety: "unsafe", summary: "Writes the manifest's version, with as many numbers as the text had." },
  examples: () => ({
    bad: { "CLAUDE.md": "The service uses Node 22, with Express.\n", ".nvmrc": "24\n" },
    good: { "CLAUDE.md": "The service uses Node 24, with Express.\n", ".nvmrc": "24\n" },
  }),
  *check(project) {
    yield* staleVersions(project);
    yield* staleOwnVersions(project);
  },
});

function* staleVersions(project: Project): Iterable<Problem> {
  const found = falseClaimsOf(versions, project)
    .filter(({ text }) => isAboutProject(text))
    .filter(({ claim, text }) => (claim.isPlain || !claim.isMinimum) && !isPast(text.document, claim.span))
    .map((each) => {
      const { claim, text } = each;
      return {
        ...each,
        isStated:
          claim.isPlain &&
          isAsserted(text.document, claim.span) &&
          (text.role === "instructions" || rightVersionsOf(claim, project).length > 0),
      };
    })
    .sort((a, b) => Number(b.isStated) - Number(a.isStated));
  const stated = new Set(found.flatMap(({ claim, isStated }) => (isStated ? claim : [])));

  for (const { claim, claims, place } of causesOf(
    found,
    ({ claim }) => claim.name + actualVersion(claim, project)?.file,
  )) {
    const actual = actualVersion(claim, project);
    if (!actual) continue;
    const { text } = updated(claim, actual);
    const message = `The text says ${claim.name}${claim.isMinimum ? " or later" : ""}, but ${actual.file} has ${actual.written}`;
    const severity =
      /^\d+\.\d+\./.test(text) && claim.version.startsWith(text.replace(/\d+$/, "")) ? "advice" : "warning";
    yield {
      ...place,
      related: [...(place.related ?? []), ...rightVersionsOf(claim, project)],
      message,
      help: `Write ${text}, or leave the version to the manifest.`,
      severity: stated.has(claim) ? severity : "advice",
      edits: claims.filter((each) => each === claim || stated.has(each)).map((each) => updated(each, actual)),
      involves: [actual.file],
      withPast(past) {
        const { held, brokenIn } = evidenceFor(versions, claim, project, past);
        return stated.has(claim) || held === "when-written"
          ? { severity, message: message + since(brokenIn) }
          : undefined;
      },
    };
  }
}

function* staleOwnVersions(project: Project): Iterable<Problem> {
  const found = falseClaimsOf(ownVersions, project);
  for (const { claim, claims, place } of causesOf(found, ({ claim }) => claim.name + claim.span.file)) {
    const { file = "", version = "" } = actualOwnVersion(project, claim.span.file) ?? {};
    const message = `The text says version ${claim.name}, but ${file} has ${version}`;
    yield {
      ...place,
      message,
      help: `Write ${version}, or leave the version to the manifest.`,
      severity: "advice",
      edits: claims.map(({ span }) => ({ ...span, text: version })),
      involves: [file],
      withPast(past) {
        const { held, brokenIn } = evidenceFor(ownVersions, claim, project, past);
        return held === "when-written" ? { severity: "warning", message: message + since(brokenIn) } : undefined;
      },
    };
  }
}
