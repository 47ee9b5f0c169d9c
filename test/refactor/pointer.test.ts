import { expect, test } from "vitest";
import { languageOf } from "../../src/refactor/pointer.ts";
import { Document } from "../../src/syntax/document.ts";

test.each([
  ["Spanish", 1, "Los precios se guardan en céntimos, y la tienda no redondea antes de sumar el impuesto."],
  ["French", 0, "La base de données est dans un conteneur, et la file de messages se lance en local pour les tests."],
  ["Portuguese", 0, "A loja nunca guarda os preços em reais, e não arredonda antes de somar o imposto da compra."],
  ["Italian", 0, "Il negozio non salva la password, e usa una coda di messaggi con la base di dati."],
])("a pointer in a %s text is in language %i", (_, language, text) => {
  expect(languageOf(new Document("CLAUDE.md", { bytes: Buffer.from(text) }))).toBe(language);
});
