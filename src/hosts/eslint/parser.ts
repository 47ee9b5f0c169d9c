import type { AST, Linter } from "eslint";
import manifest from "../../../package.json" with { type: "json" };

/** Makes any text an empty program. Our rules parse a file themselves, as its client does. */
export const parser: Linter.Parser = {
  meta: { name: "agents-lint/text", version: manifest.version },
  parse(text: string): AST.Program {
    const lines = text.split(/\r\n|[\r\n\u2028\u2029]/);
    const loc = { start: { line: 1, column: 0 }, end: { line: lines.length, column: lines.at(-1)?.length ?? 0 } };
    return { type: "Program", sourceType: "module", body: [], tokens: [], comments: [], range: [0, text.length], loc };
  },
};
