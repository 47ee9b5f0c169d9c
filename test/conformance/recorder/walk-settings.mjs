#!/usr/bin/env node
// Adds a settings probe with a wrong value for each field of the client's published types. `npm run probe` then asks the
// client about them. Usage: walk-settings.mjs PATH/TO/sdk.d.ts. See docs/conformance.md.
import fs from "node:fs";
import ts from "typescript";
import { fileOf, readProbes } from "../probes/kinds.mjs";

const source = ts.createSourceFile("sdk.d.ts", fs.readFileSync(process.argv[2], "utf8"), ts.ScriptTarget.Latest);
const settings = source.statements.find((statement) => statement.name?.text === "Settings");

const choicesOf = (type) =>
  ts.isParenthesizedTypeNode(type)
    ? choicesOf(type.type)
    : ts.isUnionTypeNode(type)
      ? type.types.flatMap(choicesOf)
      : [type];
const fieldsOf = (type) => type.members.filter(ts.isPropertySignature);
const requiredOf = (type) => fieldsOf(type).filter((field) => !field.questionToken);
const takes = (type, kind) => choicesOf(type).some((choice) => choice.kind === kind);

/** The smallest value of a type. */
function valid(type, name = "") {
  // A plugin's source in settings cannot be a path.
  const first = choicesOf(type).find((choice) => name === "source" && choice.members) ?? choicesOf(type)[0];
  if (first.members)
    return Object.fromEntries(requiredOf(first).map((field) => [field.name.text, valid(field.type, field.name.text)]));
  if (ts.isLiteralTypeNode(first)) return first.literal.text ?? first.literal.kind === ts.SyntaxKind.TrueKeyword;
  if (ts.isArrayTypeNode(first)) return [valid(first.elementType, name)];
  if (ts.isTupleTypeNode(first)) return [valid(first.elements[0], name)];
  if (first.kind === ts.SyntaxKind.NumberKeyword) return 1;
  if (first.kind === ts.SyntaxKind.BooleanKeyword) return false;
  return /url$/i.test(name) ? "file:///a" : name === "repo" ? "a/b" : "a";
}

/** Values of a type that are each wrong in one place, with the right objects that they were made from. */
function wrong(type) {
  if (takes(type, ts.SyntaxKind.UnknownKeyword)) return [];
  return [takes(type, ts.SyntaxKind.StringKeyword) ? 5 : "zzz", ...choicesOf(type).flatMap(wrongInside)];
}

function wrongInside(type) {
  if (ts.isArrayTypeNode(type)) return wrong(type.elementType).map((item) => [item]);
  if (!type.members) return [];
  const base = valid(type);
  const faulty = type.members.flatMap((member) => {
    // A record has any key. Only a guard's event makes a wrong hook discard the file.
    const key = member.name?.text ?? (type === hooks ? "PreToolUse" : "a");
    const isRequired = key in base && !(key === "source" && ts.isLiteralTypeNode(member.type));
    return [...wrong(member.type), ...(isRequired ? [undefined] : [])].map((value) => ({ ...base, [key]: value }));
  });
  // The value without a fault shows that nothing else discards the file.
  return Object.keys(base).length ? [base, ...faulty] : faulty;
}

const hooks = settings.members.find((member) => member.name?.text === "hooks").type;
const recorded = readProbes("settings").map(({ input }) => input);
const known = new Set(recorded.map((input) => JSON.stringify(input)));
const isPlain = (type) => !/[{[|]/.test(type.getText(source));
const walked = new Set();
const inputs = fieldsOf(settings).flatMap(({ name: { text: key }, type }) => {
  if (isPlain(type) && recorded.some((input) => key in input)) return [];
  // Some keys are aliases with one large type. It is walked whole once, and then only its first values are tried.
  const text = type.getText(source).replace(/\/\*\*[^]*?\*\/|\s/g, "");
  const values = wrong(type).slice(0, walked.has(text) ? 8 : undefined);
  walked.add(text);
  return values.map((value) => JSON.stringify({ [key]: value }));
});
const added = [...new Set(inputs)].filter((json) => !known.has(json));
fs.appendFileSync(fileOf("settings"), added.map((json) => `{"input":${json}}\n`).join(""));
console.log(`${added.length} probes added`);
