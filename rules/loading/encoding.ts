import { startOf } from "../../src/syntax/span.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "encoding",
  severity: "error",
  severityVaries: "In a file that the agent is only told to read, it is a warning.",
  summary: "A file that is not UTF-8 reaches the model garbled",
  explanation: `An agent reads every file as UTF-8. In Latin-1 or Windows-1252 each accented letter is lost; in UTF-16,
which Windows PowerShell writes with \`>\`, nothing is legible and no import or front matter works. A UTF-8 byte order
mark and CRLF line ends are fine. \`--fix\` never writes to such a file.`,
  examples: () => ({
    bad: { "CLAUDE.md": Buffer.from("Usá pnpm.\n", "latin1") },
    good: { "CLAUDE.md": "Usá pnpm.\n" },
  }),
  alsoSilencedAt: "file",
  *check({ documents, graph }) {
    for (const document of documents) {
      // A hook's script is run, and never sent to the model.
      const kind = graph.loadsAt(document.path)[0]?.kind;
      if (!("bytes" in document.contents) || kind === "script") continue;
      const severity = kind === "detail" ? "warning" : undefined;
      // Claude Code does read settings in UTF-16.
      const isJson = document.path.endsWith(".json");
      const help = "Save it as UTF-8.";
      if (document.text.includes("\0")) {
        const effect = isJson ? "cannot be checked, and git shows no diff for it" : "reaches the model as noise";
        const message = `This file ${effect}: it holds NUL bytes, so it is UTF-16 or not text at all`;
        yield { at: startOf(document.path), subject: "", severity, message, help };
      } else if (!document.isUtf8) {
        const offset = document.text.indexOf("\uFFFD");
        const message = `This file is not UTF-8, so the ${isJson ? "client" : "model"} gets \uFFFD for this character and others like it`;
        yield { at: document.span(offset, offset + 1), subject: "", severity, message, help };
      }
    }
  },
});
