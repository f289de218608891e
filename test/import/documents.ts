// Documents as people write them and as they get them wrong: any value may stand in any place.
import { schemaOf } from "@stackloom/aws";
import { ExactNumber } from "@stackloom/core";
import fc from "fast-check";
import { awkwardText } from "../laws/awkward-text.ts";

const of = fc.constantFrom;
const mostly = (usual, rare, weight = 12) => fc.oneof({ arbitrary: usual, weight }, rare);
const some = (item, maxLength = 3, minLength = 0) => fc.array(item, { minLength, maxLength });
const mapOf = (key, value, maxLength = 3) => some(fc.tuple(key, value), maxLength).map(Object.fromEntries);
const record = (fields, ...requiredKeys) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const call = (name, ...operands) => fc.tuple(...operands).map((list) => ({ [name]: list }));
const unary = (name, operand) =>
  fc.tuple(typeof name === "string" ? of(name) : name, operand).map((entry) => Object.fromEntries([entry]));

const PARAMETERS = {
  Free: { Type: "String" },
  Env: { Type: "String", AllowedValues: ["dev", "prod"], Default: "dev" },
  Flag: { Type: "String", AllowedValues: [true, "false"] },
  Size: { Type: "Number", AllowedValues: [1, 2] },
  Maybe: { Type: "String", AllowedValues: ["", "7", "Enabled"] },
  Count: { Type: "Number" },
  Items: { Type: "CommaDelimitedList" },
  Subnet: { Type: "AWS::EC2::Subnet::Id" },
  Subnets: { Type: "List<AWS::EC2::Subnet::Id>" },
};
const MAPPINGS = {
  Table: {
    dev: { Size: 1, Name: "a", List: ["a"], 1: true },
    prod: { Size: "2", Name: "Enabled", List: [] },
    1: { Size: 3 },
  },
};
const TYPES = [
  "AWS::SQS::Queue",
  "AWS::S3::Bucket",
  "AWS::IAM::Role",
  "AWS::IAM::Policy",
  "AWS::EC2::VPC",
  "AWS::Lambda::Function",
  "AWS::AutoScaling::AutoScalingGroup",
  "AWS::Serverless::Function",
  "AWS::CloudFormation::Stack",
  "AWS::CloudFormation::WaitConditionHandle",
];
const OTHER_TYPES = [
  "Custom::Thing",
  "Custom::my-thing@1",
  "Acme::Map::Template",
  "Acme::S3::Bucket::MODULE",
  "AWS::New::Thing",
  "odd type",
];

const resourceId = of("A", "B", "VPC", "Vpc", "class", "constructor", "__proto__", "1st", "t", "Fn", "a-b");
const name = fc.oneof(
  of(...Object.keys(PARAMETERS), "Odd", "Id", "AWS::Region", "AWS::NoValue", "AWS::NotificationARNs", "Missing"),
  resourceId,
);
const conditionName = of("IsProd", "Env", "Missing");
const attribute = of("Arn", "Arn", "Ipv6CidrBlocks", "Outputs.Url", "VpcId", "Nope", "constructor", "then");
const key = mostly(
  of("dev", "prod", "Size", "Name", "List", "1"),
  mostly(of("Ref", "Condition", "Fn::Nope"), awkwardText, 1),
  5,
);
const scalar = fc.oneof(
  of("a", "7", "true", "Enabled", "dev", "", "{{resolve:ssm:x}}", 0, 1, -1.5, 1e21, true, new ExactNumber("8.0")),
  awkwardText,
);
const subText = some(
  fc.oneof(
    awkwardText,
    name.map((id) => `\${${id}}`),
    fc.tuple(resourceId, attribute).map((parts) => `\${${parts.join(".")}}`),
  ),
  4,
).map((parts) => parts.join(""));
const macro = record(
  { Name: of("AWS::Include"), Parameters: of({ Location: "s3://b/k" }, { Location: { Ref: "Free" } }) },
  "Name",
);

