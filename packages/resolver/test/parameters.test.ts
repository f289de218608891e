import { ExactNumber } from "@stackloom/core";
import { describe, expect, test } from "vitest";
import { resolve } from "../src/public.ts";
import { dataOf, errorsOf, inOneLine, probe, Ref } from "./fixture.ts";

const declaring = (definition) => probe(Ref("P"), { Parameters: { P: { Type: "String", ...definition } } });
const LIST = "CommaDelimitedList";
const stored = (type) => `AWS::SSM::Parameter::Value<${type}>`;
const ssm = { "/a": "x, y", "/a:2": "older", "/n": "7" };

// biome-ignore format: a table
test.each([
  [{ Default: "d" }, undefined, "d"],
  [{ Default: "d" }, "", ""],
  [{ Default: true }, undefined, "true"],
  [{}, " a, b ", " a, b "],
  [{}, undefined, Ref("P")],
  [{ Type: "Number" }, "250.0", "250.0"],
  [{ Type: "Number", Default: new ExactNumber("250.0") }, undefined, "250.0"],
  [{ Type: "Number" }, -1.5, "-1.5"],
  [{ Type: "Number", MinValue: "1", MaxValue: 1 }, "1", "1"],
  [{ Type: "Number", AllowedValues: [1, 2] }, "2", "2"],
  [{ AllowedValues: [true, false] }, "false", "false"],
  [{ MinLength: 2, MaxLength: "2" }, "ab", "ab"],
  [{ Type: LIST }, " a ,,b,", ["a", "", "b", ""]],
  [{ Type: LIST, Default: "" }, undefined, [""]],
  [{ Type: LIST }, ["a", 1], ["a", "1"]],
  [{ Type: LIST, AllowedValues: ["a", "b"], AllowedPattern: "[ab]" }, "b, a", ["b", "a"]],
  [{ Type: "List<Number>", Default: "1, 02" }, undefined, ["1", "02"]],
  [{ Type: "List<String>" }, "a,b", ["a", "b"]],
  [{ Type: "List<AWS::EC2::Subnet::Id>", Default: "s1,s2" }, undefined, ["s1", "s2"]],
  [{ Type: stored("String"), AllowedPattern: "/.*" }, "/a", "x, y"],
  [{ Type: stored("String") }, "/a:2", "older"],
  [{ Type: stored("AWS::EC2::Image::Id"), Default: "/n" }, undefined, "7"],
  [{ Type: stored("List<String>") }, "/a", ["x", "y"]],
  [{ Type: stored(LIST) }, "/a", ["x", "y"]],
  [{ Type: stored("String") }, "/missing", Ref("P")],
  [{ Type: "AWS::SSM::Parameter::Name" }, "/a", "/a"],
  [{ Type: "Number", MaxValue: 9, Default: "{{resolve:ssm:/n}}" }, undefined, "7"],
  [{ Type: LIST, Default: "{{resolve:ssm:/a}}" }, undefined, ["x", "y"]],
  [{ Type: LIST, Default: "{{resolve:ssm:/missing}}" }, undefined, Ref("P")],
  [{ MaxLength: 3 }, "{{resolve:secretsmanager:db}}", "{{resolve:secretsmanager:db}}"],
])("%j, given %j, is %j", (definition, P, expected) => {
  expect(dataOf(declaring(definition), { parameters: { P }, ssm })).toEqual(expected);
});

// biome-ignore format: a table
test.each([
  [{ Type: "Number" }, "many", "be a number"],
  [{ Type: "Number" }, "", "be a number"],
  [{ Type: "Number" }, "0x10", "be a number"],
  [{ Type: "Number" }, "Infinity", "be a number"],
  [{ Type: "List<Number>" }, "1,x", "each member must be a number"],
  [{ Type: "Number", MinValue: 0 }, "-1", "at least 0"],
  [{ Type: "Number", MaxValue: 9 }, "10", "at most 9"],
  [{ Type: "Number", AllowedValues: [7] }, "007", 'be "7"'],
  [{ MinLength: 1 }, "", "at least 1 characters"],
  [{ MaxLength: 0 }, "a", "at most 0 characters"],
  [{ AllowedValues: ["dev", "prod"] }, "Prod", 'be "dev" or "prod" Did you mean prod?'],
  [{ AllowedPattern: "a|b" }, "ab", "match a|b"],
  [{ Type: LIST, AllowedPattern: "[a-z]+" }, "a,B", "each member must match"],
  [{ Type: LIST, AllowedValues: ["a"] }, "a,b", "each member must be"],
  [{ Type: stored("String"), AllowedValues: ["7"] }, "/n", 'cannot be "/n"'],
  [{ MinLength: 9, ConstraintDescription: "pick a longer one" }, "a", '"a": pick a longer one'],
  [{}, "é".repeat(2049), "4,096 bytes"],
  [{ NoEcho: "True", AllowedValues: ["right"] }, "rihgt", "cannot be ****: it must be ****"],
  [{ MaxLength: 1, Default: "{{resolve:ssm:/a}}" }, undefined, 'cannot be "x, y"'],
  [{ MaxLength: 1, Default: "long" }, "a", "The default of P"],
])("%j refuses %j", (definition, P, message) => {
  const errors = errorsOf(declaring(definition), { parameters: { P }, ssm });
  expect(errors).toEqual([expect.stringContaining(message)]);
  expect(errors[0]).toMatch(/^invalid-parameter-value \/Parameters\/P/);
});

describe("the names of parameters", () => {
  test("must be declared", () => {
    expect(errorsOf(declaring({}), { parameters: { Evn: "prod" } })).toEqual([
      expect.stringMatching(/^unknown-parameter .*Evn.*Did you mean Env\?/),
    ]);
  });

  test("may be those that objects inherit", () => {
    const Parameters = { constructor: { Type: "String" }, toString: { Type: "String" } };
    const template = probe([Ref("constructor"), Ref("toString")], { Parameters });
    expect(dataOf(template, { parameters: { toString: "mine" } })).toEqual([Ref("constructor"), "mine"]);
  });
});

test("an id that the context's account lacks is a warning", () => {
  const template = declaring({ Type: "List<AWS::EC2::VPC::Id>" });
  const warnings = (P) =>
    resolve(template, { parameters: { P }, account: { "AWS::EC2::VPC::Id": { v1: {} } } }).diagnostics.map(inOneLine);
  expect(warnings("v1")).toEqual([]);
  expect(warnings("v1,v2")).toEqual([expect.stringContaining('"v2"')]);
});
