import type { Report } from "./report.ts";
import { safeJson } from "./safe-text.ts";

export function formatJson({ checked, shown, powers = [], startupTokens, preexisting }: Report): string {
  const findings = shown.map(
    ({ rule, severity, message, help, file, line, column, endLine, endColumn, related, fix }) => ({
      ...{ rule, severity, message, help, file, line, column, endLine, endColumn, related },
      fix: fix?.safety ?? null,
    }),
  );
  return safeJson({
    version: 1,
    checked,
    // A hook that finds nothing to check does not measure this.
    startupTokens: preexisting === undefined ? startupTokens : undefined,
    findings,
    powers: powers.map(({ line, ...power }) => ({ ...power, line: line ?? null })),
  });
}
