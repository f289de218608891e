// Each folder holds files as a user of that release kept them. They must open whole in every later one.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readFile } from "stackloom/synth";
import { describe, expect, test } from "vitest";

const BIN = join(import.meta.dirname, "../../bin/stackloom.js");

describe.each(readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name)))("files of %s", (release) => {
  const cwd = join(import.meta.dirname, release);
  const run = (...args) => JSON.parse(execFileSync(process.execPath, [BIN, ...args], { cwd, encoding: "utf8" }));

  test("the stack and the context give what they gave", () => {
    const resolved = run("resolve", "stack.ts", "--context", "context.yaml", "--strict", "--format", "json");
    const { Resources, Outputs } = resolved;
    expect({ Resources, Outputs }).toEqual(readFile(join(cwd, "resolved.yaml")).document);
  });

  test("the suppressions still apply", () => {
    const found = run("validate", "stack.ts", "suppressions.yaml", "--report", "json");
    const suppressed = ["unused-declaration", "noecho-in-output"];
    expect(found.filter(({ code }) => suppressed.includes(code) || code.endsWith("-suppression"))).toEqual([]);
  });
});
