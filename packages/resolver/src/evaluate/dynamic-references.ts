import { type Context, callName, isList, isMap, operandOf, type Value } from "@stackloom/core";
import { fillStoredValues } from "../parameters/parameter-store.ts";
import type { Evaluator } from "./evaluator.ts";

/**
 * Fills `ssm` references into an evaluated value. They are found only after the functions have run, so the operands of
 * a call that remains are left alone, except for the branches of `Fn::If`. Secrets are never filled in.
 */
export function fillDynamicReferences(value: Value, context: Context, evaluator: Evaluator): Value {
  const fill = (inner: Value): Value => fillDynamicReferences(inner, context, evaluator);
  if (context.ssm === undefined || evaluator.failed.has(value)) return value;
  if (typeof value === "string") return fillStoredValues(value, context);
  if (isList(value)) return Object.freeze(value.map(fill));
  const branches = operandOf(value, "Fn::If");
  if (branches !== undefined) return evaluator.remain("Fn::If", fill(branches), evaluator.remaining.get(value) ?? "");
  if (!isMap(value) || callName(value)) return value;
  return Object.freeze(Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fill(item)])));
}
