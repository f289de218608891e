import { ExactNumber } from "@stackloom/core";
import { describe, expect, test } from "vitest";
import { resolve } from "../src/public.ts";
import {
  Base64,
  Cidr,
  DATA,
  dataOf,
  errorsOf,
  evaluated,
  FindInMap,
  GetAtt,
  GetAZs,
  GetStackOutput,
  If,
  ImportValue,
  Join,
  Length,
  NoValue,
  probe,
  QUEUE,
  Ref,
  Select,
  Split,
  Sub,
  ToJsonString,
} from "./fixture.ts";

const CONTEXT = {
  region: "eu-west-1",
  accountId: "012345678901",
  stackName: "shop",
  stackId: "arn:aws:cloudformation:eu-west-1:012345678901:stack/shop/1-2",
  notificationArns: ["arn:a", "arn:b"],
  availabilityZones: { "eu-west-1": ["eu-west-1b", "eu-west-1a"], "us-east-1": ["us-east-1f"] },
  resources: {
    Jobs: { Ref: "url", Arn: "arn", "Endpoint.Address": "host", dev: "by-name", Names: ["n1", "n2"], Port: 0 },
  },
  exports: { "dev-vpc": "vpc-1", subnets: "s1,s2", empty: "" },
  stackOutputs: { net: { Vpc: "vpc-here" }, "us-east-1/net": { Vpc: "vpc-there" } },
};

