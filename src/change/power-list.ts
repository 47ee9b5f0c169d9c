// Puts what a change lets the agent do into plain words.
import type { Access, Power } from "../agents/common/powers.ts";
import type { Project } from "../context/project.ts";
import { withoutPasswords } from "../secrets/passwords.ts";
import { redactorOf } from "../secrets/redact.ts";
import { looksRandom } from "../secrets/secret.ts";
import { groupBy, lazy } from "../support/collections.ts";
import { excerpt, listOf } from "../support/wording.ts";
import type { Change } from "./change.ts";
import { differencesOf, grantsOf, toolsGained, type PowerDifference } from "./powers.ts";

export interface ListedPower {
  agent: string;
  kind: Power["kind"];
  change: "added" | "edited" | "removed";
  name: string;
  message: string;
  file: string;
  /** Undefined for one that was removed. */
  line: number | undefined;
}

/** Puts a user's text into a message: redacted, shortened, and between backticks. */
export type Quote = (text: string | undefined) => string;

/** The value of such a variable is never shown, whatever it looks like. */
const SECRET_NAME = /KEY|TOKEN(?!S)|SECRET|PASS|PWD|AUTH|CREDENTIAL|COOKIE|HEADERS|SALT|DSN|WEBHOOK|(^|_)PAT($|_)/i;
const STARS = "********";
const VERBS = { run: "run", read: "read", edit: "edit", fetch: "fetch from", use: "use" };
const EVERYTHING = { run: "any command", read: "any file", edit: "any file", fetch: "any address", use: "any tool" };

export function powersGainedBy(change: Change): ListedPower[] {
  return listed(differencesOf(change), change.after, quoterOf(change.before, change.after));
}

export function powersGrantedBy(project: Project): ListedPower[] {
  return listed(grantsOf(project), project, quoterOf(project));
}

/** Secrets are taken out before a text is shortened. Those of an earlier state count too, as a removal quotes it. */
export function quoterOf(...projects: Project[]): Quote {
  const redact = lazy(() => redactorOf(projects.flatMap(({ documents }) => documents)));
  return (text = "") => `\`${excerpt(withoutPasswords(redact()(text.slice(0, 2000))), 200).replaceAll("`", "'")}\``;
}

/** Joins the differences of a hook that is for several tools into one, with the list of those tools. */
export function groupedByPlace(differences: readonly PowerDifference[]): [PowerDifference, string[]][] {
  const groups = groupBy(differences, (difference) => {
    const { agent, kind, name, at } = subjectOf(difference);
    return `${difference.isLost} ${agent.id} ${kind} ${name} ${at.start} ${at.file}`;
  });
  return [...groups.values()].flatMap(([first, ...rest]) =>
    first ? [[first, [first, ...rest].flatMap((each) => subjectOf(each).matcher ?? [])]] : [],
  );
}

function subjectOf(difference: PowerDifference): NonNullable<PowerDifference["after"]> {
  return difference.isLost ? difference.before : difference.after;
}

function listed(differences: PowerDifference[], { open }: Project, quote: Quote): ListedPower[] {
  return groupedByPlace(differences).map(([difference, matchers]) => {
    const { agent, kind, name, at, scope } = subjectOf(difference);
    const { isLost, before, after } = difference;
    const words = isLost ? lossInWords(before, after, matchers, quote) : gainInWords(before, after, matchers, quote);
    const note = after?.ignored ? ` (${isLost ? "" : "without effect: "}${after.ignored})` : "";
    const place =
      scope && kind !== "script"
        ? `In ${scope.title.replace(/`(.*)`/s, (_, own: string) => quote(own))}: ${words}`
        : words.charAt(0).toUpperCase() + words.slice(1);
    return {
      agent: agent.id,
      kind,
      change: isLost ? "removed" : before ? "edited" : "added",
      name: quote(name).slice(1, -1),
      message: place + note,
      file: at.file,
      line: isLost ? undefined : at.start ? open(at.file).positionAt(at.start).line : 1,
    };
  });
}

/** "run `npm test *`", or "read any file". */
export function accessInWords({ action, target }: Access, quote: Quote): string {
  return `${VERBS[action]} ${target === "*" ? EVERYTHING[action] : quote(target)}`;
}

/** "`PreToolUse` hook for `Bash`". */
export function hookInWords({ name }: Power, matchers: readonly string[], quote: Quote): string {
  const tools = matchers.filter((matcher) => matcher !== "*").map(quote);
  return `${quote(name)} hook${tools.length ? ` for ${listOf(tools, 8)}` : ""}`;
}

/** A variable's value, or stars if its name or its looks say that it is a secret. */
export function shownValue({ kind, name, value }: Power, quote: Quote): string {
  const isSecret =
    kind === "env" && value && (SECRET_NAME.test(name) || (/^[\w+/=-]+$/.test(value) && looksRandom(value, 20)));
  return quote(isSecret ? STARS : value);
}

export function lossInWords(before: Power, left: Power | undefined, matchers: readonly string[], quote: Quote): string {
  const { kind, name, access, value, effect } = before;
  if (kind === "hook")
    return `the ${hookInWords(before, matchers, quote)} no longer guards with ${quote(value)}${left && !left.ignored ? ", which now has no way to block" : ""}`;
  if (!access) return `${quote(name)} is no longer ${quote(value)}, which ${effect ?? "restricts the agent"}`;
  const outcome = kind === "ask" ? "no longer has to ask" : "is no longer forbidden";
  const rest = left?.kind === "ask" && !left.ignored ? ", and only has to ask" : "";
  return `the agent ${outcome} to ${accessInWords(access, quote)}${rest}: the ${kind} rule ${quote(name)} is gone`;
}

function gainInWords(before: Power | undefined, after: Power, matchers: readonly string[], quote: Quote): string {
  const { kind, name, access, value, effect, request, command } = after;
  const was = before && before.value !== value ? `, in place of ${shownValue(before, quote)}` : "";
  if (kind === "allow" && access) return `the agent may ${accessInWords(access, quote)} without asking: ${quote(name)}`;
  if (kind === "script") return `a hook runs the ${before ? "edited " : ""}script ${quote(name)}`;
  if (kind === "plugin") return `the plugin ${quote(name)} is switched on, with any hooks and servers that it has`;
  if (kind === "tools" && before) {
    const tools = toolsGained(before, after);
    return tools.includes("*")
      ? "its tools are no longer limited to a list"
      : `it gains the ${tools.length > 1 ? "tools" : "tool"} ${listOf(tools.map(quote), 20)}`;
  }
  if (kind !== "hook" && kind !== "mcp-server")
    return `${quote(name)} ${kind === "env" ? "is set to" : "has the value"} ${shownValue(after, quote)}${was}${effect ? `, which ${effect}` : ""}`;

  const what = kind === "hook" ? `a ${hookInWords(after, matchers, quote)}` : `the MCP server ${quote(name)}`;
  const keys = [...new Set(Object.keys({ ...before?.details, ...after.details }))];
  const others = keys.filter((key) => before?.details?.[key] !== after.details?.[key]).map(quote);
  const rest = others.length ? `, ${before ? "with a change to" : "and sets"} ${listOf(others, 8)}` : "";
  return `${what} ${command !== undefined ? "runs" : request ? "calls" : "uses"} ${quote(value)}${was}${rest}`;
}
