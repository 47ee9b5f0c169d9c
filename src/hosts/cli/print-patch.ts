import { Document } from "../../syntax/document.ts";
import { redactorOf } from "../../secrets/redact.ts";
import { formatPatch } from "../../report/patch.ts";
import type { FileChange } from "../../repo/write.ts";
import { notify, print } from "./terminal.ts";

export function printPatch(changes: readonly FileChange[]): void {
  const patch = formatPatch(changes, process.stdout.isTTY);
  // Only whole files show which values are secrets: a hunk may hold a key without its name.
  const documents = changes.map(
    ({ file, before, after }) => new Document(file, { bytes: Buffer.from(before ?? after) }),
  );
  const redacted = redactorOf(documents)(patch);
  print(redacted);
  if (redacted !== patch) notify("this patch hides a secret, so git cannot apply it; run the command without --diff");
}
