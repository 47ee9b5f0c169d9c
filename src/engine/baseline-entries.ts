// Brings the subjects that release 0.1.0 stored in a baseline into the form that findings have today.
import type { Project } from "../context/project.ts";
import { secretsOf } from "../secrets/find.ts";
import { redactorOf } from "../secrets/redact.ts";
import { subjectOf } from "../secrets/secret.ts";
import { readBaseline, type PlacedEntry } from "../syntax/baseline.ts";
import { documentAt } from "../syntax/document-cache.ts";
import { cached } from "../support/collections.ts";

export type Entry = PlacedEntry & { isGuess?: boolean };

/** The entries of the project's baseline. Throws `UsageError` if it cannot be read. */
export function baselineEntriesOf(project: Project): Entry[] {
  const redactors = new Map<string, (text: string) => string>();
  const taken = new Set<string>();
  return readBaseline(project).map((entry) => {
    const { rule, file, subject } = entry;
    if (!subject) return entry;
    if (rule === "secret") {
      // Many secrets end alike, so the match is a guess.
      const meant = secretMeantBy(project, entry, taken);
      return meant ? { ...entry, subject: meant, isGuess: true } : entry;
    }
    // That release found fewer secrets, so a subject may hold one that is hidden today.
    const redact = cached(redactors, file, () => redactorOf([documentAt(project, file) ?? []].flat()));
    return { ...entry, subject: redact(subject) };
  });
}

/**
 * Today's subject for an entry that names a secret by its kind and its last two characters. Each entry takes a different one.
 */
function secretMeantBy(project: Project, { file, subject }: PlacedEntry, taken: Set<string>): string | undefined {
  const [, kind, ending] = /^(.+) (..)$/.exec(subject) ?? [];
  if (!kind || !ending) return undefined;
  const document = documentAt(project, file);
  for (const secret of document ? secretsOf(document) : []) {
    const place = `${secret.span.start} ${file}`;
    const fits = secret.isCertain && kind.endsWith(secret.kind) && document?.slice(secret.span).endsWith(ending);
    if (!document || !fits || taken.has(place)) continue;
    taken.add(place);
    return subjectOf(document, secret);
  }
  return undefined;
}