// biome-ignore format: a table
const VALUES = {
  Ref: [
    ["a parameter", Ref("Env"), "dev"],
    ["a number, as text", Ref("One"), "1"],
    ["a list", Ref("Teams"), ["red", "blue"]],
    ["a NoEcho parameter, unmasked", Ref("Secret"), "hunter2"],
    ["a resource", Ref("Jobs"), "url"],
    ["the account", Ref("AWS::AccountId"), "012345678901"],
    ["the stack", [Ref("AWS::StackName"), Ref("AWS::StackId")], ["shop", CONTEXT.stackId]],
    ["the topics", Ref("AWS::NotificationARNs"), ["arn:a", "arn:b"]],
    ["a computed name", Ref(Join("", ["Jo", "bs"])), "url"],
    ["nothing, where it has a sibling", { Ref: "Env", Other: Ref("Env") }, { Ref: "Env", Other: "dev" }],
  ],
  "AWS::NoValue": [
    ["a property", NoValue, undefined],
    ["entries and items at any depth", { A: [{ B: NoValue, C: 1 }, NoValue, 2] }, { A: [{ C: 1 }, 2] }],
    ["all, and leaves what held it", { A: [NoValue, NoValue], B: { C: NoValue } }, { A: [], B: {} }],
    ["through nested Fn::If", [If("IsDev", If("IsProd", 1, NoValue), 2)], []],
  ],
  "Fn::GetAtt": [
    ["the list form", GetAtt("Jobs", "Arn"), "arn"],
    ["the string form, cut at the first dot", { "Fn::GetAtt": "Jobs.Endpoint.Address" }, "host"],
    ["an attribute from Ref", GetAtt("Jobs", Ref("Env")), "by-name"],
    ["a computed resource", GetAtt(Select(0, ["Jobs"]), "Arn"), "arn"],
    ["a list", Join("+", GetAtt("Jobs", "Names")), "n1+n2"],
    ["a falsy attribute", GetAtt("Jobs", "Port"), 0],
  ],
  "Fn::Sub": [
    ["each kind of name", Sub("${Env} ${Jobs} ${Jobs.Endpoint.Address} ${AWS::Region}"), "dev url host eu-west-1"],
    ["repeated and adjacent names", Sub("${Env}${Env}$${Env}"), "devdev$dev"],
    ["no name", Sub(""), ""],
    ["blanks around a name", Sub("${ Env }"), "dev"],
    ["escapes, whatever they hold", Sub("${!Env} ${!A:-b} ${!!x} ${!}"), "${Env} ${A:-b} ${!x} ${}"],
    ["other dollars and braces", Sub("$Env {Env} $ } $(x) ${Env"), "$Env {Env} $ } $(x) ${Env"],
    ["a variable before a parameter", Sub("${Env}", { Env: "mine" }), "mine"],
    ["variables in the outer scope", Sub("${Env}-${B}", { Env: Join("", [Ref("Env"), "!"]), B: Ref("Env") }), "dev!-dev"],
    ["a variable with a dot before an attribute", Sub("${Jobs.Arn}", { "Jobs.Arn": "mine" }), "mine"],
    ["an unused variable", Sub("x", { Unused: Ref("Free") }), "x"],
    ["a value that looks like a name", Sub("${A}", { A: "Jobs.Arn" }), "Jobs.Arn"],
    ["in one pass", Sub("${A}${B}", { A: "${Env}$", B: "{Env}${!x}" }), "${Env}${Env}${!x}"],
    ["replacement syntax as text", Sub("<${A}>", { A: "$& $1 $$ \\1 \\g<0>" }), "<$& $1 $$ \\1 \\g<0>>"],
    ["numbers and booleans", Sub("${a_b} ${C} ${D}", { a_b: 0, C: true, D: new ExactNumber("1.0") }), "0 true 1.0"],
    ["names that objects inherit", Sub("${constructor}${__proto__}", JSON.parse('{"constructor":"a","__proto__":"b"}')), "ab"],
  ],
  "Fn::Join": [
    ["empty members", Join(",", ["", "a", ""]), ",a,"],
    ["no member", Join(",", []), ""],
    ["numbers and booleans", Join("-", [1, false, 2.5]), "1-false-2.5"],
    ["one number, as text", Join("-", [1]), "1"],
    ["without AWS::NoValue and its delimiter", Join("-", [NoValue, "a", NoValue, "b"]), "a-b"],
    ["nothing but AWS::NoValue", Join("-", [NoValue]), ""],
    ["a list from any function", Join("$&", If("IsDev", Ref("Teams"), [])), "red$&blue"],
  ],
  "Fn::Split": [
    ["keeping empty pieces", Split("|", "|a||b|"), ["", "a", "", "b", ""]],
    ["at literal text", Split(".*", "a.*b.c"), ["a", "b.c"]],
    ["without trimming", Split(",", "a, b"), ["a", " b"]],
    ["the empty string", Split(",", ""), [""]],
    ["a number", Split(".", 1.5), ["1", "5"]],
  ],
  "Fn::Select": [
    ["by number", Select(1, ["a", "b"]), "b"],
    ["by text", Select("0", ["a", "b"]), "a"],
    ["by parameter", Select(Ref("One"), Ref("Teams")), "blue"],
    ["by mapping", Select(FindInMap("Sizes", "dev", "Zero"), ["a"]), "a"],
    ["by length", Select(Length(["x"]), ["a", "b"]), "b"],
    ["a map or a list", [Select(0, [{ A: Ref("Env") }]), Select(0, [["a"]])], [{ A: "dev" }, ["a"]]],
    ["after AWS::NoValue has dropped out", Select(1, [NoValue, "a", "b"]), "b"],
  ],
  "Fn::Base64": [
    ["UTF-8, padded", Base64("é😀"), "w6nwn5iA"],
    ["with the standard alphabet", Base64("???>>>a"), "Pz8/Pj4+YQ=="],
    ["without line breaks", Base64("a".repeat(90)), "YWFh".repeat(30)],
    ["the result of a function", Base64(Sub("${Env}")), "ZGV2"],
    ["the empty string", Base64(""), ""],
  ],
  "Fn::Cidr": [
    ["by host bits", Cidr("10.8.0.0/20", 2, 9), ["10.8.0.0/23", "10.8.2.0/23"]],
    ["from text, filling the block", Cidr("192.168.0.0/24", "2", "7"), ["192.168.0.0/25", "192.168.0.128/25"]],
    ["at the top of the address space", Cidr("255.255.255.254/31", 2, 0), ["255.255.255.254/32", "255.255.255.255/32"]],
    ["256 subnets", Select(255, Cidr("10.0.0.0/8", 256, 16)), "10.255.0.0/16"],
    ["from the start of the block", Cidr("10.0.0.77/24", 1, 4), ["10.0.0.0/28"]],
    ["IPv6 in eight groups", Cidr("2001:0db8:12:ab00::/56", 2, 64), ["2001:db8:12:ab00:0:0:0:0/64", "2001:db8:12:ab01:0:0:0:0/64"]],
  ],
  "Fn::FindInMap": [
    ["by computed keys", FindInMap(Select(0, ["Sizes"]), FindInMap("Sizes", Ref("Env"), "Next"), "Memory"), 2048],
    ["a list", FindInMap("Sizes", "dev", "Teams"), ["a", "b"]],
    ["falsy values before the default", ["Zero", "No", "Blank"].map((key) => FindInMap("Sizes", "dev", key, { DefaultValue: "d" })), [0, false, ""]],
    ["the default for a top key", FindInMap("Sizes", "constructor", "Memory", { DefaultValue: Ref("Env") }), "dev"],
    ["the default for a second key", FindInMap("Sizes", "prod", "toString", { DefaultValue: [1] }), [1]],
    ["AWS::NoValue as the default", [FindInMap("Sizes", "test", "Memory", { DefaultValue: NoValue })], []],
    ["without evaluating an unused default", FindInMap("Sizes", "dev", "Memory", { DefaultValue: Select(9, []) }), 256],
  ],
  "Fn::GetAZs": [
    ["of the stack's region, in the order given", GetAZs(""), ["eu-west-1b", "eu-west-1a"]],
    ["of a computed region", GetAZs(Ref("AWS::Region")), ["eu-west-1b", "eu-west-1a"]],
    ["of another region", GetAZs("us-east-1"), ["us-east-1f"]],
  ],
  "Fn::ImportValue": [
    ["a computed name", ImportValue(Sub("${Env}-vpc")), "vpc-1"],
    ["a joined list", Split(",", ImportValue("subnets")), ["s1", "s2"]],
    ["the empty string", ImportValue("empty"), ""],
  ],
  "Fn::GetStackOutput": [
    ["here", GetStackOutput({ StackName: Join("", ["n", "et"]), OutputName: "Vpc" }), "vpc-here"],
    ["in the stack's own region", GetStackOutput({ StackName: "net", OutputName: "Vpc", Region: Ref("AWS::Region") }), "vpc-here"],
    ["in another region", GetStackOutput({ StackName: "net", OutputName: "Vpc", Region: "us-east-1", RoleArn: "r" }), "vpc-there"],
    ["without a region", GetStackOutput({ StackName: "net", OutputName: "Vpc", Region: NoValue }), "vpc-here"],
  ],
  "Fn::If": [
    ["either branch", [If("IsDev", { A: Ref("Env") }, 0), If("IsProd", 0, ["b"])], [{ A: "dev" }, ["b"]]],
    ["ignoring a resource that is switched off", If("IsProd", GetAtt("Audit", "Arn"), "none"), "none"],
    ["ignoring a look-up that would fail", If("IsDev", "ok", [Select(9, []), FindInMap("Sizes", "x", "y")]), "ok"],
    ["and leaves a Condition key as data", If("IsDev", { Condition: "IsDev" }, 0), { Condition: "IsDev" }],
  ],
  "Fn::Length": [
    ["as a number", [Length([]), Length(Ref("Teams")), Length(Split(",", "a,,b"))], [0, 2, 3]],
    ["without AWS::NoValue", Length([NoValue, ["a", "b"]]), 1],
  ],
  "Fn::ToJsonString": [
    ["compactly, with inner functions evaluated", ToJsonString({ a: Ref("Teams"), b: NoValue, c: { d: Ref("Env") } }), '{"a":["red","blue"],"c":{"d":"dev"}}'],
    ["keeping types and spellings", ToJsonString([1, true, "2", new ExactNumber("9007199254740993"), 'é"\n']), '[1,true,"2",9007199254740993,"é\\"\\n"]'],
  ],
};

