import { stemmer } from "@orama/stemmers/english";
import type { Language } from "../language.ts";

export const english: Language = {
  // The stemmer tries a dozen patterns, and changes no word that ends otherwise.
  stem: (word) => (/(?:[eilsuy]|ed|ing|er|ator|ion|ism|ic|[ae]nt)$/.test(word) ? stemmer(word) : word),
  isOrderForm: (word) => !/(ing|[^e]ed|[^su]s|ator|ation)$/.test(word),
  isGerund: (word) => word.endsWith("ing"),
  adverbEnding: "ly",
  numerals: "zero one two three four five six seven eight nine ten",
  markers: {
    never: `never+ever never do+not+ever do+not don't dont must+not mustn't should+not shouldn't shall+not may+not
      under+no+circumstances refrain+from stay+away+from steer+clear+of not+allowed+to forbidden+to stop+using quit+using
      don't+bother do+not+bother there+should+be+no there+must+be+no must+have+no should+have+no must+contain+no`,
    no: "no not avoid to+avoid",
    contrast: "not",
    forbidden: `forbidden prohibited banned disallowed not+allowed not+permitted off+limits unacceptable not+acceptable
      have+no+place has+no+place discouraged not+used not+welcome aren't+allowed isn't+allowed
      is+not+allowed are+not+allowed is+not+permitted are+not+permitted is+not+used are+not+used is+not+acceptable
      never+ok never+allowed never+acceptable`,
    must: `always must should shall make+sure be+sure remember+to ensure required requires require mandatory needs need+to
      have+to has+to not+optional exclusively nothing+else nowhere+else`,
    denial:
      "doesn't does+not isn't is+not aren't are+not won't will+not cannot can't nothing nobody none neither not+only not+just",
    permission: `may can could might feel+free optional optionally needed no+need don't+need do+not+need don't+have+to
      do+not+have+to need+not not+required not+always don't+always do+not+always fine okay ok allowed acceptable consider would either both`,
    hedge:
      "generally usually normally typically in+general as+a+rule by+default where+possible when+possible try+to mostly sparingly",
    universal: "every all each any everything everywhere anywhere anything no+exceptions without+exception ever",
    exception:
      "unless except with+the+exception exception+to exemption other+than apart+from aside+from without until outside beyond besides",
    override: "overrides supersedes unlike takes+precedence as+an+exception exceptionally despite",
    occasion: "when whenever",
    condition: "if once while where only+if only+when only+after otherwise in+case",
    place: "for in on at inside within under during before after",
    reason: "because since so+that as+it as+they which due+to in+order+to to+avoid to+keep to+match to+prevent",
    sequel: "so therefore but then just",
    instead: "instead+of rather+than in+place+of in+preference+to",
    prefer: "prefer prefers preferred favor favour rather better prioritize prioritise choose",
    than: "over than to >",
    example: "e.g eg i.e such+as for+example for+instance like",
    and: "and",
    or: "or nor",
    pronoun: "it them this that these those they there below following",
    objectPronoun: "it them those",
    past: `was were used+to previously formerly originally historically had did once+upon no+longer back+in
      eventually someday in+the+future plan+to planning+to`,
    atMost: `at+most no+more+than not+more+than max maximum under below up+to limit limited cap capped less+than fewer+than
      shorter+than or+less or+fewer or+lower within ≤ <`,
    atLeast:
      "at+least min minimum above more+than longer+than greater+than exceed exceeds or+more or+newer or+later or+higher or+above ≥ > +",
    instrument: "with using through via in on as from into against under by to",
    article: "a an the every each all any your our its their",
    copula: "is are go goes live lives belong belongs stay stays",
    relative: "that which who whose what whether how why",
    filler: `a an the is are be been being am we you me us i i'd we'd our your my its their his her of with as by from into onto
      against through via per please also too only own very here claude has have get gets go goes do does done take takes
      ones way thing things else instead first again now even straight away right up down back out off about
      i'm we're you're it's that's this+repo this+project this+codebase this+repository exactly strictly simply yourself throughout afterwards freely at+all whatsoever`,
    mistakes:
      "mistake mistakes pitfall pitfalls anti antipattern antipatterns bad wrong incorrect reject don'ts donts red+flags smells",
    inert: `example examples sample legacy old previous deprecated obsolete rejected background superseded archive archived
      alternative alternatives option troubleshooting workaround fallback exception roadmap future planned upcoming backlog
      next+steps known+issues known+problems limitations`,
    vague: `properly proper correctly appropriately appropriate well good clean cleanly nice nicely best readable maintainable
      careful carefully sensible sensibly reasonable elegant gracefully high+quality common+sense`,
    bygone: `deleted removed renamed moved replaced retired dropped former formerly previously old legacy deprecated obsolete
      gone no+longer used+to was were there+is+no there's+no does+not+exist doesn't+exist nonexistent superseded`,
    unreal: `e.g eg example examples for+example such+as like say suppose imagine create creates created creating new generate
      generates generated write writes written output outputs produces emits save saved saves copy copied optional optionally
      planned future todo will would if+present if+available exists upstream external repo instead+of rather+than not do+not
      never don't`,
  },
  cues: {
    with: "with",
    through: "with via using",
    means: "with via using through as behind",
    only: "only",
    sole: "sole",
    onlyIf: "only+if only+when only+after otherwise in+case",
    link: "over before after from into",
    indefinite: "a an",
    of: "",
    any: "any every",
    every: "every",
    impersonal: "",
    blank: "yes yes/no n/a tbd todo unknown varies",
    now: "now yet",
    new: "new",
    existing: "existing current",
    here: "here",
    do: "do use",
  },
  verbs: `
    use: use allow using rely employ adopt pick reach+for stick+to stick+with work+with
    write: write written wrote author declare define
    add: add spawn emit include insert put place =attach append introduce mark leave carry ship contain provide give apply
    make: make create open cut
    run: run running ran execute invoke launch
    edit: edit modify change update alter touch rewrite patch
    upload; clear; compress; encode; deny
    delete: delete remove drop erase strip
    store: store save persist
    end: end finish terminate conclude
    start: start begin
    enable: enable turn+on switch+on activate
    disable: disable turn+off switch+off deactivate
    skip: skip omit forget bypass neglect leave+out
    return: return respond reply answer
    ask: ask request+confirmation
    check: check verify validate
    hash; paginate; generate
    detect: detect find spot identify
    prevent; inspect; audit; monitor; measure; reduce: reduce minimize minimise
    keep: keep kept maintain preserve retain =retention
    throw: throw thrown raise
    catch: catch caught
    send: send sent
    build: build built compile
    deploy: deploy
    publish: publish release
    mock: mock
    retry: retry
    log: log
    show: show display print expose
    hardcode: hardcode hard+code
    amend; assert; bundle; clean; listen; authenticate; discard; escape; reset; revert; sanitize; seed; sleep; suppress; switch
     bump; cache; call; cast; commit; convert; copy; document; encrypt; explain; export; extend; fetch; fix
    follow; force; format; generate; handle; hash; ignore; implement; import; indent; inject; install; issue; land; lint
    load; manage; merge; move; mutate; name; pass; pin; prefix; pull; push; query; read; rebase; refactor; reformat; rename
    replace; report; restart; reuse; review; set; sign; sort; split; squash; stage; style; tag; target; test; translate
    treat; upgrade; wait; wrap
  `,
  words: `
    pr: pr prs pull+request merge+request mr
    dependency: dependency deps package library
    message: message msg
    manually: manually hand by+hand manual
    directly: directly direct
    automatically: automatically auto automatic
    database: database db
    directory: directory folder dir
    indent: indentation
    character: character chars col cols
    length: length width long wide
    e2e: e2e end+to+end
    docs: docs documentation
    config: config configuration =settings
    environment: environment env
    repository: repository repo codebase
    secret: secret credential
    confirmation: confirmation approval permission go+ahead confirm
    annotation: annotation hint annotate
    main: main trunk
    lifetime: lifetime ttl expiry expire expiration duration
    timeout: timeout time+out
    threshold: threshold
    response: response
    colocate: colocate colocated co+locate next+to alongside beside
    second: second sec secs s
    millisecond: millisecond ms
    minute: minute mins
    hour: hour h hrs
    percent: percent %
    production: =production =prod; staging: =staging
    development: =development =dev local locally your+machine
    ci: ci pipeline continuous+integration
    javascript: javascript js
    typescript: typescript ts
    python: python py
    node: node node.js nodejs
    postgres: postgres postgresql
    error: error failure fail
    file: file filename
    parameter: parameter param argument
    component; composition; composer; context; content; interface; internal; integer; integration; transaction
    general: =general; important: =important; input: input entry; generic: =generic =generics; product; comment; command; class; constant; container: =container =containers; controller: =controller =controllers; dead: commented+out;
    conventional; convention
  `,
};
