// Jobs for which a project picks one value. Words are English, or names that no language translates.

export interface Choice {
  /** For a message: "the package manager". */
  name: string;
  /** Each is one option. `|` separates its spellings. */
  values: readonly string[];
  /** Words that only name the job, and so do not narrow it. */
  topic?: string;
  /**
   * "topic": the values are also ordinary words or have other uses, so a sentence counts only with a topic word.
   * "subject": it is chosen for each thing, as a naming case is, so two sentences must name the same thing.
   */
  needs?: "topic" | "subject";
  /** True if a bare order such as "use tabs" counts without a topic word. */
  isPlainAlone?: boolean;
}

function choice(name: string, values: string, topic = "", needs?: Choice["needs"]): Choice {
  return { name, values: values.split(/,\s*/), topic, ...(needs && { needs }) };
}

const PACKAGES = "dependency manage install add delete tool";
const TESTS = "test unit runner framework function method subclass suite plain";
const FORMATTING = "format formatter";
const HTTP = "http request call client api native network";

export const PACKAGE_MANAGERS: readonly Choice[] = [
  choice("the package manager", "npm, pnpm, yarn, bun", `${PACKAGES} script`),
  choice("the package manager", "pip, uv, poetry, pipenv, pdm, conda, hatch", `${PACKAGES} virtual environment`),
];