const nested = { maxDepth: 3, depthIdentifier: "value" };
const { json, expression, test } = fc.letrec((tie) => {
  const text = mostly(fc.oneof(scalar, tie("expression")), tie("json"));
  const list = mostly(fc.oneof(some(text), tie("expression")), tie("json"));
  const lookupKey = fc.oneof(of("dev", "prod", "Size", "Name", "List", 1), unary("Ref", name), text);
  const mapping = mostly(of("Table", "Table", "Other", "Missing"), text);
  const literal = mostly(of("", "", ","), text);
  const ruleAttribute = of("VpcId", "Tags.Team", "Nope");
  const ruleType = of("AWS::EC2::Subnet::Id", "AWS::EC2::VPC::Id", "String");
  return {
    json: fc.oneof(
      nested,
      scalar,
      of(null),
      tie("expression"),
      some(tie("json")),
      mapOf(key, tie("json")),
      tie("test"),
      unary("Fn::Transform", mostly(macro, scalar)),
      unary(of("Ref", "Fn::Join", "Fn::If", "Fn::Sub", "Fn::GetAtt", "Fn::FindInMap"), scalar),
    ),
    expression: fc.oneof(
      nested,
      { arbitrary: unary("Ref", name), weight: 5 },
      unary("Ref", text),
      call("Fn::GetAtt", mostly(resourceId, text), mostly(attribute, text)),
      call("Fn::If", conditionName, text, text),
      call("Fn::Join", literal, list),
      unary("Fn::Sub", subText),
      call("Fn::Sub", subText, mapOf(name, text)),
      call("Fn::Select", mostly(of(0, "1"), text, 2), list),
      call("Fn::Split", literal, text),
      { arbitrary: call("Fn::FindInMap", mapping, lookupKey, lookupKey), weight: 3 },
      call("Fn::FindInMap", mapping, lookupKey, lookupKey, unary("DefaultValue", fc.oneof(text, list))),
      ...["Base64", "GetAZs", "ImportValue"].map((fn) => unary(`Fn::${fn}`, text)),
      unary("Fn::Length", list),
      unary("Fn::ToJsonString", tie("json")),
      call("Fn::Cidr", text, text, text),
      unary("Fn::GetStackOutput", record({ StackName: text, OutputName: text, Region: text }, "StackName")),
      fc.oneof(
        unary("Fn::RefAll", ruleType),
        call("Fn::ValueOf", name, ruleAttribute),
        call("Fn::ValueOfAll", ruleType, ruleAttribute),
      ),
    ),
    test: fc.oneof(
      nested,
      call("Fn::Equals", unary("Ref", name), scalar),
      { arbitrary: call("Fn::Equals", text, text), weight: 3 },
      unary("Condition", conditionName),
      call("Fn::Not", mostly(tie("test"), tie("json"))),
      unary("Fn::And", some(tie("test"), 3, 1)),
      call("Fn::Or", tie("test"), tie("test")),
      fc.oneof(
        call("Fn::Contains", list, text),
        call("Fn::EachMemberEquals", list, text),
        call("Fn::EachMemberIn", list, list),
      ),
    ),
  };
});

const loop = (fragment) =>
  fc.tuple(of("Id"), mostly(of(["a", "b"], { Ref: "Items" }), json, 3), mapOf(of("X${Id}", "Y&{Id}"), fragment, 2));

/** Values that mostly fit a shape. */
function valueFor(shape, types, depth) {
  const plain = writtenOut(shape, types, depth);
  const either = call(
    "Fn::If",
    conditionName,
    fc.oneof(plain, expression),
    fc.oneof(plain, of({ Ref: "AWS::NoValue" })),
  );
  return fc.oneof(
    { arbitrary: plain, weight: 8 },
    { arbitrary: expression, weight: 3 },
    { arbitrary: either, weight: 2 },
    json,
    call("Fn::Select", of(0), some(fc.oneof(plain, either), 2)),
  );
}

function writtenOut(shape, types, depth) {
  if (shape === "policy") return POLICY;
  if (shape === "json" || shape === "object" || depth === 0) return json;
  if (typeof shape === "string") return scalar;
  if (shape.enum) return of(...shape.enum);
  if (shape.anyOf) return fc.oneof(...shape.anyOf.map((member) => writtenOut(member, types, depth)));
  if (shape.list) return some(valueFor(shape.list, types, depth), 2);
  return shape.map ? mapOf(key, valueFor(shape.map, types, depth), 2) : structOf(types[shape.struct], types, depth - 1);
}

function structOf(fields, types, depth) {
  const entries = Object.entries(fields).map(([field, { shape }]) =>
    fc.tuple(of(field), valueFor(shape, types, depth)),
  );
  const stray = fc.oneof(
    fc.tuple(key, json),
    fc.tuple(of("Fn::Transform"), macro),
    fc.tuple(of("Fn::ForEach::Loop"), loop(json)),
  );
  return some(entries.length > 0 ? mostly(fc.oneof(...entries), stray) : stray, 4).map(Object.fromEntries);
}

