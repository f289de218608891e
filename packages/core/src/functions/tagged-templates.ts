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
  function tagWith(prepare: (literals: readonly string[]) => readonly string[]): Boundary {
    return function tag(literals: readonly string[], ...values: unknown[]): Value {
      const intake = new Intake(tag);
      if (!Array.isArray(literals))
        throw intake.site.error("This is a template tag: write the text in backticks, without parentheses.");
      if (literals.includes(undefined)) {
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
  const copied = intake.copy(value);
  if (isList(copied)) throw intake.site.error("A value in this text is a list. Turn it into text with Fn.Join.");
  return copied;
}

function dedent(literals: readonly string[]): string[] {
  const last = literals.length - 1;
  const trimmed = literals.map((text, index) => (index === last ? text.replace(/\n[ \t]*$/, "\n") : text));
  let margin = Number.POSITIVE_INFINITY;
  for (const [index, text] of trimmed.entries()) {
    // A line that goes on with an interpolated value is not blank.
    const lines = index === last ? /\n([ \t]*)[^ \t\n]/g : /\n([ \t]*)(?:[^ \t\n]|$)/g;
    for (const [, indentation = ""] of text.matchAll(lines)) margin = Math.min(margin, indentation.length);
  }
  const unindent = (_: string, indentation: string): string => `\n${indentation.slice(margin)}`;
  return trimmed.map((text, index) => {
    const flush = text.replace(/\n([ \t]*)/g, unindent);
    return index === 0 ? flush.replace(/^[ \t]*\n/, "") : flush;
  });
}
