import { type Context, childPath, didYouMean, type Finding, lookUp, type Value } from "@stackloom/core";
import type { DeclaredParameters } from "./declared-parameter.ts";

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
    const supplied = lookUp(context.parameters, name);
    const text = supplied === undefined ? parameter.default : [supplied].flat().join(",");
    if (text === undefined) continue;
    const violation = parameter.violation(text);
    const value = violation ? undefined : parameter.isStored ? storedValue(context, text) : text;
    if (value !== undefined) values.set(name, parameter.valueOf(value));
    // A bad default is a fault of the template, and the survey reports it.
    if (!violation || supplied === undefined) continue;
    faults.push({
      code: "invalid-parameter-value",
      message: `The parameter ${name} cannot be ${parameter.show(text)}: ${violation}`,
      path: childPath("/Parameters", name),
      hint: parameter.isSecret ? undefined : didYouMean(text, parameter.allowedValues ?? []),
    });
  }
  return { values, faults };
}

/** A Parameter Store value. Where the context does not tell versions apart, its one value answers for all. */
export function storedValue({ ssm }: Context, key: string): string | undefined {
  const value = lookUp(ssm, key) ?? (/:\d+$/.test(key) ? lookUp(ssm, key.replace(/:\d+$/, "")) : undefined);
  return value === undefined ? undefined : String(value);
}
