import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";

const { severities } = testerOf("stale-link");
const guide = '# Guía\n\n## 🚀 Ship `it` & go\n\n## Tax\n\n## Tax\n\n<a id="old"></a>\n\n**Rounding**: up.\n';

test.each([
  "[a](docs/guide.md#releasing)",
  "[a]: docs/guide.md#tax-2",
  "See `docs/guide.md#releasing`.",
  'See the "Releasing" section of `docs/guide.md`.',
  "Lee la sección «Despliegue» de docs/guide.md.",
  "See `docs/guide.md` § Releasing.",
])("reports %j", (text) => expect(severities({ "CLAUDE.md": text, "docs/guide.md": guide })).toEqual(["warning"]));

test.each([
  "[a](docs/guide.md#-ship-it--go), [b](docs/guide.md#gu%C3%ADa), [c](docs/guide.md#tax-1), [d](docs/guide.md#old)",
  "[a](docs/guide.md#L3), [b](docs/gone.md#a), [c](https://example.com/docs/guide.md#a), `[d](#shown)`",
  'See the "Tax" section of docs/guide.md, and docs/guide.md § Rounding.',
  '## Money\n\n[Up](#money), or the "Money" section above.',
])("accepts %j", (text) => expect(severities({ "CLAUDE.md": text, "docs/guide.md": guide })).toEqual([]));
