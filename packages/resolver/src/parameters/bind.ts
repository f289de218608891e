import {
  type Context,
  childPath,
  didYouMean,
  type Finding,
  lookUp,
  memberType,
  own,
  type Value,
} from "@stackloom/core";
import type { DeclaredParameter, DeclaredParameters } from "./declared-parameter.ts";
import { fillStoredValues, storedValue } from "./parameter-store.ts";

export interface Binding {
  /** What `Ref` yields, for each parameter whose value is known. */
  readonly values: ReadonlyMap<string, Value>;
  readonly faults: readonly Finding[];
}

/** Gives each parameter the supplied value, or else its default. One whose value is refused stays unknown. */
export function bindParameters(parameters: DeclaredParameters, context: Context): Binding {
  const values = new Map<string, Value>();
  const faults: Finding[] = [];

  for (const [name, value] of typeof context.parameters === "object" ? Object.entries(context.parameters) : []) {
    if (parameters.has(name) || value === undefined) continue;
    const message = `A value is supplied for ${name}, but the template has no such parameter`;
    faults.push({ code: "unknown-parameter", message, path: "/Parameters", hint: didYouMean(name, parameters.keys()) });
  }
  for (const [name, parameter] of parameters) {
    const value = bind(parameter, context, faults);
    if (value !== undefined) values.set(name, value);
  }
  return { values, faults };
}

function bind(parameter: DeclaredParameter, context: Context, faults: Finding[]): Value | undefined {
  const { name } = parameter;
  const supplied = lookUp(context.parameters, name);
  const passed = supplied === undefined ? parameter.default : [supplied].flat().join(",");
  if (passed === undefined) return undefined;
  const text = fillStoredValues(passed, context);
  // The constraints are for what a dynamic reference stands for, and so is the cutting of a list.
  if (text.includes("{{resolve:")) return parameter.isList || parameter.isStored ? undefined : text;

  const report = (problem: string, details: Pick<Finding, "hint" | "severity">): void => {
    const message = `The parameter ${name} ${problem}`;
    faults.push({ code: "invalid-parameter-value", message, path: childPath("/Parameters", name), ...details });
  };
  const violation = parameter.violation(text);
  if (violation) {
    const hint = parameter.isSecret ? undefined : didYouMean(text, parameter.allowedValues ?? []);
    // A bad default is a fault of the template, and the survey reports it.
    if (supplied !== undefined || text !== passed) report(`cannot be ${parameter.show(text)}: ${violation}`, { hint });
    return undefined;
  }
  const held = parameter.isStored ? storedValue(context, text) : text;
  if (held === undefined) return undefined;
  const value = parameter.valueOf(held);
  const type = memberType(parameter.type);
  const inAccount = type.startsWith("AWS::") ? lookUp(context.account, type) : undefined;
  const stranger = inAccount && [value as string].flat().find((id) => own(inAccount, id) === undefined);
  // Only a warning, because a context may list no more of the account than its rules need.
  if (stranger !== undefined)
    report(`names ${parameter.show(stranger)}, which the context's account lacks`, { severity: "warning" });
  return value;
}
