import { CallSite } from "../authoring/call-site.ts";
import { call } from "../authoring/intake.ts";
import type { If as Either, Expr, Needs, NoValue, Numeric, Scalar, Spelling, Test, Text } from "../authoring/types.ts";
import type { ConditionName } from "../builder/handles.ts";
import { nameOf } from "./name-of.ts";

/** A parameter or look-up that fits `T` for some of its values. The condition may rule out the rest; `validate` checks that. */
type PartlyFitting<Value, T> = Expr<Value> &
  NoInfer<true extends (Value extends unknown ? (Expr<Value> extends T ? true : never) : never) ? unknown : never>;

/**
 * Picks one of two values by a condition. Only the chosen one is evaluated, so the other may refer to a resource that
 * is switched off. In a property, both branches are checked against the property's type.
 *
 * @example
 * Fn.If(isProd, { Status: "Enabled" }, AWS.NoValue)
 * // !If [IsProd, Status: Enabled, !Ref AWS::NoValue]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-conditions.html#intrinsic-function-reference-conditions-if
 */
export function If<T = never, const A = never, const B = never, ValueA = never, ValueB = never>(
  condition: ConditionName,
  whenTrue: [T] extends [never] ? A : NoInfer<T> | PartlyFitting<ValueA, T>,
  whenFalse: [T] extends [never] ? B : NoInfer<T> | PartlyFitting<ValueB, T>,
): Either<T | NoInfer<[T] extends [never] ? A | B : never>> {
  return call(If, "Fn::If", [nameOf(condition), whenTrue, whenFalse]);
}

/** The literals worth comparing with something that yields `T`. */
type Comparable<T> = [T] extends [never] ? Scalar : Text extends T ? Scalar : Numeric extends T ? Scalar : Spelling<T>;

/**
 * Compares two values as text, so `true` equals `"true"`. A literal that a parameter's `AllowedValues` exclude does not
 * compile.
 *
 * @example
 * Fn.Equals(env, "prod")
 * // !Equals [!Ref Env, prod]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-conditions.html#intrinsic-function-reference-conditions-equals
 */
export function Equals<
  A extends Scalar = never,
  B extends Scalar = never,
  NeedsA extends Needs = never,
  NeedsB extends Needs = never,
>(
  a: Expr<A, NeedsA> | NoValue | NoInfer<Comparable<B>>,
  b: Expr<B, NeedsB> | NoValue | NoInfer<Comparable<A>>,
): Test<NoInfer<NeedsA | NeedsB>> {
  return call(Equals, "Fn::Equals", [a, b]);
}

type TwoToTen<T> = [T, T, T?, T?, T?, T?, T?, T?, T?, T?];

/**
 * True if all of 2 to 10 conditions are.
 *
 * @example
 * Fn.And(isProd, Fn.Equals(alarms, "true"))
 * // !And [!Condition IsProd, !Equals [!Ref Alarms, "true"]]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-conditions.html#intrinsic-function-reference-conditions-and
 */
export function And<N extends Needs = never>(...tests: TwoToTen<Test<N>>): Test<N>;
/** True if all the conditions in a list are. The list must have 2 to 10 members. */
export function And<N extends Needs = never>(tests: readonly Test<N>[]): Test<N>;
export function And(...tests: unknown[]): unknown {
  return combine(And, "Fn::And", tests.flat());
}

/**
 * True if any of 2 to 10 conditions is.
 *
 * @example
 * Fn.Or(Fn.Equals(env, "stage"), isProd)
 * // !Or [!Equals [!Ref Env, stage], !Condition IsProd]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-conditions.html#intrinsic-function-reference-conditions-or
 */
export function Or<N extends Needs = never>(...tests: TwoToTen<Test<N>>): Test<N>;
/** True if any condition in a list is. The list must have 2 to 10 members. */
export function Or<N extends Needs = never>(tests: readonly Test<N>[]): Test<N>;
export function Or(...tests: unknown[]): unknown {
  return combine(Or, "Fn::Or", tests.flat());
}

function combine(boundary: typeof And, name: string, tests: unknown[]): unknown {
  if (tests.length >= 2 && tests.length <= 10) return call(boundary, name, tests);
  throw new CallSite(boundary).error(
    `${name} takes 2 to 10 conditions, not ${tests.length}. Nest calls to combine more.`,
  );
}

/**
 * True if a condition is false.
 *
 * @example
 * Fn.Not(Fn.Equals(email, ""))
 * // !Not [!Equals [!Ref Email, ""]]
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/intrinsic-function-reference-conditions.html#intrinsic-function-reference-conditions-not
 */
export function Not<N extends Needs = never>(test: Test<N>): Test<N> {
  return call(Not, "Fn::Not", [test]);
}
