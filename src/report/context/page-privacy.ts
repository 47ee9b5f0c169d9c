// Keeps the words of private files off the page. Their names and their cost stay, so that the figures add up.
import type { Context, ContextFile, Named } from "../../agents/common/context.ts";
import type { Finding, LintResult } from "../../engine/finding.ts";
import { folderOf, nameOf } from "../../support/paths.ts";

/** The real paths of the files whose words the page could show. */
export function filesIn({ startup, onRead, onDemand = [], described = [], commands }: Context): string[] {
  return [...startup, ...onRead, ...onDemand, ...described, ...commands].map(({ file }) => file);
}

/** The context without the headings, globs, names and failed imports that the `hidden` files hold. */
export function withoutPrivateText(context: Context, hidden: ReadonlySet<string>): Context {
  const { startup, onRead, onDemand, described, commands, skipped, idleImports = [] } = context;
  const loaded = (entry: ContextFile): ContextFile & { isPrivate?: boolean } =>
    hidden.has(entry.file) ? { ...entry, isPrivate: true, trigger: entry.trigger && "certain files" } : entry;
  const named = <Entry extends Named>(entry: Entry): Entry => {
    const name = nameOf(entry.file.endsWith("/SKILL.md") ? folderOf(entry.file) : entry.file).replace(/\.md$/, "");
    return hidden.has(entry.file) ? { ...entry, name } : entry;
  };
  const sharedImports = idleImports.filter(({ importedBy }) => !hidden.has(importedBy));
  const privateTargets = new Set(idleImports.map(({ file }) => file));
  for (const { file } of sharedImports) privateTargets.delete(file);
  return {
    ...context,
    startup: startup.map(loaded),
    onRead: onRead.map(loaded),
    onDemand: onDemand?.map(loaded),
    described: described?.map(named),
    commands: commands.map(named),
    skipped: skipped.filter(({ file }) => !privateTargets.has(file)),
    idleImports: sharedImports,
  };
}

/**
 * The result with only the rule and the place of each finding that depends on a private file, since its words may
 * quote one. Those are the findings that `shared`, the same run without the private files, does not have word for word.
 */
export function withoutPrivateQuotes(result: LintResult, shared: LintResult): LintResult {
  const wordsOf = ({ file, message, help, related }: Finding): string => JSON.stringify([file, message, help, related]);
  const known = new Set([...shared.findings, ...shared.baselined].map(wordsOf));
  const withheld = {
    message: "This finding involves a private file",
    help: "Run `agents-lint` to read it.",
    related: [],
  };
  return {
    ...result,
    findings: result.findings.map((finding) => (known.has(wordsOf(finding)) ? finding : { ...finding, ...withheld })),
  };
}
