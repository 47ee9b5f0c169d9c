import fs from "node:fs";

export interface Write {
  /** Absolute. */
  path: string;
  /** What the file holds now, if it exists. Someone may change it while `init` waits for an answer. */
  old?: string | undefined;
  text: string;
  isExecutable?: boolean;
  /** Where the present file moves to, so that the new one can call it. */
  keepAs?: string;
}

/** One thing that `init` can do, has done already, or must leave to the user. */
export type Step =
  | { state: "done"; message: string }
  | { state: "manual"; message: string; snippet: string }
  | {
      state: "ready";
      /** In the imperative: "Add the check to .husky/pre-commit". */
      message: string;
      writes: Write[];
      /** The lines that are new. */
      snippet: string;
      /** What the user has to know or do afterwards. */
      note?: string | undefined;
    };

/** Undefined unless the path leads to a regular file. */
export function readIfThere(path: string): string | undefined {
  return fs.existsSync(path) && fs.statSync(path).isFile() ? fs.readFileSync(path, "utf8") : undefined;
}

/** Inserts whole lines at the start of a line, or at the end of the text, with the text's own line ends. */
export function insertLines(text: string, offset: number, lines: string): string {
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? "\n";
  const before = text.slice(0, offset);
  return before + (/(^\uFEFF?|\n)$/.test(before) ? "" : lineEnd) + lines.replaceAll("\n", lineEnd) + text.slice(offset);
}

export function indent(lines: string, columns: number): string {
  return lines.replace(/^(?=.)/gm, " ".repeat(columns));
}
