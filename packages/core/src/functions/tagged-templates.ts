import type { Boundary } from "../authoring/call-site.ts";
import { Intake } from "../authoring/intake.ts";
import type { Computed, Part } from "../authoring/types.ts";
import { isList, type Value } from "../model/document.ts";
import { mergeText, subOperand } from "../model/sub-text.ts";
import { requireReadable, withoutMargin } from "./template-literals.ts";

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
      requireReadable(literals, intake.site);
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
    { dedent: tagWith(withoutMargin) },
  ) as never;
}

function interpolated(intake: Intake, value: unknown): Value {
  if (value === undefined || value === null) throw intake.site.error(`A value in this text is ${value}.`);
  const copied = intake.part(value);
  if (isList(copied)) throw intake.site.error("A value in this text is a list. Turn it into text with Fn.Join.");
  return copied;
}
