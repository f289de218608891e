import type { Boundary } from "../authoring/call-site.ts";
import { Intake } from "../authoring/intake.ts";
import type { Computed, Part } from "../authoring/types.ts";
import { isList, type Value } from "../model/document.ts";
import { mergeText, subOperand } from "../model/sub-text.ts";

type Tag = <Values extends readonly Part[]>(text: TemplateStringsArray, ...values: Values) => Computed<Values>;

export interface TextTag extends Tag {
  /**
   * The same for an indented block. It removes the first line break, and the indentation that all lines share.
   *
   * @example
   * subStr.dedent`
   *   #!/bin/sh
   *   echo ${env}
   * `
   */
  readonly dedent: Tag;
}

/**
 * Builds text with `Fn::Join`. Neighbouring literal text is merged.
 *
 * @example
 * joinStr`${AWS.StackName}-${env}-logs`
 * // !Join ["", [!Ref AWS::StackName, "-", !Ref Env, -logs]]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-join.html
 */
export const joinStr: TextTag = textTag((parts) => ({ "Fn::Join": ["", mergeText(parts)] }));

/**
 * Builds text with `Fn::Sub`. References are inlined, other functions become variables, and a literal `\${...}` is
 * escaped, so a shell script stays a shell script.
 *
 * @example
 * subStr`${bucket.attrs.Arn}/home/\${aws:username}/*`
 * // !Sub ${Bucket.Arn}/home/${!aws:username}/*
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-sub.html
 */
export const subStr: TextTag = textTag((parts) => ({ "Fn::Sub": subOperand(parts) }));

function textTag(build: (parts: Value[]) => object): TextTag {
  function tagWith(prepare: (literals: TemplateStringsArray) => readonly string[]): Boundary {
    return function tag(literals: TemplateStringsArray, ...values: unknown[]): Value {
      const intake = new Intake(tag);
      if (!isList(literals?.raw))
        throw intake.site.error("This is a template tag: write the text in backticks, without parentheses.");
      if (literals.includes(undefined as never)) {
        throw intake.site.error(
          "This text has a backslash that JavaScript cannot read as an escape. Write \\\\ for a backslash.",
        );
      }
      const parts: Value[] = [];
      for (const [index, literal] of prepare(literals).entries()) {
        parts.push(literal);
        if (index < values.length) parts.push(interpolated(intake, values[index]));
      }
      return intake.node(build(parts));
    };
  }
  return Object.assign(
    tagWith((literals) => literals),
    { dedent: tagWith(dedent) },
  ) as never;
}

function interpolated(intake: Intake, value: unknown): Value {
  if (value === undefined || value === null) throw intake.site.error(`A value in this text is ${value}.`);
  const copied = intake.part(value);
  if (isList(copied)) throw intake.site.error("A value in this text is a list. Turn it into text with Fn.Join.");
  return copied;
}

function dedent(literals: TemplateStringsArray): string[] {
  const last = literals.length - 1;
  const blocks = literals.map((text, index) => sourceLines(text, literals.raw[index] ?? text));
  let margin = Number.POSITIVE_INFINITY;
  for (const [index, lines] of blocks.entries()) {
    for (const [number, line] of lines.entries()) {
      if (number === 0) continue;
      const indentation = line.search(/[^ \t]/);
      if (indentation >= 0) margin = Math.min(margin, indentation);
      else if (number < lines.length - 1) continue;
      // A line that goes on with an interpolated value is not blank, and the one with the closing backtick is empty.
      else if (index < last) margin = Math.min(margin, line.length);
      else lines[number] = "";
    }
  }
  return blocks.map(([first = "", ...rest], index) => {
    const flush = rest.map((line) => line.slice(margin));
    return (index === 0 && rest.length > 0 && /^[ \t]*$/.test(first) ? flush : [first, ...flush]).join("\n");
  });
}

/** The text cut where the source has a line break. An escape such as `\n` starts no line that could be indented. */
function sourceLines(text: string, raw: string): string[] {
  const breaks = raw
    .match(/\\(?:x0[aA]|u000[aA]|u\{0*[aA]\}|.)|\n/gs)
    ?.filter((token) => /^(\n|\\n|\\[xu].+)$/.test(token));
  const lines: string[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    lines.push(index === 0 || breaks?.[index - 1] === "\n" ? line : `${lines.pop()}\n${line}`);
  }
  return lines;
}