describe.each(Object.entries(VALUES))("%s", (_, cases) => {
  test.each(cases)("%s", (_, value, expected) => expect(evaluated(value, CONTEXT)).toEqual(expected));
});

// biome-ignore format: a table
test.each([
  ["eu-west-1", "aws", "amazonaws.com"],
  ["cn-north-1", "aws-cn", "amazonaws.com.cn"],
  ["us-gov-west-1", "aws-us-gov", "amazonaws.com"],
  ["us-iso-east-1", "aws-iso", "c2s.ic.gov"],
  ["us-isob-east-1", "aws-iso-b", "sc2s.sgov.gov"],
  ["us-isof-south-1", "aws-iso-f", "csp.hci.ic.gov"],
  ["eu-isoe-west-1", "aws-iso-e", "cloud.adc-e.uk"],
  ["eusc-de-east-1", "aws-eusc", "amazonaws.eu"],
])("%s is in the partition %s", (region, partition, suffix) => {
  expect(evaluated([Ref("AWS::Partition"), Ref("AWS::URLSuffix")], { region })).toEqual([partition, suffix]);
});

// biome-ignore format: a table
const REFUSED = [
  [Ref("Evn"), "undeclared-name", /Ref refers to Evn.*Did you mean Env/],
  [Ref("toString"), "undeclared-name", /toString/],
  [Ref("AWS::Regoin"), "undeclared-name", /AWS::Region/],
  [Ref(Sub("Jobs${Env}")), "undeclared-name", /Jobsdev/],
  [Ref("Audit"), "absent-resource", /Audit.*IsProd is false/],
  [Ref(["Env"]), "wrong-type", /Ref/],
  [GetAtt("Audit", "Arn"), "absent-resource", /Fn::GetAtt refers to Audit/],
  [GetAtt("Env", "Arn"), "undeclared-name", /a parameter/],
  [GetAtt("Jobs", "Endpoint", "Address"), "invalid-function", /Fn::GetAtt.*3 operands/],
  [GetAtt("Jobs", ""), "invalid-function", /Fn::GetAtt.*empty/],
  [{ "Fn::GetAtt": "Jobs" }, "invalid-function", /Fn::GetAtt/],
  [Sub("${Phantom}"), "undeclared-name", /Phantom.*\$\{!Phantom\}/],
  [Sub("${Audit.Arn}"), "absent-resource", /Audit/],
  [Sub("${A:-b}"), "invalid-function", /A:-b/],
  [Sub("${Jobs.}"), "invalid-function", /attribute is missing/],
  [GetAZs(null), "null-value", /null/],
  [Sub("${Teams}"), "wrong-type", /Teams/],
  [Sub("${A}", { A: NoValue }), "wrong-type", /Fn::Sub.*AWS::NoValue/],
  [Sub("${A}", { A: FindInMap("Sizes", "dev", "Teams") }), "wrong-type", /Fn::Sub.*a list/],
  [Sub("${Jobs.Names}"), "wrong-type", /Fn::Sub.*Jobs.Names/],
  [Sub(Ref("Env")), "invalid-function", /Fn::Sub/],
  [Sub("x", Ref("Env")), "invalid-function", /Fn::Sub/],
  [Join(Ref("Env"), ["a"]), "invalid-function", /Fn::Join.*literal/],
  [Join(",", "a"), "wrong-type", /Fn::Join takes a list/],
  [Join(",", [["a"]]), "wrong-type", /Fn::Join/],
  [Join(",", [Ref("Teams")]), "wrong-type", /Fn::Join.*Teams/],
  [Join(",", [GetAtt("Jobs", "Names")]), "wrong-type", /Fn::Join/],
  [Join(",", NoValue), "wrong-type", /Fn::Join.*AWS::NoValue/],
  [Split(",", "a", "b"), "invalid-function", /Fn::Split/],
  [Split(Ref("Env"), "a"), "invalid-function", /Fn::Split.*literal/],
  [Split("", "a"), "invalid-function", /Fn::Split.*empty/],
  [Split(",", Ref("Teams")), "wrong-type", /Fn::Split.*Teams/],
  [Select(2, Ref("Teams")), "select-out-of-range", /index 2 of a list of 2/],
  [Select(1, ["a", NoValue]), "select-out-of-range", /list of 1 member/],
  [Select(-1, ["a"]), "select-out-of-range", /-1/],
  [Select("first", ["a"]), "wrong-type", /whole number/],
  [Select(0.5, ["a"]), "wrong-type", /whole number/],
  [Select(0, Ref("Env")), "wrong-type", /Fn::Select takes a list/],
  [Select(1, [null, "a"]), "null-value", /null/],
  [Base64(["a"]), "wrong-type", /Fn::Base64/],
  [Cidr("10.0.0.0/8", 0, 8), "invalid-function", /1 to 256/],
  [Cidr("10.0.0.0/8", 257, 8), "invalid-function", /1 to 256/],
  [Cidr("10.8.0.0/20", 1, 13), "invalid-function", /cannot fit.*host bits/],
  [Cidr("10.0.0.0", 1, 8), "invalid-function", /takes a block/],
  [Cidr("10.0.0.256/16", 1, 8), "invalid-function", /takes a block/],
  [FindInMap("Sises", "dev", "Memory"), "undeclared-name", /Sises.*Sizes/],
  [FindInMap(Ref("Env"), "dev", "Memory"), "undeclared-name", /no mapping "dev"/],
  [FindInMap("Sizes", "prd", "Memory"), "missing-mapping-key", /"prd".*Did you mean prod/],
  [FindInMap("Sizes", "prod", "Teams"), "missing-mapping-key", /Sizes has no key "Teams" under "prod"/],
  [FindInMap("Sizes", "test", Ref("Free")), "missing-mapping-key", /"test"/],
  [FindInMap("Sizes", "dev"), "invalid-function", /Fn::FindInMap/],
  [FindInMap("Sizes", "dev", "Memory", { Default: 1 }), "invalid-function", /DefaultValue/],
  [ImportValue(Ref("Jobs")), "misplaced-function", /Jobs.*Fn::ImportValue/],
  [ImportValue(ImportValue("subnets")), "misplaced-function", /Fn::ImportValue/],
  [ImportValue(Select(0, GetAZs(""))), "misplaced-function", /Fn::GetAZs/],
  [GetStackOutput({ StackName: "net" }), "invalid-function", /OutputName/],
  [If("Phantom", 1, 2), "undeclared-name", /Phantom/],
  [If({ "Fn::Equals": [1, 1] }, 1, 2), "invalid-function", /Declare the test as a condition/],
  [Select(3, Split("-", Ref("Secret"))), "select-out-of-range", /index 3 of/],
  [If("IsDev", 1), "invalid-function", /Fn::If/],
  [If("IsDev", 1, Ref("Phantom")), "undeclared-name", /Phantom/],
  [Length("abc"), "wrong-type", /Fn::Length/],
  [ToJsonString("abc"), "invalid-function", /Fn::ToJsonString/],
  [ToJsonString(Ref("Env")), "wrong-type", /Fn::ToJsonString/],
  [{ "Fn::Jion": ["", []] }, "unknown-function", /Fn::Join/],
  [{ "Fn::Equals": [1, 1] }, "misplaced-function", /Fn::Equals/],
  [{ ...Base64("a"), Other: 1 }, "invalid-function", /only key/],
];

