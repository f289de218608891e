import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type Builder, Fn, localPath, Template } from "../../core/src/public.ts";
import { emit, read, readFile, synth } from "../src/index.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { thrownBy } from "./thrown.ts";

const withQueue = (recipe: (t: Builder) => unknown = () => {}) =>
  Template.build((t) => {
    t.resource("Jobs", { Type: "AWS::SQS::Queue" });
    recipe(t);
  });
const brief = (diagnostics) => diagnostics.map(({ severity, code }) => `${severity} ${code}`);
const layer = (Content) => ({ Type: "AWS::Lambda::LayerVersion", Properties: { Content } });

test("gives the text, as one file", () => {
  const text = emit(withQueue(), { format: "json" });
  expect(synth(withQueue(), { name: "web", format: "json" })).toEqual({
    text,
    files: [{ name: "web.json", text }],
    diagnostics: [],
  });
});

test("throws for an error, unless it is told not to validate", () => {
  const template = withQueue((t) => t.output("Url", Fn.Sub("${Job}")));
  expect(brief(thrownBy(() => synth(template)))).toEqual(["error undeclared-name"]);
  expect(synth(template, { validate: false })).toMatchObject({ text: emit(template), diagnostics: [] });
});

test.each([true, false])("warns of what a conversion loses, and not of aliases, with validate %s", (validate) => {
  const source = read("Resources:\n  A: &a {Type: AWS::SQS::Queue}\n  B: *a\n  B: *a");
  expect(brief(synth(source, { validate }).diagnostics)).toEqual(["warning duplicate-key"]);
});

describe("size", () => {
  const padded = (text: string) => withQueue((t) => t.metadata({ Padding: text }));
  const sized = (bytes: number) => padded(`é${"x".repeat(bytes - Buffer.byteLength(emit(padded("é"))))}`);

  test("is counted in bytes, against both limits", () => {
    expect(synth(sized(51_200)).diagnostics).toEqual([]);
    expect(synth(sized(51_201)).diagnostics).toMatchObject([
      { severity: "warning", message: expect.stringContaining("51,201 bytes") },
    ]);
    expect(brief(synth(sized(1_000_000)).diagnostics)).toEqual(["warning template-size"]);
    expect(brief(thrownBy(() => synth(sized(1_000_001))))).toEqual(["error template-size"]);
  });

  test("is no matter for a nested stack, which comes from S3", () => {
    expect(synth(withQueue((t) => t.nestedStack("Child", sized(60_000), {}))).diagnostics).toEqual([]);
  });

  test.each([true, false])("can be suppressed, with validate %s", (validate) => {
    const template = sized(60_000).extend((t) => t.suppress("template-size", "Deployed from S3"));
    expect(synth(template, { validate }).diagnostics).toEqual([]);
  });
});

describe("nested stacks", () => {
  const urls = (text: string) =>
    Object.values(JSON.parse(text).Resources).flatMap(({ Properties }) => Properties?.TemplateURL ?? []);

  test("each have one file, which the parent points at", () => {
    const leaf = withQueue();
    const middle = withQueue((t) => t.nestedStack("Leaf", leaf, {}));
    const root = withQueue((t) => [t.nestedStack("A", middle, {}), t.nestedStack("B", middle, {})]);
    const { files } = synth(root, { name: "app", format: "json" });
    expect(files.map(({ name, text }) => [name, urls(text)])).toEqual([
      ["app.json", ["./app.A.json", "./app.A.json"]],
      ["app.A.json", ["./app.A.Leaf.json"]],
      ["app.A.Leaf.json", []],
    ]);
  });

  test("are validated too", () => {
    const child = withQueue((t) => t.output("Url", Fn.Sub("${Job}")));
    expect(thrownBy(() => synth(withQueue((t) => t.nestedStack("Child", child, {}))))).toMatchObject([
      { path: expect.stringContaining("/Outputs/Url") },
    ]);
  });
});

describe("local paths", () => {
  test.each([
    ["out", "../src/layer"],
    ["out/deep", "../../src/layer"],
    [".", "./src/layer"],
    ["src/layer", "./"],
  ])("are written from %s as %s, in nested stacks and in branches too", (outDir, written) => {
    const folder = scratchFolder({ "src/layer/index.js": "" });
    const path = localPath(join(folder, "src/layer"));
    const child = withQueue((t) =>
      t.resource(
        "Layer",
        layer(Fn.If(t.condition("C", Fn.Equals(t.parameter("P", { Type: "String", Default: "a" }), "a")), path, path)),
      ),
    );
    const root = withQueue((t) => [t.resource("Layer", layer(path)), t.nestedStack("Child", child, {})]);
    const { files, diagnostics } = synth(root, { outDir: join(folder, outDir) });
    expect(files.map(({ text }) => read(text).document.Resources.Layer)).toEqual([
      layer(written),
      layer({ "Fn::If": ["C", written, written] }),
    ]);
    expect(diagnostics).toEqual([]);
  });

  test("must exist", () => {
    const template = withQueue((t) => t.resource("Layer", layer(localPath("./absent"))));
    expect(thrownBy(() => synth(template))).toMatchObject([
      {
        code: "missing-local-path",
        path: "/Resources/Layer/Properties/Content",
        file: expect.stringMatching(/synth\.test\.ts$/),
      },
    ]);
  });

  test("in plain text stay as they are, with a warning where that breaks them", () => {
    const text = `
Transform: AWS::Serverless-2016-10-31
Globals: {Function: {CodeUri: src}}
Resources:
  Layer: {Type: AWS::Lambda::LayerVersion, Properties: {Content: src}}
  Unbuilt: {Type: AWS::Lambda::LayerVersion, Properties: {Content: dist}}
  Job: {Type: AWS::Glue::Job, Properties: {Command: {ScriptLocation: src/job.py}}}
  Other: {Type: AWS::SSM::Document, Properties: {Content: src}}
  Fn::Transform: {Name: AWS::Include, Parameters: {Location: more.yaml}}`;
    const folder = scratchFolder({ "t.yaml": text, "src/job.py": "", "more.yaml": "{}" });
    const source = readFile(join(folder, "t.yaml"));
    const moved = synth(source, { outDir: join(folder, "out"), validate: false });
    expect(moved.text).toBe(emit(source));
    expect(moved.diagnostics.map(({ line }) => line)).toEqual([3, 5, 7, 9]);
    expect(moved.diagnostics[0]?.hint).toContain("../src");
    expect(synth(source, { outDir: folder, validate: false }).diagnostics).toEqual([]);
  });

  test("in a stack's plain text get the advice to use localPath", () => {
    const { diagnostics } = synth(withQueue((t) => t.resource("Layer", layer("synth.test.ts"))));
    expect(diagnostics).toMatchObject([
      { severity: "warning", hint: expect.stringContaining('localPath("synth.test.ts")') },
    ]);
  });
});
