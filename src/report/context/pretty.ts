// `agents-lint context` in a terminal.
import type { Context, ContextFile } from "../../agents/common/context.ts";
import { count, excerpt, formatNumber, listOf } from "../../support/wording.ts";
import type { Terminal } from "../report.ts";
import { safeText } from "../safe-text.ts";
import { Costs, filesOf, sum, treeOf, type ContextOptions, type FileNode } from "./costs.ts";
import * as say from "./wording.ts";

const BAR_CELLS = 12;
const PART_CELLS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
const MOST_ROWS = 20;
const LONGEST_TRIGGER = 70;
const PROSE_WIDTH = 96;

export function formatContext(context: Context, options: ContextOptions, terminal: Terminal): string {
  const costs = new Costs(context, options);
  const listing = new Listing(costs, terminal);
  const sections = costs.isEmpty
    ? [[say.nothingFound(options)], listing.since()]
    : [
        listing.startup(),
        listing.onRead(),
        listing.onDemand(),
        listing.described(),
        listing.unmeasured(),
        listing.notLoaded(),
        listing.prose("Which client", context.note),
        listing.prose("After /compact", context.afterCompact),
        listing.prose("Not counted", say.notCounted(context, options)),
        listing.since(),
      ];
  return `${sections.flatMap((lines) => (lines.length ? lines.join("\n") : [])).join("\n\n")}\n`;
}

/** Each section is a list of lines, empty if there is nothing to say. */
class Listing {
  /** The cost that fills a whole bar. All bars share this scale. */
  readonly #largestCost: number;

