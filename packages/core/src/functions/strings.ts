import { call } from "../authoring/intake.ts";
import type { Computed, Expr, Json, NeedsOf, Part, Parts, Req, Str, Text } from "../authoring/types.ts";

/**
 * Encodes text as Base64, as EC2 wants its user data.
 *
 * @example
 * Fn.Base64(subStr`#!/bin/sh\necho ${env}`)
 * // Fn::Base64: !Sub ...
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-base64.html
 */
export function Base64(text: Req<Str>): Expr<Text> {
  return call(Base64, "Fn::Base64", text);
}

/**
 * Joins the members of a list into one string. `AWS.NoValue` drops out along with its delimiter. To build text from
 * pieces, `joinStr` reads better.
 *
 * @example
 * Fn.Join(",", subnets)
 * // !Join [",", !Ref Subnets]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-join.html
 */
export function Join<Items extends Parts>(delimiter: string, items: Items): Computed<Items> {
  return call(Join, "Fn::Join", [delimiter, items]);
}

/**
 * Cuts text into a list at each delimiter. Empty pieces are kept, and nothing is trimmed.
 *
 * @example
 * Fn.Split(",", Fn.ImportValue("subnets"))
 * // !Split [",", !ImportValue subnets]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-split.html
 */
export function Split<Source extends Part>(
  delimiter: string,
  text: Source,
): Expr<readonly Text[], "conditions" | NeedsOf<Source>> {
  return call(Split, "Fn::Split", [delimiter, text]);
}

/**
 * Fills in `${Name}` and `${Name.Attribute}` from the variables, or else from the template's parameters and resources.
 * `${!Name}` stays as `${Name}`. `subStr` does this with handles, and does the escaping for you.
 *
 * @example
 * Fn.Sub("${Host}.${AWS::Region}.example.com", { Host: Fn.If(isProd, "www", "test") })
 * // !Sub ["${Host}.${AWS::Region}.example.com", Host: !If [IsProd, www, test]]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-sub.html
 */
export function Sub<Variables extends { readonly [name: string]: Part } = Record<never, never>>(
  text: string,
  variables?: Variables,
): Computed<Variables[keyof Variables]> {
  return call(Sub, "Fn::Sub", variables === undefined ? text : [text, variables]);
}

/**
 * Writes a map or a list as JSON text, after the functions inside have run. Needs the `AWS::LanguageExtensions`
 * transform.
 *
 * @example
 * Fn.ToJsonString({ stage: env })
 * // Fn::ToJsonString: { stage: !Ref Env }
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-ToJsonString.html
 */
export function ToJsonString(value: Exclude<Json, string | number | boolean | null>): Expr<Text, "conditions"> {
  return call(ToJsonString, "Fn::ToJsonString", value);
}
