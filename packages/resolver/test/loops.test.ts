import { describe, expect, test } from "vitest";
import { resolve } from "../src/public.ts";
import {
  And,
  Condition,
  dataOf,
  Equals,
  errorsOf,
  evaluated,
  FindInMap,
  GetAtt,
  If,
  Join,
  probe,
  QUEUE,
  Ref,
  Select,
  Split,
  Sub,
  sourceOf,
  ToJsonString,
  templateWith,
} from "./fixture.ts";

const loop = (identifier, collection, fragment, name = `Each${identifier}`) => ({
  [`Fn::ForEach::${name}`]: [identifier, collection, fragment],
});
const nestedLoops = (identifiers, collection) =>
  identifiers.reduce((inner, identifier) => loop(identifier, collection, inner), {
    [identifiers.map((identifier) => `\${${identifier}}x`).join("")]: 1,
  });

// biome-ignore format: a table
test.each([
  ["a literal list, beside other keys", { Before: 0, ...loop("X", ["a", 1], { "K${X}": Ref("X") }), After: 0 }, { Before: 0, Ka: "a", K1: "1", After: 0 }],
  ["an empty list", loop("X", [], { "K${X}": 1 }), {}],
  ["a list parameter", loop("X", Ref("Teams"), { "${X}": 1 }), { red: 1, blue: 1 }],
  ["a mapping", loop("X", FindInMap("Sizes", Ref("Env"), "Teams"), { "${X}": 1 }), { a: 1, b: 1 }],
  ["a list of functions", loop("X", [Ref("Env"), If("IsDev", "y", "n")], { "${X}": 1 }), { dev: 1, y: 1 }],
  ["& without punctuation", loop("X", ["10.0/é8"], { "K&{X}": Sub("${X} &{X}") }), { K1008: "10.0/é8 1008" }],
  ["Fn::Sub with other names", loop("X", ["a"], { K: Sub("${ X }-${Env}-${!X}-${V}", { V: Ref("X") }) }), { K: "a-dev-${X}-a" }],
  ["a variable that hides the identifier", loop("X", ["a"], { K: Sub("${X}", { X: Join("", [Ref("X"), "!"]) }) }), { K: "a!" }],
  ["computed names", loop("X", ["obs"], { A: Ref(Sub("J${X}")), B: GetAtt(Sub("J${X}"), "Arn"), C: Sub("${J${X}.Arn}") }), { A: Ref("Jobs"), B: GetAtt("Jobs", "Arn"), C: Sub("${Jobs.Arn}") }],
  ["members that look like syntax", loop("X", ["$& ${Env} &{X}"], { A: Sub("${X}${Env}"), B: Ref("X") }), { A: "$& ${Env} &{X}dev", B: "$& ${Env} &{X}" }],
  ["an outer member that names an inner identifier", loop("X", ["${Y}"], loop("Y", ["b"], { K: Sub("${X} ${Y} ${!Y}") })), { K: "${Y} b ${Y}" }],
  ["nested loops", loop("X", ["a", "b"], loop("Y", [1, 2], { "${X}${Y}": Sub("${Y}${X}") })), { a1: "1a", a2: "2a", b1: "1b", b2: "2b" }],
  ["an inner collection from the outer member", loop("X", ["a.b", "c"], loop("Y", Split(".", Ref("X")), { "${Y}": Ref("X") })), { a: "a.b", b: "a.b", c: "c" }],
  ["a loop deep in a fragment", loop("X", ["a"], { "${X}": [{ In: loop("Y", ["b"], { "${Y}": Ref("X") }) }] }), { a: [{ In: { b: "a" } }] }],
  ["five levels", nestedLoops([..."ABCDE"], ["a"]), { axaxaxaxax: 1 }],
  ["the key __proto__", loop("X", ["__proto__"], { "${X}": 1 }), JSON.parse('{"__proto__":1}')],
])("expands %s", (_, value, expected) => {
  expect(Object.entries(evaluated(value))).toEqual(Object.entries(expected));
});

test("generates conditions, resources and outputs that work together", () => {
  const teams = (name, fragment) => loop("Team", Ref("Teams"), fragment, name);
  const { Conditions, Resources, Outputs } = resolve(
    templateWith({
      Conditions: teams("Switches", { "Has${Team}": And(Condition("IsDev"), Equals(Ref("Team"), "red")) }),
      Resources: {
        ...teams("Queues", { "Q${Team}": { ...QUEUE, Condition: Sub("Has${Team}") } }),
        ...loop("Extra", If("Hasred", ["one"], []), { "${Extra}": { ...QUEUE, DependsOn: "Qred" } }),
      },
      Outputs: teams("Urls", { "Url${Team}": { Value: If(Sub("Has${Team}"), Ref(Sub("Q${Team}")), "none") } }),
    }),
  ).document;
  expect(Conditions).toMatchObject({ Hasred: true, Hasblue: false });
  expect(Object.keys(Resources)).toEqual(["Jobs", "Qred", "one"]);
  expect(Outputs).toEqual({ Urlred: { Value: Ref("Qred") }, Urlblue: { Value: "none" } });
});

