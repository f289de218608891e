import { describe, expect, test } from "vitest";
import { AWS, customResource, Fn, joinStr, subStr, Template } from "../src/public.ts";
import { documentOf, expectRefusal, Queue } from "./user-line.ts";

const cyclic = {};
cyclic.self = cyclic;

test.each(
  [
    [Number.NaN, "A.0.B is NaN"],
    [Number.POSITIVE_INFINITY, "is Infinity"],
    [() => 1, "is a function"],
    [new Date(0), "is a Date"],
    [1n, 'exactNumber("1")'],
    [Symbol("s"), "is Symbol(s)"],
    [new Map(), "an instance of Map"],
    [Promise.resolve(), "is a Promise"],
    [[undefined], "A.0.B.0 is undefined. To leave an item out, write AWS.NoValue"],
    [cyclic, "contains itself"],
  ].map(([value, message]) => ({ value, message })),
)("a property refuses a value: $message", ({ value, message }) => {
  expectRefusal(() => Queue({ A: [{ B: value }] }), message);
});

const jobs = (t) => t.resource("Jobs", Queue());
const env = (t, id = "Env") => t.parameter(id, { Type: "String" });

test.each([
  [/already a resource named Jobs, at .*refusals\.test\.ts:\d+/, (t) => [jobs(t), jobs(t)]],
  ["already a resource named Jobs", (t) => [jobs(t), env(t, "Jobs")]],
  ["already an output named O", (t) => [t.output("O", 1), t.listOutput("O", [])]],
  ["Description is already set", (t) => [t.description("a"), t.description("b")]],
  ["Metadata A is already set", (t) => [t.metadata({ A: 1 }), t.metadata({ A: 2 })]],
  ["Jobs already has Condition", (t) => jobs(t).when("A").when("B")],
  ["Jobs already has DeletionPolicy", (t) => jobs(t).deletionPolicy("Delete").retain()],
  ["Jobs already has Metadata.a", (t) => jobs(t).metadata({ a: 1 }).metadata({ a: 2 })],
  ["Env already has a label", (t) => env(t).label("a").label("b")],
  ["computed by Fn::If", (t) => t.resource("Jobs", Queue(Fn.If("C", {}, {}))).set({ A: 1 })],
  [
    "computed by Fn::If",
    (t) =>
      jobs(t)
        .metadata(Fn.If("C", {}, {}))
        .metadata({ a: 1 }),
  ],
  ["Fn::If belongs in their values", (t) => jobs(t).set(Fn.If("C", {}, {}))],
  ["plain object", (t) => t.metadata(new Map([["a", 1]]))],
  ["plain object", (t) => t.globals("text")],
  ["plain object", (t) => t.merge("Resources")],
  ["is undefined", (t) => t.hook("H")],
  ["is undefined", (t) => jobs(t).when(undefined)],
  ["output O is undefined", (t) => t.output("O", undefined)],
  ["must be a string", (t) => t.resource(1, Queue())],
  ["Did you mean to call it?", (t) => t.resource("Jobs", Queue)],
  ["must be an object", () => Queue([])],
  ["starts with Custom::", () => customResource("Zone")],
  ["attrs is not a value", (t) => t.output("O", jobs(t).attrs)],
  ["output O is not a value", (t) => Queue({ A: [[[[[t.output("O", 1)]]]]] })],
  ['t.merge("Resources"', (t) => t.merge({ Resources: {} })],
  ["t.edit takes the handle", (t) => t.edit("Jobs")],
  ["must be a Template", (t) => t.nestedStack("Child", {}, {})],
  ["Did you mean template-size?", (t) => t.suppress("template-sise", "why")],
  ["needs a reason", (t) => jobs(t).suppress("template-size", " ")],
  ["cannot be async", async (t) => jobs(await t)],
  ["A recipe is a function", {}],
])("a recipe is refused: %s", (message, recipe) => {
  expectRefusal(() => Template.build(recipe), message);
});

test("the builder and the handles stop working when the recipe ends", () => {
  const { t, queue, stage, rule } = Template.build((t) => ({
    t,
    queue: jobs(t),
    stage: env(t),
    rule: t.rule("R"),
  })).handles;
  const late = [() => queue.retain(), () => queue.dependsOn("A"), () => queue.set({}), () => stage.label("a")];
  for (const change of [...late, () => rule.assert(true), () => env(t, "Late"), () => t.edit(queue)]) {
    expectRefusal(change, "t.edit(handle)");
  }
});

describe("a handle from another template", () => {
  const declare = (t) => ({ env: env(t), jobs: jobs(t), on: t.condition("On", true), map: t.mapping("M", {}) });
  const other = Template.build(declare).handles;

  test.each([
    (t) => t.output("O", other.env),
    (t) => t.output("O", subStr`${other.jobs.attrs.Arn}`),
    (t) => t.output("O", Fn.If(other.on, 1, 2)),
    (t) => t.output("O", Fn.FindInMap(other.map, "a", "b")),
    (t) => t.output("O", 1).when(other.on),
    (t) => t.resource("R", { ...Queue({ A: [other.env] }) }),
    (t) => t.resource("R", Queue()).dependsOn(other.jobs),
    (t) => t.resource("R", Queue()).set({ A: other.jobs }),
    (t) => t.merge("Outputs", Fn.ForEach("L", "Id", [other.env], {})),
    (t) => t.parameterGroup("G", other.env),
    (t) => t.edit(other.jobs),
  ])("is refused even where its name is declared: %#", (use) => {
    expectRefusal(() => documentOf((t) => [declare(t), use(t)]), /belongs to another template.*Fn\.ImportValue/);
  });

  test("is refused between two extensions of one base", () => {
    const base = Template.build(() => {});
    const queue = base.extend(jobs).handles;
    expectRefusal(() => base.extend((t) => [jobs(t), t.output("O", queue)]), "another template");
  });
});

describe("a value built in a loop", () => {
  const repeat = (times, step, start) => Array.from({ length: times }).reduce(step, start);

  test("may wrap a handle many times over", () => {
    const { Outputs } = documentOf((t) =>
      t.output(
        "O",
        repeat(60, (inner) => joinStr`-${inner}`, env(t)),
      ),
    );
    expect(JSON.stringify(Outputs).match(/Fn::Join/g)).toHaveLength(60);
  });

  test("is refused before it is too deep or too large to walk", () => {
    expectRefusal(() => repeat(5000, (inner) => Fn.If("C", 1, inner), AWS.NoValue), "nests more than 256 deep");
    expectRefusal(() => repeat(50, (inner) => Fn.And(inner, inner), Fn.Equals(1, 1)), "t.condition");
  });
});
