import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseSubText } from "../src/index.ts";
import { AWS, dedent, Fn, joinStr, Ref, subStr } from "../src/public.ts";
import { expectRefusal } from "./user-line.ts";

const env = Ref("Env");

test("joinStr merges neighbouring text and drops what is empty", () => {
  expect(joinStr`a-${1}-${true}${env}${""}${env}.`).toEqual({ "Fn::Join": ["", ["a-1-true", env, env, "."]] });
});

describe("subStr", () => {
  test("inlines references", () => {
    const text = subStr`${AWS.Region}/${env}/${Fn.GetAtt("Db", "Endpoint.Port")}/${7}`;
    expect(text).toEqual({ "Fn::Sub": "${AWS::Region}/${Env}/${Db.Endpoint.Port}/7" });
  });

  test("gives each other call one variable, which shadows no reference", () => {
    const zone = Fn.Select(0, Fn.GetAZs());
    expect(subStr`${zone}${Ref("Value1")}${zone}`).toEqual({
      "Fn::Sub": ["${Value2}${Value1}${Value2}", { Value2: zone }],
    });
  });

  test("escapes shell variables, in the text and in interpolated strings", () => {
    expect(subStr`\${HOME} $USER ${"${A:-b}"} $${env}`).toEqual({ "Fn::Sub": "${!HOME} $USER ${!A:-b} $${Env}" });
  });

  test("yields any text as it was given", () => {
    const text = fc.string({ unit: fc.constantFrom("$", "{", "}", "${", "!", " ", "a", "\n") });
    fc.assert(
      fc.property(text, text, (before, after) => {
        const [written, variables = {}] = [subStr`${before}${env}${after}`["Fn::Sub"]].flat();
        const pieces = parseSubText(written).map((piece) =>
          piece.name ? (variables[piece.name] ?? `<${piece.name}>`) : piece,
        );
        expect(pieces.join("")).toBe(`${before}<Env>${after}`);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe("dedent", () => {
  test("removes the first break and the shared margin, and keeps the rest", () => {
    const script = subStr.dedent`
      if true; then
        echo ${env}  done

      fi
    `;
    expect(script).toEqual({ "Fn::Sub": "if true; then\n  echo ${Env}  done\n\nfi\n" });
  });

  test("counts a line that starts with a value, and leaves the value alone", () => {
    const script = joinStr.dedent`
        a
      ${"b\n      c"}`;
    expect(script).toEqual({ "Fn::Join": ["", ["  a\nb\n      c"]] });
  });

  test("takes an escaped line break for text", () => {
    const script = subStr.dedent`
      one\n  two\\n\x0athree
      four
    `;
    expect(script).toEqual({ "Fn::Sub": "one\n  two\\n\nthree\nfour\n" });
  });

  test("leaves one line as it is", () => {
    expect(subStr.dedent` a ${env} `).toEqual({ "Fn::Sub": " a ${Env} " });
  });
});

test.each([joinStr, subStr, subStr.dedent])("a tag refuses what cannot be text", (tag) => {
  expectRefusal(() => tag`${undefined}`, "is undefined");
  expectRefusal(() => tag`${["a"]}`, "Fn.Join");
  expectRefusal(() => tag`\unicode`, "backslash");
  expectRefusal(() => tag("text"), "backticks");
  expectRefusal(() => tag(["a", "b"]), "backticks");
});

test("dedent gives plain text, and sends references to subStr", () => {
  expect(dedent`
    if ${1}:
      print("\${HOME}\\n")
  `).toBe('if 1:\n  print("${HOME}\\n")\n');
  expect(() => dedent`echo ${env}`).toThrow("subStr.dedent");
});
