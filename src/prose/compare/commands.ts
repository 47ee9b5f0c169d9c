// Finds a prescribed command together with a ban on it, or on its program.
import { shownCommands } from "../../syntax/shell.ts";
import { PACKAGE_MANAGERS } from "../data/choices.ts";
import { COMMAND_FILLERS } from "../data/meanings.ts";
import { has, is, meaningsOf, type Word } from "../lexicon.ts";
import { isLight } from "../terms.ts";
import type { Instruction } from "../instruction.ts";
import { isBrief, without, type Claim, type Clash } from "./claim.ts";
import { TermIndex } from "./term-index.ts";

const COMMAND = /^(?:[a-z_]+=\S* )*[a-z./][\w./-]*(?: \S.*)?$/;
const READER = /^(?:agente?s?|claude|assistants?|ai|ia)$/;
/** What may stand before the program that does the work. */
const LAUNCHER = /^(?:\w+=\S* |(?:sudo|npx|bunx|uvx|(?:pnpm|yarn|bundle) (?:exec|dlx)|(?:uv|poetry) run) )+/;

/** The commands that an instruction tells the agent to run, each as its words as they are written. */
export function prescribedCommands({ polarity, words, sentence, action }: Instruction): string[][] {
  const isListed = polarity === "is" && sentence.form !== "prose" && words.length === 1;
  if ((polarity !== "do" && !isListed) || !words.some(({ kind }) => kind === "code")) return [];
  return words.flatMap((word, index) => {
    const previous = words[index - 1];
    const isRun =
      !previous || isLight(previous) || is(previous, "through") || is(previous, "with") || (index === 1 && !action);
    const isCommand =
      word.kind === "code" && COMMAND.test(word.text) && (word.text.includes(" ") || sentence.form === "command");
    if (!isRun || !isCommand) return [];
    return shownCommands(word.text).map(({ start, end }) => word.text.slice(start, end).split(/\s+/));
  });
}

/** The words of the command that an instruction bans outright: `git push --force`, "npx", "force-push". */
export function bannedCommand({ polarity, words, labelWords, action, isContrast }: Instruction): string[] | undefined {
  if (polarity !== "never") return undefined;
  if (labelWords.length && words[0] === labelWords[0] && saysWhatIsLeftOut(words)) return undefined;
  // In "Agents must not run X", the first word only says who is meant.
  const content = words.filter((word, index) => word.role === "term" && (index > 0 || !READER.test(word.text)));
  const code = content.find(({ kind }) => kind === "code");
  if (code)
    return (!action || action === "pass") &&
      COMMAND.test(code.text.replace(/^--?/, "")) &&
      content.filter((word) => word.meaning !== "pass")[0] === code
      ? code.text.split(/\s+/)
      : undefined;
  const isToolNamed = content.length === 1 && !action && (words.some(isLight) || has(words[0], "no", "never"));
  const isManager = PACKAGE_MANAGERS.some(({ values }) => values.includes(content[0]?.text ?? ""));
  if (isToolNamed && (!isContrast || isManager)) return content.map(({ text }) => text);
  return content[0]?.meaning === "force" && content[1]?.meaning === "push" ? ["git", "push", "--force"] : undefined;
}

/** After a command, "no emit" or "no files" tells what it does. "No usar" and a bare "no" ban it. */
function saysWhatIsLeftOut(words: readonly Word[]): boolean {
  const next = words[words.findIndex(({ text }) => text === "no") + 1 || words.length];
  return next?.role === "general" || (next !== undefined && isLight(next) && !/^(?:use|run)$/.test(next.meaning));
}

export function* bannedCommands<Member extends Claim>(claims: readonly Member[]): Iterable<Clash<Member>> {
  const bans = claims.flatMap((ban) => {
    const banned = ban.isOpen || ban.isConditional || !isBrief(ban) ? undefined : bannedCommand(ban);
    return banned ? { ban, banned } : [];
  });
  if (!bans.length) return;
  const prescribed = claims.flatMap((order) =>
    order.isConditional && !order.isOnOccasion ? [] : prescribedCommands(order).map((command) => ({ order, command })),
  );
  const index = new TermIndex(prescribed, ({ command }) => command);
  for (const { ban, banned } of bans) {
    for (const { order, command } of index.candidates(banned)) {
      if (!covers(banned, command) || isNarrowed(ban, banned, order, command)) continue;
      const isExact = command.length === banned.length && order.sentence.form !== "command" && ban.terms.length === 1;
      yield {
        a: ban,
        b: order,
        isCertain: isExact && order.polarity === "do" && !order.isOpen && !order.isConditional,
      };
    }
  }
}

/** Whether the ban has further words that narrow it to some uses of the command. */
function isNarrowed(ban: Claim, banned: string[], order: Claim, command: string[]): boolean {
  if (ban.words[0]?.kind === "code" && has(ban.words.at(-1), "forbidden")) return false;
  const harmless = [
    ...meaningsOf(COMMAND_FILLERS),
    ...command.slice(0, 2).flatMap((word) => meaningsOf(word)),
    ...ban.words.flatMap(({ text, meaning }) => (READER.test(text) ? meaning : [])),
    order.action ?? "",
    ...(ban.preferred ?? []),
  ];
  const further = without(ban.terms, harmless).filter((term) => !banned.join(" ").includes(term));
  return further.length > (ban.words.some(({ kind }) => kind === "code") ? 0 : 1);
}

function covers(banned: string[], command: string[]): boolean {
  const [program = "", ...args] = banned;
  if (program.startsWith("-")) return command.includes(program);
  // A ban on a bare tool, such as `pytest`, often asks for it to be run through a launcher.
  const isLaunched = args.length > 0 && command.indexOf(program) > 0;
  const [actual, ...rest] = isLaunched
    ? command.join(" ").replace(LAUNCHER, "").split(" ")
    : command.slice(command.findIndex((word) => !word.includes("=")));
  const isGlobal = rest.some((word) => word === "-g" || word === "--global");
  // `cargo test` may be banned because it runs everything, and `cargo test -p x` be the way to do it.
  const isNarrower =
    /test|build|check|lint|update/.test(args.join()) &&
    !args.some((word) => word.startsWith("-")) &&
    rest.filter((word) => !/^\.(\/\.\.\.)?$/.test(word)).length > args.length;
  return actual === program && args.every((word) => rest.includes(word)) && !isGlobal && !isNarrower;
}
