import { ExactNumber } from "@stackloom/core";
import { describe, expect, test } from "vitest";
import { imported, queue, ref } from "./imported.ts";

const DECLARATIONS = {
  Parameters: {
    Env: { Type: "String", AllowedValues: ["dev", "prod"] },
    Delay: { Type: "String", AllowedValues: ["", "5"] },
    Items: { Type: "CommaDelimitedList" },
  },
  Mappings: { Sizes: { dev: { Days: 1 }, prod: { Days: 7, Spare: 1 } } },
  Conditions: { On: true },
};
const inQueue = (properties) => imported({ ...DECLARATIONS, Resources: { Other: queue(), Q: queue(properties) } });

describe("valid values need no escape", () => {
  test.each([
    ["joinStr`${env}-jobs`", { QueueName: { "Fn::Join": ["", [ref("Env"), "-jobs"]] } }],
    ['Fn.Join("", ["a", "b", env])', { QueueName: { "Fn::Join": ["", ["a", "b", ref("Env")]] } }],
    ['Fn.Join("", [1, env])', { QueueName: { "Fn::Join": ["", [1, ref("Env")]] } }],
    ["subStr`${other.attrs.Arn}/\\${aws:userid}`", { QueueName: { "Fn::Sub": "${Other.Arn}/${!aws:userid}" } }],
    ['Fn.Sub("${ Env }")', { QueueName: { "Fn::Sub": "${ Env }" } }],
    ['Fn.Sub("${A}", { A: env })', { QueueName: { "Fn::Sub": ["${A}", { A: ref("Env") }] } }],
    ['DelaySeconds: "5", QueueName: 5', { DelaySeconds: "5", QueueName: 5 }],
    ['exactNumber("8.0")', { QueueName: new ExactNumber("8.0") }],
    ['DelaySeconds: "{{resolve:ssm:delay}}"', { DelaySeconds: "{{resolve:ssm:delay}}" }],
    ["Fn.If(on, delay, AWS.NoValue)", { DelaySeconds: { "Fn::If": ["On", ref("Delay"), ref("AWS::NoValue")] } }],
    ["DelaySeconds: Ref(delay)", { DelaySeconds: ref("Delay") }],
    ['Fn.FindInMap(sizes, env, "Days")', { DelaySeconds: { "Fn::FindInMap": ["Sizes", ref("Env"), "Days"] } }],
    ['Fn.FindInMap("Sizes", env, "Spare")', { DelaySeconds: { "Fn::FindInMap": ["Sizes", ref("Env"), "Spare"] } }],
    ["Ref(Ref(env))", { QueueName: ref(ref("Env")) }],
    ['{ ["__proto__"]: 1 }', { RedrivePolicy: JSON.parse('{"__proto__": 1}') }],
    ['...Fn.Transform({ Name: "More" })', { QueueName: "a", "Fn::Transform": { Name: "More" } }],
  ])("%s", async (code, properties) => {
    const { flat, findings } = await inQueue(properties);
    expect(flat).toContain(code);
    expect(findings).toEqual([]);
  });
});

describe("a fault gets the narrowest escape, a comment and a finding", () => {
  test.each([
    ["...unchecked({ QueueNme: env })", "unknown-property /QueueNme", { QueueNme: ref("Env"), DelaySeconds: 1 }],
    [
      'Fn.If(on, 1, unchecked("soon"))',
      "wrong-type /DelaySeconds/Fn::If/2",
      { DelaySeconds: { "Fn::If": ["On", 1, "soon"] } },
    ],
    ["QueueName: unchecked(items)", "wrong-type /QueueName", { QueueName: ref("Items") }],
    ["QueueName: unchecked(null)", "null-value /QueueName", { QueueName: null }],
    ["...unchecked({})", "missing-property /Tags/0", { Tags: [{ Value: "a" }] }],
    ['unchecked({ "Fn::Join": [env] })', "invalid-function /QueueName", { QueueName: { "Fn::Join": [ref("Env")] } }],
    ['unchecked({ "Fn::Upper": env })', "unknown-function /QueueName", { QueueName: { "Fn::Upper": ref("Env") } }],
    ['Fn.GetAtt(other, "Id")', "unknown-attribute /QueueName", { QueueName: { "Fn::GetAtt": ["Other", "Id"] } }],
    [
      'Fn.FindInMap("Sizes", "qa", "Days")',
      "missing-mapping-key /QueueName",
      { QueueName: { "Fn::FindInMap": ["Sizes", "qa", "Days"] } },
    ],
  ])("%s", async (code, finding, properties) => {
    const { flat, findings } = await inQueue(properties);
    expect(flat).toContain(code);
    expect(flat.match(/\/\/ FIXME: /g)).toHaveLength(1);
    expect(findings).toEqual([finding.replace(" ", " /Resources/Q/Properties")]);
  });
});

test("a comparison that never holds compiles, and is reported", async () => {
  const { flat, findings } = await imported({
    ...DECLARATIONS,
    Conditions: { IsQa: { "Fn::Equals": [ref("Env"), "qa"] } },
  });
  expect(flat).toContain('Fn.Equals(Ref(env), "qa")');
  expect(findings).toEqual(["impossible-comparison /Conditions/IsQa"]);
});

test("a script is indented with the code, and stays text", async () => {
  const { text } = await inQueue({ QueueName: { "Fn::Sub": "echo `id` ${Env} \n\n  ${!HOME} \\n */\n" } });
  expect(text).toContain(
    [
      "      QueueName: subStr.dedent`",
      "        echo \\`id\\` ${env}\\x20",
      "",
      "          \\${HOME} \\\\n */",
      "      `,",
    ].join("\n"),
  );
});

test("text with a margin of its own keeps it", async () => {
  expect((await inQueue({ QueueName: "  a\n  b" })).text).toContain("QueueName: `  a\n  b`");
});

test("a loop gets typed resources, and its member as a parameter", async () => {
  const fragment = { "Q${Team}": queue({ QueueName: { "Fn::Sub": "${Team}-jobs" } }, { Condition: "On" }) };
  const { flat, findings } = await imported({
    ...DECLARATIONS,
    Resources: { "Fn::ForEach::Teams": ["Team", ref("Items"), fragment] },
  });
  expect(flat).toContain(
    'Fn.ForEach("Teams", "Team", items, (team) => ({ "Q${Team}": { ...Queue({ QueueName: subStr`${team}-jobs` }), Condition: "On" } }))',
  );
  expect(findings).toEqual([]);
});
