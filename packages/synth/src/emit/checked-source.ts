import { asMap, type Input, type Source, toSource, toValue } from "@stackloom/core";

/** The input of `caller`, fit to print. A plain object may hold what JSON cannot, such as `NaN`, and that is refused. */
export function toCheckedSource(caller: (input: Input) => unknown, input: Input): Source {
  const source = toSource(input);
  return source === input ? source : toSource(asMap(toValue(caller, input)));
}
