import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { allResourceTypes, factoryName, serviceOf } from "@stackloom/aws";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };

const ROOT = join(import.meta.dirname, "..");
const project = mkdtempSync(join(tmpdir(), "stackloom-typings-"));
const services = [...new Set(allResourceTypes().map(serviceOf))];

// A copy under node_modules, since only there does the compiler keep to the package's `exports` when it names a type.
beforeAll(() => {
  for (const part of ["package.json", "dist"]) {
    cpSync(join(ROOT, part), join(project, "node_modules/stackloom", part), { recursive: true });
  }
  cpSync(join(ROOT, "test/typings"), project, { recursive: true });
  writeFileSync(join(project, "package.json"), '{"type":"module"}');
  const entries = Object.keys(manifest.exports).filter((entry) => /^\.(\/\w+)?$/.test(entry));
  const modules = [...entries.map((entry) => entry.slice(1)), ...services.map((service) => `/aws/${service}`)];
  writeFileSync(join(project, "everything.ts"), modules.map((name) => `import "stackloom${name}";\n`).join(""));
});
afterAll(() => rmSync(project, { recursive: true }));

describe.each([
  ["TypeScript 7", "node_modules/typescript/bin/tsc"],
  ["TypeScript 5.9", "packages/aws/node_modules/typescript/bin/tsc"],
])("%s", (_, tsc) => {
  function compile(...args) {
    const flags = ["--strict", "--module", "nodenext", "--target", "es2022", "--lib", "es2022", "--pretty", "false"];
    const run = spawnSync(process.execPath, [join(ROOT, tsc), ...flags, ...args], { cwd: project, encoding: "utf8" });
    expect(run.stdout + run.stderr).toBe("");
    expect(run.status).toBe(0);
  }
  const typings = readdirSync(join(ROOT, "test/typings"));

  test("accepts and refuses what test/typings says, and can name the types that it exports", () => {
    compile("--skipLibCheck", "--declaration", "--outDir", "out", ...typings);
  });

  test("does the same under exactOptionalPropertyTypes", () => {
    compile("--skipLibCheck", "--noEmit", "--exactOptionalPropertyTypes", ...typings);
  });

  test("finds no fault in any declaration file, with neither Node's types nor the DOM's", () => {
    compile("--noEmit", "everything.ts");
  });
});

test("every type has a factory in its service's module", async () => {
  const modules = new Map(
    await Promise.all(services.map(async (name) => [name, await import(`stackloom/aws/${name}`)])),
  );
  for (const type of allResourceTypes()) {
    const factory = modules.get(serviceOf(type))[factoryName(type)];
    expect([factory.type, factory({ A: 1 })]).toEqual([type, { Type: type, Properties: { A: 1 } }]);
  }
});
