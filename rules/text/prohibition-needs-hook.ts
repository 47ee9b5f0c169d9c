import { claudeCode } from "../../src/agents/claude/agent.ts";
import { loadsFor } from "../../src/context/graph.ts";
import {
  denyingRule,
  guardingRule,
  permissionsOf,
  type PermissionRule,
} from "../../src/agents/claude/settings/permissions.ts";
import { LOADABLE_EXTENSIONS } from "../../src/agents/claude/tables.ts";
import type { Load } from "../../src/agents/common/agent.ts";
import { stringsOf, valueOf } from "../../src/syntax/data.ts";
import { bannedCommand, prescribedCommands } from "../../src/prose/compare/commands.ts";
import { PROGRAMS } from "../../src/prose/data/choices.ts";
import type { Instruction } from "../../src/prose/instruction.ts";
import { has, wordsOf, type Word } from "../../src/prose/lexicon.ts";
import { isContent, isLight } from "../../src/prose/terms.ts";
import type { Project } from "../../src/context/project.ts";
import { lazy, uniqueBy } from "../../src/support/collections.ts";
import { extensionOf, joinPath } from "../../src/support/paths.ts";
import { escapeRegExp } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

interface Prohibition {
  tool: "Bash" | "Edit" | "Read";
  /** The command or the path. */
  target: string;
  /** The deny rule for it. */
  rule: string;
  /** It holds only in some cases, which a deny rule cannot tell. */
  isPartial: boolean;
}

/** No banned command has more words. The limit keeps the time linear. */
const MOST_WORDS = 20;
/** Files that are often banned and seldom in the repository. */
const PRIVATE_FILE = /^\.(env|git|\w*rc$|ssh|aws)|\.(db|sqlite|pem|key|tfvars|tfstate)$/;
/** Extensions that are also the names of members in code, as in `process.env` and `console.log`. */
const MEMBER = /\.(env|log|config|conf|text|properties|diff|patch|for|cmd|make|org)$/;

export default defineRule({
  id: "prohibition-needs-hook",
  severity: "advice",
  summary: "Instructions ban a command or a path, but nothing enforces the ban",
  explanation: `The model can overlook an instruction, above all late in a long conversation. A deny rule cannot be overlooked,
and costs no tokens. The rule reports a ban on a command, or on editing or reading a path, that no deny or ask rule covers
and that no \`PreToolUse\` hook or its script mentions. It gives the rule to paste.

A deny rule holds for the whole project. So a command is not reported if its ban loads only for some folder or files, or if
the rule would block a command that another instruction prescribes. Nor is permission to skip a command, or a name in code
such as \`process.env\`.`,
  examples: () => {
    const ban = { "CLAUDE.md": "Never run `git push --force`.\n" };
    return {
      bad: ban,
      good: { ...ban, ".claude/settings.json": '{ "permissions": { "deny": ["Bash(git push --force *)"] } }\n' },
    };
  },
  *check(project) {
    const { claude, directions } = project;
    const rules = lazy(() => Object.values(permissionsOf(claude.settings)).flat());
    const guards = lazy(() => guardsOf(project));
    const prescribed = lazy(
      () => new Set(directions.all().flatMap(({ claim }) => prescribedCommands(claim).flatMap(startsOf))),
    );
    const canBeDenied = ({ tool, target }: Prohibition, loads: readonly Load[]): boolean =>
      tool === "Bash"
        ? loads.some(({ when, folder }) => when === "always" && !folder) && !prescribed().has(target.toLowerCase())
        : loads.length > 0 && isPath(project, target);
    const bans = directions.all().flatMap(({ claim, source }) => {
      const prohibition = prohibitionOf(claim);
      return prohibition &&
        canBeDenied(prohibition, loadsFor(claudeCode, source)) &&
        !isEnforced(prohibition, rules(), guards())
        ? [{ ...prohibition, span: claim.sentence.span }]
        : [];
    });
    for (const { span, target, rule, isPartial } of uniqueBy(bans, (ban) => ban.rule)) {
      const paste = `${JSON.stringify(rule)} to permissions.${isPartial ? "ask" : "deny"} in .claude/settings.json`;
      yield {
        at: span,
        subject: rule,
        message: `Nothing enforces this ban on \`${target}\``,
        help: isPartial
          ? `Add ${paste}, or check the case in a PreToolUse hook.`
          : `Add ${paste}. The agent cannot overlook a deny rule, and it costs no tokens.`,
      };
    }
  },
});

