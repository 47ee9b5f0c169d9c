// `context --format html` in a real browser: `chromium` on the PATH, or the one that CHROMIUM names.
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { notes, subagent, withFrontMatter } from "../support/memory.ts";
import { folder, Folder, PROJECT, repository } from "../support/repository.ts";

let browser;
beforeAll(async () => {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
}, 60_000);
afterAll(() => browser?.close());

/** `events` are the requests after the page's own, and whatever else should never happen. */
async function open(project, { flags = [], ...options } = {}) {
  const { stdout, stderr } = project.lint("context", "--format", "html", ...flags);
  expect(stderr).toBe("");
  const url = pathToFileURL(folder({ "page.html": stdout }).path("page.html")).href;
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 }, ...options });
  onTestFinished(() => page.close());
  const events = [];
  page.on("request", (request) => request.url() === url || events.push(request.url()));
  for (const name of ["console", "pageerror", "dialog"]) page.on(name, () => events.push(name));
  await page.goto(url);
  return { page, events };
}

const shop = () => ({ lint: (...args) => new Folder(PROJECT).lint(...args, "--root", "examples/shop") });

const files = {
  "CLAUDE.md": `# Shop\n\n## Orders\n\n${notes(120)}\n## Billing\n\n${notes(40)}\n@docs/a.md\n\n@docs/gone.md\n`,
  "docs/a.md": `${notes(60)}\n@../CLAUDE.md\n`,
  ".claude/rules/all.md": withFrontMatter("alwaysApply: true", notes(25)),
  ".claude/agents/a.md": subagent("tools: Task"),
  "api/CLAUDE.md": "API.\n",
};

test("each file's area is its share of the cost, and each section's its share of the file", async () => {
  const project = folder(files);
  const { page, events } = await open(project);
  const areasOf = (selector) =>
    page.locator(selector).evaluateAll((tiles) =>
      tiles.map((tile) => {
        const { width, height } = tile.getBoundingClientRect();
        const [, name, tokens] = /(.*): (\d+)/.exec(tile.title || tile.firstChild.title);
        return { name, tokens: Number(tokens), area: width * height };
      }),
    );
  const expectProportional = (boxes) => {
    const total = (key) => boxes.reduce((sum, box) => sum + box[key], 0);
    for (const { area, tokens } of boxes) expect(area / total("area")).toBeCloseTo(tokens / total("tokens"), 2);
  };
  const tiles = await areasOf("#at-start .tile");
  const { startup, totals } = project.json("context");
  expect(tiles).toMatchObject([
    ...startup.map(({ file, tokens }) => ({ name: file, tokens })),
    { name: "Descriptions", tokens: totals.descriptions },
  ]);
  expectProportional(tiles);
  const sections = await areasOf("#at-start .tile.c0 .part");
  expect(sections.map(({ name }) => name)).toEqual(["Orders", "Billing", "Shop"]);
  expectProportional(sections);
  expect(events).toEqual([]);
});

test("draws the imports, also those that load nothing, and lists the findings", async () => {
  const { page } = await open(folder(files));
  const nodes = await page
    .locator(".graph .node")
    .evaluateAll((all) => all.map((node) => ({ text: node.textContent, left: node.getBoundingClientRect().left })));
  expect(nodes.map(({ text }) => text.replace(/ \d+ tokens/, ""))).toEqual([
    "CLAUDE.md",
    "docs/a.md",
    "CLAUDE.md closes a cycle",
    "docs/gone.md imported, but there is no such file",
  ]);
  const [root, imported, cycle, gone] = nodes.map(({ left }) => left);
  expect([root < imported, imported < cycle, gone === imported]).toEqual([true, true, true]);
  const findings = await page.locator("#findings").innerText();
  for (const rule of ["import-missing", "import-cycle", "invalid-tool"]) expect(findings).toContain(rule);
  expect(await page.locator("#on-demand").innerText()).toContain("on reading a file in api/");
});

test("works from the keyboard", async () => {
  const { page } = await open(folder(files));
  for (let links = await page.locator("nav a").count(); links >= 0; links--) await page.keyboard.press("Tab");
  const focused = page.locator(":focus");
  expect(await focused.getAttribute("title")).toMatch(/^CLAUDE\.md: /);
  expect(await focused.evaluate((link) => getComputedStyle(link.parentElement).outlineWidth)).toBe("3px");
  await page.keyboard.press("Enter");
  await page.locator("summary:focus").waitFor();
  await page.keyboard.press("Enter");
  expect(await page.locator("details[open]").innerText()).toMatch(/Orders\s+\d+\s+\d+%/);
  const deadLinks = (links) => links.filter(({ hash }) => !document.querySelector(hash)).length;
  expect(await page.locator("a").evaluateAll(deadLinks)).toBe(0);
});

test.each(["light", "dark"])("all text has a contrast of 4.5 to 1 in %s", async (colorScheme) => {
  const { page } = await open(shop(), { colorScheme });
  const { background, least } = await page.evaluate(() => {
    const luminance = (colour) => {
      const [red, green, blue] = colour.match(/[\d.]+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const behind = (element) => {
      const colour = getComputedStyle(element).backgroundColor;
      return colour.startsWith("rgba") ? behind(element.parentElement) : luminance(colour);
    };
    const ratios = [...document.body.querySelectorAll("*")].map((element) => {
      const ratio = luminance(getComputedStyle(element).color) / behind(element);
      return Math.max(ratio, 1 / ratio);
    });
    return { background: behind(document.body), least: Math.min(...ratios) };
  });
  expect(background > 0.5).toBe(colorScheme === "light");
  expect(least).toBeGreaterThanOrEqual(4.5);
});

test("fits a phone", async () => {
  const { page } = await open(shop(), { viewport: { width: 360, height: 700 } });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("users' text stays text", async () => {
  const text = `"'><img src=x onerror=alert(1)>&amp;`;
  const project = repository({ "a.ts": "" }).write({
    "CLAUDE.md": `# ${text}\n\n@gone<img>.md\n\n# </style><script>alert(1)</script>\n\nAño\u202E.\n`,
    [`${text}/CLAUDE.md`]: notes(201),
    ".claude/rules/a.md": withFrontMatter(`paths: ${JSON.stringify(text)}`),
    ".claude/agents/a.md": withFrontMatter(`name: ${JSON.stringify(text)}\ndescription: d\ntools: <img>`),
  });
  const { page, events } = await open(project, { flags: ["--text", "--since", "HEAD", "--read", text.slice(1)] });
  expect(await page.locator("img, script, [onerror]").count()).toBe(0);
  for (const id of ["at-start", "change", "on-demand", "skills-and-subagents", "findings"])
    expect(await page.locator(`#${id}`).textContent(), id).toContain(text);
  expect(await page.locator("#at-start pre").textContent()).toContain("Año\\u202e.");
  expect(events).toEqual([]);
});

test("a project without agent files gets a line", async () => {
  const { page } = await open(folder());
  expect(await page.locator("main").innerText()).toContain("finds no instructions in this project");
});
