// tests/tools/schema_test.cpp keeps the schema in step with the readers. This puts it to use.
import { Ajv } from "ajv";
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

const ROOT = join("..", "..");
const validate = new Ajv({ allowUnionTypes: true, strictTuples: false }).compile(
  JSON.parse(readFileSync(join(ROOT, "docs", "scenario.schema.json"), "utf8")) as object,
);

function withoutComments(json: string): string {
  return json.replace(/("(?:\\.|[^"\\])*")|\/\/.*|\/\*[^]*?\*\//g, "$1");
}

test("every example is valid", () => {
  const folder = join(ROOT, "examples");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".json"),
  );
  assert.ok(names.length > 0);
  for (const name of names) {
    const scenario: unknown = JSON.parse(withoutComments(readFileSync(join(folder, name), "utf8")));
    assert.ok(validate(scenario), `${name}: ${JSON.stringify(validate.errors)}`);
  }
});

test("common mistakes are not", () => {
  const sound = { $schema: "scenario.schema.json", duration: 1, level: [] };
  assert.ok(validate(sound));
  for (const mistake of [
    { tickrate: 30 },
    { duration: -1 },
    { level: [{ yaw: 90 }] },
    { level: [{ mesh: "a.obj", units: "metres" }] },
    { characters: [{ position: [1, 2] }] },
    { profiles: { a: { radius: 0 } } },
    { crowds: [{ count: 1.5 }] },
    { crowds: [{ count: 1, goals: [{}] }] },
  ]) {
    assert.ok(!validate({ ...sound, ...mistake }), JSON.stringify(mistake));
  }
});
