import { TemplateError } from "@stackloom/core";
import { expect, test } from "vitest";
import { resolve } from "../src/public.ts";
import {
  dataOf,
  EXTENSIONS,
  errorsOf,
  evaluated,
  FindInMap,
  Include,
  inOneLine,
  probe,
  QUEUE,
  Ref,
  Select,
  Sub,
  sourceOf,
  templateWith,
} from "./fixture.ts";

const FILES = {
  "dev.yaml": { Delay: Ref("One") },
  "list.yaml": ["a", Ref("Env")],
  "outer.yaml": { Outer: 1, ...Include("dev.yaml") },
  "member.yaml": { "Key${X}": Ref("X") },
  "queue.yaml": { Extra: { ...QUEUE, Properties: { Name: Ref("Env") } } },
  "broken.yaml": { Extra: { ...QUEUE, Properties: { Name: Select(1, ["a"]) } } },
  "table.yaml": { Table: { dev: { Names: ["x", "y"] } } },
  "parameter.yaml": { Added: { Type: "String", Default: "new" } },
  "sections.yaml": {
    Resources: { Extra: { ...QUEUE, Properties: { Name: Select(1, ["a"]) } } },
    Outputs: { O: { Value: Ref("Env") } },
  },
  "ping.yaml": Include("pong.yaml"),
  "pong.yaml": { A: Include("ping.yaml") },
};

function reading(files = FILES) {
  const reads = [];
  function include(location, from) {
    reads.push([location, from]);
    if (Object.hasOwn(files, location)) return sourceOf(location, files[location]);
    throw new TemplateError([
      { severity: "error", code: "unreadable-file", path: "", message: `Cannot read ${location}` },
    ]);
  }
  return { include, reads };
}

// biome-ignore format: a table
test.each([
  ["a map, with its functions evaluated", Include("dev.yaml"), { Delay: "1" }],
  ["beside keys on either side", { A: 1, ...Include("dev.yaml"), B: 2 }, { A: 1, B: 2, Delay: "1" }],
  ["a list", Include("list.yaml"), ["a", "dev"]],
  ["as a list item", [Include("dev.yaml")], [{ Delay: "1" }]],
  ["a computed location", Include(Sub("${Env}.yaml")), { Delay: "1" }],
  ["several files", { "Fn::Transform": ["dev.yaml", "table.yaml"].map((file) => Include(file)["Fn::Transform"]) }, { Delay: "1", ...FILES["table.yaml"] }],
  ["a file that includes another", Include("outer.yaml"), { Outer: 1, Delay: "1" }],
  ["the fragment of a loop", { "Fn::ForEach::L": ["X", ["a", "b"], Include("member.yaml")] }, { Keya: "a", Keyb: "b" }],
  ["a file for each member", { "Fn::ForEach::L": ["X", ["dev"], { "${X}": Include(Sub("${X}.yaml")) }] }, { dev: { Delay: "1" } }],
])("includes %s", (_, value, expected) => {
  expect(evaluated(value, {}, reading())).toEqual(expected);
});

test("includes resources that the template can refer to", () => {
  const { Resources } = resolve(probe(Ref("Extra"), { Resources: Include("queue.yaml") }), {}, reading()).document;
  expect(Object.keys(Resources)).toEqual(["Jobs", "Probe", "Extra"]);
  expect(Resources.Extra.Properties).toEqual({ Name: "dev" });
});

test("includes mappings before the loops that read them", () => {
  const value = { "Fn::ForEach::L": ["X", FindInMap("Table", "dev", "Names"), { "${X}": 1 }] };
  const { Mappings, ...rest } = probe(value, { Mappings: Include("table.yaml") });
  expect(dataOf({ ...rest, Mappings }, {}, reading())).toEqual({ x: 1, y: 1 });
});

