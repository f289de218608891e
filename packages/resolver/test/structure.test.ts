import { read } from "@stackloom/synth";
import { describe, expect, test } from "vitest";
import { resolve } from "../src/public.ts";
import {
  dataOf,
  errorsOf,
  evaluated,
  FindInMap,
  GetAtt,
  If,
  Join,
  NoValue,
  probe,
  QUEUE,
  Ref,
  Split,
  Sub,
  templateWith,
} from "./fixture.ts";

const resource = (attributes) => ({ Resources: { R: { ...QUEUE, ...attributes } } });
const exporting = (Name, rest = {}) => ({ Value: 1, Export: { Name }, ...rest });

// biome-ignore format: a table
test.each([
  [{ Resources: undefined }, /invalid-structure.*at least one resource/],
  [{ Resorces: {} }, /invalid-structure.*Did you mean Resources/],
  [{ AWSTemplateFormatVersion: "2012-10-17" }, /invalid-structure.*2010-09-09/],
  [{ Description: Ref("Env") }, /invalid-structure.*Description/],
  [{ Resources: { R: {} } }, /invalid-structure.*R lacks Type/],
  [{ Resources: { R: null } }, /invalid-structure.*must be a map/],
  [{ Resources: { "my-queue": QUEUE } }, /invalid-logical-id.*myQueue/],
  [{ Resources: { Env: QUEUE } }, /duplicate-logical-id.*Env/],
  [resource({ QueueName: "a" }), /invalid-structure.*QueueName/],
  [resource({ Type: Ref("Env") }), /invalid-structure.*Type/],
  [resource({ DependsOn: ["Jobs", "Phantom"] }), /undeclared-name.*Phantom/],
  [resource({ DependsOn: "Audit" }), /absent-resource.*DependsOn refers to Audit/],
  [resource({ DependsOn: "R" }), /dependency-cycle.*R -> R/],
  [resource({ Properties: { A: Sub("${R.Arn}") } }), /dependency-cycle.*R -> R/],
  [resource({ Properties: { A: null } }), /null-value/],
  [resource({ DeletionPolicy: "retain" }), /invalid-resource-attribute.*"retain".*Did you mean Retain/],
  [resource({ DeletionPolicy: Ref("Env") }), /invalid-resource-attribute.*DeletionPolicy/],
  [resource({ UpdateReplacePolicy: "RetainExceptOnCreate" }), /invalid-resource-attribute.*UpdateReplacePolicy/],
  [resource({ DeletionPolicy: Ref("Jobs") }), /misplaced-function.*Jobs/],
  [{ Parameters: { P: { Default: "a" } } }, /invalid-structure.*P lacks Type/],
  [{ Parameters: { P: { Type: "Boolean" } } }, /invalid-parameter .*Boolean/],
  [{ Parameters: { P: { Type: "String", Default: Ref("Env") } } }, /invalid-structure.*Default/],
  [{ Mappings: { M: { a: { B: Ref("Env") } } } }, /misplaced-function.*Mappings/],
  [{ Mappings: { M: { a: "one level" } } }, /invalid-structure.*two levels/],
  [{ Mappings: { M: { a: { B: { C: 1 } } } } }, /invalid-structure.*M/],
  [{ Outputs: { O: {} } }, /invalid-structure.*O lacks Value/],
  [{ Outputs: { O: { Value: null } } }, /null-value/],
  [{ Outputs: { O: { Value: Split(",", "a") } } }, /wrong-type \/Outputs\/O\/Value/],
  [{ Outputs: { O: { Value: If("IsDev", Ref("Teams"), "") } } }, /wrong-type \/Outputs\/O\/Value/],
  [{ Outputs: { O: { Value: FindInMap("Sizes", "dev", "Teams") } } }, /wrong-type \/Outputs\/O\/Value.*Fn::Join/],
  [{ Outputs: { O: exporting(Sub("${Jobs}")) } }, /misplaced-function.*Jobs/],
  [{ Outputs: { A: exporting("dev"), B: exporting(Ref("Env")) } }, /duplicate-export \/Outputs\/B.*A and B/],
])("refuses %j", (sections, error) => {
  expect(errorsOf(templateWith(sections))).toEqual([expect.stringMatching(error)]);
});

// biome-ignore format: a table
test.each([
  ["a cycle in a branch that is not taken", resource({ Properties: { A: If("IsProd", Ref("R"), "") } })],
  ["one name exported under opposite conditions", { Outputs: { A: exporting("x", { Condition: "IsDev" }), B: exporting("x", { Condition: "IsProd" }) } }],
  ["empty Properties", resource({ Properties: null })],
  ["properties that the type lacks", resource({ Properties: { Nonsense: 1 } })],
  ["names that a module generates", { Resources: { M: { Type: "A::B::C::MODULE" } }, Outputs: { O: { Value: Ref("MBucket") } } }],
  ["any name under a macro", { Transform: "Mine", Outputs: { O: { Value: Ref("Phantom") } } }],
])("accepts %s", (_, sections) => {
  expect(errorsOf(templateWith(sections))).toEqual([]);
});

