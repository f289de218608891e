import { ExactNumber } from "@stackloom/core";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { emit, read } from "../src/index.ts";

const yamlOf = (value: unknown, section = "A") =>
  emit({ [section]: value as never })
    .slice(section.length + 1)
    .trim();

test("sets sections and declarations apart, and repeats a shared value", () => {
  const Tags = [{ Key: "a", Value: "b" }];
  const queue = { Type: "AWS::SQS::Queue", Properties: { Tags } };
  const body = "    Type: AWS::SQS::Queue\n    Properties:\n      Tags:\n        - Key: a\n          Value: b\n";
  expect(emit({ Description: "d", Resources: { A: queue, B: queue } })).toBe(
    `Description: d\n\nResources:\n  A:\n${body}\n  B:\n${body}`,
  );
});

describe("short tags", () => {
  test.each([
    [{ Ref: "AWS::Region" }, "!Ref AWS::Region"],
    [{ "Fn::GetAtt": ["Db", "Endpoint.Address"] }, "!GetAtt Db.Endpoint.Address"],
    [{ "Fn::GetAtt": ["Db", { Ref: "Name" }] }, "!GetAtt [Db, !Ref Name]"],
    [{ "Fn::GetAZs": "" }, '!GetAZs ""'],
    [{ "Fn::Join": [",", ["a:b", { Ref: "AWS::Region" }]] }, '!Join [",", ["a:b", !Ref AWS::Region]]'],
    [{ "Fn::Base64": { "Fn::Sub": "a\nb\n" } }, "Fn::Base64: !Sub |\n    a\n    b"],
    [{ "Fn::Base64": 5 }, "Fn::Base64: 5"],
    [{ "Fn::Length": [{ Ref: "A" }] }, "Fn::Length:\n    - !Ref A"],
    [{ "Fn::GetStackOutput": { StackName: { Ref: "A" } } }, "!GetStackOutput\n  StackName:\n    Ref: A"],
    [{ "Fn::If": ["C", "x".repeat(90), 1] }, `!If\n  - C\n  - ${"x".repeat(90)}\n  - 1`],
    [{ Condition: "C" }, "Condition: C"],
    [{ "Fn::Split": [",", { "Fn::ImportValue": { Ref: "A" } }] }, '!Split\n  - ","\n  - Fn::ImportValue: !Ref A'],
  ])("%j", (value, yaml) => expect(yamlOf(value)).toBe(yaml));

  test("!Condition is for the Conditions section", () => {
    expect(yamlOf({ B: { "Fn::Not": [{ Condition: "C" }] } }, "Conditions")).toBe("B: !Not [!Condition C]");
  });
});

describe("scalars", () => {
  test.each([
    "yes",
    "No",
    "y",
    "N",
    "null",
    "~",
    "",
    "=",
    "<<",
    "007",
    "012345678901",
    "1.10",
    "1e3",
    "E3014",
    "0x1F",
    "0o7",
    "1_000",
    "1:30",
    ".inf",
    "2012-10-17",
    "*",
    "a: b",
    "a #b",
    "a:",
    " a",
    "- a",
    "@a",
    "{{resolve:ssm:a}}",
  ])("quotes %j", (text) => expect(yamlOf(text)).toBe(JSON.stringify(text)));

  test.each(["t3.micro", "10.0.0.0/16", "arn:aws:s3:::b/*", "${A}-b", "../code", "Zoë's 队列", "s3:Get*"])(
    "leaves %s bare",
    (text) => expect(yamlOf(text)).toBe(text),
  );

  test.each([
    ["a\nb", "|-\n  a\n  b\n"],
    ["a\n\nb\n", "|\n  a\n\n  b\n"],
    ["a\nb\n\n", "|+\n  a\n  b\n\n"],
    ["  a\nb", "|2-\n    a\n  b\n"],
    ["a\r\nb", '"a\\r\\nb"\n'],
    ["a\u2028b\x85", '"a\\u2028b\\u0085"\n'],
    ["^\\d+: $", "'^\\d+: $'\n"],
  ])("writes %j so that another reader gets it back", (text, yaml) => {
    expect(emit({ A: text })).toBe(`A: ${yaml}`);
    expect(parse(emit({ A: text, B: 1 }), { version: "1.1" })).toEqual({ A: text, B: 1 });
  });

  test("writes numbers as YAML 1.1 reads them", () => {
    expect([1e21, 1.5e-7, new ExactNumber("8.0")].map((number) => yamlOf(number))).toEqual([
      "1.0e+21",
      "1.5e-7",
      "8.0",
    ]);
  });

  test("announces a key that is too long to stand alone", () => {
    const document = { A: [{ ["k".repeat(2000)]: { B: 1 } }] };
    for (const minify of [false, true]) expect(parse(emit(document, { minify }))).toEqual(document);
  });
});

test("JSON is indented by two, and keeps the order of keys and the digits of numbers", () => {
  const source = read("B: [9007199254740993]\nA: {}");
  expect(emit(source, { format: "json" })).toBe('{\n  "B": [\n    9007199254740993\n  ],\n  "A": {}\n}\n');
  expect(emit(source, { format: "json", minify: true })).toBe('{"B":[9007199254740993],"A":{}}\n');
});

test("minified YAML has a line for each section", () => {
  expect(emit({ A: { B: [{ Ref: "C" }, "a\nb"] }, D: 1 }, { minify: true })).toBe('A: {B: [!Ref C,"a\\nb"]}\nD: 1\n');
});

test.each(["yaml", "json"] as const)("%s refuses a plain object that JSON cannot hold", (format) => {
  const cyclic = { A: {} };
  cyclic.A = cyclic;
  expect(() => emit({ A: { B: Number.NaN } }, { format })).toThrow("A.B is NaN");
  expect(() => emit(cyclic, { format })).toThrow("contains itself");
  expect(emit({ A: 1, B: undefined as never }, { format })).not.toContain("B");
});

test("refuses an unknown format", () => {
  expect(() => emit({}, { format: "yml" as never })).toThrow('"yaml" or "json"');
});