test.each(REFUSED)("refuses %j", (value, code, message) => {
  const errors = errorsOf(probe(value), CONTEXT);
  expect(errors).toEqual([expect.stringMatching(message)]);
  expect(errors[0]).toMatch(`${code} ${DATA}`);
});

test.each([Length([]), ToJsonString([]), Ref(Sub("Jobs")), GetAtt(Sub("Jobs"), "Arn")])(
  "%j needs the language extensions",
  (value) => {
    expect(errorsOf(probe(value, { Transform: undefined }))).toEqual([expect.stringMatching(/^missing-transform/)]);
  },
);

test("a default in Fn::FindInMap does not need them", () => {
  expect(dataOf(probe(FindInMap("Sizes", "x", "y", { DefaultValue: 1 }), { Transform: undefined }))).toBe(1);
});

test("asking Fn::Cidr for more subnets than fit is a warning, since the service is not known to refuse it", () => {
  const { document, diagnostics } = resolve(probe(Cidr("10.0.0.0/24", 3, 7)));
  expect(diagnostics).toMatchObject([{ severity: "warning", code: "invalid-function", path: DATA }]);
  expect(document.Resources.Probe.Properties.Data).toEqual(Cidr("10.0.0.0/24", 3, 7));
});

test.each([
  Select(Ref("Secret"), ["a"]),
  FindInMap("Sizes", Ref("Secret"), "Memory"),
  FindInMap("Sizes", "dev", Sub("x${Secret}")),
  Cidr(Ref("Secret"), 1, 8),
  Ref(Ref("Secret")),
  ImportValue(Sub("${Secret}-vpc")),
  Sub("{{resolve:ssm:${Secret}}}"),
])("no message about %j shows a NoEcho value", (value) => {
  const template = probe(value, { Conditions: undefined, Resources: { Audit: QUEUE } });
  const errors = errorsOf(template, { parameters: { Free: "", FreeList: "" } }, { strict: true }).join();
  expect(errors).toContain("****");
  expect(errors).not.toContain("hunter2");
});

describe("text that doubles at each level", () => {
  const nested = (wrap, start, levels) => Array.from({ length: levels }).reduce(wrap, start);
  const twice = (inner) => Sub("${A}${A}", { A: inner });

  test.each([
    ["Fn::Sub", twice, 60],
    ["Fn::Base64", (inner) => Base64(inner), 200],
    ["Fn::ToJsonString", (inner) => ToJsonString([inner]), 60],
    ["Fn::Join", (inner) => Join(`a${"b".repeat(999)}a`, Split("a", inner)), 60],
  ])("is refused in %s", (name, wrap, levels) => {
    expect(errorsOf(probe(nested(wrap, "a", levels)))).toEqual([
      expect.stringMatching(`^input-limit .*: ${name} yields`),
    ]);
  });

  test("is cut short in a placeholder", () => {
    expect(evaluated(nested(twice, Ref("Free"), 60), {}, { placeholders: true })).toContain("<Fn::Sub>");
  });
});
