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
  Include,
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
  templateWith,
} from "./fixture.ts";

const FREE = Ref("Free");
const ARN = GetAtt("Jobs", "Arn");
const same = (value) => [value, value];

// biome-ignore format: a table
const PARTIAL = [
  ...[FREE, Ref("Jobs"), ARN, Ref("AWS::Region"), Ref("AWS::Partition"), Ref("AWS::StackId"), GetAZs(""), Base64(FREE)].map(same),
  [ImportValue(Sub("${Env}-vpc")), ImportValue("dev-vpc")],
  [GetStackOutput({ StackName: Ref("Env"), OutputName: "O" }), GetStackOutput({ StackName: "dev", OutputName: "O" })],
  [Join("-", [Ref("Env"), 1, FREE, NoValue, "a", "b"]), Join("-", ["dev-1", FREE, "a-b"])],
  same(Join("-", ["a", If("Maybe", NoValue, "m"), "b"])),
  same(Join(",", Ref("FreeList"))),
  [Sub("${Env}/${Free}/${Jobs.Arn}/${!Env}"), Sub("dev/${Free}/${Jobs.Arn}/${!Env}")],
  [Sub("${A}${Free}", { A: "${Env}" }), Sub("${!Env}${Free}")],
  [Sub("${A}${Free}}", { A: "${" }), Sub("${Dollar}{${Free}}", { Dollar: "$" })],
  [Sub("${A}${B}", { A: Ref("Env"), B: Base64(FREE) }), Sub("dev${B}", { B: Base64(FREE) })],
  [Sub("${A}${Free}", { A: FREE, Free: Base64(FREE) }), Sub("${Free}${Value1}", { Value1: Base64(FREE) })],
  [Select(1, [ARN, Ref("Env")]), "dev"],
  [Select(0, [ARN, Ref("Env")]), ARN],
  same(Select(1, [If("Maybe", NoValue, "a"), "b", "c"])),
  [Select(0, ["a", If("Maybe", NoValue, "b")]), "a"],
  [Select(Ref("One"), Split(",", FREE)), Select("1", Split(",", FREE))],
  [Length([FREE, ARN]), 2],
  same(Length([If("Maybe", NoValue, "a")])),
  [ToJsonString({ A: Ref("Env"), B: FREE }), ToJsonString({ A: "dev", B: FREE })],
  [Cidr(ImportValue("block"), Ref("One"), 8), Cidr(ImportValue("block"), "1", 8)],
  [FindInMap("Sizes", FREE, "Memory", { DefaultValue: Ref("Env") }), FindInMap("Sizes", FREE, "Memory", { DefaultValue: "dev" })],
  [FindInMap("Sizes", "test", FREE, { DefaultValue: 1 }), 1],
  [If("Maybe", Ref("Env"), If("IsDev", NoValue, 1)), If("Maybe", "dev", NoValue)],
  [If("Maybe", Ref("Env"), "dev"), "dev"],
  [If("Maybe", Select(2, Ref("Teams")), 1), If("Maybe", Select(2, ["red", "blue"]), 1)],
];

const EVERYTHING = {
  parameters: { Free: "a,${b}", FreeList: "p,q" },
  region: "eu-west-1",
  stackId: "id",
  availabilityZones: { "eu-west-1": ["z"] },
  resources: { Jobs: { Ref: "url", Arn: "arn" } },
  exports: { "dev-vpc": "vpc", block: "10.0.0.0/16" },
  stackOutputs: { dev: { O: "o" } },
};

describe("partial evaluation", () => {
  test.each(PARTIAL)("%j becomes %j", (value, expected) => expect(evaluated(value)).toEqual(expected));

  test.each(PARTIAL)("what is left of %j resolves as the whole does", (value) => {
    const { document } = resolve(probe(value));
    expect(dataOf(document, EVERYTHING, { strict: true })).toEqual(evaluated(value, EVERYTHING));
  });

  test("keeps a resource that is switched off declared, while an undecided branch names it", () => {
    const { document } = resolve(probe(If("Maybe", Ref("Audit"), "")));
    expect(document.Resources.Audit).toEqual({ ...QUEUE, Condition: "IsProd" });
    expect(dataOf(document, { parameters: { Free: "y" } })).toBe("");
    expect(errorsOf(document, { parameters: { Free: "x" } })).toEqual([expect.stringMatching(/^absent-resource/)]);
  });
});