// biome-ignore format: a table
test.each([
  [{ Ka: 0, ...loop("X", ["a"], { "K${X}": 1 }) }, /duplicate-logical-id.*Ka/],
  [{ ...loop("X", ["a"], { "K${X}": 1 }), Ka: 0 }, /duplicate-logical-id.*Ka/],
  [loop("X", ["a.b", "a-b"], { "&{X}": 1 }), /duplicate-logical-id.*ab/],
  [loop("X", ["a"], { K: { "${X}": 1, a: 2 } }), /duplicate-logical-id.*key a/],
  [loop("X", ["a"], { K: 1 }, "Jobs"), /duplicate-logical-id.*name of a resource/],
  [[loop("X", ["a"], { K: 1 }), loop("X", ["a"], { K: 1 })], /duplicate-logical-id.*EachX.*another loop/],
  [loop("Env", ["a"], { K: 1 }), /invalid-function.*Env.*parameter/],
  [loop("X", ["a"], loop("X", ["b"], { K: 1 }, "Inner")), /invalid-function.*outer loop/],
  [nestedLoops([..."ABCDEF"], ["a"]), /invalid-function.*five deep/],
  [loop("X", "a", { K: 1 }), /wrong-type.*Fn::ForEach takes a list/],
  [loop("X", Ref("Env"), { K: 1 }), /wrong-type.*Fn::ForEach takes a list/],
  [loop("X", FindInMap("Sizes", "dev", "Next"), { K: 1 }), /wrong-type.*takes a list/],
  [loop("X", FindInMap("Sizes", "test", "Teams"), { K: 1 }), /missing-mapping-key.*test/],
  [loop("X", [["a"]], { K: 1 }), /wrong-type/],
  [loop("X", [Ref("Jobs")], { K: 1 }), /misplaced-function.*Jobs/],
  [loop("X", ["a"], ["item"]), /invalid-function.*takes \[identifier/],
  [loop("X", ["a"], { K: Ref("Y") }), /undeclared-name.*Y/],
])("refuses %j", (value, error) => {
  expect(errorsOf(probe(value))).toEqual([expect.stringMatching(error)]);
});

test("a collection that fails is reported among resources too", () => {
  const Resources = loop("X", FindInMap("Sizes", "test", "Teams"), { "Q${X}": QUEUE });
  expect(errorsOf(templateWith({ Resources }))).toEqual([expect.stringMatching(/missing-mapping-key/)]);
});

test("needs the language extensions", () => {
  expect(errorsOf(probe(loop("X", ["a"], { K: 1 }), { Transform: undefined }))).toEqual([
    expect.stringMatching(/^missing-transform/),
  ]);
});

describe("a loop whose collection is unknown", () => {
  const pending = (env) => loop("X", Ref("FreeList"), { "K${X}": [Ref("X"), Sub(`\${X}-${env}`), Sub("${J${X}}")] });

  test("stays, with the rest of its fragment resolved", () => {
    expect(evaluated(pending("${Env}"))).toEqual(pending("dev"));
    expect(evaluated({ Fixed: 1, ...pending("${Env}") })).toEqual({ Fixed: 1, ...pending("dev") });
  });

  test("keeps Fn::ToJsonString from running", () => {
    expect(evaluated(ToJsonString({ Fixed: 1, ...pending("") }))).toEqual(ToJsonString({ Fixed: 1, ...pending("") }));
  });

  test("stays once for each round of an outer loop, and can be expanded later", () => {
    const template = probe(loop("X", ["a", "b"], loop("Y", Ref("FreeList"), { "${X}${Y}": Sub("${X}/${Y}") })));
    const { document } = resolve(template);
    expect(dataOf(document, { parameters: { FreeList: "1,2" } })).toEqual({
      a1: "a/1",
      a2: "a/2",
      b1: "b/1",
      b2: "b/2",
    });
  });

  test("may generate the resources that others name", () => {
    const Resources = loop("X", Ref("FreeList"), { "Queue${X}": QUEUE });
    expect(dataOf(probe(Ref("QueueA"), { Resources }))).toEqual(Ref("QueueA"));
    expect(errorsOf(probe(Ref("TopicA"), { Resources }))).toHaveLength(1);
  });
});

test("a fault in a copy is shown at the fragment", () => {
  const inner = loop("Y", [0, 1], { "Q${X}${Y}": { ...QUEUE, Properties: { "P${X}": Select(Ref("Y"), ["only"]) } } });
  const source = sourceOf("t.yaml", templateWith({ Resources: loop("X", ["a"], inner) }));
  expect(resolve(source, {}, { ignoreErrors: true }).diagnostics).toMatchObject([
    {
      path: "/Resources/Qa1/Properties/Pa",
      pointer: "/Resources/Fn::ForEach::EachX/2/Fn::ForEach::EachY/2/Q${X}${Y}/Properties/P${X}",
    },
  ]);
});

test.each([
  ["many rounds", loop("A", [...Array(2000).keys()], { "${A}": Array(100).fill("x".repeat(1000)) })],
  ["long text", loop("X", ["x".repeat(100_000)], { K: "${X}".repeat(100_000) })],
])("refuses to expand %s past the limit, whatever ignoreErrors says", (_, value) => {
  expect(errorsOf(probe(value), {}, { ignoreErrors: true })).toEqual([
    expect.stringMatching(/^input-limit.*1,000,000/),
  ]);
});
