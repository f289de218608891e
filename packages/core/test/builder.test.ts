import { describe, expect, test } from "vitest";
import { isTemplate } from "../src/index.ts";
import { customResource, Fn, Template } from "../src/public.ts";
import { documentOf, Queue } from "./user-line.ts";

const TYPE = "AWS::SQS::Queue";

test("every section is written, in the usual order whatever the order of the calls", () => {
  const document = documentOf((t) => {
    t.merge({ Custom: { a: 1 } });
    t.output("Url", "u").description("d").when("IsProd").exportAs("url");
    t.listOutput("Zones", Fn.GetAZs());
    t.resource("Jobs", Queue());
    t.hook("Deploy", { Type: "AWS::CodeDeploy::BlueGreen" });
    t.globals({ Function: { Timeout: 3 } });
    const env = t
      .parameter("Env", { Type: "String", Default: "dev" })
      .label("Stage")
      .set({ Default: undefined, NoEcho: true });
    t.condition("IsProd", Fn.Equals(env, "prod"));
    t.mapping("Sizes", { dev: { Size: 1 } });
    t.rule("Sane").when(Fn.Equals(1, 1)).assert(Fn.Equals(2, 2), "why").assert(Fn.Equals(3, 3));
    t.parameterGroup("Main", env, "Later");
    t.metadata({ Owner: "me", Absent: undefined });
    t.transform("AWS::LanguageExtensions");
    t.description("All of it");
  });
  const expected = {
    AWSTemplateFormatVersion: "2010-09-09",
    Description: "All of it",
    Transform: "AWS::LanguageExtensions",
    Metadata: {
      "AWS::CloudFormation::Interface": {
        ParameterLabels: { Env: { default: "Stage" } },
        ParameterGroups: [{ Label: { default: "Main" }, Parameters: ["Env", "Later"] }],
      },
      Owner: "me",
    },
    Parameters: { Env: { Type: "String", NoEcho: true } },
    Rules: {
      Sane: {
        RuleCondition: { "Fn::Equals": [1, 1] },
        Assertions: [
          { Assert: { "Fn::Equals": [2, 2] }, AssertDescription: "why" },
          { Assert: { "Fn::Equals": [3, 3] } },
        ],
      },
    },
    Mappings: { Sizes: { dev: { Size: 1 } } },
    Conditions: { IsProd: { "Fn::Equals": [{ Ref: "Env" }, "prod"] } },
    Globals: { Function: { Timeout: 3 } },
    Hooks: { Deploy: { Type: "AWS::CodeDeploy::BlueGreen" } },
    Resources: { Jobs: { Type: TYPE } },
    Outputs: {
      Url: { Value: "u", Description: "d", Condition: "IsProd", Export: { Name: "url" } },
      Zones: { Value: { "Fn::Join": [",", { "Fn::GetAZs": "" }] } },
    },
    Custom: { a: 1 },
  };
  expect(document).toStrictEqual(expected);
  expect(Object.keys(document)).toEqual(Object.keys(expected));
});

test("every modifier of a resource writes its attribute", () => {
  const { Resources } = documentOf((t) => {
    const kept = t.resource("Kept", Queue()).retain();
    t.resource("Jobs", { ...Queue({ A: 1, B: 2, C: undefined }), DependsOn: "First" })
      .when(t.condition("On", true))
      .dependsOn(kept, "Later")
      .deletionPolicy("Snapshot")
      .updateReplacePolicy("Delete")
      .creationPolicy({ StartFleet: true })
      .updatePolicy({ UseOnlineResharding: true })
      .metadata({ a: 1 })
      .metadata({})
      .metadata({ b: kept })
      .set({ A: undefined, D: 4 });
  });
  expect(Resources).toStrictEqual({
    Kept: { Type: TYPE, DeletionPolicy: "Retain", UpdateReplacePolicy: "Retain" },
    Jobs: {
      Type: TYPE,
      Properties: { B: 2, D: 4 },
      Condition: "On",
      DependsOn: ["First", "Kept", "Later"],
      DeletionPolicy: "Snapshot",
      UpdateReplacePolicy: "Delete",
      CreationPolicy: { StartFleet: true },
      UpdatePolicy: { UseOnlineResharding: true },
      Metadata: { a: 1, b: { Ref: "Kept" } },
    },
  });
});

test("transforms keep their order and are added once", () => {
  const { Transform } = documentOf(({ transform }) => {
    transform("A", { Name: "B" });
    transform({ Name: "B" }, "A", "C");
  });
  expect(Transform).toEqual(["A", { Name: "B" }, "C"]);
});

