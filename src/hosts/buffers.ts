// What the hosts that lint unsaved text share.
import type { Finding } from "../engine/finding.ts";
import { safeText } from "../report/safe-text.ts";
import { gitignoreOf } from "../repo/gitignore.ts";
import { resolve } from "../repo/resolve.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { isPersonal } from "../support/paths.ts";

/** The real file, which need not exist, whose place a buffer takes. Undefined for one that is not linted. */
export function fileOfBuffer(snapshot: Snapshot, name: string): string | undefined {
  const { kind, path } = resolve(snapshot, name);
  if (kind === "file") return path;
  const isIgnored = snapshot.isHidden(path) || (!isPersonal(path) && gitignoreOf(snapshot)(path));
  return kind === "missing" && !isIgnored ? path : undefined;
}

/** A finding on one line, for a linter that has no room for help or related places. */
export function oneLine({ message, help, related }: Finding): string {
  const others = related.slice(0, 4).map((place) => `${place.file}:${place.line}`);
  return safeText(`${message}. ${help}${others.length ? ` See ${others.join(", ")}.` : ""}`);
}
