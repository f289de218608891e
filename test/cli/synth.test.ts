import { once } from "node:events";
import { chmodSync, readFileSync, statSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { project, QUEUE, ROOT, stack } from "./project.ts";

const BROKEN = stack('  t.output("Arn", Fn.GetAtt("Jbos", "Arn"));');
const STAGES = `${stack().replace("export default", "export const dev =")}
export const prod = dev.extend((t) => { t.description("prod"); });
export const notATemplate = 1;`;

test("writes a file for the default export, each named one and each template", () => {
  const user = project({ "app.ts": stack(), "stages.ts": STAGES, "old.template": QUEUE });
  const { status, stdout } = user.run("synth", "app.ts", "./app.ts", "stages.ts", "old.template");
  expect(status).toBe(0);
  expect(user.list("stackloom.out")).toEqual(["app.yaml", "dev.yaml", "old.yaml", "prod.yaml"]);
  expect(stdout).not.toMatch(/Deploy order|\[\d+m/);
});

test("--stdout takes one template, which # picks", () => {
  const user = project({ "stages.ts": STAGES });
  expect(user.run("synth", "stages.ts", "--stdout")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("stages.ts#prod"),
  });
  expect(user.json("synth", "stages.ts#prod", "--stdout").Description).toBe("prod");
  expect(user.run("synth", "stages.ts#prd")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("mean prod?"),
  });
  expect(user.run("synth", "stages.ts#dev", "--stdout", "--minify", "-f", "json").stdout.trim()).not.toMatch(/\s/);
  expect(user.list("stackloom.out")).toEqual([]);
});

test("a bad input keeps its last good output, and does not stop the others", () => {
  const user = project({ "a.ts": BROKEN, "b.ts": stack(), "out/a.yaml": "last good" });
  const { status, stderr } = user.run("synth", "a.ts", "b.ts", "--out", "out");
  expect(status).toBe(1);
  expect(stderr).toMatch(/^a.ts:5:\d+ error undeclared-name: .*> 5 \|.*hint: Did you mean Jobs\?/s);
  expect(user.read("out/a.yaml")).toBe("last good");
  expect(user.list("out")).toEqual(["a.yaml", "b.yaml"]);
  expect(user.run("synth", "a.ts", "--no-validate").status).toBe(0);
});

test.for(["gone.ts", "gone.yaml", "node_modules"])("an unreadable %s gives status 2", (file) => {
  const user = project({ "b.yaml": QUEUE });
  expect(user.run("synth", file, "b.yaml")).toMatchObject({ status: 2, stderr: expect.stringContaining(file) });
  expect(user.list("stackloom.out")).toEqual(["b.yaml"]);
});

test("two inputs may not write one file, whatever its case", () => {
  const user = project({ "a/app.yaml": QUEUE, "b/App.ts": stack(), "c.yaml": QUEUE });
  const { status, stderr } = user.run("synth", "a/app.yaml", "b/App.ts", "c.yaml");
  expect([status, user.list("stackloom.out")]).toEqual([2, ["c.yaml"]]);
  expect(stderr).toContain("a/app.yaml and b/App.ts would both write");
});

test("an input is never overwritten", () => {
  const user = project({ "a.yaml": `# mine\n${QUEUE}` });
  expect(user.run("synth", "a.yaml", "--out", ".").status).toBe(2);
  expect(user.read("a.yaml")).toContain("# mine");
});

test("a file keeps its mode, and a failed write leaves nothing behind", () => {
  const user = project({ "stages.ts": STAGES, "out/dev.yaml": "old", "out/prod.yaml/x": "" });
  expect(user.run("synth", "stages.ts", "-o", "out")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("out/prod.yaml"),
  });
  expect([user.list("out"), user.read("out/dev.yaml")]).toEqual([["dev.yaml", "prod.yaml"], "old"]);
  chmodSync(user.path("out/dev.yaml"), 0o600);
  user.run("synth", "stages.ts#dev", "-o", "out");
  expect(statSync(user.path("out/dev.yaml")).mode & 0o777).toBe(0o600);
});

test("--check writes nothing, and fails for a missing or a stale file", () => {
  const user = project({ "a.ts": stack() });
  expect([user.run("synth", "a.ts", "--check").status, user.list("stackloom.out")]).toEqual([1, []]);
  user.run("synth", "a.ts");
  expect(user.run("synth", "a.ts", "--check").status).toBe(0);
  user.write("a.ts", stack('t.description("new");'));
  expect(user.run("synth", "a.ts", "--check")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("stale-output"),
  });
});

test("stacks that import from each other get a deploy order, and may not export one name", () => {
  const exporter = `${QUEUE}Outputs:\n  Url:\n    Value: !Ref Jobs\n    Export: { Name: url }\n`;
  const user = project({
    "app.ts": stack('t.output("Url", Fn.ImportValue("url"));'),
    "base.yaml": exporter,
    "twin.yaml": exporter,
  });
  expect(user.run("synth", "app.ts", "base.yaml").stdout).toContain("Deploy order: base, app\n");
  expect(user.run("synth", "base.yaml", "twin.yaml")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("duplicate-export"),
  });
});

test("the nested stacks of a lone stack are checked against each other, and its imports are not", () => {
  const nesting = (name) => `import { Fn, Template } from "stackloom";
    import { Topic } from "stackloom/aws/sns";
    const child = Template.build((t) => {
      const topic = t.resource("Topic", Topic({ TopicName: Fn.ImportValue("elsewhere") }));
      t.output("Arn", topic).exportAs(${name});
    });
    export default Template.build((t) => {
      t.nestedStack("A", child, {});
      t.nestedStack("B", child, {});
    });`;
  const user = project({ "clash.ts": nesting('"arn"'), "fine.ts": nesting('Fn.Sub("${AWS::StackName}-arn")') });
  expect(user.run("synth", "clash.ts")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^clash.ts:5:\d+ error duplicate-export: Two parts of clash both export arn/),
  });
  expect(user.list("stackloom.out")).toEqual([]);
  expect(user.run("synth", "fine.ts")).toMatchObject({ status: 0, stderr: "" });
});

test("a large template passes through a pipe whole, and a reader may hang up", async () => {
  const user = project({ "big.ts": stack('t.metadata({ Text: "é".repeat(300_000) });') });
  const args = ["synth", "big.ts", "--stdout", "--no-validate", "-f", "json"];
  expect(JSON.parse(await text(user.start(...args).stdout)).Metadata.Text).toHaveLength(300_000);
  const child = user.start(...args);
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  expect([status, stderr.includes("EPIPE")]).toEqual([0, false]);
});

test.for([
  "",
  "synth",
  "snyth a.ts",
  "synth a.ts --format xml",
  "synth a.ts --stdout --check",
  "synth a.ts --region europe",
])("a wrong call gives status 2: stackloom %s", (line) => {
  const { status, stdout, stderr } = project({ "a.ts": stack() }).run(...line.split(" ").filter(Boolean));
  expect([status, stdout, stderr === ""]).toEqual([2, "", false]);
});

test("--version and --help", () => {
  const user = project({});
  expect(user.run("--version").stdout).toBe(`${JSON.parse(readFileSync(`${ROOT}/package.json`, "utf8")).version}\n`);
  expect(user.run("synth", "--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("Examples:") });
});