test("a loop stands beside the declarations of its section", () => {
  const { Resources } = documentOf((t) => {
    t.resource("Zone", customResource("Custom::Zone")({ ServiceToken: "arn" }));
    t.merge("Resources", Fn.ForEach("Queues", "Id", ["A"], { "Q${Id}": Queue() }));
  });
  expect(Resources).toEqual({
    Zone: { Type: "Custom::Zone", Properties: { ServiceToken: "arn" } },
    "Fn::ForEach::Queues": ["Id", ["A"], { "Q${Id}": { Type: TYPE } }],
  });
});

test("suppressions are recorded with their reasons", () => {
  const { Metadata } = documentOf((t) => {
    t.suppress("template-size", "From S3");
    t.parameter("Old", { Type: "String" }).suppress("unused-declaration", "Still passed");
  });
  expect(Metadata.stackloom.suppress).toStrictEqual([
    { code: "template-size", reason: "From S3" },
    { declaration: "Parameters/Old", code: "unused-declaration", reason: "Still passed" },
  ]);
});

test.each(["__proto__", "constructor", "toString"])("%s is an ordinary id and key", (key) => {
  const { Resources, Metadata } = documentOf((t) => {
    t.metadata({ [key]: { a: 1 } });
    t.resource(key, Queue({ [key]: { a: 1 } }))
      .set({ B: 2 })
      .metadata({ [key]: 3 });
  });
  expect(JSON.stringify([Metadata, Resources])).toBe(
    `[{"${key}":{"a":1}},{"${key}":{"Type":"${TYPE}","Properties":{"${key}":{"a":1},"B":2},"Metadata":{"${key}":3}}}]`,
  );
});

describe("a built template", () => {
  const isDeeplyFrozen = (value) =>
    Object.isFrozen(value) && (typeof value !== "object" || Object.values(value).every(isDeeplyFrozen));

  test("is frozen throughout, and the user's own objects are not", () => {
    const tags = [{ Key: "a" }];
    const result = { tags };
    const template = Template.build((t) => {
      t.transform("A", "B");
      t.resource("Jobs", Queue({ Tags: tags }))
        .dependsOn("A")
        .metadata({ tags });
      tags[0].Key = "changed";
      return result;
    });
    expect(isDeeplyFrozen(template)).toBe(true);
    expect([result, tags, tags[0]].some(Object.isFrozen)).toBe(false);
    expect(template.document.Resources.Jobs.Properties.Tags).toEqual([{ Key: "a" }]);
  });

  test("is recognised, and turns into its document as JSON", () => {
    const template = Template.build((t) => t.description("d"));
    expect([isTemplate(template), isTemplate(template.document)]).toEqual([true, false]);
    expect(JSON.parse(JSON.stringify(template))).toEqual(template.document);
  });
});

describe("extend", () => {
  const base = Template.build((t) => {
    t.description("base");
    const env = t.parameter("Env", { Type: "String" }).label("Stage");
    return {
      env,
      jobs: t
        .resource("Jobs", Queue({ A: 1 }))
        .deletionPolicy("Delete")
        .metadata({ a: 1 }),
    };
  });

  test("edits a copy and leaves the base alone", () => {
    const before = JSON.stringify(base);
    const { document } = base.extend((t, { env, jobs }) => {
      t.description("prod");
      t.edit(env).set({ Default: "prod" }).label("Tier");
      t.edit(jobs).retain().set({ B: env }).metadata({ b: 2 });
    });
    expect(JSON.stringify(base)).toBe(before);
    expect(document).toMatchObject({
      Description: "prod",
      Metadata: { "AWS::CloudFormation::Interface": { ParameterLabels: { Env: { default: "Tier" } } } },
      Parameters: { Env: { Default: "prod" } },
      Resources: {
        Jobs: { DeletionPolicy: "Retain", Properties: { A: 1, B: { Ref: "Env" } }, Metadata: { a: 1, b: 2 } },
      },
    });
  });

  test("keeps the handles unless the recipe returns others", () => {
    expect(base.extend(() => {}).handles.jobs).toBe(base.handles.jobs);
    expect(base.extend((_, { env }) => [env]).handles[0]).toBe(base.handles.env);
  });

  test("leaves no trace of a recipe that throws", () => {
    const declare = (t) => t.resource("More", Queue());
    expect(() => base.extend((t) => [declare(t), declare(t)])).toThrow("already");
    expect(Object.keys(base.extend(declare).document.Resources)).toEqual(["Jobs", "More"]);
  });
});
