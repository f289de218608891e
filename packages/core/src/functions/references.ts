import { call, reference } from "../authoring/intake.ts";
import type { Expr, NoValue, Part, Test, Text } from "../authoring/types.ts";
import type { ConditionName, Handle } from "../builder/handles.ts";
import type { PseudoParameter } from "../model/parameter-types.ts";
import { nameOf } from "./name-of.ts";

/**
 * Refers to a parameter, a resource or a pseudo parameter by name. A handle is its own `Ref`, so this is for names that
 * have none: a resource declared further down, or one that a transform generates. A computed name needs the
 * `AWS::LanguageExtensions` transform. Given a handle, it refers to that declaration.
 *
 * @example
 * Ref("AWS::Region")
 * // !Ref AWS::Region
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-ref.html
 */
export function Ref(name: "AWS::NoValue"): NoValue;
export function Ref(name: "AWS::NotificationARNs"): Expr<readonly Text[], never>;
export function Ref(name: Exclude<PseudoParameter, "AWS::NoValue" | "AWS::NotificationARNs">): Expr<Text, never>;
export function Ref(name: Exclude<Part, number | boolean>): Expr<never, never>;
export function Ref(name: unknown): unknown {
  return call(Ref, "Ref", nameOf(name));
}

/** A declared condition. It can guard resources and outputs, pick a branch of `Fn.If`, and be part of other conditions. */
export interface Condition extends Test<"conditions">, Handle {}

/**
 * Reads another condition by name, inside a condition. The handle that `t.condition` returns does the same.
 *
 * @example
 * t.condition("IsCheap", Fn.Not(Condition("IsProd")))
 * // IsCheap: !Not [!Condition IsProd]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-conditions.html
 */
export function Condition(name: ConditionName): Test<"conditions"> {
  return call(Condition, "Condition", nameOf(name));
}

/** The pseudo parameters, which CloudFormation supplies to every stack. */
export interface PseudoParameterRefs {
  /** The twelve digits of the account that holds the stack. */
  readonly AccountId: Expr<Text, never>;
  /** The SNS topics that receive the stack's events, as a list. */
  readonly NotificationARNs: Expr<readonly Text[], never>;
  /** Removes the property or list item that holds it. Mostly a branch of `Fn.If`. */
  readonly NoValue: NoValue;
  /** The second part of an ARN: `aws`, `aws-cn`, `aws-us-gov`, ... */
  readonly Partition: Expr<Text, never>;
  /** The stack's region, such as `eu-west-1`. */
  readonly Region: Expr<Text, never>;
  /** The stack's ARN. */
  readonly StackId: Expr<Text, never>;
  /** The name that the stack was deployed under. */
  readonly StackName: Expr<Text, never>;
  /** The domain of the region's endpoints, such as `amazonaws.com`. */
  readonly URLSuffix: Expr<Text, never>;
}

const pseudo = (name: PseudoParameter): never => reference("Ref", name) as never;

/**
 * The pseudo parameters, each as its `Ref`.
 *
 * @example
 * subStr`logs-${AWS.AccountId}-${AWS.Region}`
 * // !Sub logs-${AWS::AccountId}-${AWS::Region}
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/UserGuide/pseudo-parameter-reference.html
 */
export const AWS: PseudoParameterRefs = Object.freeze({
  AccountId: pseudo("AWS::AccountId"),
  NotificationARNs: pseudo("AWS::NotificationARNs"),
  NoValue: pseudo("AWS::NoValue"),
  Partition: pseudo("AWS::Partition"),
  Region: pseudo("AWS::Region"),
  StackId: pseudo("AWS::StackId"),
  StackName: pseudo("AWS::StackName"),
  URLSuffix: pseudo("AWS::URLSuffix"),
});
