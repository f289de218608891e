import { describe, expect, test } from "vitest";
import { printJson } from "../src/index.ts";
import {
  AWS,
  Condition,
  DynamicReference,
  exactNumber,
  Fn,
  joinStr,
  PseudoParameters,
  Ref,
  Template,
} from "../src/public.ts";
import { expectRefusal, Queue } from "./user-line.ts";

const { env, sizes, isProd, jobs } = Template.build((t) => ({
  env: t.parameter("Env", { Type: "String" }),
  sizes: t.mapping("Sizes", { dev: { Size: 1 } }),
  isProd: t.condition("IsProd", true),
  jobs: t.resource("Jobs", Queue()),
})).handles;
const ENV = { Ref: "Env" };
const PROD = { Condition: "IsProd" };
const VPC = "AWS::EC2::VPC::Id";

describe("each function is CloudFormation's own JSON, frozen", () => {
  test.each([
    [Ref("Env"), ENV],
    [Ref(env), ENV],
    [Ref(Ref("Env")), { Ref: ENV }],
    [Condition("IsProd"), PROD],
    [Condition(isProd), PROD],
    [jobs.attrs["Endpoint.Address"], { "Fn::GetAtt": ["Jobs", "Endpoint.Address"] }],
    [Fn.And(isProd, isProd), { "Fn::And": [PROD, PROD] }],
    [Fn.Or([isProd, isProd]), { "Fn::Or": [PROD, PROD] }],
    [Fn.Not(isProd), { "Fn::Not": [PROD] }],
    [Fn.Equals(env, 1), { "Fn::Equals": [ENV, 1] }],
    [Fn.If(isProd, jobs, AWS.NoValue), { "Fn::If": ["IsProd", { Ref: "Jobs" }, { Ref: "AWS::NoValue" }] }],
    [Fn.If("Later", 0, false), { "Fn::If": ["Later", 0, false] }],
    [Fn.Base64(env), { "Fn::Base64": ENV }],
    [Fn.Cidr("10.0.0.0/16", 4, 8), { "Fn::Cidr": ["10.0.0.0/16", 4, 8] }],
    [Fn.Cidr(env, 4), { "Fn::Cidr": [ENV, 4] }],
    [Fn.FindInMap(sizes, env, "Size"), { "Fn::FindInMap": ["Sizes", ENV, "Size"] }],
    [Fn.FindInMap(env, "a", "b", { DefaultValue: 0 }), { "Fn::FindInMap": [ENV, "a", "b", { DefaultValue: 0 }] }],
    [Fn.GetAtt(jobs, "Arn"), { "Fn::GetAtt": ["Jobs", "Arn"] }],
    [Fn.GetAtt(env, env), { "Fn::GetAtt": [ENV, ENV] }],
    [Fn.GetAZs(), { "Fn::GetAZs": "" }],
    [Fn.GetAZs(env), { "Fn::GetAZs": ENV }],
    [
      Fn.GetStackOutput({ StackName: env, OutputName: "Id" }),
      { "Fn::GetStackOutput": { StackName: ENV, OutputName: "Id" } },
    ],
    [Fn.ImportValue(env), { "Fn::ImportValue": ENV }],
    [Fn.Join("-", ["a", env]), { "Fn::Join": ["-", ["a", ENV]] }],
    [Fn.Length(["a"]), { "Fn::Length": ["a"] }],
    [Fn.Select(0, [env]), { "Fn::Select": [0, [ENV]] }],
    [Fn.Split(",", env), { "Fn::Split": [",", ENV] }],
    [Fn.Sub("${Env}"), { "Fn::Sub": "${Env}" }],
    [Fn.Sub("${A}", { A: env }), { "Fn::Sub": ["${A}", { A: ENV }] }],
    [Fn.ToJsonString({ a: env }), { "Fn::ToJsonString": { a: ENV } }],
    [Fn.Transform({ Name: "M", Parameters: { A: env } }), { "Fn::Transform": { Name: "M", Parameters: { A: ENV } } }],
    [
      Fn.ForEach("L", "Id", ["a"], (id) => ({ "K${Id}": id })),
      { "Fn::ForEach::L": ["Id", ["a"], { "K${Id}": { Ref: "Id" } }] },
    ],
    [Fn.Contains(["a"], env), { "Fn::Contains": [["a"], ENV] }],
    [Fn.EachMemberEquals(["a"], env), { "Fn::EachMemberEquals": [["a"], ENV] }],
    [Fn.EachMemberIn([env], ["a"]), { "Fn::EachMemberIn": [[ENV], ["a"]] }],
    [Fn.RefAll(VPC), { "Fn::RefAll": VPC }],
    [Fn.ValueOf(env, "Tags.Team"), { "Fn::ValueOf": ["Env", "Tags.Team"] }],
    [Fn.ValueOfAll(VPC, "Tags.Team"), { "Fn::ValueOfAll": [VPC, "Tags.Team"] }],
  ])("%j", (node, json) => {
    expect(node).toStrictEqual(json);
    expect([node, ...Object.values(node)].every(Object.isFrozen)).toBe(true);
  });
});

test("AWS has a Ref for each of the eight pseudo parameters", () => {
  expect(PseudoParameters).toHaveLength(8);
  expect(AWS).toEqual(Object.fromEntries(PseudoParameters.map((name) => [name.slice(5), { Ref: name }])));
});

test.each([0, 1, 11])("And and Or refuse %i operands", (count) => {
  expectRefusal(() => Fn.And(Array(count).fill(isProd)), `Fn::And takes 2 to 10 conditions, not ${count}`);
  expectRefusal(() => Fn.Or(...Array(count).fill(isProd)), "Fn::Or takes 2 to 10");
});

test("no handle or node becomes a JavaScript string or number", () => {
  for (const value of [env, jobs, isProd, sizes, jobs.attrs, jobs.attrs.Arn, AWS.Region, Fn.GetAZs(), joinStr`a`]) {
    expectRefusal(() => `${value}`, "joinStr");
    expectRefusal(() => value + 1, "joinStr");
  }
});

test.each([
  [DynamicReference.ssm("/a/b"), "{{resolve:ssm:/a/b}}"],
  [DynamicReference.ssmSecure("key", 3), "{{resolve:ssm-secure:key:3}}"],
  [DynamicReference.secretsManager("db"), "{{resolve:secretsmanager:db}}"],
  [DynamicReference.secretsManager("db", { jsonKey: "user" }), "{{resolve:secretsmanager:db:SecretString:user}}"],
  [DynamicReference.secretsManager("db", { versionId: "v" }), "{{resolve:secretsmanager:db:SecretString:::v}}"],
  [
    DynamicReference.secretsManager(jobs, { versionStage: "S" }),
    { "Fn::Sub": "{{resolve:secretsmanager:${Jobs}:SecretString::S}}" },
  ],
])("a dynamic reference gives %j", (reference, json) => {
  expect(reference).toEqual(json);
});

test("exactNumber keeps a spelling, or says that CloudFormation would not", () => {
  expect(printJson(Fn.Length([exactNumber("8.0"), exactNumber("9007199254740993"), exactNumber("1.5")]), "")).toBe(
    '{"Fn::Length":[8.0,9007199254740993,1.5]}',
  );
  expectRefusal(() => exactNumber("1.10"), 'pass the string "1.10"');
  expectRefusal(() => exactNumber("0x10"), "decimal number");
  expectRefusal(() => exactNumber(8), "in quotes");
});
