import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { project, QUEUE } from "../cli/project.ts";
import { compile } from "./round-trip.ts";

test("goes on past bad inputs, and shows its progress", () => {
  const user = project({
    "a.yaml": QUEUE,
    "broken.yaml": "Resources: [",
    "list.yaml": "Resources: []",
    "z.yaml": QUEUE,
  });
  const { status, stdout, stderr } = user.run("import", "a.yaml", "broken.yaml", "list.yaml", "z.yaml", "--out", "ts");
  expect(status).toBe(1);
  expect(stdout).toBe("[1/4] Wrote ts/a.ts\n[4/4] Wrote ts/z.ts\nImported 2 of 4 files\n");
  expect(stderr).toMatch(/broken\.yaml:1:\d+ error syntax/);
  expect(stderr).toContain("list.yaml:1:1 error invalid-structure");
  expect(user.list("ts")).toEqual(["a.ts", "z.ts"]);
  expect(user.run("import", "gone.yaml").status).toBe(2);
});

test("overwrites nothing without --force, not even through a dangling link", () => {
  const user = project({ "a.yaml": QUEUE, "a.ts": "mine", "b.yaml": QUEUE });
  symlinkSync("elsewhere.ts", user.path("b.ts"));
  const refused = user.run("import", "a.yaml", "b.yaml");
  expect(refused.status).toBe(2);
  expect(refused.stderr.match(/already exists/g)).toHaveLength(2);
  expect(user.read("a.ts")).toBe("mine");
  expect(user.run("import", "a.yaml", "--force").status).toBe(0);
  expect(user.read("a.ts")).toContain('t.resource("Jobs", Queue());');
});

test("even --force refuses two inputs for one file, and an input as the output", () => {
  const user = project({ "a.yaml": QUEUE, "a.json": QUEUE, "b.ts": QUEUE });
  const { status, stderr } = user.run("import", "a.yaml", "a.json", "b.ts", "--force");
  expect(status).toBe(2);
  expect(stderr).toContain("would both write a.ts");
  expect(user.list(".")).not.toContain("a.ts");
  expect(user.read("b.ts")).toBe(QUEUE);
});

test("imports a faulty template, and shows the fault at its line", () => {
  const user = project({ "a.yaml": `${QUEUE}    Properties:\n      Delay: 5 # seconds\n` });
  const { status, stdout, stderr } = user.run("import", "a.yaml");
  expect(status).toBe(0);
  expect(stderr).toContain("a.yaml:5:7 warning unknown-property");
  expect(stdout).toContain("finds 1 error");
  expect(user.read("a.ts")).toMatch(/\/\/ seconds\n.*FIXME.*\n.*unchecked\(\{ Delay: 5 \}\)/);
});

test("a finding does not show a NoEcho default", () => {
  const secret = "Parameters:\n  Pin:\n    Type: Number\n    NoEcho: true\n    Default: hunter2\n";
  const { stderr } = project({ "a.yaml": secret + QUEUE }).run("import", "a.yaml");
  expect(stderr).toContain("Default must be a number");
  expect(stderr).not.toContain("hunter2");
});

test("takes what get-template prints, comments and all", () => {
  const user = project({ "live.json": { TemplateBody: `# Deployed\n${QUEUE}` } });
  expect(user.run("import", "live.json").status).toBe(0);
  expect(user.read("live.ts")).toMatch(/^\/\/ Deployed\n.*Queue\(\)/s);
});

test("a registry schema gives a factory that the compiler and validate both hold to it", () => {
  const schema = {
    typeName: "Acme::Watch::Monitor",
    description: "Ends no comment: */ @ts-nocheck",
    properties: { Id: { type: "string" }, Query: { type: "string" }, Level: { enum: ["low", "high"] } },
    required: ["Query"],
    readOnlyProperties: ["/properties/Id"],
  };
  const stack = (level) => `import { Template } from "stackloom";
import { Monitor } from "./monitor.js";
export default Template.build((t) => {
  t.output("Id", t.resource("Errors", Monitor({ Query: "errors > 1", Level: "${level}" })).attrs.Id);
});`;
  const user = project({
    "package.json": { type: "module" },
    "monitor.json": { TypeName: schema.typeName, Schema: JSON.stringify(schema) },
    "good.ts": stack("low"),
    "bad.ts": stack("mid"),
  });
  expect(user.run("import", "monitor.json").status).toBe(0);
  expect(compile(user.dir, ["good.ts", "bad.ts"]).match(/^\w+\.ts\(\d+/gm)).toEqual(["bad.ts(4"]);
  expect(user.run("validate", "good.ts").status).toBe(0);
  expect(user.run("validate", "bad.ts").stderr).toMatch(/bad\.ts:4:\d+ error invalid-enum-value/);
});
