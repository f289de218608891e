import { describe, expect, test } from "vitest";
import { annotationsOf } from "../src/index.ts";
import { AWS, Fn, joinStr, subStr, Template } from "../src/public.ts";
import { expectRefusal, Queue } from "./user-line.ts";

describe("importing by handle", () => {
  const network = Template.build((t) => {
    const env = t.parameter("Env", { Type: "String" });
    return {
      vpc: t.output("Vpc", "v").exportAs("vpc"),
      subnets: t.listOutput("Subnets", ["a"]).exportAs(joinStr`${env}-subnets`),
      regional: t.output("Regional", 1).exportAs(subStr`${AWS.Region}-${AWS.StackName}`),
      computed: t.output("Computed", 1).exportAs(Fn.Select(0, ["a"])),
      hidden: t.output("Hidden", 1),
    };
  });
  const { vpc, subnets, regional, computed, hidden } = network.handles;

  test("gives the export's name, in the importer's terms", () => {
    expect(Fn.ImportValue(vpc)).toEqual({ "Fn::ImportValue": "vpc" });
    expect(Fn.ImportValue(subnets, { Env: "prod" })).toEqual({
      "Fn::Split": [",", { "Fn::ImportValue": "prod-subnets" }],
    });
    expect(Fn.ImportValue(regional, { "AWS::StackName": "net" })).toEqual({
      "Fn::ImportValue": { "Fn::Sub": "${AWS::Region}-net" },
    });
  });

  test("refuses to guess a name", () => {
    expectRefusal(() => Fn.ImportValue(subnets), "the other stack's Env");
    expectRefusal(() => Fn.ImportValue(regional), "the other stack's AWS::StackName");
    expectRefusal(() => Fn.ImportValue(vpc, { Env: "a" }), "does not depend on Env");
    expectRefusal(() => Fn.ImportValue(computed), "computed by Fn::Select");
    expectRefusal(() => Fn.ImportValue(hidden), "exportAs");
  });

  test("follows an export that an extension renames, and only there", () => {
    const renamed = network.extend((t, handles) => {
      t.edit(handles.vpc).exportAs("prod-vpc");
    });
    expect(Fn.ImportValue(renamed.handles.vpc)).toEqual({ "Fn::ImportValue": "prod-vpc" });
    expect(Fn.ImportValue(renamed.extend(() => {}).handles.vpc)).toEqual({ "Fn::ImportValue": "prod-vpc" });
    expect(Fn.ImportValue(network.handles.vpc)).toEqual({ "Fn::ImportValue": "vpc" });
  });

  test("ties the import to the output, once", () => {
    const user = Template.build((t) => t.output("O", joinStr`in ${Fn.ImportValue(vpc)}`));
    const imports = annotationsOf(user, "import");
    expect(imports.map(({ path }) => path)).toEqual(["/Outputs/O/Value/Fn::Join/1/1"]);
    expect(imports[0].output).toBe(annotationsOf(network, "export")[0].output);
  });
});

describe("a nested stack", () => {
  const child = Template.build((t) => {
    t.parameter("Name", { Type: "String" });
    t.parameter("Ids", { Type: "List<AWS::EC2::Subnet::Id>" });
    t.parameter("Key", { Type: "AWS::SSM::Parameter::Value<List<String>>" });
  });
  const passed = (parameters) =>
    Template.build((t) => t.nestedStack("Child", child, parameters)).document.Resources.Child.Properties.Parameters;

  test("is a Stack resource that remembers its child", () => {
    const parent = Template.build((t) => {
      const stack = t.nestedStack("Child", child, { Name: t.resource("Jobs", Queue()) }, { TimeoutInMinutes: 5 });
      t.output("O", stack.attrs["Outputs.Url"]);
    });
    expect(parent.document.Resources.Child).toEqual({
      Type: "AWS::CloudFormation::Stack",
      Properties: { TemplateURL: "Child.yaml", Parameters: { Name: { Ref: "Jobs" } }, TimeoutInMinutes: 5 },
    });
    expect(parent.document.Outputs.O.Value).toEqual({ "Fn::GetAtt": ["Child", "Outputs.Url"] });
    expect(annotationsOf(parent, "nested-stack")[0].child).toBe(child);
  });

  test("gets its lists joined, and nothing else", () => {
    expect(passed({ Ids: Fn.GetAZs(), Key: AWS.Region })).toEqual({ Ids: Fn.Join(",", Fn.GetAZs()), Key: AWS.Region });
    expect(passed({ Ids: "a,b" })).toEqual({ Ids: "a,b" });
  });

  test("falls back on the child's default where a list is AWS.NoValue, at any depth", () => {
    expect(passed({ Ids: Fn.If("A", ["a"], Fn.If("B", ["b"], AWS.NoValue)) }).Ids).toEqual(
      Fn.If("A", Fn.Join(",", ["a"]), Fn.If("B", Fn.Join(",", ["b"]), AWS.NoValue)),
    );
  });
});
