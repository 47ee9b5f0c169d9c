import { claudeCode } from "../../src/agents/claude/agent.ts";
import { loadsFor } from "../../src/context/graph.ts";
import { markdownOf } from "../../src/syntax/body.ts";
import type { Document } from "../../src/syntax/document.ts";
import type { Block } from "../../src/syntax/markdown.ts";
import { runsOf, sectionsOf } from "../../src/syntax/sections.ts";
import type { Span } from "../../src/syntax/span.ts";
import { has, wordsOf } from "../../src/prose/lexicon.ts";
import { withCommand } from "../../src/refactor/command.ts";
import { outlineIn, plainTitle } from "../../src/refactor/outline.ts";
import { isShared, Namer, skillPath } from "../../src/refactor/places.ts";
import { isAboutRules } from "../../src/refactor/selection.ts";
import type { Project } from "../../src/context/project.ts";
import { isPersonal } from "../../src/support/paths.ts";
import { excerpt, formatNumber, slug, withoutAccents } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

const FEWEST_STEPS = 6;
/** Introduces work that is still to be done once, which is numbered by rank. Matched without accents. */
const BACKLOG =
  /\b(next (steps|up)|to-?dos?(?! (el|los|lo|un)\b)|backlog|road ?map|priorit|remaining|outstanding|pending|planned|future|ideas|wish ?list|known (issues|bugs)|open (issues|items|tasks)|tech(nical)? debt|(proximos|siguientes) pasos|pendientes?|por hacer|prioridad|hoja de ruta|futur[oa]|deuda tecnica)/i;

interface Procedure {
  heading: Block | undefined;
  span: Span;
  steps: number;
}

export default defineRule({
  id: "procedure-in-memory",
  severity: "advice",
  summary: "A long procedure is in every conversation, though few need it",
  explanation: `The steps of a release or a migration matter on the day that someone does one. As a skill, only its
description is in context until then. The rule reports six or more numbered steps, or "Step N" headings, in a file that
loads without \`paths:\`. A numbered list of standing rules is no procedure, nor is a backlog.

The finding gives the \`agents-lint extract\` command that makes the move. Other agents do not read \`.claude/skills\`, and
a skill is not personal, so from AGENTS.md and CLAUDE.local.md the steps go to a detail file.`,
  examples: () => {
    const steps = [
      "Update the changelog",
      "Bump the version",
      "Run the tests",
      "Build the images",
      "Tag the commit",
      "Push the tag",
    ];
    const list = steps.map((step, index) => `${index + 1}. ${step}.\n`).join("");
    return {
      bad: { "CLAUDE.md": `## Release\n\n${list}` },
      good: {
        "CLAUDE.md": "Prices are in cents.\n",
        ".claude/skills/release/SKILL.md": `---\ndescription: Releases the shop\n---\n${list}`,
      },
    };
  },
  *check(project) {
    const namer = new Namer(project.snapshot);
    for (const source of project.directions.files) {
      const { document } = source.memory;
      if (!loadsFor(claudeCode, source).some(({ when }) => when === "always")) continue;
      for (const procedure of [...numberedLists(document), ...stepHeadings(document)]) {
        const { heading, span, steps } = procedure;
        if (isBacklog(document, procedure)) continue;
        yield {
          at: heading?.span ?? document.lineAt(span.start),
          subject: slug(heading?.text ?? ""),
          message: `${heading ? `"${excerpt(heading.text, 50)}" is` : "This is"} a procedure of ${steps} steps, which loads whether or not it is needed`,
          help: howToMove(project, namer, procedure),
        };
      }
    }
  },
});

/** True if the heading, or the line just above the steps, calls them open work, or if some are ticked off. */
function isBacklog(document: Document, { heading, span }: Procedure): boolean {
  const above = document.text.slice(Math.max(span.start - 200, heading?.span.end ?? 0), span.start);
  const leadIn = above.split("\n").findLast((line) => /\p{L}/u.test(line)) ?? "";
  // In Spanish, "sigue los siguientes pasos" introduces a procedure.
  const titles = withoutAccents(`${heading?.text ?? ""}\n${leadIn}`).replace(/\blos siguientes pasos/gi, "");
  return BACKLOG.test(titles) || /^(\d+[.)] +)?(\[x\]|~~|✅)/imu.test(document.slice(span));
}

function howToMove({ snapshot, open, tokensOf }: Project, namer: Namer, { heading, span }: Procedure): string {
  const { file } = span;
  const document = open(file);
  const sizeOf = ({ start, end }: Span): number => end - start;
  const section = heading && outlineIn(document).sectionOf(heading);
  // The command moves the sections below this one too, which may be about anything.
  const own = section && (!section.children.length || sizeOf(span) * 3 >= sizeOf(section.span)) ? section : undefined;
  const name =
    isPersonal(file) || isShared(snapshot, file)
      ? undefined
      : namer.skillName(section ? plainTitle(section) : "", file);
  const order = own ? "Move it" : "Give the steps a heading of their own and move them";
  const saving = `about ${formatNumber(tokensOf(document.slice(own?.span ?? span)))} estimated tokens until it is used`;
  const advice = `${order} to ${name ? skillPath(file, name) : "a detail file"}, which saves ${saving}`;
  return withCommand(advice, document, own?.heading, name ? ["--skill", name] : undefined);
}

function numberedLists(document: Document): Procedure[] {
  return runsOf(markdownOf(document).blocks).flatMap(({ heading, blocks }) => {
    const items = blocks.filter(
      ({ container }, index) => container?.isNumbered && !container.parent && container.blocks[0] === blocks[index],
    );
    const [first, last] = [items[0], blocks.findLast(({ container }) => container)];
    if (!first || !last || items.length < FEWEST_STEPS || isAboutRules(heading)) return [];
    const standing = items.filter(({ text }) =>
      wordsOf(text.slice(0, 80))
        .slice(0, 3)
        .some((word) => has(word, "never", "no", "must", "prefer", "copula")),
    );
    // A list of what the program does is a description.
    const orders = items.filter(({ text }) =>
      wordsOf(text.slice(0, 80))
        .slice(0, 4)
        .some((word, index) => word.verb === "order" || (word.kind === "code" && !index && word.text.includes(" "))),
    );
    return standing.length * 3 > items.length || orders.length * 2 < items.length
      ? []
      : [{ heading, span: document.span(first.span.start, last.span.end), steps: items.length }];
  });
}

function stepHeadings(document: Document): Procedure[] {
  return sectionsOf(markdownOf(document).blocks).flatMap(({ heading, span, blocks }) => {
    const steps = blocks.filter(
      ({ level, text }) => level === heading.level + 1 && wordsOf(text)[0]?.meaning === "step",
    ).length;
    return steps >= FEWEST_STEPS ? [{ heading, span, steps }] : [];
  });
}
