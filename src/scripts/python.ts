// Outlines a Python script from its statements and their indentation. Only the usual ways to write each thing are followed.
import { groupBy } from "../support/collections.ts";
import { readObject } from "./object-literal.ts";
import { kindOfText, type Branch, type Exit, type FieldRead, type Outline, type Print } from "./outline.ts";

interface Statement {
  start: number;
  indent: number;
  /** Its source, with spaces in place of comments. */
  text: string;
}

const TOKEN =
  /#.*|("""|''')(?:\\[^]|[^\\])*?(?:\1|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?|\\\r?\n|[()[\]{};:\n]/g;
const BLOCK = /^(if|elif|else|for|while|try|except|finally|with|def|class|async|match|case)\b/;
const EXIT = /^(?:(?:sys\.|os\._)?exit|raise SystemExit)\((.*)\)$/s;
/** `.get("name")`, `.get("name", {})` or `["name"]`. */
const ACCESS = String.raw`(?:\.get\(\s*["']\w+["'](?:,\s*\{\})?\)|\[["']\w+["']\])`;
const DICT_CALL = /^json\.dumps\(dict\(([^()]*)\)\)$/;
const MOST_EXITS_IN_A_TRY = 100;
/** The modules that hooks usually import, none of which is the project's own. */
const STANDARD =
  /^(__future__|argparse|collections|dataclasses|datetime|fnmatch|glob|hashlib|json|logging|os|pathlib|re|shlex|shutil|subprocess|sys|time|typing)$/;

