// What keeps a file of a `setup` table from working.
import { uniqueBy } from "../../../support/collections.ts";
import { excerpt, listOf, words } from "../../../support/wording.ts";
import { fieldsOf, itemsOf, stringOf, stringsOf, valueOf, type Data, type SyntaxFault } from "../../../syntax/data.ts";
import { faultsOf } from "../../../syntax/schema.ts";
import { startOf } from "../../../syntax/span.ts";
import { isServer, serversIn } from "../programs.ts";
import type { Check, KeyTable, ServerFormat, SetupFault, SetupFile, SetupFormat } from "./format.ts";
import { hookFaults } from "./hooks.ts";
import { meantBy, SAME_TOOLS } from "./names.ts";
import { fieldsAt, parsedOf, valueAt } from "./read.ts";

const IGNORED = { effect: "ignores this setting" };

const YAML = [
  "its front matter is not valid YAML",
  "Put the value between quotes, or correct the indentation.",
] as const;
const SYNTAXES: Record<SetupFormat["syntax"], readonly [reason: string, help: string]> = {
  json: ["this is not valid JSON", "Correct the syntax. Comments and trailing commas are not allowed."],
  "json-with-comments": [
    "this is not valid JSON",
    "Correct the syntax. Comments are allowed, trailing commas are not.",
  ],
  jsonc: ["this is not valid JSON", "Correct the syntax."],
  toml: ["this is not valid TOML", "Correct the syntax."],
  "front-matter": YAML,
  "lenient-front-matter": YAML,
};

/** Those that lead to the format's `rejection` have that very object as their outcome. */
export function faultsIn(file: SetupFile): SetupFault[] {
  const { document, format } = file;
  const { rejection, schema, checks = [], keys, hooks, servers } = format;
  // An empty file is a placeholder that loses nothing, and `encoding` reports one that is not UTF-8.
  if (!document.isUtf8 || !document.text.trim()) return [];
  if (rejection && format.rejectsByteOrderMark && document.start) {
    const [reason, help] = ["the file starts with a byte order mark", "Save it as UTF-8 without one."];
    return [{ at: startOf(document.path), subject: "syntax", outcome: rejection, reason, help }];
  }
  const { data, fault } = parsedOf(file);
  if (!data) return fault ? syntaxFaults(format, fault) : [];
  const faults = [
    ...(format.faults?.(file) ?? []),
    ...(keys ? keyFaults(data, keys, format) : []),
    ...[...(rejection && schema ? [{ schema, outcome: rejection }] : []), ...checks].flatMap((check) =>
      breaches(data, check),
    ),
    ...toolFaults(data, format),
    ...(hooks ? hookFaults(file, hooks) : []),
    ...(servers ? serverFaults(data, servers) : []),
  ];
  // Where several tables find fault with one place, a rejection says the most.
  const ranked = [...faults.filter(({ outcome }) => outcome === rejection), ...faults];
  return uniqueBy(
    uniqueBy(ranked, ({ at }) => at.start),
    ({ subject }) => subject,
  );
}

function syntaxFaults({ syntax, rejection }: SetupFormat, { message, span }: SyntaxFault): SetupFault[] {
  const [reason, help] = SYNTAXES[syntax];
  return rejection
    ? [{ at: span, subject: "syntax", outcome: rejection, reason: `${reason} (${excerpt(message)})`, help }]
    : [];
}

function breaches(data: Data, { schema, outcome, help }: Check): SetupFault[] {
  return faultsOf(schema(), data, "the file").map(({ at, path, reason }) => ({
    ...{ at, subject: path, outcome, reason },
    help: help ?? (reason.endsWith("is missing") ? "Add it." : "Correct the value."),
  }));
}

function keyFaults(data: Data, { known, instead = {}, isClosed }: KeyTable, format: SetupFormat): SetupFault[] {
  const outcome = (isClosed && format.rejection) || IGNORED;
  const top = words(known[""] ?? "");
  const renamed = Object.entries(instead).flatMap(([wrong, right]) =>
    fieldsAt(data, wrong)
      // Beside the right key, a wrong one is there for another client, or for an older one.
      .filter(
        ({ path }) =>
          isClosed || !valueAt(data, right.replace("*", path.split(".")[wrong.split(".").indexOf("*")] ?? "")),
      )
      .map(({ keySpan, path }) => ({
        ...{ at: keySpan, subject: path, outcome, reason: `it has no key \`${excerpt(path)}\`` },
        help: `Write \`${right.replace("*", "NAME")}\`.`,
      })),
  );
  const unknown = Object.entries(known).flatMap(([table, list]) => {
    const names = words(list);
    return fieldsAt(data, table).flatMap((parent) =>
      fieldsOf(parent.value).flatMap(({ key, keySpan }): SetupFault[] => {
        if (names.includes(key)) return [];
        const place = { at: keySpan, subject: parent.path ? `${parent.path}.${key}` : key, outcome };
        const meant = meantBy(key, names);
        const reason = `it has no key \`${excerpt(place.subject)}\``;
        if (meant && !valueOf(parent.value, meant)) return [{ ...place, reason, help: `Write \`${meant}\`.` }];
        if (top.includes(key) && !valueOf(data, key)) return [{ ...place, ...belowTable(key, parent.path, format) }];
        return isClosed ? [{ ...place, reason, help: `Remove it. The keys are ${listOf(names, 20)}.` }] : [];
      }),
    );
  });
  return [...renamed, ...unknown];
}