  constructor(
    readonly costs: Costs,
    readonly terminal: Terminal,
  ) {
    this.#largestCost = costs.files.reduce(
      (most, file) => Math.max(most, costs.ofFile(file)),
      costs.totals.descriptions,
    );
  }

  startup(): string[] {
    const { context, totals, described } = this.costs;
    const { startup } = context;
    const title = "Loaded at start, in this order";
    if (!startup.length && !totals.descriptions) return this.#section(title, ["  no instruction file"]);
    const descriptions = `${say.descriptionsOf(described)}  ${this.#dim(`${say.share(totals.descriptions, totals.startup)} of the total`)}`;
    return this.#section(title, [
      this.#header("lines", "est. tokens"),
      ...treeOf(startup).flatMap((node) => this.#tree(node)),
      ...(totals.descriptions ? [this.#barRow("", totals.descriptions, descriptions)] : []),
      this.#total(startup, totals.startup, `in every conversation, from ${count(startup.length, "file")}`),
      ...wrapped(context.describedCaveat),
    ]);
  }

  onRead(): string[] {
    const { context, options, totals } = this.costs;
    if (!options.read.length) return [];
    const all = [...context.startup, ...context.onRead];
    const title = `Added on reading ${listOf(options.read.map((file) => this.#path(file)))}`;
    if (!context.onRead.length) return this.#section(title, ["  nothing: only what loads at start applies"]);
    return this.#section(title, [
      ...treeOf(context.onRead).flatMap((node) => this.#tree(node)),
      this.#total(all, totals.startup + totals.onRead, `with what loads at start, from ${count(all.length, "file")}`),
    ]);
  }

  onDemand(): string[] {
    const { context, options, ofAll } = this.costs;
    const trees = treeOf(context.onDemand ?? []).sort((a, b) => ofAll(filesOf(b)) - ofAll(filesOf(a)));
    const rows = this.#shortened(trees, (node) => this.#tree(node));
    return this.#section(options.read.length ? "Loaded on reading other files" : "Loaded on demand", rows);
  }

  described(): string[] {
    const { described, descriptionOf, bodyOf, options } = this.costs;
    const rows = this.#shortened(described, (entry) => [
      row(
        formatNumber(descriptionOf(entry)),
        formatNumber(bodyOf(entry)),
        `${safeText(say.invocationOf(entry))}  ${this.#dim([this.#path(entry.file), entry.note ?? []].flat().join("; "))}`,
      ),
      ...(options.withText && entry.description ? this.#quoted(entry.description) : []),
    ]);
    const header = rows.length ? [this.#header("at start", "when used")] : [];
    return this.#section("Skills, commands and subagents", [...header, ...rows]);
  }

  unmeasured(): string[] {
    const rows = this.#shortened(this.costs.unmeasured, ({ name, file }) => [
      `  ${safeText(name)}  ${this.#dim(this.#path(file))}`,
    ]);
    return this.#section("Skills", rows);
  }

  notLoaded(): string[] {
    const rows = this.#shortened(this.costs.notLoaded, ({ file, reason }) => [
      `  ${this.#path(file)}  ${this.#dim(reason)}`,
    ]);
    return this.#section("Not loaded", rows);
  }

  since(): string[] {
    const { comparison, totals } = this.costs;
    if (!comparison) return [];
    const rows = this.#shortened(comparison.files, ({ file, part, before, after }) => {
      const change = this.terminal.style(after > before ? "red" : "green", say.signed(after - before).padStart(9));
      return [
        row(formatNumber(before), formatNumber(after), `${change}  ${this.#path(file)}  ${this.#dim(say.PARTS[part])}`),
      ];
    });
    const { startup, onDemand } = comparison.before;
    return this.#section(`Estimated tokens since ${safeText(comparison.ref)}`, [
      ...(rows.length ? [this.#header("before", "now", "change".padStart(9)), ...rows] : []),
      `  At start: ${say.changeOf(startup, totals.startup)}`,
      ...(onDemand || totals.onDemand ? [`  On demand: ${say.changeOf(onDemand, totals.onDemand)}`] : []),
    ]);
  }

  prose(title: string, text: string | undefined): string[] {
    return this.#section(title, wrapped(text));
  }

  /** `lead` is drawn before this file, and `below` before those that it imports. */
  #tree({ entry, imports }: FileNode, lead = "", below = ""): string[] {
    const { file, link, lines, text } = entry;
    const trigger = this.costs.options.all ? entry.trigger : excerpt(entry.trigger ?? "", LONGEST_TRIGGER);
    const notes = say
      .notesOn({ ...entry, trigger }, !lead, this.terminal.showPath)
      .filter(Boolean)
      .join("; ");
    const name = `${link ? `${this.#path(link)} -> ` : ""}${this.#path(file)}`;
    const label = `${lead && this.#dim(lead)}${name}${notes && `  ${this.#dim(notes)}`}`;
    return [
      text === undefined
        ? row("?", "?", `${bar(0)}  ${label}`)
        : this.#barRow(formatNumber(lines), this.costs.ofFile(entry), label),
      ...(this.costs.options.withText && text ? this.#quoted(text) : []),
      ...imports.flatMap((node, index) =>
        index === imports.length - 1
          ? this.#tree(node, `${below}└─ `, `${below}   `)
          : this.#tree(node, `${below}├─ `, `${below}│  `),
      ),
    ];
  }

  #barRow(lines: string, tokens: number, label: string): string {
    return row(
      lines,
      formatNumber(tokens),
      `${this.terminal.style("cyan", bar(tokens / this.#largestCost))}  ${label}`,
    );
  }

  #total(files: readonly ContextFile[], tokens: number, label: string): string {
    const lines = sum(files.map((entry) => entry.lines));
    return this.terminal.style("bold", row(formatNumber(lines), formatNumber(tokens), label));
  }

  #shortened<Item>(items: readonly Item[], linesOf: (item: Item) => string[]): string[] {
    const { all, withText } = this.costs.options;
    if (all || withText || items.length <= MOST_ROWS + 1) return items.flatMap(linesOf);
    const more = `  and ${formatNumber(items.length - MOST_ROWS)} more, listed with --all`;
    return [...items.slice(0, MOST_ROWS).flatMap(linesOf), this.#dim(more)];
  }

  #quoted(text: string): string[] {
    return text.split(/\r?\n/).map((line) => `  ${this.#dim("|")} ${safeText(line)}`);
  }

  #section(title: string, lines: string[]): string[] {
    return lines.length ? [this.terminal.style("bold", title), ...lines] : [];
  }

  #header(first: string, second: string, rest = ""): string {
    return this.#dim(row(first, second, rest).trimEnd());
  }

  #path(path: string): string {
    return safeText(this.terminal.showPath(path));
  }

  #dim(text: string): string {
    return this.terminal.style("dim", safeText(text));
  }
}

function wrapped(text = ""): string[] {
  return (text.match(new RegExp(`\\S.{0,${PROSE_WIDTH}}(?= |$)`, "g")) ?? []).map((line) => `  ${line}`);
}

function row(first: string, second: string, rest: string): string {
  return `${first.padStart(10)} ${second.padStart(12)}  ${rest}`;
}

/** Draws a bar. It rounds up, so that every cost above zero is visible. */
function bar(fraction: number): string {
  const eighths = Math.ceil((fraction || 0) * BAR_CELLS * 8);
  return `${"█".repeat(eighths >> 3)}${PART_CELLS[eighths % 8]}`.padEnd(BAR_CELLS);
}
