import { ExactNumber } from "@stackloom/core";
import { diff, diffToJson, diffToMarkdown, diffToText } from "@stackloom/review";
import { expect, test } from "vitest";
import { bucket, note, ref, resource, stack, TEXT, topic, when } from "./templates.ts";

const editing = (old, current, sections = {}) => diff(stack({ It: old }, sections), stack({ It: current }, sections));

test("no changes", () => {
  const result = editing(topic(), topic());
  expect([diffToText(result), diffToJson(result), diffToMarkdown(result)]).toEqual([
    "No changes.\n",
    "[]\n",
    "**No changes.**\n",
  ]);
});

test("text gives each change with its causes, and then the totals", () => {
  const [old, current] = ["a", when("IsProd", "b", "a")].map((BucketName) =>
    stack({ Logs: bucket({ BucketName }), Note: note(ref("Logs")) }),
  );
  expect(diffToText(diff(old, current)).split("\n")).toEqual([
    '! Logs (AWS::S3::Bucket): replace, DATA LOSS when Env is "prod"',
    '      BucketName: "a" -> "b" (replaces it) when Env is "prod"',
    "      note: the old resource's data is deleted: to keep it, set UpdateReplacePolicy: Retain",
    "",
    '~ Note (AWS::SSM::Parameter): update when Env is "prod"',
    '      Value: follows Logs when Env is "prod"',
    "",
    "Resources: 1 to update, 1 to replace.",
    "Data loss: Logs.",
    "",
  ]);
});

test("of a script, only the lines that change are shown", () => {
  const [old, current] = ["nginx", "httpd"].map((name) => note({ "Fn::Base64": `#!/bin/sh\ninstall ${name}\nexit\n` }));
  expect(diffToText(editing(old, current))).toContain("Value:\n-       install nginx\n+       install httpd\n\n");
});

test("colour is only there when it is asked for, and never comes from the template", () => {
  const result = editing(note("a\nb"), note("a\n\x1b[2J\u202e"));
  expect(diffToText(result)).toContain("\\u001b[2J\\u202e");
  expect(diffToText(result)).not.toContain("\x1b");
  expect(diffToText(result, { color: true })).toContain("\x1b[32m+");
});

test("JSON keeps the spelling of a number", () => {
  expect(diffToJson(editing(note(new ExactNumber("8.0")), note(8)))).toContain('"old": 8.0');
});

test("Markdown puts data loss first", () => {
  const markdown = diffToMarkdown(editing(bucket(), bucket({ BucketName: "a" })));
  expect(markdown).toContain("> [!WARNING]\n> - **Data loss:** <code>It</code>\n");
  expect(markdown).toContain("| <code>It</code> | <code>AWS::S3::Bucket</code> | replace, **data loss** |\n");
});

test("users' text stays text in Markdown", () => {
  const text = "a|b </code> *c* [d](e) @f\n````\n</details>";
  const sections = { Parameters: { Name: TEXT } };
  const [old, current] = [text, ref("Name")].map((Value) => resource("Custom::a_b@c", { Value, Script: `${Value}` }));
  const [outside, fence, inside] = /^(.*?)\n(`{3,})diff\n(.*)\n\2\n\n<\/details>\n$/s
    .exec(diffToMarkdown(editing(old, current, sections)))
    .slice(1);
  expect(inside).toContain("````");
  expect(inside).not.toContain(fence);
  expect(outside).toContain("<code>Custom::a&#95;b&#64;c</code>");

  const row = diffToMarkdown(editing(note(text), note(ref("Name")), sections))
    .split("\n")
    .find((line) => line.includes("when Name"));
  expect(/\| update <code>(.*)<\/code> \|$/.exec(row)[1]).toMatch(/^[^|<>*[\]@`]+$/);
});
