// "Version: 1.4.0": the project's own version, held against the manifest beside the text.
import type { Project } from "../context/project.ts";
import { ownVersionIn, VERSIONED_MANIFESTS } from "../repo/own-version.ts";
import type { Document } from "../syntax/document.ts";
import { childOf } from "../support/paths.ts";
import type { Claim, ClaimKind } from "./claim.ts";
import { isPast, mentionsIn, spanOfGroup } from "./lines.ts";
import { homeOf } from "./stack/declared.ts";

/** A version after a label, or one with a "v" that follows no name. Its `name` is the number. */
const OWN_VERSION =
  /(?:\b[Vv]ersi[oó]n(?: actual)?[*:| `]{1,8}v?|(?<=[.:|,—] |\*\* )v)(\d+\.\d+\.\d+)(?![\w+-]|\.\d)/dg;

/** Such a number may be the text's own version, or anything else's. Only its having been true shows what it means. */
export const ownVersions: ClaimKind = {
  extract: ({ document, role }) => (role === "instructions" ? document.parsed(readOwnVersions) : []),
  verify({ name }, project, file) {
    const actual = actualOwnVersion(project, file);
    return !actual ? "unknown" : actual.version === name ? "true" : "false";
  },
  dependsOn: ({ span }, project) => [actualOwnVersion(project, span.file)?.file ?? span.file],
  removal({ span, name }, { after }) {
    const { file, version = "" } = actualOwnVersion(after, span.file) ?? {};
    return {
      cause: `replaces version ${name} (${file} now has ${version})`,
      help: `Write ${version}, or leave the version to the manifest.`,
      isCertain: false,
      edits: [{ ...span, text: version }],
      isUnsafe: true,
    };
  },
};

export function actualOwnVersion(
  { snapshot, open }: Project,
  text: string,
): { file: string; version: string } | undefined {
  for (const file of VERSIONED_MANIFESTS.map((name) => childOf(homeOf(text), name))) {
    if (snapshot.entry(file)?.kind !== "file") continue;
    snapshot.watch?.("version", [file]);
    const version = ownVersionIn(open(file).text);
    if (version) return { file, version };
  }
  return undefined;
}

function readOwnVersions(document: Document): Claim[] {
  return mentionsIn(document, OWN_VERSION).flatMap(({ match, block, before }) => {
    const span = spanOfGroup(document, match, 1);
    // Every new package starts at 1.0.0, and so does every document.
    const isOther = block.kind === "code" || match[1] === "1.0.0" || /\b(?:since|in|from|desde|doc\w*) $/i.test(before);
    return isOther || isPast(document, span) ? [] : { span, name: document.slice(span) };
  });
}
