import { expect, test } from "vitest";
import { importTemplate } from "../src/index.ts";
import { camelCase } from "../src/syntax/identifiers.ts";
import { imported, queue, ref } from "./imported.ts";

test("writes a whole stack as a person would", async () => {
  const { text, findings } = await imported(
    {
      Description: "Jobs",
      Metadata: {
        "AWS::CloudFormation::Interface": {
          ParameterGroups: [{ Label: { default: "General" }, Parameters: ["Env"] }],
          ParameterLabels: { Env: { default: "Stage" } },
        },
      },
      Parameters: { Env: { Type: "String" }, Unused: { Type: "Number" } },
      Conditions: { IsProd: { "Fn::Equals": [ref("Env"), "prod"] } },
      Resources: {
        Jobs: queue({ RedrivePolicy: { deadLetterTargetArn: { "Fn::GetAtt": "DLQ.Arn" } } }, { Condition: "IsProd" }),
        DLQ: { Type: "AWS::SQS::Queue", DeletionPolicy: "Retain", UpdateReplacePolicy: "Retain" },
      },
      Outputs: { Url: { Value: ref("DLQ"), Export: { Name: { "Fn::Sub": "${Env}-dlq" } } } },
    },
    { "": ["The header"], "/Resources/DLQ": ["Failed jobs"], "/Conditions/IsProd/Fn::Equals/1": ["Not staging"] },
  );
  expect(findings).toEqual([]);
  expect(text).toBe(`// The header

import { Fn, subStr, Template } from "stackloom";
import { Queue } from "stackloom/aws/sqs";

export default Template.build((t) => {
  t.description("Jobs");

  const env = t.parameter("Env", { Type: "String" }).label("Stage");
  t.parameter("Unused", { Type: "Number" });

  t.parameterGroup("General", env);

  // Not staging
  const isProd = t.condition("IsProd", Fn.Equals(env, "prod"));

  // Failed jobs
  const dlq = t.resource("DLQ", Queue()).retain();
  t.resource("Jobs", Queue({ RedrivePolicy: { deadLetterTargetArn: dlq.attrs.Arn } })).when(isProd);

  t.output("Url", dlq).exportAs(subStr\`\${env}-dlq\`);
});
`);
});

test.each([
  ["VPCId", "vpcId"],
  ["EC2Instance", "ec2Instance"],
  ["PublicALBs", "publicAlbs"],
  ["IPv6Block", "ipv6Block"],
  ["S3Bucket", "s3Bucket"],
  ["my-odd_id", "myOddId"],
])("%s becomes %s", (logicalId, name) => {
  expect(camelCase(logicalId)).toBe(name);
});

test("constants avoid reserved words, the imports and each other", async () => {
  const ids = ["Default", "SubStr", "T", "VPC", "Vpc", "vpc", "1st", "队列"];
  const { text } = await imported({
    Resources: { ...Object.fromEntries(ids.map((id) => [id, queue()])), Last: queue({}, { DependsOn: ids }) },
  });
  expect(text.match(/(?<=const )\w+/g).join(" ")).toBe(
    "defaultResource subStrResource tResource vpc vpcResource vpcResource2 resource1st resource",
  );
});

test("factories are renamed where they clash, and made for types that have none", async () => {
  const types = [
    "AWS::Lambda::Function",
    "AWS::Lambda::Alias",
    "AWS::KMS::Alias",
    "Custom::db-user",
    "Acme::Web::Site::MODULE",
  ];
  const { text } = await imported({
    Resources: Object.fromEntries(types.map((Type, index) => [`R${index}`, { Type }])),
  });
  expect(text).toContain('import { Alias as KMSAlias } from "stackloom/aws/kms";');
  expect(text).toContain('import { Alias as LambdaAlias, Function as LambdaFunction } from "stackloom/aws/lambda";');
  expect(text).toContain('const DbUser = customResource("Custom::db-user");');
  expect(text).toContain('const Site = resourceType("Acme::Web::Site::MODULE");');
});

test("an AWS type without a schema is reported, unless it is the CDK's", async () => {
  const { findings } = await imported({
    Resources: { A: { Type: "AWS::SQS::Qeue" }, B: { Type: "AWS::CDK::Metadata" } },
  });
  expect(findings).toEqual(["unknown-resource-type /Resources/A/Type"]);
});

test("a cycle and an undeclared name are referred to by name", async () => {
  const { flat, findings } = await imported({
    Resources: { A: queue({ QueueName: ref("B") }), B: queue({ QueueName: ref("A") }, { DependsOn: "AFunctionRole" }) },
  });
  expect(flat).toContain('const a = t.resource("A", Queue({ QueueName: Ref("B") }));');
  expect(flat).toContain('t.resource("B", Queue({ QueueName: a })).dependsOn("AFunctionRole");');
  expect(findings).toEqual([]);
});

test("a chain of 5,000 resources comes out in dependency order", async () => {
  const ids = Array.from({ length: 5000 }, (_, index) => `Q${index}`);
  const chain = ids.map((id, index) => [id, { Type: "AWS::SQS::Queue", DependsOn: ids.slice(index + 1, index + 2) }]);
  const { text } = await imported({ Resources: Object.fromEntries(chain) });
  expect(text.match(/(?<=t\.resource\(")\w+/g)).toEqual(ids.toReversed());
});

test("look-ups nested a hundred deep stay typed", async () => {
  let key = "x";
  for (let depth = 0; depth < 100; depth++) key = { "Fn::FindInMap": ["M", key, "x"] };
  const { flat } = await imported({ Mappings: { M: { x: { x: "x" } } }, Resources: { Q: queue({ QueueName: key }) } });
  expect(flat.match(/Fn\.FindInMap\(m,/g)).toHaveLength(100);
});

test("a comment cannot end its line, or direct a tool", async () => {
  const lines = ["@ts-nocheck", "prettier-ignore", "a\u2028b()", "*/"];
  const { text } = await imported({ Resources: { Q: queue() } }, { "/Resources/Q": lines });
  expect(text).toContain("  // # @ts-nocheck\n  // # prettier-ignore\n  // a\\u{2028}b()\n  // */\n");
});

test.each([
  ["neither a template", { name: "a package" }],
  ["Resources must be a map, not a list", { Resources: [] }],
  ["AWSTemplateFormatVersion must be", { AWSTemplateFormatVersion: "2012-10-17", Resources: {} }],
  ["both a parameter and a resource", { Parameters: { A: { Type: "String" } }, Resources: { A: queue() } }],
  ["Fn::If cannot stand among the entries of Outputs", { Outputs: { "Fn::If": [] } }],
])("refuses what it would lose: %s", async (message, document) => {
  await expect(importTemplate(document)).rejects.toThrow(message);
});
