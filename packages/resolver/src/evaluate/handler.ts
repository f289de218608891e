import { callName, isGenerator, isList, isMap, isScalar, operandOf, type Path, type Value } from "@stackloom/core";
import type { Evaluator } from "./evaluator.ts";
import { Fault, type UNKNOWN } from "./fault.ts";

export type Result = Value | undefined | typeof UNKNOWN;

/**
 * Evaluates one function. Its operands have been evaluated and checked against the table of intrinsics, so each is of
 * its kind or is unknown. `path` is that of the call.
 */
export type Handler = (operands: readonly (Value | undefined)[], evaluator: Evaluator, path: Path) => Result;

export const NO_VALUE: Value = Object.freeze({ Ref: "AWS::NoValue" });

/** True for a value that is still a call, because the context does not determine it. */
export function isUnknown(value: Value | undefined): boolean {
  return callName(value) !== undefined;
}

/** True where no call, loop or macro is left in the value, at any depth. */
export function isKnown(value: Value | undefined): boolean {
  if (isList(value)) return value.every(isKnown);
  return (
    !isMap(value) ||
    (!isUnknown(value) && Object.entries(value).every(([key, item]) => !isGenerator(key) && isKnown(item)))
  );
}

/** The value as text, if it is a known scalar. CloudFormation compares and joins every scalar by its text. */
export function textOf(value: Value | undefined): string | undefined {
  return isScalar(value) ? String(value) : undefined;
}

/** The members as text, if the value is a list and all of them are known. */
export function textsOf(value: Value | undefined): string[] | undefined {
  return isList(value) && value.every(isScalar) ? value.map(String) : undefined;
}

/** Whether an unknown member of a list could turn out to be `AWS::NoValue`, and shift those after it. */
export function mayVanish(member: Value): boolean {
  const branches = operandOf(member, "Fn::If");
  if (isList(branches)) return branches.slice(1).some(mayVanish);
  const lookup = operandOf(member, "Fn::FindInMap");
  if (isList(lookup)) return isMap(lookup[3]) && mayVanish(lookup[3].DefaultValue ?? null);
  return operandOf(member, "Ref") === "AWS::NoValue";
}

export function wholeNumber(value: Value | undefined, role: string, evaluator: Evaluator): number | undefined {
  const text = textOf(value);
  if (text === undefined || /^[-+]?\d+$/.test(text)) return text === undefined ? undefined : Number(text);
  throw new Fault("wrong-type", `${role} must be a whole number, not ${evaluator.show(value)}`);
}
