import { describe, expect, test } from "vitest";
import { Fn, resourceType, Template } from "../../core/src/public.ts";
import { configurations, resolveStack } from "../src/testing.ts";
import { Equals, Not, Or, QUEUE, Ref, templateWith } from "./fixture.ts";

const Queue = resourceType("AWS::SQS::Queue");

describe("resolveStack", () => {
  const template = Template.build((t) => {
    const env = t.parameter("Env", { Type: "String", AllowedValues: ["dev", "prod"] });
    const isProd = t.condition("IsProd", Fn.Equals(env, "prod"));
    const audit = t.resource("Audit", Queue({})).when(isProd);
    t.resource("Topic", resourceType("AWS::SNS::Topic")({}));
    return {
      audit,
      jobs: t.resource("Jobs", Queue({ DelaySeconds: Fn.If(isProd, 60, 0) })).retain(),
      stage: t.output("Stage", env),
      auditUrl: t.output("AuditUrl", audit).when(isProd),
    };
  });
  const { audit, jobs, stage, auditUrl } = template.handles;
  const [dev, prod, undecided] = ["dev", "prod", undefined].map((Env) =>
    resolveStack(template, { parameters: { Env } }),
  );
  const ids = (resources) => resources.map(({ logicalId }) => logicalId);

  test("finds a resource by handle or logical id", () => {
    expect(prod.resource(jobs)).toMatchObject({
      logicalId: "Jobs",
      ...QUEUE,
      Properties: { DelaySeconds: 60 },
      DeletionPolicy: "Retain",
    });
    expect(dev.resource("Jobs").Properties).toEqual({ DelaySeconds: 0 });
    expect(prod.resource(audit).Properties).toEqual({});
  });

  test("tells whether a resource exists", () => {
    expect([dev.has(audit), prod.has("Audit")]).toEqual([false, true]);
    expect(() => dev.resource(audit)).toThrow("Audit does not exist in this configuration");
  });

  test("lists by factory or type name", () => {
    expect(ids(dev.resourcesOfType(Queue))).toEqual(["Jobs"]);
    expect(ids(prod.resourcesOfType("AWS::SQS::Queue"))).toEqual(["Audit", "Jobs"]);
    expect(undecided.resourcesOfType(Queue)[0].Condition).toBe("IsProd");
  });

  test("reads outputs", () => {
    expect([dev.output(stage), dev.output(auditUrl), prod.output("AuditUrl")]).toEqual([
      "dev",
      undefined,
      Ref("Audit"),
    ]);
  });

  test("does not guess where the context leaves a condition open", () => {
    expect(() => undecided.has(audit)).toThrow('does not decide the condition "IsProd"');
    expect(() => undecided.output(auditUrl)).toThrow('does not decide the condition "IsProd"');
  });

  test("does not take a misspelt name for an absent one", () => {
    expect(() => dev.has("Audti")).toThrow("Resources has no Audti. Did you mean Audit?");
    expect(() => dev.output("constructor")).toThrow("Outputs has no constructor.");
  });

  test("knows the names that loops generate", () => {
    const looping = templateWith({
      Resources: { "Fn::ForEach::L": ["X", Ref("FreeList"), { "Queue${X}": { ...QUEUE, Condition: "IsProd" } }] },
    });
    const stack = resolveStack(looping, { parameters: { FreeList: "A" } });
    expect(stack.has("QueueA")).toBe(false);
    expect(() => stack.has("QeueA")).toThrow("Did you mean QueueA?");
    expect(() => resolveStack(looping).has("QueueA")).toThrow("Fn::ForEach::L could not be expanded");
  });

  test("does not list a resource that is declared only for an undecided branch", () => {
    const stack = resolveStack(templateWith({ Outputs: { O: { Condition: "Maybe", Value: Ref("Audit") } } }));
    expect([stack.has("Audit"), ids(stack.resourcesOfType(Queue))]).toEqual([false, ["Jobs"]]);
  });

  test("returns what ignoreErrors holds back", () => {
    const stack = resolveStack(template, { parameters: { Env: "test" } }, { ignoreErrors: true });
    expect(stack.diagnostics).toMatchObject([
      { code: "invalid-parameter-value", file: expect.stringContaining("testing.test.ts") },
    ]);
  });
});

describe("configurations", () => {
  const Parameters = {
    Env: { Type: "String", AllowedValues: ["dev", "prod"], Default: "dev" },
    Size: { Type: "Number", AllowedValues: [1, 3, 99], MaxValue: 9 },
    Name: { Type: "String" },
  };
  const asserting = (Assert) => ({
    Parameters,
    Rules: { R: { Assertions: [{ Assert }] } },
    Resources: { Jobs: QUEUE },
  });
  const prodIsLarge = asserting(Or(Not(Equals(Ref("Env"), "prod")), Equals(Ref("Size"), 3)));
  const all = (...args) => [...configurations(...args)].map(({ parameters }) => Object.values(parameters).join());

  test("are the allowed values that the constraints and the rules permit", () => {
    expect(all({ Parameters })).toEqual(["dev,1", "dev,3", "prod,1", "prod,3"]);
    expect(all(prodIsLarge)).toEqual(["dev,1", "dev,3", "prod,3"]);
  });

  test("do not take a default for the value of a parameter that is yet to vary", () => {
    expect(all(asserting(Equals(Ref("Env"), "prod")))).toEqual(["prod,1", "prod,3"]);
  });

  test("keep what the context supplies", () => {
    expect([...configurations(prodIsLarge, { region: "r", parameters: { Env: "prod", Name: "n" } })]).toEqual([
      { region: "r", parameters: { Env: "prod", Name: "n", Size: "3" } },
    ]);
    expect(all(prodIsLarge, { parameters: (name) => (name === "Size" ? 1 : undefined) })).toEqual(["1,dev"]);
  });

  test("are not ruled out by what is unknown", () => {
    expect(all(asserting(Equals(Ref("Name"), Ref("Env"))))).toHaveLength(4);
  });

  test("are one, where nothing varies", () => {
    expect([...configurations({ Resources: { Jobs: QUEUE } })]).toEqual([{ parameters: {} }]);
  });

  test("are never none", () => {
    expect(() => all(prodIsLarge, { parameters: { Env: "prod", Size: 1 } })).toThrow(/No combination.*rule R/s);
  });

  test("come one at a time", () => {
    const flag = { Type: "String", AllowedValues: ["a", "b"] };
    const [first] = configurations({
      Parameters: Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`P${index}`, flag])),
    });
    expect(Object.keys(first.parameters)).toHaveLength(200);
  });
});
