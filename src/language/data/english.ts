import type { Language } from "../language.ts";

export const english: Language = {
  never: "never_ever never do_not_ever do_not don't dont must_not mustn't should_not shouldn't shall_not",
  no: "no avoid",
  must: "always must should shall make_sure_to be_sure_to remember_to",
  fillers: "please you we claude also and",
  articles: "a an the any all",
  pronouns: "it its this that these those them they here there above below following so",
  reasons: "because since",
  consequences: "so therefore but",
  conditions: `
    if when whenever unless except exception while during before after until once only otherwise for in on inside within
  `,
  cases: `
    example sample option alternative case mode legacy old previous deprecated history migration step phase fallback
  `,
  warnings: "never not don't dont avoid bad wrong incorrect forbidden prohibited anti antipattern mistake pitfall",
  bygone: `
    deleted removed renamed moved replaced retired dropped former formerly previously old legacy deprecated obsolete gone
    no_longer used_to was were there_is_no there's_no does_not_exist doesn't_exist nonexistent superseded
  `,
  unreal: `
    e.g eg example examples such_as like say suppose imagine create creates created creating new generate generates
    generated write writes written output outputs produces emits save saved saves copy copied optional optionally planned
    future todo will would if_present if_exists exists upstream external repo instead_of rather_than not never don't
  `,
  generalTopics: `
    rule convention guideline guide instruction standard principle practice best policy preference requirement constraint
    general global common core key basic main other more misc important critical mandatory required strict hard golden
    note tip reminder warning gotcha overview summary reference quick project repository repo code coding style
    formatting format lint linting quality naming tool tooling stack tech setup command package manager management
    dependency workflow development process git commit security architecture do what to of how work working good
  `,
  verbs: {
    use: "use",
    ...Object.fromEntries(
      `add allow amend build call change commit create delete disable edit enable export force ignore import include
       indent install keep log merge mock modify open push rebase remove rename run set skip squash target update write`
        .split(/\s+/)
        .map((verb) => [verb, verb]),
    ),
    run: "run running execute",
    commit: "commit committing",
  },
  synonyms: { indent: "indentation indented", node: "node.js nodejs", dependency: "dependencies" },
};
