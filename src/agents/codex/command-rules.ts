// The `.rules` files that say which commands Codex may run outside its sandbox. They are Starlark, of which only calls
// of `prefix_rule` with literal arguments are read.
// https://developers.openai.com/codex/rules
import { excerpt } from "../../support/wording.ts";
import type { Document } from "../../syntax/document.ts";
import type { Span } from "../../syntax/span.ts";
import type { Power } from "../common/powers.ts";
import { DOES_NOT_START, type SetupFault, type SetupFile, type SetupFormat } from "../common/setup/format.ts";

const KINDS = new Map<string, Power["kind"]>([
  ["allow", "allow"],
  ["prompt", "ask"],
  ["forbidden", "deny"],
]);
const STRING_OR_COMMENT = /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|#.*/g;
const STRING = /(["'])_*\1/g;
/** Two words in a row, neither of them a keyword, which no Starlark has. */
const PROSE =
  /(?<!\w)(?!(?:def|return|for|in|if|elif|else|not|and|or|lambda)\b)[A-Za-z]+ (?!(?:for|in|if|else|not|and|or)\b)[A-Za-z]+/;

export const RULES_FORMAT: SetupFormat = {
  kind: "settings",
  paths: [".codex/rules/*.rules"],
  syntax: "text",
  rejection: DOES_NOT_START,
  faults,
  powers: ({ document }) =>
    document.parsed(readRules).flatMap(({ at, command, decision }): Power[] => {
      const kind = KINDS.get(decision?.text ?? "allow");
      if (!kind || !command) return [];
      return [
        { kind, name: command, at, access: { action: "run", target: `${command} *` }, restricts: kind !== "allow" },
      ];
    }),
};

interface CommandRule {
  at: Span;
  /** The words of its pattern, with `|` between the choices for one. Empty if they are computed. */
  command: string;
  decision: { text: string; at: Span } | undefined;
}

function faults({ document }: SetupFile): SetupFault[] {
  const prose = PROSE.exec(document.parsed(maskOf));
  if (prose) {
    const [reason, help] = [
      "this is not Starlark, the language of .rules files",
      "Keep only calls of `prefix_rule` in a .rules file, and move instructions to AGENTS.md.",
    ];
    return [{ at: document.lineAt(prose.index), subject: "syntax", outcome: DOES_NOT_START, reason, help }];
  }
  return document.parsed(readRules).flatMap(({ command, decision }) => {
    if (!decision || KINDS.has(decision.text)) return [];
    const [reason, help] = [`"${excerpt(decision.text)}" is not a decision`, "Write allow, prompt or forbidden."];
    return [{ at: decision.at, subject: `decision ${command}`, outcome: DOES_NOT_START, reason, help }];
  });
}

/** The text with the same offsets, without comments, and with `_` for each character inside a string. */
function maskOf({ text }: Document): string {
  return text.replace(STRING_OR_COMMENT, (token) =>
    token.startsWith("#") || token.length < 2 ? " ".repeat(token.length) : `"${"_".repeat(token.length - 2)}"`,
  );
}

function readRules(document: Document): CommandRule[] {
  const calls = document.limitedMatches(/\bprefix_rule\s*\([^()]*\)/g, "rules", document.parsed(maskOf));
  return calls.map(({ 0: call, index }) => {
    const textAt = (offset: number, { length }: string): string =>
      document.text.slice(index + offset + 1, index + offset + length - 1);
    const list = /(?<=\bpattern\s{0,9}=\s{0,9}\[)(?:[\s,]|"_*"|\[[\s,"_]*\])*(?=\])/.exec(call);
    const parts = [...(list?.[0] ?? "").matchAll(/"_*"|\[[^\]]*\]/g)].map((part) =>
      Array.from(part[0].matchAll(STRING), (word) =>
        textAt((list?.index ?? 0) + part.index + word.index, word[0]),
      ).join("|"),
    );
    const decision = /(?<=\bdecision\s{0,9}=\s{0,9})"_*"/.exec(call) ?? undefined;
    const start = index + (decision?.index ?? 0);
    return {
      at: document.span(index, index + "prefix_rule".length),
      // A decision that is computed is not known to be the default one.
      command: decision || !/\bdecision\b/.test(call) ? parts.join(" ") : "",
      decision: decision && {
        text: textAt(decision.index, decision[0]),
        at: document.span(start, start + decision[0].length),
      },
    };
  });
}