/** "git", "git push" and "git push origin" for `git push origin`. A deny rule for any of them would block it. */
function startsOf(command: readonly string[]): string[] {
  return command.slice(0, MOST_WORDS).map((_, index) => command.slice(0, index + 1).join(" "));
}

function prohibitionOf(instruction: Instruction): Prohibition | undefined {
  const { polarity, words, action, terms, sentence, isOpen, isConditional, isContrast } = instruction;
  if (polarity !== "never" || isContrast) return undefined;
  // "Skip X" reads as a ban, but only says that X is not needed.
  if (
    wordsOf(sentence.text).some(({ meaning }) => meaning === "skip") &&
    !words.some(({ meaning }) => meaning === "skip")
  )
    return undefined;
  // In "`docs/`: never edit the translations", the label is not what is banned.
  if (words[0]?.kind === "code" && words.slice(1).some(isSpecific)) return undefined;
  // Words are kept in lower case, and a rule needs them as they were written.
  const asWritten = (text: string): string =>
    new RegExp(text.replace(/\W/g, "\\$&"), "i").exec(sentence.text)?.[0] ?? text;
  const command = bannedCommand(instruction);
  if (command && command.join() !== "git" && PROGRAMS.includes(command[0] ?? "")) {
    const target = asWritten(command.join(" "));
    const isPartial = isOpen || isConditional || terms.length > (words.some(({ kind }) => kind === "code") ? 1 : 2);
    return /[<>{}…]|\.\.\./.test(target) ? undefined : { tool: "Bash", target, rule: `Bash(${target} *)`, isPartial };
  }
  const tool = action === "edit" ? "Edit" : action === "read" ? "Read" : undefined;
  const index = words.findIndex(({ kind, text }) => kind === "code" && /^[\w*.-]*[./][\w*./-]*$/.test(text));
  const between = words.slice(0, Math.max(index, 0)).filter(isSpecific);
  const path = words[index];
  if (!tool || !path || between.length) return undefined;
  const target = asWritten(path.text).replace(/^\.(?!env|git|npmrc)[a-z]+$/, "*$&");
  return {
    tool,
    target,
    rule: `${tool}(${target.replace(/\/$/, "/**")})`,
    isPartial: isOpen || isConditional || words.slice(index).some((word) => has(word, "place")),
  };
}

/** True if a dotted name is a file or a pattern of files, and not a name in code such as `sys.argv`. */
function isPath({ snapshot }: Project, target: string): boolean {
  const name = target.replace(/^\*(?=\.)/, "");
  if (/[/*]/.test(name) || PRIVATE_FILE.test(name)) return true;
  if (LOADABLE_EXTENSIONS.has(extensionOf(`x${name}`)) && !MEMBER.test(name)) return true;
  return name.length < 256 && snapshot.some(new RegExp(`${name.startsWith(".") ? "" : "(^|/)"}${escapeRegExp(name)}$`));
}

function isSpecific(word: Word): boolean {
  const general = ["edit", "read", "file", "manually", "directly", "directory", "generate"];
  return isContent(word) && !isLight(word) && !general.includes(word.meaning);
}

/** The command and script of each PreToolUse hook. */
function guardsOf({ setup, open }: Project): string[] {
  const guards = setup.hooks().filter(({ set, event }) => set.host === "settings" && event.key === "PreToolUse");
  return guards.map(({ set, handler, scripts }) => {
    const fields = ["command", "args", "prompt", "if"]
      .flatMap((key) => stringsOf(valueOf(handler, key)))
      .map(({ value }) => value);
    const texts = scripts.flatMap((use) => setup.findScript(use, set) ?? []).map((path) => open(path).text);
    return [...fields, ...texts].join("\n").toLowerCase();
  });
}

function isEnforced({ tool, target }: Prohibition, rules: PermissionRule[], guards: string[]): boolean {
  const rule =
    tool === "Bash"
      ? (denyingRule(rules, target) ?? denyingRule(rules, `${target} x`))
      : guardingRule(rules, tool, joinPath("", target.replace(/\*+/g, "x")));
  const keywords = target.toLowerCase().match(/[a-z\d]{2,}/g) ?? [];
  return rule !== undefined || guards.some((text) => keywords.slice(-2).every((keyword) => text.includes(keyword)));
}
