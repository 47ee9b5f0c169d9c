import { DiagnosticSeverity, type Diagnostic } from "vscode-languageserver/node";
import type { ConfigError } from "../../engine/config-file.ts";
import type { Finding } from "../../engine/finding.ts";
import { safeText } from "../../report/safe-text.ts";
import { cached } from "../../support/collections.ts";
import { positionOf, rangeOf, urisOf } from "./places.ts";
import type { View } from "./workspace.ts";

const SOURCE = "agents-lint";
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  advice: DiagnosticSeverity.Hint,
};

/** The diagnostics of the whole project, by URI. */
export async function diagnosticsOf(view: View): Promise<Map<string, Diagnostic[]>> {
  const byUri = new Map<string, Diagnostic[]>();
  for (const finding of await view.findings()) {
    for (const uri of urisOf(view, finding.file)) cached(byUri, uri, () => []).push(diagnosticOf(view, finding));
  }
  return byUri;
}

export function diagnosticOf(view: View, finding: Finding): Diagnostic {
  const { rule, severity, message, help, line, column, endLine, endColumn, related } = finding;
  return {
    source: SOURCE,
    code: rule,
    severity: SEVERITIES[severity],
    range: { start: positionOf(line, column), end: positionOf(endLine, endColumn) },
    message: `${safeText(message)}\n${safeText(help)}`,
    relatedInformation: related.map((place) => {
      const start = positionOf(place.line, place.column);
      return {
        location: { uri: urisOf(view, place.file)[0], range: { start, end: start } },
        message: safeText(place.message),
      };
    }),
  };
}

export function diagnosticOfFault({ document, at, reason }: ConfigError): Diagnostic {
  return {
    source: SOURCE,
    severity: DiagnosticSeverity.Error,
    range: rangeOf(document, at ?? { start: 0, end: 0 }),
    message: `${safeText(reason)}\nNothing is linted until this is fixed.`,
  };
}