export function outlinePython(source: string): Outline {
  const statements = statementsOf(source);
  const assigned = groupBy(statements, ({ text }) => /^(\w+)\s*(?::[^=]*)?=(?!=)/.exec(text)?.[1]);
  /** What a variable is given, if that happens in one place only. An empty default does not count. */
  const valueOf = (name: string): string | undefined => {
    const values = (assigned.get(name) ?? []).slice(0, 5).map(({ text }) => text.replace(/^[^=]*=\s*/, ""));
    const [only, other] = values.filter((value) => value !== "{}" && value !== "None");
    return other ? undefined : only;
  };
  const variables = statements.flatMap(({ text, start }) =>
    Array.from(text.matchAll(/\b(?:environ(?:\.get\(|\[)|getenv\()\s*["'](\w+)["'](\]\s*=(?!=))?/g), (match) => ({
      ...{ name: match[1] ?? "", isSet: !!match[2] },
      ...{ start: start + match.index, end: start + match.index + match[0].length },
    })),
  );
  const set = new Set(variables.flatMap(({ name, isSet }) => (isSet ? name : [])));
  return {
    branches: branchesOf(statements, valueOf),
    reads: readsIn(statements, valueOf),
    variables: variables.filter(({ name }) => !set.has(name)),
    argument: /stdin|\binput\(|fileinput|\((0|"\/dev)/.test(source) ? undefined : argumentIn(statements),
    delegates: statements.some(({ text }) => !STANDARD.test(/^(?:import|from) +(\.|\w+)/.exec(text)?.[1] ?? "os")),
  };
}

/** A block's header is a statement of its own, also where the body follows on the same line. */
function statementsOf(source: string): Statement[] {
  const code = source.replace(TOKEN, (token) => (token.startsWith("#") ? " ".repeat(token.length) : token));
  const statements: Statement[] = [];
  let [start, depth] = [0, 0];
  let indent: number | undefined;
  for (const { 0: token, index } of `${code}\n`.matchAll(TOKEN)) {
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
    if (depth > 0 || !"\n;:".includes(token)) continue;
    const lead = Math.max(code.slice(start, Math.min(index, start + 200)).search(/\S/), 0);
    if (token === ":" && !BLOCK.test(code.slice(start + lead, start + lead + 10))) continue;
    const text = code.slice(start, index).trim();
    indent ??= lead;
    if (text) statements.push({ start: start + lead, indent, text });
    indent = token === "\n" ? undefined : indent + Number(token === ":");
    start = index + 1;
  }
  return statements;
}

function branchesOf(statements: Statement[], valueOf: (name: string) => string | undefined): Branch[] {
  const top = { indent: -1, owner: "", branch: { condition: "", handlesError: false, steps: [] } as Branch };
  const [branches, open] = [[top.branch], [top]];
  // With `sys.exit(main())`, each `return` of `main` is an exit.
  const exiting = new Set(statements.flatMap(({ text }) => /^(\w+)\(\)$/.exec(EXIT.exec(text)?.[1] ?? "")?.[1] ?? []));
  const defined = new Set(statements.flatMap(({ text }) => /^def (\w+)/.exec(text)?.[1] ?? []));
  const mentions = groupBy(
    statements.flatMap(({ text }) => text.match(/\w+/g) ?? []),
    (word) => word,
  );
  const helpers = helpersIn(statements);
  const catchesErrors = statements.some(({ text }) =>
    /^except\b(?!.*JSONDecodeError\W*(as \w+)?$)|excepthook|suppress\(/.test(text),
  );
  const exits: Exit[] = [];
  /** By its indent, the exits in the latest `try` that no handler has caught yet, or where they start in `exits`. */
  const tried = new Map<number, number | Exit[]>();
  for (const [index, { start, indent, text }] of statements.entries()) {
    while (indent <= (open.at(-1) ?? top).indent) open.pop();
    const { branch, owner } = open.at(-1) ?? top;
    const range = { start, end: start + text.length };
    const code = EXIT.exec(text)?.[1] ?? (exiting.has(owner) ? /^return\b(.*)/s.exec(text)?.[1] : undefined);
    const printed = /^(?:print|sys\.std(?:out|err)\.write|json\.dump)\((.*)\)$/s
      .exec(text)?.[1]
      ?.trim()
      .replace(DICT_CALL, asLiteral);
    const [, helper = "", given = ""] = /^(\w+)\((.*)\)$/s.exec(text) ?? [];
    if (text === "try") tried.set(indent, exits.length);
    else if (text.startsWith("except")) {
      const from = tried.get(indent) ?? [];
      const inside = typeof from === "number" ? exits.slice(Math.max(from, exits.length - MOST_EXITS_IN_A_TRY)) : from;
      const catchesExit = /^except$|\b(SystemExit|BaseException)\b/.test(text);
      tried.set(indent, catchesExit ? [] : inside);
      if (catchesExit) catchExits(inside, statements.slice(index + 1, index + 3), indent);
    }
    if (BLOCK.test(text)) {
      const name = /^def (\w+)/.exec(text)?.[1];
      const handlesError = branch.handlesError || text.startsWith("except");
      const inner = text === "try" ? branch : { condition: name ?? text, handlesError, steps: [] };
      if (inner !== branch) branches.push(inner);
      open.push({ indent, owner: name ?? owner, branch: inner });
    } else if (code !== undefined) {
      const steps = defined.has(code.slice(0, -2)) ? [] : exitSteps((valueOf(code.trim()) ?? code).trim(), range);
      branch.steps.push(...steps);
      // No handler catches a `return`, or `os._exit`.
      if (!/^(return|os)/.test(text)) exits.push(...steps.filter((step) => step.kind === "exit"));
    } else if (/^raise \w+\(/.test(text) && !catchesErrors) {
      branch.steps.push(
        { kind: "print", ...range, text, toStderr: true, value: "text" },
        { kind: "exit", ...range, code: 1, isThrown: true },
      );
    } else if (helpers.has(helper)) {
      branch.steps.push({
        kind: "print",
        ...range,
        text: given,
        toStderr: false,
        value: readObject(given) ?? "unknown",
      });
    } else if (printed !== undefined && !helpers.has(owner)) {
      const notJson = text.startsWith("print") ? readObject(printed) : undefined;
      const dumped =
        (text.startsWith("json") ? /^(\{.*\}|\w+)\s*,\s*sys\.std/s : /^json\.dumps\(\s*(\{.*\}|\w+)[^{}]*\)/s).exec(
          printed,
        )?.[1] ?? "";
      // An object in a variable counts if nothing else touches that variable.
      const object = readObject(mentions.get(dumped)?.length === 2 ? (valueOf(dumped) ?? "") : dumped);
      const value = notJson
        ? "text"
        : (object ?? (/^f?["']/.test(printed) ? kindOfText(printed.replace(/^f?["']+/, "")) : "unknown"));
      if (!/\bfile=(?!sys\.)/.test(text))
        branch.steps.push({
          kind: "print",
          ...range,
          text: printed,
          toStderr: /\bstderr\b/.test(text),
          value,
          notJson,
        });
    }
  }
  return branches;
}

/** `dict(a=1)` as `{"a": 1}`. */
function asLiteral(_: string, fields: string): string {
  return `json.dumps({${fields.replace(/(^|,)\s*(\w+)=/g, '$1"$2":')}})`;
}

/** `first` and `second` are the statements after the header of a handler that catches these exits. */
function catchExits(exits: readonly Exit[], [first, second]: Statement[], indent: number): void {
  if (first?.text === "raise") return;
  const goesOn = /^(pass|(sys\.)?exit\(0?\))$/.test(first?.text ?? "") && (!second || second.indent <= indent);
  for (const exit of exits)
    Object.assign(
      exit,
      goesOn ? { code: 0, swallowed: exit.code === 2 ? "handler" : exit.swallowed } : { code: undefined },
    );
}

/** The functions that only print their one parameter as JSON, and are called only in statements of their own. */
function helpersIn(statements: Statement[]): Set<string> {
  const names = statements.flatMap(({ text, indent }, index) => {
    const [, name = "", parameter] = /^def (\w+)\((\w+)(:[^,]*)?\)/.exec(text) ?? [];
    const body = statements.slice(index + 1, index + 4);
    const end = body.findIndex((each) => each.indent <= indent);
    const [first, ...rest] = body.slice(0, end < 0 ? undefined : end).map((each) => each.text);
    const printed = /^print\(json\.dumps\((\w+)[^()]*\)\)$/.exec(first ?? "")?.[1];
    return name && printed === parameter && rest.length < 2 && rest.every((each) => /^sys\.exit\(0?\)$/.test(each))
      ? name
      : [];
  });
  const usedOtherwise = new Set(
    statements.flatMap(({ text }) => text.replace(/^(def )?\w+\(/, "").match(/\w+(?=\()/g) ?? []),
  );
  return new Set(names.filter((name) => !usedOtherwise.has(name)));
}

function argumentIn(statements: Statement[]): Outline["argument"] {
  const use = statements.find(({ text }) => text.includes("sys.argv[1]"));
  return use && { start: use.start, end: use.start + use.text.length };
}

/** With a text in place of a number, Python prints it and exits with 1. */
function exitSteps(code: string, range: { start: number; end: number }): (Print | Exit)[] {
  const choices = /^(\d) if .* else (\d)$/s.exec(code)?.slice(1);
  if (choices)
    return choices
      .sort()
      .reverse()
      .flatMap((choice) => exitSteps(choice, range));
  if (!/^f?["']/.test(code)) return [{ kind: "exit", ...range, code: /^\d*$/.test(code) ? Number(code) : undefined }];
  return [
    { kind: "print", ...range, text: code, toStderr: true, value: "text" },
    { kind: "exit", ...range, code: 1 },
  ];
}

function readsIn(statements: Statement[], valueOf: (name: string) => string | undefined): FieldRead[] {
  const keysIn = (text: string): string[] => Array.from(text.matchAll(/["'](\w+)["']/g), ([, key = ""]) => key);
  const parameters = new Set(
    statements.flatMap(({ text }) => (/^(def|for|with)\b/.test(text) && text.match(/\w+(?![\w.[])/g)) || []),
  );
  const isStdin = (value = ""): boolean => {
    const argument = /^json\.loads?\(([\w.()]+)( or ["']\{\}["'])?\)( if .* else \{\})?$/.exec(value)?.[1] ?? "";
    return /^sys\.stdin\b/.test(valueOf(argument) ?? argument);
  };
  const alias = new RegExp(String.raw`^(\w+)(${ACCESS})(?: or \{\})?$`);
  /** The path in the input that a variable, or the call that parses stdin, stands for. */
  const pathOf = (name: string): string[] | undefined => {
    const value = valueOf(name) ?? name;
    if (isStdin(value)) return parameters.has(name) ? undefined : [];
    const [, owner = "", access = ""] = alias.exec(value) ?? [];
    return isStdin(valueOf(owner)) ? keysIn(access) : undefined;
  };
  const read = new RegExp(
    String.raw`(?<![\w.])(json\.load\(sys\.stdin\)|\w+)(?=\.get\(|\[)(${ACCESS}*(?:\.get\(\s*["']\w+["'])?)`,
    "g",
  );
  return statements.flatMap(({ text, start }) =>
    Array.from(text.matchAll(read)).flatMap(({ 0: all, 1: name = "", 2: access = "", index }) => {
      const from = access ? pathOf(name) : undefined;
      return from ? { start: start + index, end: start + index + all.length, path: [...from, ...keysIn(access)] } : [];
    }),
  );
}
