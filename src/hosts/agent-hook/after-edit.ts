// PostToolUse: what is new in the agent file that was just written.
import { loadProject } from "../../engine/lint.ts";
import { formatForAgent, MOST_FINDINGS } from "../../report/agent.ts";
import { mayChangeAnswers, recording } from "../../repo/questions.ts";
import { resolve } from "../../repo/resolve.ts";
import { runOf, type Run } from "../lint-run.ts";
import { gitAt } from "../subject.ts";
import type { ProjectFlags } from "../locate.ts";
import { openConversation } from "./conversations.ts";
import type { HookEvent } from "./event.ts";
import { isNews, problemsIn, uncommittedChange, withNews } from "./work.ts";

export interface Feedback {
  text: string;
  isError: boolean;
}

export async function afterEdit(
  root: string,
  written: string,
  event: HookEvent,
  flags: ProjectFlags,
): Promise<Feedback | undefined> {
  const git = gitAt(root);
  const whole = await runOf(root, git, undefined, flags);
  const file = resolve(whole.snapshot, written).path;
  if (!(await mayBeAgentFile(whole, file))) return undefined;

  // Without git, new findings cannot be told from old ones, and there is no folder for the conversation's notes.
  const { snapshot, linter } = git ? await runOf(root, git, await uncommittedChange(git), flags) : whole;
  const result = await linter(snapshot);
  if (!result.checked.includes(file)) return undefined;
  const problems = problemsIn(result);
  const conversation = git && openConversation(git, event);
  const news = problems
    .filter((problem) => problem.file === file || problem.involves?.includes(file))
    .filter((problem) => isNews(problem, conversation?.notes.afterEdit ?? {}));
  conversation?.save({
    ...conversation.notes,
    afterEdit: withNews(conversation.notes.afterEdit, problems, news.slice(0, MOST_FINDINGS)),
    atStop: withNews(conversation.notes.atStop, problems),
  });
  if (!news.length) return undefined;
  const text = formatForAgent(`The edit of ${file} was saved, and agents-lint finds`, news);
  return { text, isError: news.some(({ severity }) => severity === "error") };
}

/** Most edits are of code, which no agent's model asks about, and then no rule has to run. */
async function mayBeAgentFile({ snapshot, config }: Run, path: string): Promise<boolean> {
  const record = recording(snapshot, new Set([path]));
  await loadProject(record.snapshot, config);
  return mayChangeAnswers(record.questions(), [{ path, kind: "path" }]);
}
