import { Intake, reference } from "../authoring/intake.ts";
import type { LocalPath } from "../authoring/local-path.ts";
import type { Expr, Json, Opaque, Parts, Test, Text } from "../authoring/types.ts";
import { FOR_EACH, TRANSFORM } from "../model/intrinsics.ts";

/** A macro, and what to pass it. */
export type Macro = { readonly Name: string; readonly Parameters?: { readonly [name: string]: Json | LocalPath } };

/** What a loop repeats: resources, outputs, conditions or properties, by key. */
type Fragment = { readonly [key: string]: Json | Test | undefined } | Opaque;

/**
 * Runs a macro, such as `AWS::Include`, on the map that holds it. Spread it to give it siblings, and pass it to
 * `t.merge` to put it in a section.
 *
 * @example
 * Queue({ DelaySeconds: 5, ...Fn.Transform({ Name: "AWS::Include", Parameters: { Location: "s3://b/more.yaml" } }) })
 * // Fn::Transform: { Name: AWS::Include, Parameters: { Location: s3://b/more.yaml } }
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-transform.html
 */
export function Transform(macro: Macro | readonly Macro[]): Opaque & Expr<never, "conditions"> & Test {
  // The origin goes on the operand, where it survives a spread.
  return Object.freeze({ [TRANSFORM]: new Intake(Transform).node(macro) }) as never;
}

/**
 * Has CloudFormation repeat a fragment for each member of a list. In its keys, `${Identifier}` inserts the member and
 * `&{Identifier}` its letters and digits. Spread the result into a map, or pass it to `t.merge`. Needs the
 * `AWS::LanguageExtensions` transform. A plain `for` loop is simpler wherever the list is not a parameter.
 *
 * @example
 * t.merge("Resources", Fn.ForEach("Topics", "Team", teams, (team) => ({ "Topic&{Team}": Topic({ TopicName: team }) })))
 * // Fn::ForEach::Topics: [Team, !Ref Teams, "Topic&{Team}": { Type: AWS::SNS::Topic, ... }]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-foreach.html
 */
export function ForEach(
  loopName: string,
  identifier: string,
  collection: Parts,
  fragment: Fragment | ((member: Expr<Text, never>) => Fragment),
): Opaque {
  const body = typeof fragment === "function" ? fragment(reference("Ref", identifier) as never) : fragment;
  return Object.freeze({ [FOR_EACH + loopName]: new Intake(ForEach).node([identifier, collection, body]) }) as never;
}
