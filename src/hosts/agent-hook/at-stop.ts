// Stop and SubagentStop: what the uncommitted work broke, and whether the index has kept up with it.
import indexDrift from "../../../rules/drift/index-drift.ts";
import { DocumentCache, sourcesOf } from "../../syntax/document-cache.ts";
import type { Config } from "../../engine/config.ts";
import { projectOf } from "../../context/project.ts";
import { Change } from "../../change/change.ts";
import { unrecordedChanges } from "../../change/shape-drift.ts";
import { formatForAgent, formatIndexQuestion } from "../../report/agent.ts";
import type { Change as ChangedSnapshot } from "../../repo/change.ts";
import { gitignoreOf } from "../../repo/gitignore.ts";
import { settle } from "../../repo/snapshot.ts";
import { runOf } from "../lint-run.ts";
import { gitAt } from "../subject.ts";
import type { ProjectFlags } from "../locate.ts";
import { keyOf, openConversation } from "./conversations.ts";
import type { HookEvent } from "./event.ts";
import { isNews, problemsIn, uncommittedChange, withNews } from "./work.ts";

/**
 * Asks for the answer again, because the client keeps only a subagent's last message, and a user reads only the last of a
 * turn.
 */
const CLOSING =
  "You will not be told this again. Change nothing that is intended or that your work did not cause. Then end with your full answer again.";

/** Resolves to the reason for sending the agent back, if there is one. */
export async function atStop(root: string, event: HookEvent, flags: ProjectFlags): Promise<string | undefined> {
  const git = gitAt(root);
  if (!git) return undefined;
  const change = await uncommittedChange(git);
  const { snapshot, linter, config } = await runOf(root, git, change, flags);
  const problems = problemsIn(await linter(snapshot));
  const { index, changes } = await structureChanges(change, config);
  const conversation = openConversation(git, event);
  const { notes } = conversation;

  // No commit holds an ignored file, so all of its findings look new.
  const isIgnored = gitignoreOf(snapshot);
  const isPrivate = (file: string): boolean => isIgnored(file) && !change.bases[0]?.snapshot.entry(file);
  const news = problems
    .filter(({ key, file }) => key in notes.afterEdit || !(isPrivate(file) || conversation.isLeftToAnother(key)))
    .filter((problem) => isNews(problem, notes.atStop));
  const unasked = changes.filter((each) => !conversation.wasAsked(keyOf(each)));
  conversation.save({
    afterEdit: withNews(notes.afterEdit, problems),
    atStop: withNews(notes.atStop, problems, news),
    asked: [...notes.asked, ...unasked.map(keyOf)],
  });

  const parts = [
    ...(news.length ? [formatForAgent("In the uncommitted work, agents-lint finds", news)] : []),
    ...(unasked.length ? [formatIndexQuestion(index, unasked)] : []),
  ];
  return parts.length ? [...parts, CLOSING].join("\n\n") : undefined;
}

/** The main instruction file, and the changes to the project's structure that it does not mention. */
function structureChanges(
  { snapshot, bases }: ChangedSnapshot,
  config: Config,
): Promise<{ index: string; changes: string[] }> {
  const cache = new DocumentCache();
  return settle([snapshot, ...bases.map((base) => base.snapshot)], () => {
    const project = projectOf(sourcesOf(snapshot, cache), config);
    // The longest of the main files, since a CLAUDE.md may only import AGENTS.md.
    const [main] = project.claude.startup
      .filter(({ file }) => /(^|\/)(CLAUDE|AGENTS)\.md$/.test(file))
      .sort((a, b) => (b.memory?.lines ?? 0) - (a.memory?.lines ?? 0));
    const index = main?.file ?? project.claude.startup[0]?.file;
    if (!index || config.levelOf(indexDrift, index) === "off") return { index: "", changes: [] };
    const [changes = [], ...others] = bases.map((base) => {
      const change = new Change(projectOf(sourcesOf(base.snapshot, cache), config), project, base.renames);
      return unrecordedChanges(change, config.optionsOf(indexDrift, index).globs as string[]);
    });
    // In a merge, what either parent had is not new.
    return { index, changes: changes.filter((each) => others.every((other) => other.includes(each))) };
  });
}
