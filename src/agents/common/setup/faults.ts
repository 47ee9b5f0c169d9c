// What keeps a file of a `setup` table from working.
import { uniqueBy } from "../../../support/collections.ts";
import { excerpt, listOf, words } from "../../../support/wording.ts";
import { stringsOf, valueOf, type Data, type SyntaxFault } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import { faultsOf } from "../../../syntax/schema.ts";
import { startOf } from "../../../syntax/span.ts";
import type { Check, SetupFault, SetupFile, SetupFormat } from "./format.ts";
import { hookFaults } from "./hooks.ts";
import { keyFaults } from "./keys.ts";
import { meantBy, SAME_TOOLS } from "./names.ts";
import { parsedOf } from "./read.ts";
import { serverFaults } from "./servers.ts";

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
  text: ["", ""],
  toml: ["this is not valid TOML", "Correct the syntax."],
  "front-matter": YAML,
  "lenient-front-matter": YAML,
};

/** The faults of one file. For those that make the client reject it, `outcome` is the same object as the format's `rejection`. */
export function faultsIn(file: SetupFile): SetupFault[] {
  const { document, format } = file;
  const { rejection, schema, checks = [], keys, hooks, servers } = format;
  // `encoding` reports such a file.
  if (!document.isUtf8) return [];
  if (rejection && format.rejectsByteOrderMark && document.start) {
    const [reason, help] = ["the file starts with a byte order mark", "Save it as UTF-8 without one."];
    return [{ at: startOf(document.path), subject: "syntax", outcome: rejection, reason, help }];
  }
  const { data, fault } = parsedOf(file);
  if (!data) return fault ? syntaxFaults(format, fault) : [];
  const rejected = rejection && schema ? breaches(data, { schema, outcome: rejection }) : [];
  if (rejection && rejected.length && isBare(data, format)) {
    const [reason, help] = [
      "it has no front matter at its very top",
      "Start the file with front matter between two lines of `---`. If it is only a document, move it out of this folder.",
    ];
    // Such a file is often a document that was never meant to load.
    return [
      { at: startOf(document.path), subject: "front matter", outcome: { effect: rejection.effect }, reason, help },
    ];
  }
  const others = [
    ...(format.faults?.(file) ?? []),
    ...(keys ? keyFaults(data, keys, format) : []),
    ...checks.flatMap((check) => breaches(data, check)),
    ...toolFaults(data, format),
    ...(hooks ? hookFaults(file, hooks) : []),
    ...(servers ? serverFaults(data, servers) : []),
  ];
  // The schema knows the outcome, and the other tables know the cause, such as a key in the wrong table.
  const causes = new Map(
    others.toReversed().flatMap(
      (each) =>
        [
          [each.subject, each],
          [each.at.start, each],
        ] as [unknown, SetupFault][],
    ),
  );
  const explained = rejected.map((breach) => ({
    ...(causes.get(breach.subject) ?? causes.get(breach.at.start) ?? breach),
    outcome: breach.outcome,
  }));
  return uniqueBy(
    uniqueBy([...explained, ...others], ({ at }) => at.start),
    ({ subject }) => subject,
  );
}

/** Each reason for which the client rejects a file. */
export function rejectionsOf(format: SetupFormat, document: Document): SetupFault[] {
  const file = { format, document, path: document.path, folder: "", data: parsedOf({ format, document }).data };
  return faultsIn(file).filter(({ outcome }) => outcome === format.rejection);
}

function isBare(data: Data, { syntax }: SetupFormat): boolean {
  return syntax.endsWith("front-matter") && data.span.start === data.span.end;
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
    help: help ?? (reason.endsWith("is missing") ? "Add the missing key." : "Correct the value."),
  }));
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
  return [{ at: first.span, subject: tools.key, outcome: tools.outcome, reason, help }];
}
