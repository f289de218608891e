import { asList, countOf, isList, operandOf } from "@stackloom/core";
import { subnets } from "./cidr.ts";
import { Fault, UNKNOWN } from "./fault.ts";
import { type Handler, mayVanish, textOf, wholeNumber } from "./handler.ts";

export const select: Handler = ([position, list], evaluator) => {
  const index = wholeNumber(position, "The index of Fn::Select", evaluator);
  if (index === undefined) return UNKNOWN;
  const shown = evaluator.show(index);
  if (index < 0) throw new Fault("select-out-of-range", `Fn::Select counts from 0, so it has no index ${shown}`);
  // How many subnets there are is known even if their block is not.
  const count = isList(list) ? list.length : Number(textOf(asList(operandOf(list, "Fn::Cidr"))[1]));
  if (index >= count) {
    throw new Fault(
      "select-out-of-range",
      `Fn::Select asks for index ${shown} of a list of ${countOf(count, "member")}`,
    );
  }
  if (!isList(list) || list.slice(0, index + 1).some(mayVanish)) return UNKNOWN;
  if (list[index] === null) throw new Fault("null-value", `Fn::Select picks null at index ${shown}`);
  return list[index];
};

export const length: Handler = ([list]) => (isList(list) && !list.some(mayVanish) ? list.length : UNKNOWN);

// What the service does without the third operand is not known, so such a call stays.
export const cidr: Handler = ([block, count, hostBits], evaluator) => {
  const text = textOf(block);
  const wanted = wholeNumber(count, "The count of Fn::Cidr", evaluator);
  const bits = wholeNumber(hostBits, "The host bits of Fn::Cidr", evaluator);
  if (wanted !== undefined && (wanted < 1 || wanted > 256)) {
    throw new Fault("invalid-function", `Fn::Cidr makes 1 to 256 subnets, not ${evaluator.show(wanted)}`);
  }
  if (text === undefined || wanted === undefined || bits === undefined || text.includes("{{resolve:")) return UNKNOWN;
  return Object.freeze(subnets(text, wanted, bits, evaluator.show(text)));
};
