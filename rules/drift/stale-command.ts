import { manifestKindOf } from "../../src/claims/manifests.ts";
import type { CommandReference } from "../../src/claims/reference.ts";
import type { Locator } from "../../src/claims/locator.ts";
import { referencesIn } from "../../src/claims/references.ts";
import { taskName } from "../../src/claims/runners.ts";
import { uniqueBy } from "../../src/support/collections.ts";
import { nearest } from "../../src/support/nearest.ts";
import { defineRule } from "../define-rule.ts";

/** No installed program has such a name. */
const SCRIPT_NAME =
  /:|^(build|check|clean|dev|e2e|fix|fmt|format|generate|lint|migrate|preview|release|seed|start|test|typecheck|type-check|validate|verify|watch)$/;
const PLACEHOLDER =
  /^(x+|foo|bar|name|script|script-name|command|cmd|task|target|recipe|something|sure|it|the|a)$|^(my|your)[-_]/i;

/** Each finding would be compared with every name, so a larger manifest gets no suggestions. */
const MOST_NAMES_TO_SEARCH = 500;

export default defineRule({
  id: "stale-command",
  severity: "warning",
  summary: "Instructions name a package script, make target or just recipe that does not exist",
  explanation: `The agent runs it, gets an error, and guesses another. The rule reads commands of npm, pnpm, yarn, bun, make
and just in code spans and shell fences.

A command that names its place, with \`cd\`, \`-C\`, \`--filter\` or \`--workspace\`, is held against that one manifest.
Any other is reported only if no manifest in the repository has it. \`yarn NAME\` and its like may run an installed
program, so they are reported only for a name that is typical of scripts. Not reported: examples, and a Makefile whose
targets cannot be listed without running it.`,
  examples: () => {
    const manifest = { "package.json": '{ "scripts": { "test:unit": "vitest" } }\n' };
    return {
      bad: { "CLAUDE.md": "Run `npm run unit` before a commit.\n", ...manifest },
      good: { "CLAUDE.md": "Run `npm run test:unit` before a commit.\n", ...manifest },
    };
  },
  *check(project) {
    const references = referencesIn(project);
    const stale = references.broken().flatMap((broken) => {
      const { reference, role, match } = broken;
      if (reference.kind !== "command" || match.kind !== "missing" || !match.target || PLACEHOLDER.test(reference.name))
        return [];
      const isDoubtful =
        role !== "instructions" || mayBeProgram(reference, references.locator) || references.isUnreal(reference);
      return isDoubtful || references.isExcused(reference) ? [] : [{ reference, manifest: match.target }];
    });
    for (const { reference, manifest } of uniqueBy(stale, ({ reference: { span, name } }) => `${span.file}\0${name}`)) {
      const { tasks } = references.locator.manifest(manifest);
      const names = tasks.size > MOST_NAMES_TO_SEARCH ? [] : [...tasks.keys()];
      yield {
        at: reference.span,
        subject: reference.name,
        message: `${manifest} has no ${taskName(reference)}`,
        help: names.length
          ? `Correct the command, or remove it. The nearest name is \`${nearest(reference.name, names)}\`.`
          : "Correct the command, or remove it.",
        involves: [manifest],
      };
    }
  },
});

function mayBeProgram({ mayBeProgram: isAmbiguous, name, runner }: CommandReference, locator: Locator): boolean {
  const isInstalled = (path: string): boolean =>
    locator.manifest(path).dependencies.some((dependency) => dependency.split("/").at(-1) === name);
  return (
    isAmbiguous === true && (!SCRIPT_NAME.test(name) || locator.manifestPaths(manifestKindOf(runner)).some(isInstalled))
  );
}