test("evaluates every attribute of a resource, and an output's export", () => {
  const { Resources, Outputs } = resolve(
    templateWith({
      ...resource({
        DeletionPolicy: If("IsDev", "Delete", "Retain"),
        UpdateReplacePolicy: If("IsDev", NoValue, "Retain"),
        Metadata: { For: Ref("Env") },
        UpdatePolicy: If("IsProd", { A: 1 }, NoValue),
        CreationPolicy: { ResourceSignal: { Count: Ref("One") } },
        DependsOn: ["Jobs"],
      }),
      Outputs: { O: exporting(Sub("${Env}-o")) },
    }),
  ).document;
  expect(Resources.R).toEqual({
    ...QUEUE,
    DeletionPolicy: "Delete",
    Metadata: { For: "dev" },
    CreationPolicy: { ResourceSignal: { Count: "1" } },
    DependsOn: ["Jobs"],
  });
  expect(Outputs.O).toEqual(exporting("dev-o"));
});

test("leaves what the Serverless transform generates, and evaluates Globals", () => {
  const references = [GetAtt("WorkerRole", "Arn"), Ref("Worker.Alias"), Sub("${ServerlessRestApi.Stage}")];
  const sections = {
    Transform: "AWS::Serverless-2016-10-31",
    Globals: { Function: { Description: Sub("${Env} {{resolve:ssm:/a}}") } },
    Resources: { Worker: { Type: "AWS::Serverless::Function" } },
  };
  expect(dataOf(probe(references, sections))).toEqual(references);
  expect(resolve(templateWith(sections), { ssm: { "/a": "x" } }).document.Globals.Function.Description).toBe("dev x");
  expect(errorsOf(probe(Ref("Phantom"), sections))).toHaveLength(1);
});

test("refuses a number as a mapping's key, but not as its value", () => {
  const withRow = (row) =>
    read(`Mappings: {M: {${row}}}\nResources: {Jobs: {Type: AWS::SQS::Queue}}`, { file: "t.yaml" });
  expect(errorsOf(withRow("123456789012: {A: x}"))).toEqual([
    expect.stringMatching(/^ambiguous-scalar.*Write "123456789012"/),
  ]);
  expect(errorsOf(withRow('"123456789012": {A: 0755}'))).toEqual([]);
});

test("follows a chain of 5,000 resources", () => {
  const link = (index) => [`R${index}`, { ...QUEUE, DependsOn: `R${(index + 1) % 5000}` }];
  const Resources = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => link(index)));
  expect(errorsOf({ Resources })).toEqual([expect.stringMatching(/^dependency-cycle/)]);
  expect(errorsOf({ Resources: { ...Resources, R4999: QUEUE } })).toEqual([]);
});

describe("dynamic references", () => {
  const ssm = { "/dev/owner": "ops", "/a": "$& {{resolve:ssm:/dev/owner}}", "/v": "latest", "/v:1": "first" };
  const same = (value) => [value, value];

  // biome-ignore format: a table
  test.each([
    ["<{{resolve:ssm:/dev/owner}}|{{resolve:ssm:/v}}>", "<ops|latest>"],
    [["{{resolve:ssm:/v:1}}", "{{resolve:ssm:/dev/owner:3}}"], ["first", "ops"]],
    [Sub("{{resolve:ssm:/${Env}/owner}}"), "ops"],
    [Join("", ["{", "{resolve:ssm:/v}", "}"]), "latest"],
    ["{{resolve:ssm:/a}}", ssm["/a"]],
    [Split(":", "{{resolve:ssm:/v}}"), ["{{resolve", "ssm", "/v}}"]],
    [If("Maybe", "{{resolve:ssm:/v}}", ""), If("Maybe", "latest", "")],
    same("{{resolve:ssm:/missing}}"),
    same("{{ resolve:ssm:/v }}"),
    same("{{resolve:ssm-secure:/v}}"),
    same("{{resolve:secretsmanager:/v:SecretString:password}}"),
    same({ "{{resolve:ssm:/v}}": 1 }),
    same(Split(",", Join("", ["{{resolve:ssm:/v}}", Ref("Free")]))),
  ])("%j becomes %j", (value, expected) => {
    expect(evaluated(value, { ssm })).toEqual(expected);
  });

  test("are filled into outputs", () => {
    const template = templateWith({ Outputs: { O: { Value: "{{resolve:ssm:/v}}" } } });
    expect(resolve(template, { ssm }).document.Outputs.O.Value).toBe("latest");
  });
});
