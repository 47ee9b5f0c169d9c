import { expect, test } from "vitest";
import { folder, repository } from "../support/repository.ts";

const agents = (...models) =>
  Object.fromEntries(
    models.map((model, n) => [`.claude/agents/a${n}.md`, `---\nname: a${n}\ndescription: d\nmodel: ${model}\n---\n`]),
  );

test("the terminal shows one mistake once, with each of its places", () => {
  const project = folder(agents("big", "big", "small"));
  const { stdout } = project.lint();
  expect(stdout.match(/warning\[field-value\]/g)).toHaveLength(1);
  expect(stdout).toMatch(
    /the same in 2 more places:\n +\.claude\/agents\/a1\.md:4:8\n +\.claude\/agents\/a2\.md:4:8 {2}.*"small"\n/,
  );
  expect(stdout).toContain("3 warnings");
  expect(project.found()).toHaveLength(3);
});

test("two files are not grouped", () => {
  expect(
    folder(agents("big", "big"))
      .lint()
      .stdout.match(/warning\[/g),
  ).toHaveLength(2);
});

const CODE = {
  "src/pay/tax.ts": "tax",
  "src/pay/vat.ts": "vat",
  "src/pay/cards/visa.ts": "visa",
  "src/cart.ts": "cart",
};
const TEXTS = {
  "CLAUDE.md": "Tax is in `src/pay/tax.ts`.\n\nVAT is in `src/pay/vat.ts`.\n\nThe cart is in `src/cart.ts`.\n",
  ".claude/rules/cards.md": "Cards are in `src/pay/cards/visa.ts`.\n",
};

test.each([
  ["git mv src/pay src/billing", /stale-path\]: src\/pay was renamed to src\/billing in \w{7}\n/],
  ["git rm -rq src/pay", /stale-path\]: src\/pay was removed in \w{7}\n/],
])("after %s, the terminal shows the folder once, with each path", (command, heading) => {
  const project = repository({ ...CODE, ...TEXTS });
  project.sh(`${command} && git commit -qm change`);
  const { stdout } = project.lint();
  expect(stdout.match(/warning\[/g)).toHaveLength(1);
  expect(stdout).toMatch(heading);
  expect(stdout).toMatch(
    /2 more places:\n +CLAUDE\.md:1:\d+ +src\/pay\/tax\.ts .*\n +CLAUDE\.md:3:\d+ +src\/pay\/vat\.ts /,
  );
});

test("a path that went another way is shown apart from the folder", () => {
  const project = repository({ ...CODE, ...TEXTS, "src/main.ts": "main" });
  project.sh("git mv src/pay src/billing && git rm -q src/cart.ts && git commit -qm change");
  expect(project.lint().stdout.match(/warning\[.*/g)).toEqual([
    expect.stringContaining("src/pay was renamed"),
    expect.stringContaining("src/cart.ts does not exist"),
  ]);
});

test("without history, the paths below one missing folder are shown together", () => {
  const { stdout } = folder({ ...TEXTS, "src/cart.ts": "" }).lint();
  expect(stdout.match(/warning\[.*/g)).toEqual(["warning[stale-path]: src/pay/ does not exist"]);
});

test("the baseline keeps an entry for each path below a folder, and accepts no further one", () => {
  const project = repository({ ...CODE, ...TEXTS, "src/pay/fee.ts": "fee" });
  project.sh("git mv src/pay src/billing && git commit -qm change");
  project.lint("baseline");
  expect(project.found()).toEqual([]);
  project.write({ "CLAUDE.md": `${TEXTS["CLAUDE.md"]}\nFees are in \`src/pay/fee.ts\`.\n` });
  expect(project.json().findings.map(({ message }) => message)).toEqual([expect.stringMatching(/^src\/pay\/fee\.ts/)]);
});
