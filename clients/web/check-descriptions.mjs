// Holds docs/asyncapi.json to AsyncAPI's own parser, and docs/openapi.json to the OpenAPI
// Initiative's schema. tests/protocol/test_schema.py holds both to what a node serves.

import { readFile } from "node:fs/promises";
import { DiagnosticSeverity, Parser } from "@asyncapi/parser";
import { Validator } from "@seriousme/openapi-schema-validator";

const read = (name) => readFile(new URL(`../../docs/${name}`, import.meta.url), "utf8");

async function asyncapiFaults(text) {
  const { diagnostics } = await new Parser().parse(text);
  return diagnostics
    .filter(({ severity }) => severity <= DiagnosticSeverity.Warning)
    .map(({ path, message }) => `${path.join("/")}: ${message}`);
}

async function openapiFaults(text) {
  const { valid, errors } = await new Validator().validate(JSON.parse(text));
  if (valid) return [];
  return Array.isArray(errors) ? errors.map((e) => `${e.instancePath}: ${e.message}`) : [errors];
}

for (const [name, faultsOf] of [
  ["asyncapi.json", asyncapiFaults],
  ["openapi.json", openapiFaults],
]) {
  const faults = await faultsOf(await read(name));
  for (const fault of faults) console.error(`${name}: ${fault}`);
  if (faults.length) process.exitCode = 1;
}