describe("strict", () => {
  const parameters = { Free: "y", FreeList: "" };
  const strictErrors = (template, context = { parameters }) => errorsOf(template, context, { strict: true });

  // biome-ignore format: a table
  test.each([
    [Join("", ["a", ARN]), "/Fn::Join/1/1: The value of Fn::GetAtt Jobs, Arn is not known Supply it in the context's resources."],
    [[NoValue, Ref("Jobs")], "/1: The value of Ref Jobs is not known Supply it in the context's resources."],
    [Sub("arn:${AWS::Partition}"), ": The value of Ref AWS::Partition is not known Supply it in the context's region."],
    [ImportValue(Ref("Env")), ": The value of Fn::ImportValue dev is not known Supply it in the context's exports."],
    [Select(0, GetAZs("")), "/Fn::Select/1: The value of Fn::GetAZs is not known Supply it in the context's region and availabilityZones."],
    ["{{resolve:ssm:/a}}", ": {{resolve:ssm:/a}} is not known Supply it in the context's ssm."],
    [Include("s3://a/b"), "/Fn::Transform: What Fn::Transform generates is not known"],
  ])("reports the innermost unknown of %j, where it was written", (value, error) => {
    expect(strictErrors(probe(value))).toEqual([`unresolved-value ${DATA}${error}`]);
  });

  test("reports each parameter without a value once, used or not", () => {
    expect(strictErrors(probe([FREE, Sub("${Free}"), Base64(FREE)]), {})).toEqual([
      expect.stringMatching(/^unresolved-value \/Parameters\/Free:/),
      expect.stringMatching(/^unresolved-value \/Parameters\/FreeList:/),
    ]);
  });

  test("does not mind secrets, branches that are not taken, or what a mapping merely holds", () => {
    const Mappings = { M: { a: { Ref: "x" }, b: { Key: "{{resolve:ssm:/unused}}" } } };
    expect(strictErrors(probe(["{{resolve:secretsmanager:db}}", If("IsDev", 1, ARN)], { Mappings }))).toEqual([]);
  });

  test("reports a refused value as that and nothing else", () => {
    expect(strictErrors(probe(Ref("One")), { parameters: { ...parameters, One: "x" } })).toEqual([
      expect.stringMatching(/^invalid-parameter-value/),
    ]);
  });
});

describe("placeholders", () => {
  // biome-ignore format: a table
  test.each([
    [[FREE, ARN, Ref("AWS::Region"), Ref("Env")], ["<Free>", "<Jobs.Arn>", "<AWS::Region>", "dev"]],
    [Sub("${Env}-${Jobs.Arn}-${!x}"), "dev-<Jobs.Arn>-${x}"],
    [Join("/", ["a", FREE]), "a/<Free>"],
    [ImportValue(Sub("${Free}-vpc")), "<Fn::ImportValue <Free>-vpc>"],
    [{ A: Ref("FreeList"), B: GetAZs("") }, { A: ["<FreeList>"], B: ["<Fn::GetAZs>"] }],
    [If("Maybe", ARN, NoValue), If("Maybe", "<Jobs.Arn>", NoValue)],
  ])("%j becomes %j", (value, expected) => expect(evaluated(value, {}, { placeholders: true })).toEqual(expected));

  test("never decide a condition", () => {
    const template = templateWith();
    expect(resolve(template, {}, { placeholders: true }).document.Conditions.Maybe).toEqual(template.Conditions.Maybe);
  });
});

describe("ignoreErrors", () => {
  const failing = [Select(5, Ref("Teams")), Ref("Phantom"), Join(Ref("Env"), []), Ref("Audit")];

  test.each([{}, { placeholders: true }])("with %j leaves what fails as written, and returns every failure", (more) => {
    const { document, diagnostics } = resolve(probe([...failing, Ref("Env")]), {}, { ignoreErrors: true, ...more });
    expect(document.Resources.Probe.Properties.Data).toEqual([...failing, "dev"]);
    expect(diagnostics.map(({ path }) => path).sort()).toEqual([0, 1, 2, 3].map((index) => `${DATA}/${index}`));
  });

  test("resolves the siblings of a failure inside a call", () => {
    expect(evaluated(Join("-", [Ref("Env"), failing[0]]), {}, { ignoreErrors: true })).toEqual(
      Join("-", ["dev", failing[0]]),
    );
  });

  test("does not fall back on the default of a parameter whose value is refused", () => {
    expect(evaluated(Ref("One"), { parameters: { One: "x" } }, { ignoreErrors: true })).toEqual(Ref("One"));
  });
});
