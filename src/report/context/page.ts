// `agents-lint context --format html`: one page, with no script and nothing to fetch.
import type { Context, ContextFile } from "../../agents/common/context.ts";
import { countOf, type Finding, type LintResult } from "../../engine/finding.ts";
import { count, formatNumber, slug } from "../../support/wording.ts";
import { byImportance } from "../importance.ts";
import { Costs, type ContextOptions } from "./costs.ts";
import { markup, Markup, type Content } from "./html.ts";
import { importGraph } from "./import-graph.ts";
import { STYLE } from "./page-style.ts";
import { sectionTexts } from "./sections.ts";
import { treemap, type Part, type Tile } from "./treemap.ts";
import * as say from "./wording.ts";

export interface LintedProject {
  name: string;
  result: LintResult;
}

export function formatContextPage(context: Context, options: ContextOptions, { name, result }: LintedProject): string {
  const costs = new Costs(context, options);
  const page = new Page(costs, result);
  const title = `What ${options.agent.title} loads in ${name}`;
  const sections = Object.entries({
    "At start": page.startup(),
    Change: page.since(),
    "Added on reading": page.onRead(),
    "On demand": page.onDemand(),
    "Skills and subagents": page.described(),
    Skills: page.unmeasured(),
    Imports: !costs.isEmpty && importGraph(costs, page.idOf),
    "Not loaded": page.notLoaded(),
    Findings: page.findings(),
    "Which client": !costs.isEmpty && context.note && markup`<p>${context.note}</p>`,
    "After /compact": !costs.isEmpty && context.afterCompact && markup`<p>${context.afterCompact}</p>`,
    "Not counted": markup`<p>${say.notCounted(context, options)}</p>`,
  }).flatMap(([heading, body]) => (body ? { heading, body, id: slug(heading) } : []));

  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header>
<h1>${title}</h1>
${page.figures()}
<nav aria-label="Sections">${sections.map(({ id, heading }) => markup`<a href="#${id}">${heading}</a> `)}</nav>
</header>
<main>
${sections.map(({ id, heading, body }) => markup`<section id="${id}"><h2>${heading}</h2>${body}</section>\n`)}</main>
</body>
</html>
`.source;
}

/** Each section is false if there is nothing to say. */
class Page {
  readonly #numbers: Map<ContextFile, number>;

  constructor(
    readonly costs: Costs,
    readonly result: LintResult,
  ) {
    this.#numbers = new Map(costs.files.map((entry, index) => [entry, index + 1]));
  }

  readonly idOf = (entry: ContextFile): string => `file-${this.#numbers.get(entry)}`;

  figures(): Markup {
    const { startup, descriptions, onDemand } = this.costs.totals;
    const figure = (value: string, label: string): Markup => markup`<li><b>${value}</b> ${label}</li>`;
    const problems = this.result.findings.length - countOf(this.result.findings, "advice");
    return markup`<ul class="figures">${[
      figure(formatNumber(startup), "estimated tokens at start"),
      descriptions > 0 && figure(say.share(descriptions, startup), "of them are descriptions"),
      onDemand > 0 && figure(formatNumber(onDemand), "more on demand"),
      figure(formatNumber(problems), problems === 1 ? "error or warning" : "errors and warnings"),
    ]}</ul>`;
  }

  startup(): Content {
    const { context, totals, described, descriptionOf, options, isEmpty } = this.costs;
    if (!totals.startup && !context.startup.length)
      return markup`<p>${isEmpty ? say.nothingFound(options) : "No instruction file."}</p>`;
    const descriptions: Tile = {
      name: "Descriptions",
      tokens: totals.descriptions,
      target: "skills-and-subagents",
      parts: described.map((entry) => ({ name: say.invocationOf(entry), tokens: descriptionOf(entry) })),
    };
    return this.#files(context.startup, `Paid for in every conversation. ${context.describedCaveat ?? ""}`, [
      descriptions,
    ]);
  }

  onRead(): Content {
    const { context, options } = this.costs;
    const lead = `What reading ${options.read.join(", ")} adds${context.onRead.length ? "." : ": nothing."}`;
    return options.read.length > 0 && this.#files(context.onRead, lead);
  }

  onDemand(): Content {
    const { onDemand = [] } = this.costs.context;
    return onDemand.length > 0 && this.#files(onDemand, "Loaded when the agent reads certain files.");
  }

  described(): Content {
    const { described, descriptionOf, bodyOf } = this.costs;
    const rows = described.map((entry) => [
      markup`${say.invocationOf(entry)} <small>${entry.file}${entry.note && `; ${entry.note}`}</small>`,
      descriptionOf(entry),
      bodyOf(entry),
    ]);
    return rows.length > 0 && table(["Name", "At start", "When used"], rows);
  }

  unmeasured(): Content {
    const items = this.costs.unmeasured.map(({ name, file }) => markup`<li>${name} <small>${file}</small></li>`);
    return items.length > 0 && markup`<ul>${items}</ul>`;
  }

  notLoaded(): Content {
    const items = this.costs.notLoaded.map(({ file, reason }) => markup`<li><code>${file}</code>: ${reason}</li>`);
    return items.length > 0 && markup`<ul>${items}</ul>`;
  }

  since(): Content {
    const { comparison, totals } = this.costs;
    if (!comparison) return false;
    const rows = comparison.files.map(({ file, part, before, after }) => [
      markup`${file} <small>${say.PARTS[part]}</small>`,
      ...[before, after, say.signed(after - before)],
    ]);
    return [
      markup`<p>Estimated tokens at start since ${comparison.ref}: ${say.changeOf(comparison.before.startup, totals.startup)}.</p>`,
      rows.length > 0 && table(["File", "Before", "Now", "Change"], rows),
    ];
  }

  findings(): Content {
    const { findings, baselined } = this.result;
    const list = (isAdvice: boolean): Markup[] =>
      byImportance(findings.filter(({ severity }) => (severity === "advice") === isAdvice)).map(findingItem);
    const [problems, advice] = [list(false), list(true)];
    return [
      problems.length ? markup`<ul class="findings">${problems}</ul>` : markup`<p>No errors or warnings.</p>`,
      baselined.length > 0 && markup`<p>The baseline accepts ${count(baselined.length, "finding")}, not shown.</p>`,
      advice.length > 0 &&
        markup`<details><summary>${count(advice.length, "piece")} of advice</summary><ul class="findings">${advice}</ul></details>`,
    ];
  }

  /** The treemap, and the same figures as a list that opens on each file's sections. */
  #files(files: readonly ContextFile[], lead: string, others: Tile[] = []): Content {
    const { ofFile, ofText } = this.costs;
    const tiles = files.map((entry) => ({
      ...{ entry, name: entry.file, tokens: ofFile(entry), target: this.idOf(entry) },
      parts: sectionTexts(entry).map(({ name, text }) => ({ name, tokens: ofText(text) })),
    }));
    const all = [...tiles, ...others];
    return [
      markup`<p>${lead}</p>`,
      all.flatMap((tile) => (tile.tokens ? [tile, ...tile.parts] : [])).length > 1 && treemap(all),
      markup`<ol class="files">${tiles.map(({ entry, parts }) => this.#file(entry, parts))}</ol>`,
    ];
  }

  #file(entry: ContextFile, parts: readonly Part[]): Markup {
    const { ofFile, options } = this.costs;
    const notes = [...(entry.link ? [`through ${entry.link}`] : []), ...say.notesOn(entry, true, (path) => path)];
    const size = `${count(entry.lines, "line")}, ${count(ofFile(entry), "token")}`;
    const line = markup`<span>${entry.file} <small>${notes.join("; ")}</small></span> <span class="size">${entry.text !== undefined && size}</span>`;
    const rows = parts.map(({ name, tokens }) => [name, tokens, say.share(tokens, ofFile(entry))]);
    const more = [
      rows.length > 0 && table(["Section", "Tokens", "Share"], rows),
      options.withText && !!entry.text && markup`<pre>${entry.text}</pre>`,
    ];
    return more.some(Boolean)
      ? markup`<li><details><summary id="${this.idOf(entry)}">${line}</summary>${more}</details></li>`
      : markup`<li><div id="${this.idOf(entry)}">${line}</div></li>`;
  }
}

function table(headings: readonly string[], rows: readonly Content[][]): Markup {
  const cell = (value: Content): Markup => markup`<td>${typeof value === "number" ? formatNumber(value) : value}</td>`;
  const head = headings.map((heading) => markup`<th scope="col">${heading}</th>`);
  return markup`<table><thead><tr>${head}</tr></thead><tbody>${rows.map((cells) => markup`<tr>${cells.map(cell)}</tr>`)}</tbody></table>`;
}

function findingItem({ rule, severity, message, help, file, line, related }: Finding): Markup {
  const places = related.map((place) => markup`<p><small>${place.file}:${place.line}: ${place.message}</small></p>`);
  return markup`<li class="${severity}"><p><b>${severity}</b> ${rule} <code>${file}:${line}</code></p><p>${withCode(message)}</p>${places}<p class="help">${withCode(help)}</p></li>`;
}

/** Messages mark code with backticks. */
function withCode(text: string): Content {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? markup`<code>${part}</code>` : part));
}
