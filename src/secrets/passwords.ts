// A password need not look like a secret, so these are found by their place alone: in a command, a URL or under a key.
import type { Document } from "../syntax/document.ts";
import { looksRandom, PLACEHOLDER, type Secret } from "./secret.ts";

const NAME = /(?:password|passwd|_pwd|secret|token|api[-_]?key|[_?&]key)/.source;
/** What stands before a password in a command line. */
const IN_COMMAND = [
  `${NAME}=`,
  String.raw`--[\w-]{0,40}(?:password|secret|token|key)(?: (?!flag|option)|", ?)`,
  String.raw`\b(?:mysql|mariadb)[\w-]{0,20} [^\n"|;]{0,200}?(?<= )-p`,
  String.raw`\bsshpass -p ?`,
  String.raw`\bredis-cli [^\n"|;]{0,200}?(?<= )-a `,
  String.raw`\bcurl [^\n|;]{0,200}?(?<= )(?:-u|--user) \\?["']?[\w.@-]{1,100}:`,
].join("|");
const ELSEWHERE = String.raw`:\/\/[^\s/:@]{0,100}:(?=[^\s@/]{1,200}@)|${NAME}": ?(?=")`;
/** Between quotes, or up to the next space. A variable or a wildcard is no password. */
const VALUE =
  /(?:\\?["'](?<quoted>(?![$<*])[^\n"'\\]{1,200})(?=\\?["']|…|$)|(?<bare>[\w.+!%#^~-][\w.+!%*#^~=-]{0,200}))/.source;
const PASSWORD = new RegExp(`(?:(?<command>${IN_COMMAND})|${ELSEWHERE})${VALUE}`, "dgi");
const LOCAL = /\b(localhost|127\.0\.0\.1|docker|example)\b/;
const OTHER_MACHINE = /(?:-h ?|--host[ =]|HOST=|@|:\/\/)[\w-]+\.[\w.-]+/;

/** Puts stars in place of each password, and keeps the text's length. */
export function withoutPasswords(text: string): string {
  const parts: string[] = [];
  let done = 0;
  for (const { start, end } of passwordsIn(text)) {
    parts.push(text.slice(done, start), "*".repeat(end - start));
    done = end;
  }
  return parts.join("") + text.slice(done);
}

/** The passwords in the commands of a JSON file, such as permission rules, that are random or are for another machine. */
export function* byCommand(document: Document): Iterable<Secret> {
  const { text, path } = document;
  for (const { start, end, isInCommand } of /\.json[c5]?$/.test(path) ? passwordsIn(text) : []) {
    const value = text.slice(start, end);
    if (!isInCommand || value.length < 8 || PLACEHOLDER.test(value) || !/\d/.test(value) || !/[a-z]/i.test(value))
      continue;
    // The command is the JSON string around the password.
    const before =
      text
        .slice(Math.max(start - 300, 0), start)
        .split(/(?<!\\)"/)
        .at(-1) ?? "";
    const after = text.slice(end, end + 300).split(/(?<!\\)"/)[0] ?? "";
    const command = `${before} ${after}`;
    const isRandom = looksRandom(value, 11);
    if (
      /pass|pwd|mysql|mariadb|redis|curl/i.test(before) &&
      !LOCAL.test(command) &&
      (isRandom || OTHER_MACHINE.test(command))
    )
      yield { span: document.span(start, end), kind: "password", isCertain: true, mayBeExample: !isRandom };
  }
}

function passwordsIn(text: string): { start: number; end: number; isInCommand: boolean }[] {
  return Array.from(text.matchAll(PASSWORD), ({ groups, indices }) => {
    const [start = 0, end = 0] = indices?.groups?.quoted ?? indices?.groups?.bare ?? [];
    return { start, end, isInCommand: groups?.command !== undefined };
  });
}
