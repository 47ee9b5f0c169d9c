import { createHash } from "node:crypto";
import { identityOf } from "../engine/finding.ts";
import type { Finding } from "../engine/finding.ts";

/** Gives each finding of one report an id that is unique in it and survives moved lines. */
export function fingerprinter(prefix: string): (finding: Finding) => string {
  const seen = new Map<string, number>();
  return (finding) => {
    const identity = identityOf({ ...finding, file: prefix + finding.file });
    const occurrence = seen.get(identity) ?? 0;
    seen.set(identity, occurrence + 1);
    return createHash("sha256").update(`${identity}\0${occurrence}`).digest("hex");
  };
}
