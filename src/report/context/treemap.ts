// A treemap of nested flex boxes, which needs no script and follows the width of the window.
import { nameOf } from "../../support/paths.ts";
import { formatNumber } from "../../support/wording.ts";
import { sum } from "./costs.ts";
import { markup, type Markup } from "./html.ts";

export interface Part {
  name: string;
  tokens: number;
}

export interface Tile extends Part {
  /** The id of the element that tells more. */
  target: string;
  parts: Part[];
}

/** Width to height, on a wide screen. It decides only the direction of each cut. */
const ASPECT = 2.6;
/** Labels are wider than they are tall, so a box is cut across sooner than a square one would be. */
const BEST_ASPECT = 1.8;
const COLOURS = 6;

export function treemap(tiles: readonly Tile[]): Markup {
  const ranks = new Map(byCost(tiles).map((tile, rank) => [tile, rank]));
  const drawTile = (tile: Tile, aspect: number): Markup =>
    markup`<div class="tile c${(ranks.get(tile) ?? 0) % COLOURS}"><a href="#${tile.target}" title="${titleOf(tile)}"><i>${tile.name.slice(0, -nameOf(tile.name).length)}</i>${label({ ...tile, name: nameOf(tile.name) })}</a>${divide(byCost(tile.parts), aspect, drawPart)}</div>`;
  return markup`<div class="treemap">${divide(byCost(tiles), ASPECT, drawTile)}</div>`;
}

function drawPart(part: Part): Markup {
  return markup`<div class="part" title="${titleOf(part)}"><p>${label(part)}</p></div>`;
}

function label({ name, tokens }: Part): Markup {
  return markup`<span>${name}</span> <b>${formatNumber(tokens)}</b>`;
}

function titleOf({ name, tokens }: Part): string {
  return `${name}: ${formatNumber(tokens)} estimated tokens`;
}

function byCost<Item extends Part>(items: readonly Item[]): Item[] {
  return items.filter(({ tokens }) => tokens).sort((a, b) => b.tokens - a.tokens);
}

/** Cuts a box in two of about equal cost, and so on, so that each item's area is its share. */
function divide<Item extends Part>(
  items: readonly Item[],
  aspect: number,
  draw: (item: Item, aspect: number) => Markup,
): Markup | undefined {
  if (items.length < 2) return items[0] && draw(items[0], aspect);
  const total = sum(items.map(({ tokens }) => tokens));
  let passed = 0;
  const middle = items.findIndex(({ tokens }) => (passed += tokens) - tokens / 2 >= total / 2);
  const isRow = aspect >= BEST_ASPECT;
  const halves = [items.slice(0, Math.max(middle, 1)), items.slice(Math.max(middle, 1))].map((half) => {
    const tokens = sum(half.map((item) => item.tokens));
    const inside = divide(half, aspect * (isRow ? tokens / total : total / tokens), draw);
    return markup`<div style="flex-grow:${tokens}">${inside}</div>`;
  });
  return markup`<div class="cut ${isRow ? "across" : "down"}">${halves}</div>`;
}