/** The wording for a key that belongs at the top of the file. */
export function belowTable(key: string, table: string, { syntax }: SetupFormat): Pick<SetupFault, "reason" | "help"> {
  return syntax === "toml"
    ? {
        reason: `${key} stands below the header [${excerpt(table)}], so it belongs to that table`,
        help: "Move it above the first header.",
      }
    : { reason: `\`${key}\` stands inside \`${excerpt(table)}\``, help: "Move it to the top level." };
}

/** The entries of a subagent's tools that are another client's names, or misspelt. */
function toolFaults(data: Data, { tools }: SetupFormat): SetupFault[] {
  if (!tools?.names || !tools.outcome) return [];
  const known = words(tools.names);
  const wrong = stringsOf(valueOf(data, tools.key)).flatMap(({ value, span }) =>
    value.split(",").flatMap((entry) => {
      const meant = meantBy(entry.trim(), known, SAME_TOOLS);
      return meant ? [{ name: `\`${excerpt(entry)}\``, meant: `\`${meant}\``, span }] : [];
    }),
  );
  const [first] = wrong;
  if (!first) return [];
  const reason = `it has no tool called ${listOf(
    wrong.map(({ name }) => name),
    6,
  )}`;
  const help = `Write ${listOf([...new Set(wrong.map(({ meant }) => meant))], 6)}.`;
  return [{ at: first.span, subject: "tool names", outcome: tools.outcome, reason, help }];
}

function serverFaults(data: Data, { under, schema, takesBareCommand, isRecorded = false }: ServerFormat): SetupFault[] {
  const own = under.flatMap((path) => fieldsAt(data, path));
  const servers = own.flatMap(({ value }) => serversIn(value));
  const names = new Set(servers.map(({ key }) => key));
  const misplaced = [
    "mcpServers",
    "mcp_servers",
    "mcp-servers",
    "mcpservers",
    "servers",
    "mcp",
    "mcp.servers",
    "mcp_server",
  ]
    .filter((path) => !under.includes(path))
    .flatMap((path) => fieldsAt(data, path))
    .filter(({ value }) => fieldsOf(value).some((field) => isServer(field) && !names.has(field.key)));
  const none = { effect: "does not load these MCP servers", isRecorded };
  return [
    ...misplaced.map(({ keySpan, path }) => ({
      ...{ at: keySpan, subject: path, outcome: none, reason: `it reads them from \`${under[0]}\`` },
      help: `Write \`${under[0]}\` in place of \`${path}\`.`,
    })),
    ...own
      .filter(({ value }) => itemsOf(value).length)
      .map(({ keySpan, path }) => ({
        ...{ at: keySpan, subject: path, outcome: none, reason: `\`${path}\` is a list` },
        help: "Give each server its name as its key.",
      })),
    ...servers.flatMap(({ key, keySpan, value }): SetupFault[] => {
      const outcome = { effect: `cannot start the MCP server \`${excerpt(key)}\``, isRecorded };
      const [invalid] = schema ? faultsOf(schema(), value, "its entry") : [];
      if (invalid) {
        const at = invalid.reason.endsWith("missing") ? keySpan : invalid.at;
        const help = "A local server has a `command`, and a remote one a `url`. Correct the entry.";
        return [{ at, subject: `server ${key} ${invalid.path}`, outcome, reason: invalid.reason, help }];
      }
      const command = valueOf(value, "command");
      if (!takesBareCommand || !command || !/^[\w.-]+ +\S/.test(stringOf(command) ?? "")) return [];
      const [reason, help] = ["all of `command` is taken for the name of a program", "Move the arguments into `args`."];
      return [{ at: command.span, subject: `server ${key} command`, outcome, reason, help }];
    }),
  ];
}
