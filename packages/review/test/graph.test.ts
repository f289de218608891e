import { TemplateError } from "@stackloom/core";
import { graph, graphToDot, graphToMermaid, graphToSvg } from "@stackloom/review";
import { describe, expect, test } from "vitest";
import { choice, getAtt, note, queue, ref, stack, sub, topic, when } from "./templates.ts";

const arrows = (...args) =>
  graph(...args).edges.map(({ from, to, kind, condition }) => [from, to, kind, condition].filter(Boolean).join(" "));

const TEMPLATE = stack(
  {
    News: topic(),
    Jobs: queue({}, { Condition: "IsProd", DependsOn: "News" }),
    Note: note(when("IsProd", getAtt("Jobs", "Arn"), sub("${News}"))),
    Both: note(when("IsProd", ref("News"), sub("${News}!")), { DependsOn: ["News"] }),
    Alarm: note(when("IsProd", ref("Jobs"), ""), { Condition: "IsProd" }),
  },
  { Parameters: { Env: { ...choice("dev", "prod"), Default: "dev" } }, Outputs: { Out: { Value: ref("News") } } },
);

describe("the graph", () => {
  test("has every configuration without a context, whatever the defaults", () => {
    expect(graph(TEMPLATE).nodes[1]).toEqual({ logicalId: "Jobs", type: "AWS::SQS::Queue", condition: "IsProd" });
    expect(arrows(TEMPLATE)).toEqual([
      "Jobs News depends-on",
      "Note Jobs reference IsProd",
      "Note News reference not IsProd",
      "Both News reference",
      "Alarm Jobs reference",
    ]);
  });

  test("has one configuration with a context", () => {
    expect(graph(TEMPLATE, {}).nodes.map(({ logicalId }) => logicalId)).toEqual(["News", "Note", "Both"]);
    const context = { parameters: { Env: "prod" }, resources: { Jobs: { Arn: "arn" } } };
    expect(arrows(TEMPLATE, context)).toContain("Note Jobs reference");
    expect(graph(TEMPLATE, context).nodes.filter(({ condition }) => condition)).toEqual([]);
  });

  test("expands a loop over a default", () => {
    const loop = { "Fn::ForEach::Each": ["Id", ref("Ids"), { "Note${Id}": note(ref("News")) }] };
    const sections = {
      Transform: "AWS::LanguageExtensions",
      Parameters: { Ids: { Type: "CommaDelimitedList", Default: "A,B" } },
    };
    expect(arrows(stack({ News: topic(), ...loop }, sections))).toEqual([
      "NoteA News reference",
      "NoteB News reference",
    ]);
  });

  test("shows a cycle, and refuses any other error", () => {
    const cyclic = stack({ A: note(ref("B")), B: note(ref("A")) });
    expect(arrows(cyclic)).toEqual(["A B reference", "B A reference"]);
    expect(graph(cyclic).diagnostics).toMatchObject([{ code: "dependency-cycle" }]);
    expect(() => graph(stack({ A: note(ref("Gone")) }))).toThrow(TemplateError);
  });
});

describe("the pictures", () => {
  test("mark what is conditional, and a bare DependsOn", () => {
    const [mermaid, dot] = [graphToMermaid, graphToDot].map((print) => print(graph(TEMPLATE)));
    expect(mermaid).toContain('r_Note -.->|"if not IsProd"| r_News');
    expect(mermaid).toContain("r_Jobs --o r_News");
    expect(mermaid).toContain("class r_Jobs,r_Alarm conditional");
    expect(dot).toContain('"Note" -> "News" [label=<if not IsProd>, style=dashed]');
    expect(dot).toContain('"Jobs" -> "News" [arrowhead=odot]');
    expect(dot).toMatch(/"Jobs" \[.*if IsProd.*dashed/);
  });

  const ODD = ['a"b', "<i>x</i> &amp;", "**b** `c`", "direction TB", "\\N \\", "a]b)c|d;%%", "#35; é 😀", "]]> -->"];
  const around = (text) => ({
    nodes: [{ logicalId: text, type: text, condition: text }],
    edges: [{ from: text, to: text, kind: "reference", condition: text }],
    diagnostics: [],
  });

  test.each(ODD)("keep %j as text in SVG", async (text) => {
    const NAMED = { amp: "&", lt: "<", gt: ">", quot: '"' };
    const decode = (xml) =>
      xml.replace(/&(?:#(\d+)|(\w+));/g, (_, code, name) => NAMED[name] ?? String.fromCodePoint(code));
    const texts = [...(await graphToSvg(around(text))).matchAll(/<text[^>]*>([^<]*)<\/text>/g)].map(([, xml]) =>
      decode(xml),
    );
    expect(texts).toEqual([text, text, `if ${text}`, `if ${text}`]);
  });

  test.each(ODD)("keep %j as text in Mermaid", (text) => {
    const mermaid = graphToMermaid(around(text));
    const [, label] = /^ {2}\w+ -\.->\|"([A-Za-z0-9#;]*)"\| \w+$/m.exec(mermaid);
    expect(label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code))).toBe(`if ${text}`);
    expect(mermaid).not.toContain(text);
  });
});
