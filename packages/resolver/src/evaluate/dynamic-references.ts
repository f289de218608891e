import { type Context, callName, isList, isMap, operandOf, type Value } from "@stackloom/core";
import { storedValue } from "../parameters/bind.ts";
import type { Evaluator } from "./evaluator.ts";

export const SSM_REFERENCE: RegExp = /\{\{resolve:ssm:([^{}]+)\}\}/g;

/**
 * Fills `ssm` references into an evaluated value. They are found only after the functions have run, so the operands of
 * a call that remains are left alone, except for the branches of `Fn::If`. Secrets are never filled in.
 */
export function fillDynamicReferences(value: Value, context: Context, evaluator: Evaluator): Value {
  const fill = (inner: Value): Value => fillDynamicReferences(inner, context, evaluator);
  if (typeof value === "string")
    return value.replace(SSM_REFERENCE, (all, key: string) => storedValue(context, key) ?? all);
  if (isList(value)) return Object.freeze(value.map(fill));
  const branches = operandOf(value, "Fn::If");
  if (branches !== undefined) return evaluator.remain("Fn::If", fill(branches), evaluator.remaining.get(value) ?? "");
  if (!isMap(value) || callName(value)) return value;
  return Object.freeze(Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fill(item)])));
}
