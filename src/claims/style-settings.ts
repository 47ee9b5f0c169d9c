// Points of style that an instruction can ask for, and that a formatter or linter can be set to enforce.
import type { Project } from "../context/project.ts";
import { chainTo, childOf } from "../support/paths.ts";
import { homeOf } from "./stack/declared.ts";

interface Point {
  /** The whole of a phrase that asks for it, without filler words. A number is its first group. */
  phrase: RegExp;
  /** The setting that enforces it. If the phrase has a number, the first group must be the same. */
  setting: RegExp;
}

const FILLER =
  /\b(?:always|use|prefer|keep|with|for|of|the|a|at|to|is|are|required|strings?|siempre|us[aá]r?|utilizar?|con|de|la|el|para)\b|[`*.:]/gi;

const POINTS: readonly Point[] = [
  {
    phrase: /^(?:single quotes|quotes single|comillas simples)$/,
    setting: /singleQuote\W+true|quote(?:Style|-style)\W+single/,
  },
  {
    phrase: /^(?:double quotes|quotes double|comillas dobles)$/,
    setting: /singleQuote\W+false|quote(?:Style|-style)\W+double/,
  },
  { phrase: /^(?:no semicolons|sin punto y coma)$/, setting: /\bsemi\W+false|semicolons\W+asNeeded/ },
  { phrase: /^(?:semicolons|punto y coma)$/, setting: /\bsemi\W+true|semicolons\W+always/ },
  { phrase: /^(?:trailing commas|comas finales)$/, setting: /trailingCommas?\W+(?:all|es5)/ },
  {
    phrase: /^(?:(?:indent\S*|sangría) )?tabs(?: indent\w*)?$/,
    setting: /(?:useTabs|hard_tabs)\W+true|indent(?:Style|-style)\W+tab/,
  },
  {
    phrase: /^(?:(?:indent\S*|sangría) )?(\d)[ -](?:spaces?|espacios)(?: indent\w*)?$/,
    setting: /(?:tabWidth|indentWidth|indent-width|tab_spaces)\W+(\d+)/,
  },
  {
    phrase:
      /^(?=.*(?:line|width|línea))(?:[a-záí]+ ){0,4}(\d{2,3})(?:[ -](?:char\w*|col\w*|caracteres|lines?|length|width|limit|max\w*|per|por|línea))*$/,
    setting: /(?:printWidth|lineWidth|line[-_]length|max_width)\W+(\d+)/,
  },
  { phrase: /^(?:no|never|avoid|nunca|sin) any(?: types?)?$/, setting: /(?:no-explicit-any|noExplicitAny)\W+error/ },
  { phrase: /^(?:no|never|avoid|nunca|sin) console ?(?:log)?$/, setting: /(?:no-console|noConsole)\W+error/ },
  { phrase: /^(?:no|never|avoid|nunca|sin) var$/, setting: /(?:no-var|noVar)\W+error/ },
];

const CONFIG_FILES = `.prettierrc .prettierrc.json .prettierrc.yaml .prettierrc.yml .prettierrc.js .prettierrc.cjs .prettierrc.mjs
  prettier.config.js prettier.config.cjs prettier.config.mjs biome.json biome.jsonc .oxfmtrc.json .oxlintrc.json eslint.config.js
  eslint.config.mjs eslint.config.ts .eslintrc.json .eslintrc.js .eslintrc.cjs ruff.toml .ruff.toml pyproject.toml rustfmt.toml
  .rustfmt.toml`;

/** A point of style with the number that the text gives it, if any. */
export interface Demand {
  point: Point;
  amount: string | undefined;
}

/** What a short instruction asks for. Undefined if some part of it is not a point of style that we know. */
export function demandsOf(text: string): Demand[] | undefined {
  const demands = text.split(/[,;]|\. | and /).map((part) => {
    const phrase = part.replace(FILLER, " ").replace(/\s+/g, " ").trim().toLowerCase();
    const point = POINTS.find((each) => each.phrase.test(phrase));
    return point && { point, amount: point.phrase.exec(phrase)?.[1] };
  });
  return demands.every((demand) => demand !== undefined) ? demands : undefined;
}

/** The configuration file, in the text's folder or above, that enforces the demand. */
export function enforcerOf({ point, amount }: Demand, { snapshot, open }: Project, text: string): string | undefined {
  const files = chainTo(homeOf(text))
    .reverse()
    .flatMap((folder) => CONFIG_FILES.split(/\s+/).map((name) => childOf(folder, name)));
  return files.find((file) => {
    const settings = snapshot.entry(file)?.kind === "file" ? open(file).text.replace(/^[ \t]*(?:\/\/|#).*/gm, "") : "";
    const match = point.setting.exec(settings);
    return match !== null && match[1] === amount;
  });
}
