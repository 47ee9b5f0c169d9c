// Finds a prescribed command, or a "correct" example, that an instruction bans.
import { ownerOf } from "../../agents/paths.ts";
import type { Project } from "../../context/project.ts";
import { overlapOf, type Claim } from "../../prose/compare/claim.ts";
import { bannedCommand, bannedCommands } from "../../prose/compare/commands.ts";
import { instructionsWith } from "../../prose/sentences.ts";
import { uniqueBy } from "../../support/collections.ts";
import { isWithin } from "../../support/paths.ts";
import { excerpt } from "../../support/wording.ts";
import { markdownOf } from "../../syntax/body.ts";
import type { Document } from "../../syntax/document.ts";
import type { Span } from "../../syntax/span.ts";
import { isAboutProject } from "../lines.ts";
import type { Disagreement, Side } from "./disagreement.ts";

/** Each ban is searched for in every text, so at most this many are taken. */
const MOST_BANS = 50;
/** A command within this many characters of its ban belongs to the explanation. */
const EXPLANATION = 300;
const GOOD = /✅|✓|✔|^\W*(?:good|correct|right|do|preferred|bien|correcto|bueno)\b(?! not|n't)/i;
const BAD = /❌|✗|✘|\b(?:bad|wrong|incorrect|avoid|never|don't|not|before|instead|mal|incorrecto|nunca|no)\b/i;
const COMMENT = /^\s*(?:\/\/|#|--|\/?\*|<!--)/;

export function* banDisagreements({ graph, directions }: Project): Iterable<Disagreement> {
  const isGeneral = ({ polarity, isOpen, isConditional, isQualified, reach }: Claim): boolean =>
    polarity === "never" &&
    !isOpen &&
    !isConditional &&
    !isQualified &&
    [...reach].every((part) => part.startsWith("language:"));
  const bans = directions
    .all()
    .filter(({ claim, source }) => isGeneral(claim) && source.loads.some(({ when }) => when === "always"));
  const distinct = uniqueBy(
    bans.map(({ claim }) => claim),
    ({ terms }) => terms.join(),
  );
  const named = distinct.flatMap((ban) => {
    const [command, name] = [bannedCommand(ban)?.join(" "), bannedName(ban)];
    return command || name ? { ban, command, name } : [];
  });
  for (const { ban, command, name } of named.slice(0, MOST_BANS)) {
    const { span: other, text } = ban.sentence;
    const texts = graph
      .texts()
      .filter(({ document, role }) => role !== "plugin" && isWithin(ownerOf(other.file), document.path));
    const sides = texts.flatMap(({ document, role }): Side[] => {
      // A nested instruction file may make an exception for its folder.
      const mayRun =
        command &&
        (role !== "instructions" || ownerOf(document.path) === ownerOf(other.file)) &&
        document.parsed(inLowerCase).includes(command);
      const [run] = mayRun ? commandsAgainst(ban, command, document) : [];
      if (run) return [{ span: run, says: quoted(document.slice(run)) }];
      // A skill is often written for any project, so its examples may never be followed here.
      const mayShow = name && isAboutProject({ document, role }) && document.parsed(inLowerCase).includes(name);
      const example =
        mayShow && document.parsed(readGoodCode).find((line) => uses(document.slice(line).toLowerCase(), name));
      return example ? [{ span: example, says: `that ${quoted(document.slice(example))} is correct` }] : [];
    });
    if (!sides.length) continue;
    // A command is mostly banned for one purpose or one package, unless the ban is on a flag.
    const isExact = name !== undefined || /(?:^| )-/.test(command ?? "");
    yield {
      sides: sides.toSpliced(1, 0, { span: other, says: quoted(text) }),
      subject: `the ban on ${command ?? name}`,
      evidence: isExact ? "strong" : "faint",
    };
  }
}

function quoted(text: string): string {
  return `"${excerpt(text.replaceAll("**", ""))}"`;
}

/** The words of an instruction are in lower case, so the texts are searched in that too. */
function inLowerCase({ text }: Document): string {
  return text.toLowerCase();
}

function commandsAgainst(ban: Claim, command: string, document: Document): Span[] {
  const [program = ""] = command.split(" ");
  const orders = instructionsWith(document, program).flatMap((each) =>
    // Code that only stands in a list or a table may be what its heading rules out.
    each.polarity === "do" ? { ...each, home: new Set<never>() } : [],
  );
  const { file, start } = ban.sentence.span;
  return [...bannedCommands([ban, ...orders])]
    .filter(({ a, b }) => overlapOf(a, b) !== "apart")
    .map(({ b }) => b.sentence.span)
    .filter((span) => span.file !== file || Math.abs(span.start - start) > EXPLANATION);
}

/** The one name from the code that a ban is about, as in "Never use `console.log`". */
function bannedName({ words, terms, action, isContrast, sentence }: Claim): string | undefined {
  const written = words.find(({ kind }) => kind === "code")?.text ?? "";
  // A plain word is banned for one purpose, as a column's name, unless it is a keyword.
  const isName = /^[.@]?[\w.-]{3,}(?:\(\))?$/.test(written) && /[.@(_]|^(?:any|var|eval|enum)$/.test(written);
  // In "`orders` has `lines`, no `item_list`" the ban is about what the sentence began with.
  const isOwnSubject = sentence.text.toLowerCase().split("`")[1] === written;
  return isName && isOwnSubject && terms.length === 1 && !action && !isContrast ? written.replace("()", "") : undefined;
}

function uses(line: string, name: string): boolean {
  const code = line.replace(/(["'`]).*?\1|\s(?:\/\/|#).*/g, "");
  const start = code.indexOf(name);
  return (
    start >= 0 &&
    (name.startsWith(".") || !/[\w.-]/.test(code[start - 1] ?? "")) &&
    !/[\w-]/.test(code[start + name.length] ?? "")
  );
}

/** The lines of code that a comment above them, or the text above their block, calls correct. */
function readGoodCode(document: Document): Span[] {
  if (!/✅|✓|✔|good|correct|bien/i.test(document.text)) return [];
  const { blocks } = markdownOf(document);
  return blocks.flatMap(({ kind, span }, index) => {
    if (kind !== "code") return [];
    const lead = blocks[index - 1]?.kind === "code" ? "" : (blocks[index - 1]?.text.split("\n").at(-1) ?? "");
    let isGood = GOOD.test(lead) && !BAD.test(lead);
    return [...document.slice(span).matchAll(/\S.*/g)].flatMap(({ 0: line, index: offset }) => {
      const isComment = COMMENT.test(line);
      if (BAD.test(line) && (isComment || /❌|✗|✘/.test(line))) isGood = false;
      else if (isComment && GOOD.test(line)) isGood = true;
      return isGood && !isComment ? document.span(span.start + offset, span.start + offset + line.length) : [];
    });
  });
}
