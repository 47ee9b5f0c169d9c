import fs from "node:fs";
import { join } from "node:path";
import { Session } from "../../agents/claude/session.ts";
import { sourcesOf } from "../../syntax/document-cache.ts";
import { withChanges } from "../../engine/fix.ts";
import { planExtraction, type Destination, type Extraction } from "../../refactor/extraction.ts";
import { isShared, siblingsOf } from "../../refactor/places.ts";
import { formatExtraction } from "../../report/extraction.ts";
import { resolve } from "../../repo/resolve.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { writeAll } from "../../repo/write-all.ts";
import { redactorOf } from "../../secrets/redact.ts";
import { UsageError } from "../../support/errors.ts";
import { pathInProject, type ProjectFlags } from "../locate.ts";
import { printPatch } from "./print-patch.ts";
import { causedBy, crossingsAmong, describeNew, openWorkbench } from "./refactoring.ts";
import { print, terminalFor } from "./terminal.ts";
import { withModes } from "./modes.ts";

export interface ExtractFlags extends ProjectFlags {
  section: string[];
  rule?: string;
  paths?: string[];
  skill?: string;
  doc?: string;
  description?: string;
  diff?: boolean;
}

export async function runExtract(typed: string, flags: ExtractFlags): Promise<void> {
  const bench = await openWorkbench(flags);
  const { disk, config } = bench;
  const { root } = disk;
  // A finding's command names its files from the root, wherever it is pasted.
  const isFromRoot = !fs.existsSync(typed) && fs.existsSync(join(root, typed));
  const locate = (path: string): string => pathInProject(root, isFromRoot ? join(root, path) : path);
  const destination = destinationOf(flags, disk, locate);
  const source = resolve(disk, locate(typed));
  if (source.kind === "outside") throw new UsageError(`${typed} is a link that leaves the project`);
  if (source.kind !== "file") throw new UsageError(`there is no file ${typed}`);

  const document = sourcesOf(disk).open(source.path);
  const redact = redactorOf([document]);
  const extraction = withRedactedErrors(redact, () =>
    planExtraction(disk, document, flags.section, destination, bench.snapshot),
  );
  const targets = extraction.moves.map(({ file }) => file);
  const whyNot = await crossingsAmong(bench, [source.path, ...targets]);
  const refusal = targets.map((target) => whyNot(source.path, target)).find(Boolean);
  if (refusal) throw new UsageError(refusal);
  const [before, after] = [sourcesOf(disk), sourcesOf(withChanges(disk, extraction.changes))];
  const summary = formatExtraction(
    {
      ...extraction,
      kind: destination.kind,
      isPreview: flags.diff === true,
      before: { sources: before, startup: new Session(before).startup },
      after: { sources: after, startup: new Session(after).startup },
      bytesPerToken: config.bytesPerToken,
      notes: [
        ...notesOn(disk, source.path, extraction, destination),
        ...(await causedBy(bench, extraction.changes)).map((finding) => describeNew(finding, root)),
      ],
    },
    terminalFor(root),
  );
  if (flags.diff) {
    printPatch(extraction.changes);
    process.stderr.write(redact(summary));
    return;
  }
  const failure = writeAll(
    root,
    withModes(root, extraction.changes, () => source.path),
  );
  if (failure) throw new UsageError(`${failure}. Nothing was moved`);
  print(redact(summary));
}

/** An error may quote the file's headings. */
function withRedactedErrors<Result>(redact: (text: string) => string, compute: () => Result): Result {
  try {
    return compute();
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(redact(error.message)) : error;
  }
}

function destinationOf(flags: ExtractFlags, disk: Snapshot, locate: (typed: string) => string): Destination {
  const { rule, paths, skill, doc, description } = flags;
  if ([rule, skill, doc].filter((given) => given !== undefined).length !== 1)
    throw new UsageError("say where the section goes, with one of --rule, --skill and --doc");
  if ((rule === undefined) !== (paths === undefined))
    throw new UsageError("--rule and --paths go together: a rule without paths loads at every start");
  if (description !== undefined && (rule !== undefined || !description.trim()))
    throw new UsageError("--description must not be empty, and works only with --skill or --doc");
  if (rule !== undefined) return { kind: "rule", name: rule, globs: paths ?? [] };
  if (skill !== undefined) return { kind: "skill", name: skill, description };
  if (!doc) throw new UsageError("--doc takes a path");
  const path = locate(doc);
  return { kind: "doc", path, isFolder: /[\\/]$/.test(doc) || resolve(disk, path).kind === "folder", description };
}

/** Remarks on other files that hold the same text, and on agents that no longer get it. */
function notesOn(disk: Snapshot, source: string, { moves }: Extraction, { kind }: Destination): string[] {
  const { open } = sourcesOf(disk);
  const copies = siblingsOf(disk, source).filter((sibling) =>
    moves.some(({ section }) => open(sibling).text.includes(open(source).slice(section.span))),
  );
  return [
    ...copies.map((copy) => `${copy} has this text too. To keep the two alike, move the same sections out of it.`),
    kind !== "doc" &&
      isShared(disk, source) &&
      `Other agents read ${source}, but not .claude/. To let them have this text too, move it with --doc instead.`,
  ].filter((note) => typeof note === "string");
}