test.each([
  ["the Transform section", { Transform: [Include("sections.yaml")["Fn::Transform"], EXTENSIONS] }],
  ["a key beside the sections", Include("sections.yaml")],
])("combines sections from %s, and knows where each entry was written", (_, sections) => {
  const source = sourceOf("t.yaml", probe(Ref("Phantom"), sections));
  const { document, diagnostics } = resolve(source, {}, { ...reading(), ignoreErrors: true });
  expect([document.Transform].flat()).toEqual([EXTENSIONS]);
  expect(document.Outputs).toEqual({ O: { Value: "dev" } });
  expect(diagnostics.map(({ file, pointer }) => file + pointer)).toEqual([
    "sections.yaml/Resources/Extra/Properties/Name",
    "t.yaml/Resources/Probe/Properties/Data",
  ]);
});

test("shows a fault in the file that has it", () => {
  const source = sourceOf("t.yaml", templateWith({ Resources: Include("broken.yaml") }));
  expect(resolve(source, {}, { ...reading(), ignoreErrors: true }).diagnostics).toMatchObject([
    { file: "broken.yaml", pointer: "/Extra/Properties/Name", path: "/Resources/Extra/Properties/Name" },
  ]);
});

test("reads each file once, relative to the file that names it", () => {
  const reader = reading();
  resolve(sourceOf("t.yaml", probe([Include("outer.yaml"), Include("outer.yaml")])), {}, reader);
  expect(reader.reads).toEqual([
    ["outer.yaml", "t.yaml"],
    ["dev.yaml", "outer.yaml"],
  ]);
});

test.each([Include("s3://bucket/a.yaml"), Include("https://example.com/a.yaml"), Include(Ref("Free"))])(
  "leaves %j, and reads nothing",
  (value) => {
    const reader = reading();
    expect(evaluated({ A: Ref("Env"), ...value }, {}, reader)).toEqual({ A: "dev", ...value });
    expect(reader.reads).toEqual([]);
  },
);

test("leaves an include where there is no reader", () => {
  expect(evaluated(Include("dev.yaml"))).toEqual(Include("dev.yaml"));
});

test("warns of a key that both sides have", () => {
  const { document, diagnostics } = resolve(probe({ Delay: 9, ...Include("dev.yaml") }), {}, reading());
  expect(document.Resources.Probe.Properties.Data).toEqual({ Delay: "1" });
  expect(diagnostics.map(inOneLine)).toEqual([expect.stringMatching(/^duplicate-key.*Delay/)]);
});

test.each([
  [probe(Include("nowhere.yaml")), /^unreadable-file.*Cannot read nowhere.yaml/],
  [templateWith({ Mappings: Include("nowhere.yaml") }), /^unreadable-file \/Mappings/],
  [probe(Include("ping.yaml")), /^transform-failed.*ping.yaml -> pong.yaml -> ping.yaml/],
  [probe({ A: 1, ...Include("list.yaml") }), /^transform-failed.*must hold a map/],
  [probe({ "Fn::Transform": { Name: "AWS::Include" } }), /^transform-failed.*Location/],
  [probe({ "Fn::Transform": { Name: Ref("Env") } }), /^invalid-function.*literal/],
  [templateWith({ Parameters: Include("parameter.yaml") }), /^misplaced-function.*Parameters/],
])("refuses case %#", (template, error) => {
  expect(errorsOf(template, {}, reading())).toEqual([expect.stringMatching(error)]);
});

test.each([
  ["multiply", 12, (next) => Array(10).fill(next), /1,000,000/],
  ["nest", 300, (next) => next, /256 deep/],
])("refuses files that %s past the limit", (_, count, content, message) => {
  const file = (index) => [`f${index}`, index === count ? "x".repeat(100_000) : content(Include(`f${index + 1}`))];
  const files = Object.fromEntries(Array.from({ length: count + 1 }, (_, index) => file(index)));
  expect(errorsOf(probe(Include("f0")), {}, reading(files))).toEqual([expect.stringMatching(message)]);
});
