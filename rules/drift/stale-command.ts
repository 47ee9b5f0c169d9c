import type { Past } from "../../src/change/change.ts";
import { falseClaimsOf, type FalseClaim } from "../../src/claims/claim.ts";
import type { CommandClaim } from "../../src/claims/commands/find.ts";
import {
  commandClaims,
  findTask,
  isProgram,
  lists,
  mayBeProgram,
  renaming,
  successorOf,
  taskName,
} from "../../src/claims/commands/kind.ts";
import { evidenceFor } from "../../src/claims/evidence.ts";
import { mentionsOf, placesOf, sinceWhen } from "../../src/claims/mentions.ts";
import { isInRecord, isSaidToBeGone, isUnreal } from "../../src/claims/wording.ts";
import type { Project } from "../../src/context/project.ts";
import { nearest } from "../../src/support/nearest.ts";
import { nameOf } from "../../src/support/paths.ts";
import { defineRule, type Problem } from "../define-rule.ts";

type Mention = FalseClaim<CommandClaim>;

/** No installed program has such a name. */
const SCRIPT_NAME =
  /:|^(build|check|clean|dev|e2e|fix|fmt|format|generate|lint|migrate|preview|release|seed|start|test|typecheck|type-check|validate|verify|watch)$/;
const PLACEHOLDER =
  /^(x+|foo|bar|name|script|script-name|command|cmd|task|target|recipe|service|service[-_]name|crate|package|something|sure|it|the|a)$|^(my|your)[-_]/i;
/** Each finding would be compared with every name, so a larger manifest gets no suggestions. */
const MOST_NAMES_TO_SEARCH = 500;
const HELP = "Correct the command, or remove it.";

export default defineRule({
  id: "stale-command",
  severity: "warning",
  severityVaries:
    "It is advice for a task that only a manifest in another folder has, if the text does not name that folder.",
  summary: "Instructions name a script, target, task, package or service that its runner does not have",
  explanation: `The agent runs it, gets an error, and guesses another. The rule reads commands in code spans and shell fences:
those of npm, pnpm, yarn, bun, deno, make, just, Task, mise, poe, tox, rake and composer, \`cargo -p\`, and the services of
\`docker compose\`.

A command that names its place, with \`cd\`, \`-C\`, \`--filter\` or \`--workspace\`, is checked against that one
manifest. Any other is a warning if no manifest in the repository has it, or if git shows that it was removed. A command
such as \`yarn NAME\` may run an installed program, so it is reported only if its name is typical of scripts, or if git
shows that the task [existed while the text named it](../stale-facts.md). Skills and detail files often speak of other
projects, so there git must always show that. Not reported: examples, and a manifest whose tasks cannot be listed
without running it.`,
  fix: {
    safety: "safe",
    summary:
      "Writes the new name in every mention, where git's history shows the task renamed and otherwise unchanged.",
  },
  examples: () => {
    const manifest = { "package.json": '{ "scripts": { "test:unit": "vitest" } }\n' };
    return {
      bad: { "CLAUDE.md": "Run `npm run unit` before a commit.\n", ...manifest },
      good: { "CLAUDE.md": "Run `npm run test:unit` before a commit.\n", ...manifest },
    };
  },
  alsoSilencedAt: "related",
  *check(project) {
    const suspects = falseClaimsOf(commandClaims, project).filter(
      ({ claim, verdict, text }) =>
        !PLACEHOLDER.test(claim.name) &&
        !isProgram(claim, project) &&
        (verdict === "false" || isInWrongFolder(project, { claim, verdict, text })),
    );
    for (const mentions of mentionsOf(suspects, ({ name }) => name)) {
      const { claim } = mentions[0];
      const { intended } = findTask(claim, project, claim.span.file);
      yield {
        ...placesOf(claim, mentions),
        subject: claim.name,
        severity: "advice",
        message: `There is no ${taskName(claim)}`,
        help: HELP,
        involves: intended ? [intended.path] : [],
        withPast: (past) => judge(project, past, mentions),
      };
    }
  },
});

/** Whether an instruction has a task run where it does not exist, and nothing near it names the folder that has it. */
function isInWrongFolder(project: Project, { claim, text: { document, role } }: Mention): boolean {
  const { intended, holder } = findTask(claim, project, document.path);
  const near = document.text.slice(Math.max(claim.span.start - 1000, 0), claim.span.end + 200).toLowerCase();
  return role === "instructions" && intended !== undefined && !near.includes(nameOf(holder?.home ?? "").toLowerCase());
}

function judge(project: Project, past: Past, all: Mention[]): Partial<Problem> | undefined {
  const mentions = all.filter(
    ({ claim, text }) => !isSaidToBeGone(text.document, claim.span, true) && !isInRecord(text.document, claim.span),
  );
  const plain = mentions.find(
    ({ claim, text: { document, role } }) =>
      role === "instructions" &&
      !isUnreal(document, claim.span) &&
      !isSaidToBeGone(document, claim.span) &&
      (!mayBeProgram(claim) || SCRIPT_NAME.test(claim.name)),
  );
  const claim = (plain ?? mentions[0])?.claim;
  if (!claim) return undefined;
  const { file } = claim.span;
  const { intended, holder } = findTask(claim, project, file);
  const evidence = evidenceFor(commandClaims, claim, project, past);
  const old = evidence.state && findTask(claim, evidence.state, file).holder;
  const isProven = evidence.held === "when-written" && old && lists(old, claim) && !isProgram(claim, project, old);
  if (!isProven && !(plain && intended)) return undefined;

  // It may have been renamed again, or have been given other work since.
  const heirs = old ? [evidence.stateAfter ?? project, project].map((state) => successorOf(claim, old, state)) : [];
  const successor = heirs.find((name) => name && findTask({ ...claim, name }, project, file).holder);
  const names = intended && intended.tasks.size <= MOST_NAMES_TO_SEARCH ? [...intended.tasks.keys()] : [];
  const hint = holder
    ? `Say that it is run in ${holder.home}/, where ${holder.path} has it.`
    : names.length
      ? `${HELP} The ${names.length > 1 ? "nearest" : "only"} name there is \`${nearest(claim.name, names)}\`.`
      : HELP;
  const manifest = old && (!intended || project.snapshot.entry(old.path)) ? old : intended;
  return {
    ...placesOf(claim, mentions),
    severity: holder && !isProven ? "advice" : "warning",
    message: `${manifest && project.snapshot.entry(manifest.path) ? `${manifest.path} has` : "There is"} no ${taskName(claim)}${sinceWhen(evidence, successor && `\`${successor}\``)}`,
    help: successor ? `Write \`${successor}\`.` : hint,
    edits: mentions.flatMap((each) =>
      successor && evidence.state && findTask(each.claim, evidence.state, file).holder === old
        ? renaming(each.claim, successor)
        : [],
    ),
    safety: isProven ? "safe" : "unsafe",
  };
}