export const CHOICES: readonly Choice[] = [
  ...PACKAGE_MANAGERS,
  choice("the package manager", "cocoapods, carthage, spm|swiftpm", PACKAGES),
  choice("the build tool", "maven, gradle, bazel, sbt, ant", "build tool module system"),
  choice("the build tool", "cmake, meson, autotools, bazel", "build tool system"),
  choice("the bundler", "vite, webpack, rollup, parcel, rspack, turbopack", "bundle bundler build"),
  choice("the test runner", "jest, vitest, mocha, jasmine, ava, node:test", TESTS),
  choice("the test runner", "pytest, unittest, nose", TESTS),
  choice("the test runner", "rspec, minitest", TESTS),
  choice("the test runner", "phpunit, pest", TESTS),
  choice("the test runner", "junit, testng, spock, kotest", TESTS),
  choice("the test runner", "xunit, nunit, mstest", TESTS),
  choice("the mocking library", "mockito, mockk, easymock", "mock test"),
  choice("the mocking library", "moq, nsubstitute, fakeiteasy", "mock test"),
  choice("the browser test tool", "playwright, cypress, selenium, puppeteer, webdriverio", `${TESTS} e2e browser`),
  choice("the formatter", "prettier, biome, dprint", FORMATTING, "topic"),
  choice("the formatter", "black, ruff, yapf, autopep8", FORMATTING, "topic"),
  choice("the linter", "eslint, biome, oxlint, tslint", "lint linter", "topic"),
  choice("the linter", "ruff, flake8, pylint", "lint linter", "topic"),
  choice("the type checker", "mypy, pyright, pyre", "type check checker"),
  choice("the HTTP client", "axios, fetch, ky, superagent", HTTP, "topic"),
  choice("the HTTP client", "httpx, aiohttp, urllib, requests", "http call client api", "topic"),
  choice("the date library", "moment|moment.js, dayjs|day.js, luxon, date fns", "date time handle dependency"),
  choice("the ORM", "prisma, drizzle, typeorm, sequelize, knex, kysely", "orm database query access"),
  choice("the ORM", "dapper, entity framework|ef core", "orm database query access data"),
  choice("the database", "postgres, mysql, mariadb, sqlite, mongodb", "database engine", "topic"),
  choice("the web framework", "express, fastify, koa, hono, nestjs", "framework server http api", "topic"),
  choice("the web framework", "django, flask, fastapi", "framework server http api web"),
  choice(
    "the state library",
    "redux, zustand, mobx, jotai, recoil, pinia, vuex",
    "state global manage store client slice toolkit",
  ),
  choice("the state library", "riverpod, bloc, getx, provider", "state manage", "topic"),
  choice("the validation library", "zod, yup, joi, valibot", "check schema input"),
  choice("the logger", "winston, pino, bunyan", "log logger"),
  choice("the logger", "zap, logrus, zerolog, slog|log/slog", "log logger"),
  choice(
    "the infrastructure tool",
    "terraform, pulumi, cloudformation, cdk, bicep",
    "infrastructure resource cloud provision manage",
  ),
  choice("the API style", "rest, graphql, grpc, trpc, soap", "api service endpoint communication protocol", "topic"),
  choice("the password hash", "bcrypt, argon2|argon2id, scrypt, pbkdf2", "password hash"),
  choice("the dataframe library", "pandas, polars", "dataframe data work"),
  choice("the pagination", "cursor|keyset, offset", "paginate pagination base list endpoint limit", "topic"),
  choice("the injection library", "hilt|dagger, koin", "dependency inject injection"),
  choice("the form library", "formik, react hook form", "form"),
  choice("the unit", "px|pixel, rem, em", "unit size font spacing length", "topic"),
  choice("the colour notation", "hex|hexadecimal, hsl, rgb, oklch", "colour color value"),
  choice("the kind of function", "arrow function, function declaration|function keyword", "function"),
  choice("the asynchronous style", "async await|async/await, promise chain, callback", "async asynchronous promise"),
  choice("the kind of injection", "constructor, field|setter", "inject injection dependency", "topic"),
  choice("the log format", "json, plain text|text", "log format line structure", "topic"),
  choice("the styling", "tailwind, css module, emotion, sass|scss", "style component css utility class"),
  choice("the UI toolkit", "swiftui, uikit", "screen view build ui interface"),
  choice("the UI toolkit", "compose, xml layout|xml view", "screen view build ui interface jetpack", "topic"),
  choice("the component API", "composition api|script setup, options api", "component vue"),
  choice("the kind of component", "function component|functional component, class component", "react hook"),
  choice("the module system", "esm|es module, commonjs|cjs", "module import export require system syntax"),
  choice("the kind of export", "named export, default export", "export module component"),
  choice("the kind of import", "relative import|relative path, absolute import|absolute path", "import path"),
  choice("how object types are declared", "interface, type alias", "object shape type", "topic"),
  { ...choice("the indentation", "space, tab", "indent level", "topic"), isPlainAlone: true },
  choice("the quotes", "single quote, double quote", "string literal wrap"),
  choice("the line ends", "lf, crlf", "line end store"),
  choice("the docstring style", "google, numpy, sphinx|restructuredtext", "docstring style format", "topic"),
  choice("how pull requests are merged", "squash, merge commit, rebase", "pr land merge strategy", "topic"),
  choice("how a branch is updated", "rebase, merge", "branch edit sync main stale date bring", "topic"),
  choice("the base branch", "main, master, develop|dev, staging", "pr base target branch start", "topic"),
  choice(
    "the place of tests",
    "colocate, tests/|test/|__tests__|__tests__/|spec/",
    "test unit directory module top level mirror",
    "topic",
  ),
  choice(
    "the primary key",
    "uuid, ulid, autoincrement|automatically increment|serial|bigserial|integer",
    "primary key id table",
    "topic",
  ),
  choice("how money is stored", "cent, decimal, float", "amount money price store integer currency", "topic"),
  choice("the time zone", "utc, local+time", "date time timestamp store zone", "topic"),
  choice("the form of address", "tuteo, voseo, usted", "user treat screen interface text"),
  choice("the tense", "imperative, past tense", "mood tense commit message subject", "topic"),
  choice(
    "the naming case",
    "camelcase|camel case, pascalcase|pascal case, snake_case|snake case, kebab case, screaming_snake_case|upper_snake_case|upper_case",
    "name case",
    "subject",
  ),
  choice("the capitals", "sentence case, title case", "", "subject"),
  choice("the byte order", "big endian, little endian", "integer encode byte order"),
  choice("the versioning", "semver, calver", "version number publish"),
  choice("the number", "singular, plural", "name", "subject"),
  choice("the letter case", "uppercase, lowercase", "", "subject"),
  choice(
    "the language",
    "english, spanish, french, german, portuguese, italian, japanese, chinese",
    "language message",
    "subject",
  ),
  choice("the spelling", "british, american", "english spell spelling docs document"),
  choice("the format", "json, yaml, toml, xml, csv, parquet", "format", "subject"),
];

/** A number after one of these is its version. */
export const VERSIONED = `node python java jdk golang ruby php rust edition deno typescript kotlin swift dart flutter elixir dotnet .net
  react vue angular next.js django rails laravel spring postgres mysql redis terraform ios android tailwind pydantic`;

/** The package manager that writes each lockfile. */
export const LOCKFILES: Readonly<Record<string, string>> = {
  "package-lock.json": "npm",
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "uv.lock": "uv",
  "poetry.lock": "poetry",
  "Pipfile.lock": "pipenv",
  "pdm.lock": "pdm",
};

/** A ban on a code span that starts with one of these is a ban on a command. */
export const PROGRAMS =
  `git gh npm npx pnpm yarn bun pip pip3 uv poetry conda cargo go make just mvn gradle ./gradlew dotnet composer php
  rails bundle rake docker docker-compose kubectl helm terraform pulumi aws gcloud az psql mysql prisma supabase vercel wrangler
  rm sudo chmod chown curl wget ssh kill killall pkill sed python python3 node flutter xcodebuild`.split(/\s+/);
