// What `--user` changes in a run.
import { PROJECT_RULES } from "../../rules/index.ts";
import type { Config } from "../engine/config.ts";
import type { Finding } from "../engine/finding.ts";
import type { Change } from "../repo/change.ts";
import { reachBeyond } from "../repo/machine.ts";
import { isMachinePath } from "../support/paths.ts";
import type { LinterFor, Run } from "./lint-run.ts";

export function withUserFiles(
  project: Omit<Run, "linter">,
  bases: Change["bases"] | undefined,
  linterFor: LinterFor,
): Run {
  const extend = reachBeyond(project.snapshot.root, { user: true, addedFolders: [] }, process);
  const config: Config = {
    ...project.config,
    levelOf: (rule, file) =>
      isMachinePath(file) && PROJECT_RULES.has(rule) ? "off" : project.config.levelOf(rule, file),
  };
  // The user's files are the same on both sides of a change, so what is wrong in them alone is never new.
  const linter = linterFor(
    config,
    bases?.map((base) => ({ ...base, snapshot: extend(base.snapshot) })),
  );
  return {
    ...project,
    config,
    snapshot: extend(project.snapshot),
    async linter(snapshot) {
      const result = await linter(snapshot);
      return { ...result, findings: result.findings.map(withoutOutsideFix) };
    },
  };
}

/** Nothing outside the project is ever written: no version control would undo it. */
function withoutOutsideFix(finding: Finding): Finding {
  const { edits = [], moves = [] } = finding.fix ?? {};
  const files = [...edits.map(({ file }) => file), ...moves.map(({ from }) => from)];
  return files.some(isMachinePath) ? { ...finding, fix: undefined } : finding;
}
