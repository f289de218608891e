import { describe, expect, test } from "vitest";
import { resolve } from "../src/public.ts";
import {
  And,
  Condition,
  Contains,
  EachMemberEquals,
  EachMemberIn,
  Equals,
  errorsOf,
  FindInMap,
  GetAtt,
  GetStackOutput,
  If,
  ImportValue,
  Join,
  Length,
  Not,
  Or,
  QUEUE,
  Ref,
  RefAll,
  Select,
  Split,
  Sub,
  templateWith,
  ValueOf,
  ValueOfAll,
} from "./fixture.ts";

const [YES, NO, MAYBE] = ["IsDev", "IsProd", "Maybe"].map(Condition);

describe("a condition", () => {
  const defining = (Check) => templateWith({ Conditions: { Check, Later: Not(NO) } });

  // biome-ignore format: a table
  test.each([
    [Equals(true, "true"), true],
    [Equals(0, "0"), true],
    [Equals("007", 7), false],
    [Equals("a", "A"), false],
    [Equals(Sub("${Env}-${One}"), "dev-1"), true],
    [Equals(Join("", Ref("Teams")), Select(0, Split(",", "redblue,x"))), true],
    [Equals(FindInMap("Sizes", Ref("Env"), "No"), "false"), true],
    [Equals(Length(Ref("Teams")), 2), true],
    [Not(YES), false],
    [And(YES, YES, NO), false],
    [And(...Array(10).fill(YES)), true],
    [Or(NO, NO), false],
    [Or(NO, YES), true],
    [Condition("Later"), true],
    [true, true],
    [Not("false"), true],
    [If("IsDev", NO, YES), false],
    [And(MAYBE, NO), false],
    [Or(MAYBE, YES), true],
    [And(MAYBE, YES), MAYBE],
    [Or(MAYBE, NO, Not(MAYBE)), Or(MAYBE, Not(MAYBE))],
    [Equals(Ref("Free"), Ref("Env")), Equals(Ref("Free"), "dev")],
  ])("%j is %j", (definition, expected) => {
    expect(resolve(defining(definition)).document.Conditions.Check).toEqual(expected);
  });

  // biome-ignore format: a table
  test.each([
    [Equals(1, 1, 1), /invalid-function.*Fn::Equals/],
    [Equals(Ref("Teams"), ""), /wrong-type.*Teams/],
    [Not(YES, YES), /invalid-function.*Fn::Not/],
    [{ "Fn::Not": YES }, /invalid-function.*Fn::Not/],
    [And(YES), /invalid-function.*Fn::And/],
    [Or(...Array(11).fill(YES)), /invalid-function.*Fn::Or/],
    [And(YES, "IsDev"), /wrong-type.*IsDev/],
    [Ref("Env"), /wrong-type.*Env/],
    [FindInMap("Sizes", "dev", "Memory"), /wrong-type.*true or false/],
    [Condition("Phantom"), /undeclared-name.*Phantom/],
    [Not(Condition("Check")), /dependency-cycle.*Check -> Check/],
    [Equals(Ref("Jobs"), ""), /misplaced-function.*Jobs/],
    [Equals(Sub("${Jobs.Arn}"), ""), /misplaced-function.*Jobs/],
    [Equals(GetAtt("Jobs", "Arn"), ""), /misplaced-function.*Fn::GetAtt/],
    [Equals(ImportValue("a"), ""), /misplaced-function.*Fn::ImportValue/],
    [Equals(GetStackOutput({ StackName: "a", OutputName: "b" }), ""), /misplaced-function.*Fn::GetStackOutput/],
    [Contains(["a"], "a"), /misplaced-function.*Fn::Contains/],
    [Equals(FindInMap("Sizes", "test", "Memory"), 1), /missing-mapping-key.*test/],
  ])("cannot be %j", (definition, error) => {
    expect(errorsOf(defining(definition))).toEqual([expect.stringMatching(error)]);
  });

  test("may be named after a parameter", () => {
    const template = templateWith({ Conditions: { Env: YES }, Outputs: { O: { Value: If("Env", Ref("Env"), "") } } });
    expect(resolve(template).document.Outputs).toEqual({ O: { Value: "dev" } });
  });

  test.each([
    ["x", true],
    [undefined, And(Condition("C1"), Condition("C1"))],
  ])("may end a chain of 5,000 that each read the next twice", (Free, expected) => {
    const link = (index) => (index === 4999 ? MAYBE : And(Condition(`C${index + 1}`), Condition(`C${index + 1}`)));
    const Conditions = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`C${index}`, link(index)]));
    expect(resolve(templateWith({ Conditions }), { parameters: { Free } }).document.Conditions.C0).toEqual(expected);
  });
});

