// The faults in Codex's settings and subagents that no table can express.
import { resolve } from "../../repo/resolve.ts";
import { childOf, folderOf, joinPath } from "../../support/paths.ts";
import { excerpt, listOf, words } from "../../support/wording.ts";
import { fieldOf, fieldsOf, itemsOf, stringsOf, valueOf, type Data } from "../../syntax/data.ts";
import { documentAt, type Sources } from "../../syntax/document-cache.ts";
import { parseToml } from "../../syntax/toml.ts";
import { DOES_NOT_START, type SetupFault, type SetupFile } from "../common/setup/format.ts";
import { belowTable, IGNORED } from "../common/setup/keys.ts";
import { fieldsAt } from "../common/setup/read.ts";
import { BYTES_KEY, CONFIG_FILE, NAMES_KEY, NOT_IN_PROJECTS, ONLY_AT_TOP } from "./keys.ts";

export function settingsFaults(file: SetupFile): SetupFault[] {
  const finders = [idleSettings, serversWithoutProgram, misnamedServers, fractionalSize];
  return [...strayKeys(file, file.data, ""), ...finders.flatMap((find) => find(file))];
}

/** Top-level keys that ended up in a table. In TOML a header owns every key below it, even after a blank line. */
function strayKeys(file: SetupFile, table: Data | undefined, path: string): SetupFault[] {
  const stray = words(ONLY_AT_TOP);
  return [table, ...itemsOf(table)].flatMap(fieldsOf).flatMap(({ key, keySpan, value }) => {
    const own = path ? `${path}.${key}` : key;
    // A profile is ignored as a whole, and a role's table may have such a key on purpose.
    if (/^(profiles?|agents\.[^.]+\..*)$/.test(own)) return [];
    if (!path || !stray.includes(key)) return strayKeys(file, value, own);
    return valueOf(file.data, key) && !/^(features|agents)$/.test(path)
      ? []
      : [{ at: keySpan, subject: own, outcome: IGNORED, ...belowTable(key, path, file.format) }];
  });
}

function idleSettings({ data }: SetupFile): SetupFault[] {
  const names = fieldOf(data, NAMES_KEY);
  const paths = stringsOf(names?.value).filter(({ value }) => value.includes("/"));
  const personal = fieldsOf(data).filter(({ key }) => words(NOT_IN_PROJECTS).includes(key));
  return [
    ...paths.map(({ value, span }) => ({
      ...{ at: names?.keySpan ?? span, subject: `${NAMES_KEY} ${value}`, outcome: IGNORED },
      reason: `the fallback ${excerpt(value)} is a path, and only plain file names count`,
      help: "Make AGENTS.md a link to that file.",
    })),
    ...personal.slice(0, 1).map(({ keySpan }) => ({
      // The client says so itself at each start.
      ...{ at: keySpan, subject: "personal", outcome: { ...IGNORED, isMinor: true } },
      reason: `it reads ${listOf(
        personal.map(({ key }) => `\`${key}\``),
        8,
      )} only from the user's own settings`,
      help: "Move these settings to each user's ~/.codex/config.toml.",
    })),
  ];
}

function serversWithoutProgram({ data }: SetupFile): SetupFault[] {
  return fieldsAt(data, "mcp_servers.*")
    .filter(({ value }) => value.kind === "map" && !valueOf(value, "command") && !valueOf(value, "url"))
    .map(({ key, keySpan, path, value }) => ({
      ...{ at: keySpan, subject: path, reason: "it has no `command` or `url`" },
      outcome: {
        effect: `does not start for anyone who lacks the MCP server \`${excerpt(key)}\` in their own settings`,
        isMinor: fieldsOf(value).every((field) => /^(enabled|tools|\w+_tools|\w+_mode)$/.test(field.key)),
      },
      help: "Add a `command` or a `url`, or move the table to ~/.codex/config.toml.",
    }));
}

/** To TOML, `100.0` is not a whole number, although its value is one. */
function fractionalSize({ document, data }: SetupFile): SetupFault[] {
  const size = valueOf(data, BYTES_KEY);
  if (!size || !/^[+\d_]+[.eE]/.test(document.slice(size.span))) return [];
  const reason = `\`${BYTES_KEY}\` must be a whole number`;
  return [{ at: size.span, subject: BYTES_KEY, outcome: DOES_NOT_START, reason, help: "Write only digits." }];
}

function misnamedServers({ data }: SetupFile): SetupFault[] {
  return fieldsAt(data, "mcp_servers.*")
    .filter(({ key }) => key.includes(" "))
    .map(({ key, keySpan, path }) => ({
      ...{ at: keySpan, subject: path, reason: "its name has a space in it", help: "Replace the space with `-`." },
      outcome: { effect: `cannot start the MCP server \`${excerpt(key)}\``, isRecorded: true },
    }));
}

export function missingRoleFiles({ data, path }: SetupFile, { snapshot }: Sources): SetupFault[] {
  return roleFilesIn(data, path)
    .filter(({ file }) => resolve(snapshot, file).kind === "missing" && !snapshot.isHidden(file))
    .map(({ at, file }) => ({
      // It is no error, because git may ignore the file.
      ...{ at, subject: `role ${file}`, outcome: { effect: "drops this subagent" } },
      reason: `\`config_file\` names ${excerpt(file, 200)}, which does not exist`,
      help: "Correct the path, which is relative to the .codex folder.",
    }));
}

export function subagentFaults(file: SetupFile, sources: Sources): SetupFault[] {
  const { data, format, folder, path } = file;
  const { rejection: outcome } = format;
  if (!data || !outcome) return [];
  const settings = childOf(folder, CONFIG_FILE);
  // A file that the settings name as a role's `config_file` gets its name and description from there.
  const isNamed = roleFilesIn(documentAt(sources, settings)?.parsed(parseToml).data, settings).some(
    (role) => role.file === path,
  );
  const missing = isNamed ? [] : words("name description developer_instructions").filter((key) => !valueOf(data, key));
  const lists = fieldsOf(data).filter(({ key, value }) => /^(tools|skills)$/.test(key) && stringsOf(value).length);
  return [
    ...lists.map(({ key, keySpan }) => ({
      ...{ at: keySpan, subject: key, outcome, reason: `\`${key}\` is a table of settings here, not a list of names` },
      help: `Remove the key, and name the ${key} in \`developer_instructions\`.`,
    })),
    ...serversWithoutProgram(file).map((fault) => ({
      ...fault,
      outcome,
      reason: `\`${excerpt(fault.subject)}\` has no \`command\` or \`url\``,
      help: "Remove the table.",
    })),
    ...missing.slice(0, 1).map(() => ({
      ...{ at: file.document.line(1), subject: "missing", outcome },
      reason: `it has no ${listOf(missing.map((key) => `\`${key}\``))}`,
      help: "Give it a `name`, a `description` and `developer_instructions`, above any [table] header.",
    })),
  ];
}

/** The files that the settings at `path` name for roles. One outside the project is left out. */
function roleFilesIn(data: Data | undefined, path: string): { at: Data["span"]; file: string }[] {
  return fieldsAt(data, "agents.*.config_file")
    .flatMap(({ value }) => stringsOf(value))
    .filter(({ value }) => !/^(~|\/|\w:)/.test(value))
    .map(({ value, span }) => ({ at: span, file: joinPath(folderOf(path), value) }));
}
