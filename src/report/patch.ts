import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { FileChange } from "../repo/write.ts";
import { safeText } from "./safe-text.ts";

/** A patch for `git apply`, run at the project's root. It is exact unless it is meant for a terminal. */
export function formatPatch(changes: readonly FileChange[], forTerminal: boolean): string {
  const patches = changes.map(({ file, before, after }) =>
    createTwoFilesPatch(
      before === undefined ? "/dev/null" : `a/${file}`,
      `b/${file}`,
      before ?? "",
      after,
      undefined,
      undefined,
      {
        context: 3,
        headerOptions: FILE_HEADERS_ONLY,
      },
    ),
  );
  const patch = patches.join("");
  return forTerminal ? patch.split(/\r?\n/).map(safeText).join("\n") : patch;
}
