// Turns a text's title into the words that say when an agent needs it, such as "Before you write or run tests".
import { withoutAccents } from "../support/wording.ts";

/** The index of a language in each pair of phrases. It is the order of the lexicon's languages. */
export type Language = 0 | 1;

/** The words of a common title, without accents, and its occasion in English and in Spanish. */
const OCCASIONS: readonly (readonly [string, string, string])[] = [
  ["test(s|ing)?|pruebas?", "Before you write or run tests", "Antes de escribir o ejecutar pruebas"],
  ["pull|requests?|prs?", "Before you open or review a pull request", "Antes de abrir o revisar un pull request"],
  [
    "git(hub)?|commits?|branch(es|ing)?|ramas?|messages?|mensajes?|conventional",
    "Before you branch, commit or push",
    "Antes de crear una rama o hacer commit o push",
  ],
  [
    "releas(es?|ing)|publishing|versioning|packages|publicacion|versionado",
    "Before you release a version",
    "Antes de publicar una versión",
  ],
  ["deploy(s|ing|ment)?|despliegues?", "Before you deploy", "Antes de desplegar"],
  [
    "troubleshooting|debug(ging)?|known|issues|problems|faq|solucion|problemas|conocidos|depuracion",
    "When something fails, or before you debug",
    "Cuando algo falle, o antes de depurar",
  ],
  [
    "set-?up|install(ation|ing)?|prerequisites|getting|started|instalacion|requisitos",
    "Before you set the project up",
    "Antes de instalar el proyecto",
  ],
  [
    "commands?|scripts|build(ing)?|run(ning)?|test(s|ing)?|lint(ing)?|verify|comandos?|compilacion",
    "Before you build, run or check anything",
    "Antes de compilar, ejecutar o comprobar algo",
  ],
  [
    "structure|layout|organi[sz]ation|director(y|ies)|folders?|files?|map|tree|estructura|directorios?|carpetas?|archivos?|mapa",
    "Before you look for a file or add one",
    "Antes de buscar o añadir un archivo",
  ],
  [
    "architecture|arquitectura",
    "Before you design a change, or to learn how the parts fit together",
    "Antes de diseñar un cambio, o para saber cómo encajan las partes",
  ],
  [
    "env|environment|variables|config(uration)?|entorno|configuracion",
    "Before you use or change the configuration",
    "Antes de usar o cambiar la configuración",
  ],
  [
    "tech(nology|nical)?|stack|tools|dependenc(y|ies|ias)|tecnologi(co|as?)",
    "Before you choose, add or upgrade a dependency",
    "Antes de elegir, añadir o actualizar una dependencia",
  ],
  [
    "database|db|schema|migrations?|datos|base|esquema|migraciones",
    "Before you query or change the database",
    "Antes de consultar o cambiar la base de datos",
  ],
  [
    "cod(e|ing)|style|naming|codigo|estilo|nombres",
    "Before you write or change code",
    "Antes de escribir o cambiar código",
  ],
  [
    "status|state|current|progress|roadmap|phases|history|recent|changes|backlog|estado|actual|progreso|fases|historial|cambios|recientes|pendientes",
    "When you need to know what has been done or is planned",
    "Cuando necesites saber qué se hizo o qué está previsto",
  ],
];
/** A title over a record of past work, whose words would name another topic by themselves. */
const DIARY = /^((session|work|change|progress|development) (log|history)|historial de sesiones|bitacora)$/i;
/** Words of a title that name no topic. */
const FILLER =
  /^(\d+|and|the|of|for|y|de|del|la|el|los|las|project|proyecto|repo(sitory|sitorio)?|monorepo|development|dev|desarrollo|common|comunes|key|main|principales|essential|useful|utiles|quick|reference|referencia|overview|high|level|guide(lines)?|guia|conventions?|convenciones|standards?|rules?|reglas|strategy|estrategia|workflows?|flujo|process|proceso|notes?|notas|best|practices|patterns|patrones|general|tips|instructions|instrucciones|tasks|tareas|work(ing)?|trabajo|how|to|use|usage|uso|it|works|funciona|como|aims|misc|other|otros)$/;
/** A title such as "Adding a field type", which reads well after "Before". */
const ACTIVITY =
  /^((add|creat|mak|writ|runn|build|updat|chang|modify|customiz|implement|publish|releas|deploy|test|debugg|review|edit|us|work|sett|configur|record|generat|migrat|rebuild|fix|handl|upgrad|remov|extend|defin|gett(?!ing started))ing \p{L}|\w+ing (an?|the|on|new) |(añadir|agregar|crear|escribir|ejecutar|actualizar|cambiar|modificar|publicar|desplegar) )/iu;

/** The words of a title that name its topic, in lower case and without accents. */
export function topicWords(title: string): string[] {
  const words = withoutAccents(title)
    .toLowerCase()
    .match(/[\p{L}\d]+/gu);
  return (words ?? []).filter((word) => !FILLER.test(word));
}

/** The opening of a sentence that says when the text under this title is needed. `parent` is the title above it. */
export function occasionFor(title: string, language: Language, parent = ""): string {
  const own = topicWords(DIARY.test(withoutAccents(title)) ? "history" : title);
  const words = [...own, ...topicWords(parent)];
  const known = words.length
    ? OCCASIONS.find(([pattern]) => words.every((word) => new RegExp(`^(${pattern})$`).test(word)))
    : undefined;
  if (known) return known[language ? 2 : 1];
  if (!words.length)
    return language ? `Cuando necesites contexto sobre "${title}"` : `When you need background on "${title}"`;
  if (ACTIVITY.test(title) && /^\w+ing /i.test(title) === !language) {
    const activity = title.replace(/\b\p{Lu}\p{Ll}*(?![\p{L}\d.])/gu, (word) => word.toLowerCase());
    return `${language ? "Antes de" : "Before"} ${activity}`;
  }
  const topic = parent && own.length < 3 && own.length < words.length ? `${parent}: ${title}` : title;
  return language ? `Cuando la tarea tenga que ver con "${topic}"` : `When your task involves "${topic}"`;
}

/** The opening of a sentence that says when a text about the files that match these patterns is needed. */
export function occasionForFiles(globs: readonly string[], language: Language): string {
  const list = globs.map((glob) => `\`${glob.replace(/^\/|(?<=\/)\*\*$|`/g, "")}\``).join(language ? " o " : " or ");
  if (globs.every((glob) => /^[^*]+\/\*\*$/.test(glob)))
    return `${language ? "Antes de trabajar en" : "Before you work in"} ${list}`;
  return `${language ? "Antes de trabajar en archivos" : "Before you work on files that match"} ${list}`;
}
