// Paths that a text may rightly name although no commit ever had them.
import { isInAgentFolder } from "../../agents/paths.ts";
import type { FalseClaim } from "../claim.ts";
import type { PathClaim } from "./path-claim.ts";
import { SOURCE_FILE } from "./suspicion.ts";

/** A hidden folder in which a tool keeps its state. People write the files of `.github`. */
const TOOL_FOLDER = /(^|\/)\.(?!github\/)\w[^/]*\//;
/** Introduces a command that shows how to run one test, for which any file would do. */
const ONE_TEST =
  /\b(single|specific|individual|one|un solo|un único)( \w+)? (test|spec|file|archivo)|\btest single\b|\b(test|archivo|prueba)s? (espec[ií]fic|concret|individual)/i;

/** Whether it is a file that a tool makes for itself, or one that stands for any test. */
export function mayNeverBeCommitted({
  claim: { name, form, span },
  text: { document },
}: FalseClaim<PathClaim>): boolean {
  if (form === "link") return false;
  if (!SOURCE_FILE.test(name)) return TOOL_FOLDER.test(name) && !isInAgentFolder(name);
  const line = document.lineAt(span.start);
  const above = document.slice(document.lineAt(Math.max(line.start - 1, 0)));
  const own = document.text.slice(Math.max(line.start, span.start - 200), Math.min(line.end, span.end + 200));
  return (
    form === "word" &&
    /test|spec/i.test(name) &&
    ONE_TEST.test(`${above.trimStart().startsWith("#") ? above.slice(0, 200) : ""}\n${own}`)
  );
}