const strings = valueFor({ anyOf: ["string", { list: "string" }] }, {}, 1);
const statement = record({
  Effect: mostly(of("Allow"), expression, 2),
  Action: strings,
  Principal: fc.oneof(scalar, record({ AWS: strings })),
  Condition: mapOf(key, mapOf(key, strings, 1), 1),
});
const POLICY = record({
  Version: of("2012-10-17", "1"),
  Statement: fc.oneof(statement, some(statement, 2), call("Fn::If", conditionName, statement, some(statement, 1))),
});

const rarely = (fields) =>
  some(fc.oneof(...Object.entries(fields).map(([field, value]) => fc.tuple(of(field), mostly(value, json, 5)))), 2).map(
    Object.fromEntries,
  );
const merged = (...maps) => fc.tuple(...maps).map((parts) => Object.fromEntries(parts.flatMap(Object.entries)));
const policy = valueFor({ enum: ["Retain", "Delete"] }, {}, 1);

const resource = merged(
  fc.oneof(
    ...TYPES.map((type) =>
      record(
        { Type: of(type), Properties: mostly(structOf(schemaOf(type).properties, schemaOf(type).types, 2), json) },
        "Type",
        "Properties",
      ),
    ),
    record(
      { Type: of(...TYPES, ...OTHER_TYPES), Properties: mapOf(of("ServiceToken", "ServiceTimeout", "Other"), json) },
      "Type",
    ),
  ),
  rarely({
    Condition: conditionName,
    DependsOn: fc.oneof(resourceId, some(resourceId)),
    DeletionPolicy: policy,
    UpdateReplacePolicy: policy,
    Metadata: mapOf(key, json),
    CreationPolicy: record({ ResourceSignal: record({ Count: expression }) }),
    UpdatePolicy: record({ AutoScalingRollingUpdate: record({ MaxBatchSize: scalar, Nope: scalar }) }),
    Version: scalar,
    Connectors: mapOf(key, json),
    "Fn::Transform": macro,
    Nope: scalar,
  }),
);
const output = merged(
  record({ Value: fc.oneof(expression, json) }, "Value"),
  rarely({ Description: scalar, Condition: conditionName, Export: unary("Name", expression), Nope: scalar }),
);
const parameter = merged(
  record(
    { Type: of("String", "Number", "CommaDelimitedList", "AWS::SSM::Parameter::Value<String>", "Boolean") },
    "Type",
  ),
  record({ Default: scalar, AllowedValues: mostly(some(scalar), json) }),
  rarely({ Description: scalar, MinValue: scalar, NoEcho: scalar, Nope: scalar }),
);
const label = unary("default", scalar);
const section = (id, body, most) =>
  merged(
    mapOf(id, mostly(body, json, 20), most),
    mostly(of({}), record({ "Fn::ForEach::Loop": loop(body), "Fn::Transform": macro }), 6),
  );

export const documents = record(
  {
    Description: mostly(awkwardText, json),
    Transform: fc.oneof(of("AWS::LanguageExtensions"), some(mostly(of("A", "B"), macro, 2))),
    Metadata: record({
      Note: json,
      "AWS::CloudFormation::Interface": record({
        ParameterGroups: some(record({ Label: label, Parameters: some(name) }, "Label")),
        ParameterLabels: mapOf(name, label),
      }),
    }),
    Parameters: merged(of(PARAMETERS), section(of("Odd"), parameter, 2)),
    Rules: section(
      of("Rule"),
      record(
        { RuleCondition: test, Assertions: some(record({ Assert: test, AssertDescription: scalar }, "Assert"), 2) },
        "Assertions",
      ),
      1,
    ),
    Mappings: merged(of(MAPPINGS), section(of("Other"), mapOf(key, mapOf(key, mostly(scalar, json, 4))), 2)),
    Conditions: section(of("IsProd", "Env"), test, 4),
    Globals: record({ Function: json }),
    Hooks: record({
      Hook: mostly(record({ Type: of("AWS::CodeDeploy::BlueGreen"), Properties: mapOf(key, json) }, "Type"), json),
    }),
    Constants: json,
    Resources: section(resourceId, resource, 5),
    Outputs: section(resourceId, output, 3),
  },
  "Parameters",
  "Mappings",
  "Conditions",
  "Resources",
);
