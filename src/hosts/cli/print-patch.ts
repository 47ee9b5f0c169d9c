import { Document } from "../../syntax/document.ts";
import { redactorOf } from "../../secrets/redact.ts";
import { formatPatch } from "../../report/patch.ts";
import { textsOf, type TreeChange } from "../../repo/tree-change.ts";
import { notify, print } from "./terminal.ts";

/** Prints the changes as a patch, with stars in place of secrets. */
export function printPatch(changes: readonly TreeChange[]): void {
  const patch = formatPatch(changes, process.stdout.isTTY);
  // Only whole files show which values are secrets: a hunk may hold a key without its name.
  const documents = changes.map((change) => {
    const { before, after = "" } = textsOf(change);
    return new Document(change.file, { bytes: Buffer.from(before ?? after) });
  });
  const redacted = redactorOf(documents)(patch);
  print(redacted);
  if (redacted !== patch) notify("this patch hides a secret, so git cannot apply it; run the command without --diff");
}
