// SARIF 2.1.0, with what GitHub's code scanning requires.
import manifest from "../../package.json" with { type: "json" };
import { RULES } from "../../rules/index.ts";
import { fingerprinter } from "./fingerprints.ts";
import type { Report } from "./report.ts";
import { safeJson } from "./safe-text.ts";

const LEVELS = { error: "error", warning: "warning", advice: "note" } as const;

export function formatSarif({ shown, prefix, addedRules = [] }: Report): string {
  const fingerprintOf = fingerprinter(prefix);
  const locationOf = (file: string, region: object): object => ({
    artifactLocation: { uri: (prefix + file).split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" },
    region,
  });
  const rules = [...RULES, ...addedRules].map(({ id, summary, explanation, severity }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: explanation.split("\n\n", 1).join("").replaceAll("\n", " ") },
    help: { text: explanation, markdown: explanation },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const results = shown.map((finding) => {
    const { rule, severity, message, help, file, line, column, endLine, endColumn, related } = finding;
    const fingerprint = fingerprintOf(finding);
    return {
      ruleId: rule,
      ruleIndex: rules.findIndex(({ id }) => id === rule),
      level: LEVELS[severity],
      message: { text: plain(`${message}. ${help}`) },
      locations: [{ physicalLocation: locationOf(file, { startLine: line, startColumn: column, endLine, endColumn }) }],
      relatedLocations: related.map((place, id) => ({
        id,
        physicalLocation: locationOf(place.file, { startLine: place.line, startColumn: place.column }),
        message: { text: plain(place.message) },
      })),
      // GitHub reads only the first key.
      partialFingerprints: { primaryLocationLineHash: fingerprint, "agentsLint/v1": fingerprint },
    };
  });
  return safeJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: manifest.name, version: manifest.version, rules } },
        columnKind: "utf16CodeUnits",
        results,
      },
    ],
  });
}

/** Escapes what has a meaning in a SARIF message: `[text](target)` is a link, and `{0}` is a placeholder. */
function plain(text: string): string {
  return text.replace(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]").replace(/[{}]/g, "$&$&");
}