describe("a resource or an output with a condition", () => {
  const guarded = (name, value) =>
    templateWith({
      Resources: { R: { ...QUEUE, Condition: name, Properties: { A: value } } },
      Outputs: { O: { Condition: name, Value: value } },
    });
  const resolved = (name, value) => {
    const { Resources, Outputs } = resolve(guarded(name, value)).document;
    return [Resources.R, Outputs.O];
  };

  test("loses the condition if it is true", () => {
    expect(resolved("IsDev", Ref("Env"))).toEqual([{ ...QUEUE, Properties: { A: "dev" } }, { Value: "dev" }]);
  });

  test.each([Ref("Audit"), Ref("Phantom"), Select(9, [])])(
    "disappears if it is false, and %j goes unchecked",
    (value) => {
      expect(resolved("IsProd", value)).toEqual([undefined, undefined]);
    },
  );

  test("keeps one that is undecided, and does not fail for what may never be evaluated", () => {
    expect(resolved("Maybe", Select(9, [Ref("Env")]))[1]).toEqual({ Condition: "Maybe", Value: Select(9, ["dev"]) });
  });

  test("must name a declared one", () => {
    expect(errorsOf(guarded("Phantom", 1))).toEqual(Array(2).fill(expect.stringMatching(/undeclared-name.*Phantom/)));
  });
});

describe("a rule", () => {
  const [VPC, SUBNET] = ["AWS::EC2::VPC::Id", "AWS::EC2::Subnet::Id"];
  const Parameters = {
    Subnet: { Type: SUBNET, Default: "s1" },
    Subnets: { Type: `List<${SUBNET}>`, Default: "s1,s2" },
  };
  const account = {
    [VPC]: { v1: { "Tags.Team": "red" }, v2: { "Tags.Team": "red" } },
    [SUBNET]: {
      s1: { VpcId: "v1", AvailabilityZone: "a" },
      s2: { VpcId: "v1", AvailabilityZone: "b" },
      s3: { VpcId: "v2" },
    },
  };
  const asserting = (Assert, rest = {}) =>
    templateWith({ Parameters, Rules: { Guard: { ...rest, Assertions: [{ Assert, AssertDescription: "Mind it" }] } } });
  const BROKEN = ["rule-violated /Rules/Guard/Assertions/0: The parameters break the rule Guard: Mind it"];

  // biome-ignore format: a table
  test.each([
    [Contains(["dev", "prod"], Ref("Env")), true],
    [Contains([1, 2], Ref("One")), true],
    [Contains(["development"], Ref("Env")), false],
    [Contains([Ref("Free"), "dev"], Ref("Env")), true],
    [Contains(RefAll(VPC), "v2"), true],
    [Contains(RefAll(VPC), "v3"), false],
    [EachMemberEquals([], "x"), true],
    [EachMemberEquals(Ref("Teams"), "red"), false],
    [EachMemberEquals([Ref("Free"), "a"], "b"), false],
    [EachMemberEquals(ValueOf("Subnets", "VpcId"), "v1"), true],
    [EachMemberEquals(ValueOf("Subnets", "AvailabilityZone"), "a"), false],
    [EachMemberEquals(ValueOf("Subnet", "VpcId"), "v1"), true],
    [EachMemberEquals(ValueOfAll(VPC, "Tags.Team"), "red"), true],
    [EachMemberEquals(ValueOfAll(SUBNET, "VpcId"), "v1"), false],
    [EachMemberIn(Ref("Teams"), ["blue", "green", "red"]), true],
    [EachMemberIn(["blue", "green", "red"], Ref("Teams")), false],
    [EachMemberIn(ValueOfAll(SUBNET, "VpcId"), RefAll(VPC)), true],
    [Equals(ValueOf("Subnet", "VpcId"), "v2"), false],
    [Or(Not(Equals(Ref("Env"), "dev")), Equals(Ref("AWS::Region"), "eu-west-1")), true],
  ])("that asserts %j holds: %s", (assertion, holds) => {
    const context = { account, region: "eu-west-1" };
    if (holds) expect(resolve(asserting(assertion), context).document.Rules).toEqual({});
    else expect(errorsOf(asserting(assertion), context)).toEqual(BROKEN);
  });

  test.each([
    Contains(["a"], Ref("Free")),
    Contains(RefAll("AWS::EC2::Image::Id"), "a"),
    EachMemberEquals(ValueOfAll(SUBNET, "AvailabilityZone"), "a"),
    EachMemberIn(Ref("FreeList"), ["a"]),
  ])("stays where the context does not decide %j", (Assert) => {
    expect(resolve(asserting(Assert), { account }).document.Rules.Guard.Assertions).toMatchObject([{ Assert }]);
  });

  test.each([
    [Equals(Ref("Env"), "dev"), BROKEN],
    [Equals(Ref("Env"), "prod"), []],
    [Equals(Ref("Free"), "x"), []],
  ])("applies only where %j is known to hold", (RuleCondition, errors) => {
    expect(errorsOf(asserting(Equals(1, 2), { RuleCondition }))).toEqual(errors);
  });

  test.each([
    [Equals(Ref("Jobs"), ""), /misplaced-function.*Jobs/],
    [YES, /misplaced-function.*Condition/],
    [Equals(ValueOf("Subnet", "Colour"), ""), /invalid-function.*Colour/],
    [Equals(ValueOf(Ref("Env"), "VpcId"), ""), /invalid-function.*literal/],
    [Contains(RefAll("String"), ""), /invalid-function.*Fn::RefAll/],
  ])("cannot assert %j", (assertion, error) => {
    expect(errorsOf(asserting(assertion))).toEqual([expect.stringMatching(error)]);
  });
});
