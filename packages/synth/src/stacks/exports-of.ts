import { asMap, type Input, isScalar, put, toSource } from "@stackloom/core";

/**
 * What a resolved template exports, as the `exports` of the next stack's context. An export is left out if its name,
 * its value or its condition is not known.
 *
 * @example
 * const exports = exportsOf(resolve(network, { resources: { Vpc: { Ref: "vpc-1" } } }).document);
 * resolve(service, { exports });
 */
export function exportsOf(resolved: Input): Record<string, string> {
  const exports: Record<string, string> = {};
  for (const output of Object.values(asMap(toSource(resolved).document.Outputs))) {
    const { Export, Value, Condition } = asMap(output);
    const { Name } = asMap(Export);
    if (Condition === undefined && isScalar(Name) && isScalar(Value)) put(exports, String(Name), String(Value));
  }
  return exports;
}
