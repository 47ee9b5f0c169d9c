// The runtimes, frameworks and tools that instructions call by name.
import { lazy } from "../../support/collections.ts";
import type { Ecosystem } from "./manifest-readers.ts";

export interface Product {
  /** As people write it. */
  title: string;
  /** Undefined for a package that only its own name identifies. */
  ecosystem: Ecosystem | undefined;
  /** The packages whose version is the product's, in lower case. */
  packages: string[];
  /** The packages that bring it along, so that no manifest has to name it. */
  broughtBy: string[];
  /** The job that it does. A runtime has none. */
  job: string | undefined;
  isRuntime: boolean;
  /** True if it is often used without being declared, or its name is an ordinary word. */
  needsEvidence: boolean;
}

/**
 * Each line is "job: product, product". A product is "Title|Other spelling=package package<package that brings it".
 * Its package is its title unless `=` says otherwise. A runtime is checked only for its version. The
 * absence of an "other" or a "formatter" proves nothing by itself.
 */
const TABLE: Record<Ecosystem, string> = {
  node: `runtime: Node.js|NodeJS|Node=node, pnpm, Yarn, Bun
    other: TypeScript, Electron, Expo, React Native=react-native, Bootstrap, jQuery, Three.js=three, Storybook, React Router=react-router react-router-dom
    formatter: ESLint, Prettier
    other: Tailwind CSS|TailwindCSS|Tailwind=tailwindcss, React, Vue.js|Vue=vue, Svelte, Angular=@angular/core, Astro, Express.js|Express=express, Playwright=@playwright/test playwright
    framework: Next.js|NextJS=next, Nuxt, SvelteKit=@sveltejs/kit, Gatsby, NestJS=@nestjs/core, Fastify, Hono, Koa
    bundler: Vite<astro nuxt @sveltejs/kit vitepress @angular/build wxt @react-router/dev, Webpack<next react-scripts @angular/cli @vue/cli-service @docusaurus/core laravel-mix @nestjs/cli, tsup
    test runner: Jest<react-scripts react-native, Vitest<vite-plus, Mocha<hardhat, Cypress, Supertest, MSW
    linter: Biome=@biomejs/biome<ultracite, Oxlint<vite-plus, Stylelint, Husky, Turborepo=turbo, Lerna
    validation library: Zod<astro, Yup, Joi, Valibot
    database library: Prisma=prisma @prisma/client, Drizzle ORM|Drizzle=drizzle-orm<payload, TypeORM, Sequelize, Knex, Kysely, Mongoose<payload
    state library: Redux, Zustand, MobX, Jotai, Pinia, Vuex
    data library: TanStack Query|React Query=@tanstack/react-query @tanstack/vue-query @tanstack/svelte-query react-query<query, SWR, Axios, tRPC=@trpc/server
    form library: React Hook Form=react-hook-form, Formik
    logger: Winston, Pino<fastify
    library: Framer Motion=framer-motion motion, Recharts, styled-components, NextAuth.js|NextAuth=next-auth<@auth/core, next-intl, i18next, date-fns, BullMQ, Puppeteer, Material UI|MUI=@mui/material, Chakra UI=@chakra-ui/react, Ant Design=antd<ant-design`,
  python: `runtime: Python
    other: Pydantic, NumPy, pandas, PyTorch=torch
    framework: Django<wagtail, Flask, FastAPI<fastmcp gradio, Streamlit
    test runner: pytest
    formatter: Black
    linter: Ruff, Flake8, Pylint, isort<ruff, mypy, Pyright<basedpyright
    database library: SQLAlchemy<sqlmodel alembic, SQLModel, Alembic<flask-migrate, Peewee
    library: Celery, structlog, Loguru, APScheduler`,
  go: `runtime: Go|Golang
    framework: Gin=github.com/gin-gonic/gin
    library: GORM=gorm.io/gorm, Testify=github.com/stretchr/testify, Cobra=github.com/spf13/cobra, Viper=github.com/spf13/viper, Logrus=github.com/sirupsen/logrus, zerolog=github.com/rs/zerolog`,
  rust: `runtime: Rust|MSRV
    other: Tauri, Bevy
    framework: Axum, Actix=actix-web
    library: Tokio, Serde, thiserror, insta, proptest, rstest, mockall`,
  ruby: `runtime: Ruby
    other: Rails
    test runner: RSpec, Minitest<rails
    library: RuboCop<standard, Sidekiq, FactoryBot=factory_bot, Capybara, Pundit`,
  php: `runtime: PHP
    other: Laravel=laravel/framework, Symfony=symfony/framework-bundle, Filament=filament/filament
    test runner: PHPUnit=phpunit/phpunit<pest testbench, Pest=pestphp/pest
    library: PHPStan=phpstan/phpstan<larastan, Livewire=livewire/livewire<filament`,
  java: `runtime: Java|JDK|OpenJDK
    other: Spring Boot=spring-boot-starter-parent spring-boot-dependencies org.springframework.boot
    library: Lombok, MapStruct, Flyway, Liquibase, Testcontainers, MyBatis, MockK`,
  dotnet: `runtime: .NET|ASP.NET Core=dotnet
    other: EF Core|Entity Framework Core=microsoft.entityframeworkcore
    test runner: xUnit, NUnit, MSTest
    mocking library: Moq, NSubstitute
    library: MediatR, AutoMapper, FluentValidation, FluentAssertions, Serilog, Dapper`,
};

/** Each product by each of its spellings, in lower case. */
export const products = lazy((): ReadonlyMap<string, Product> => {
  const bySpelling = new Map<string, Product>();
  for (const [ecosystem, lines] of Object.entries(TABLE) as [Ecosystem, string][]) {
    for (const [, job = "", entries = ""] of lines.matchAll(/(\w[\w ]*): (.*)/g)) {
      for (const entry of entries.split(", ")) {
        const [own = "", broughtBy] = entry.split("<");
        const [titles = "", packages] = own.split("=");
        const [title = ""] = titles.split("|");
        const product: Product = {
          title,
          ecosystem,
          packages: (packages ?? title.toLowerCase()).split(" "),
          broughtBy: broughtBy?.split(" ") ?? [],
          job: job === "runtime" ? undefined : job,
          needsEvidence: job === "other" || job === "formatter",
          isRuntime: job === "runtime",
        };
        for (const spelling of titles.split("|")) bySpelling.set(spelling.toLowerCase(), product);
      }
    }
  }
  return bySpelling;
});

/** A package that is not in the table. */
export function productOfPackage(name: string): Product {
  return {
    title: name,
    ecosystem: undefined,
    packages: [name],
    broughtBy: [],
    job: "library",
    isRuntime: false,
    needsEvidence: true,
  };
}
