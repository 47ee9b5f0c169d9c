import fs from "node:fs";

/** One thing that `init` can do, has done already, or must leave to the user. */
export type Step =
  | { state: "done"; message: string }
  | { state: "manual"; message: string; snippet: string }
  | {
      state: "ready";
      /** An order: "Add the hook to .husky/pre-commit". */
      message: string;
      /** Absolute. */
      path: string;
      /** What the file holds now, if it exists. A question may wait long enough for someone to change it. */
      old?: string | undefined;
      text: string;
      /** The lines that are new. */
      snippet: string;
      isExecutable?: boolean;
      /** What the user has to do afterwards. */
      note?: string | undefined;
    };

export function readIfThere(path: string): string | undefined {
  return fs.existsSync(path) ? fs.readFileSync(path, "utf8") : undefined;
}

/** Whether a hook or a configuration calls us already, outside its comments. */
export function mentionsUs(text: string | undefined): boolean {
  return /^[^#\n]*agents-lint/m.test(text ?? "");
}

/** Inserts whole lines at the start of a line, or at the end of the text, with the text's own line ends. */
export function insertLines(text: string, offset: number, lines: string): string {
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? "\n";
  const before = text.slice(0, offset);
  return before + (/(^\uFEFF?|\n)$/.test(before) ? "" : lineEnd) + lines.replaceAll("\n", lineEnd) + text.slice(offset);
}
