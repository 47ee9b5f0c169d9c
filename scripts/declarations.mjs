// Writes dist/types. Each file is read alone, which is quick, so what a host exports must have explicit types.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

// `import` would first scan the whole compiler for its exports.
const ts = createRequire(import.meta.url)("typescript");
const RELATIVE_IMPORT = /(?<=from ")(\.[^"]+)\.ts(?=")/g;

/** For `entries`, which lie in src/hosts, and the files that their declarations import. */
export function writeDeclarations(root, entries) {
  const files = new Set(entries);
  for (const file of files) {
    if (!file.startsWith("src/hosts/")) throw new Error(`an exported type needs ${file}, which is internal`);
    const source = fs.readFileSync(path.join(root, file), "utf8");
    const { outputText, diagnostics } = ts.transpileDeclaration(source, { fileName: file, reportDiagnostics: true });
    if (diagnostics.length)
      throw new Error(`${file}: ${ts.flattenDiagnosticMessageText(diagnostics[0].messageText, " ")}`);
    for (const [imported] of outputText.matchAll(RELATIVE_IMPORT)) files.add(path.posix.join(file, "..", imported));

    const target = path.join(root, file.replace("src/hosts", "dist/types").replace(/\.ts$/, ".d.ts"));
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, outputText.replace(RELATIVE_IMPORT, "$1.js"));
  }
}
