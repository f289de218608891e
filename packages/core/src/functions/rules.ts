import { call } from "../authoring/intake.ts";
import type { Expr, Scalar, Test, Text } from "../authoring/types.ts";
import type { Parameter } from "../builder/handles.ts";
import type { AwsParameterType, RULE_ATTRIBUTES } from "../model/parameter-types.ts";
import { nameOf } from "./name-of.ts";

type Item = Scalar | Expr<Scalar, "rules">;
type Items = readonly Item[] | Expr<readonly Scalar[], "rules">;

/** The parameter types whose attributes a rule can read. */
type Described = keyof typeof RULE_ATTRIBUTES;
type AttributeOf<Type extends Described> = (typeof RULE_ATTRIBUTES)[Type][number] | `Tags.${string}`;

/**
 * In a rule: true if some member of a list equals a value.
 *
 * @example
 * Fn.Contains(["t3.small", "t3.medium"], instanceType)
 * // !Contains [[t3.small, t3.medium], !Ref InstanceType]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-rules.html#fn-contains
 */
export function Contains(items: Items, value: Item): Test<"rules"> {
  return call(Contains, "Fn::Contains", [items, value]);
}

/**
 * In a rule: true if every member of a list equals a value.
 *
 * @example
 * Fn.EachMemberEquals(Fn.ValueOf(subnets, "VpcId"), vpc)
 * // !EachMemberEquals [!ValueOf [Subnets, VpcId], !Ref Vpc]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-rules.html#fn-eachmemberequals
 */
export function EachMemberEquals(items: Items, value: Item): Test<"rules"> {
  return call(EachMemberEquals, "Fn::EachMemberEquals", [items, value]);
}

/**
 * In a rule: true if every member of a list occurs in another.
 *
 * @example
 * Fn.EachMemberIn(teams, ["red", "blue"])
 * // !EachMemberIn [!Ref Teams, [red, blue]]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-rules.html#fn-eachmemberin
 */
export function EachMemberIn(items: Items, allowed: Items): Test<"rules"> {
  return call(EachMemberIn, "Fn::EachMemberIn", [items, allowed]);
}

/**
 * In a rule: everything of an AWS parameter type in the account and region.
 *
 * @example
 * Fn.RefAll("AWS::EC2::VPC::Id")
 * // !RefAll AWS::EC2::VPC::Id
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-rules.html#fn-refall
 */
export function RefAll(type: AwsParameterType): Expr<readonly Text[], "rules"> {
  return call(RefAll, "Fn::RefAll", type);
}

/**
 * In a rule: an attribute of the VPC, subnet or security group that a parameter names.
 *
 * @example
 * Fn.ValueOf(subnet, "VpcId")
 * // !ValueOf [Subnet, VpcId]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-rules.html#fn-valueof
 */
export function ValueOf<Type extends Described>(
  parameter: Parameter<unknown, { readonly type: Type }>,
  attribute: NoInfer<AttributeOf<Type>>,
): Expr<Text, "rules">;
/** In a rule: an attribute of each member of a list parameter. */
export function ValueOf<Type extends Described>(
  parameter: Parameter<unknown, { readonly type: `List<${Type}>` }>,
  attribute: NoInfer<AttributeOf<Type>>,
): Expr<readonly Text[], "rules">;
/** In a rule: an attribute of what a parameter names, with the parameter given by name. */
export function ValueOf(parameter: string, attribute: AttributeOf<Described>): Expr<never, "rules">;
export function ValueOf(parameter: unknown, attribute: string): unknown {
  return call(ValueOf, "Fn::ValueOf", [nameOf(parameter), attribute]);
}

/**
 * In a rule: an attribute of every VPC, subnet or security group in the account and region.
 *
 * @example
 * Fn.ValueOfAll("AWS::EC2::VPC::Id", "Tags.Team")
 * // !ValueOfAll [AWS::EC2::VPC::Id, Tags.Team]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-rules.html#fn-valueofall
 */
export function ValueOfAll<Type extends Described>(
  type: Type,
  attribute: NoInfer<AttributeOf<Type>>,
): Expr<readonly Text[], "rules"> {
  return call(ValueOfAll, "Fn::ValueOfAll", [type, attribute]);
}
