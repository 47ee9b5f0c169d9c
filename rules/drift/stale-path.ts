import { HIDDEN_FOLDER } from "../../src/agents/paths.ts";
import type { Project } from "../../src/context/project.ts";
import { candidatesOf } from "../../src/claims/locator.ts";
import type { PathReference } from "../../src/claims/reference.ts";
import { referencesIn, type Broken } from "../../src/claims/references.ts";
import { resolve } from "../../src/repo/resolve.ts";
import { uniqueBy } from "../../src/support/collections.ts";
import { folderOf, isWithin, joinPath, nameOf } from "../../src/support/paths.ts";
import { defineRule } from "../define-rule.ts";

const PLACEHOLDER =
  /N{2,}|[a-z]N\b|\d{14}|X{2,}|xxx|YYYY|\.\.\.|[[$]|(^|[/_.-])(foo|bar|baz|example|ejemplo|sample|some|name|nombre|new|nuevo|file|filename|archivo|[xX])($|[/_.-])|(^|[/_])(my|your|mi|tu|My|Your|New)[A-Z_-]|Name\b|(^|\/)(path\/to|ruta\/)/;
/** Texts speak of these places in general. */
const CONVENTION = new RegExp(`^(${HIDDEN_FOLDER}|\\.vscode)/([\\w-]+/?|settings[.\\w]*|CLAUDE\\.md)$`);
const HAS_EXTENSION = /[^/]\.[a-z][a-z\d]{0,7}$/;

export default defineRule({
  id: "stale-path",
  severity: "warning",
  summary: "Instructions name a file or folder that does not exist",
  explanation: `The agent goes looking for it, or creates it again. Most words with a slash are not stale paths, so a path is
reported only with evidence:

- git's history shows that it was deleted or moved; or
- it is the target of a Markdown link; or
- in an instruction file, it is a code span with an extension, below a folder that exists, and neither a placeholder nor
  part of an example or of an order to create it. Where a history of more than 30 commits never held it, a file of the
  same name must exist nearby.

A path is tried from its file's folder up to the root. Not reported: the end of a longer path that exists, a path that git
ignores or that lies in a submodule, and one that its sentence says is gone. A shallow clone has no history to go by, so its
findings differ and are less often right.`,
  examples: () => ({
    bad: { "CLAUDE.md": "Tax is worked out in `src/tax.ts`.\n", "src/vat.ts": "" },
    good: { "CLAUDE.md": "Tax is worked out in `src/vat.ts`.\n", "src/vat.ts": "" },
  }),
  *check(project) {
    const references = referencesIn(project);
    const suspects = references.broken().flatMap(({ reference, role, match }) => {
      if (reference.kind !== "path" || match.kind !== "missing" || !isSpecific(project, reference)) return [];
      if (references.isExcused(reference) || references.isToBeFilled(reference)) return [];
      const isSure = isSurelyMeant(project, reference, role);
      return isSure || !references.isUnreal(reference) ? [{ reference, isSure, target: match.target }] : [];
    });
    for (const { reference, isSure, target } of uniqueBy(
      suspects.sort((a, b) => Number(b.isSure) - Number(a.isSure)),
      ({ reference: { span, name } }) => `${span.file}\0${joinPath("", name)}`,
    )) {
      const meant = namesakeOf(project, reference);
      const isLink = reference.form === "link";
      const isEvident = isSure && (meant !== undefined || (isLink && !isSample(project, reference)));
      const message = `${reference.name} does not exist`;
      yield {
        at: reference.span,
        subject: reference.name,
        target: isLink ? target : undefined,
        severity: isEvident ? "warning" : "advice",
        message,
        help: meant ? `Is ${meant} meant?` : "Correct the path, or remove what is said about it.",
        withPast({ history }) {
          const commit = candidatesOf(reference, reference.span.file)
            .map((path) => history?.removalOf(path)?.shortId)
            .find(Boolean);
          if (commit) return { severity: "warning", message: `${message}: commit ${commit} deleted or moved it` };
          // What a long history never held is more often made at run time, or in another project, than mistyped.
          return isEvident || (isSure && !isLink && !history?.extent().isLong) ? { severity: "warning" } : undefined;
        },
      };
    }
  },
});

/** A link after "Example:" may only show how to write one. */
function isSample({ open }: Project, { span }: PathReference): boolean {
  const before = open(span.file).text.slice(Math.max(span.start - 200, 0), span.start);
  return /\b(example|ejemplo)\W{0,2}:\W{0,4}\[[^\]\n]*\]\((mdc:)?$/i.test(before);
}

/** The one file of this name that lies below a folder named like its own. */
function namesakeOf(project: Project, { name, form, span }: PathReference): string | undefined {
  const isNear = (path: string): boolean =>
    path.includes(`${nameOf(folderOf(name))}/`) &&
    (form === "link" || isWithin(folderOf(span.file).replace(new RegExp(`/?(${HIDDEN_FOLDER})\\b.*`), ""), path));
  const [namesake, ...others] = referencesIn(project).locator.namesakesOf(joinPath("", name)).filter(isNear);
  return others.length ? undefined : namesake;
}

/** Whether it is worth asking history, which is slow, about it. */
function isSpecific(project: Project, reference: PathReference): boolean {
  const { form, name } = reference;
  const isNested = /[^/.]\/[^/]/.test(name) && !name.startsWith("/") && !CONVENTION.test(name);
  return (
    form === "link" ||
    (isNested && ((form === "code" && HAS_EXTENSION.test(name)) || hasFirstFolder(project, reference)))
  );
}

/** Without history. */
function isSurelyMeant(project: Project, reference: PathReference, role: Broken["role"]): boolean {
  const { name, form } = reference;
  const references = referencesIn(project);
  if (form === "word" || PLACEHOLDER.test(name) || /[{}<>*]/.test(name) || name.startsWith("/")) return false;
  if (form === "link")
    return (
      (HAS_EXTENSION.test(name) || /^\.|\/$/.test(name) || hasFirstFolder(project, reference)) &&
      (role === "instructions" || !references.isUnreal(reference))
    );
  return (
    role === "instructions" &&
    HAS_EXTENSION.test(name) &&
    hasFirstFolder(project, reference) &&
    !references.isUnreal(reference)
  );
}

function hasFirstFolder({ snapshot }: Project, reference: PathReference): boolean {
  const [first = "", ...rest] = joinPath("", reference.name).split("/");
  const folders = candidatesOf({ ...reference, name: first }, reference.span.file);
  return rest.length > 0 && first !== ".." && folders.some((path) => resolve(snapshot, path).kind === "folder");
}
