import { childPath, type Value } from "@stackloom/core";
import { UNKNOWN } from "./fault.ts";
import { type Handler, NO_VALUE, textOf, textsOf } from "./handler.ts";

export const condition: Handler = ([name], evaluator) => {
  const value = typeof name === "string" ? evaluator.condition(name) : undefined;
  return typeof value === "boolean" ? value : UNKNOWN;
};

/** `Fn::If`. Only the chosen branch is evaluated, so the other may name a resource that is switched off. */
export const choose: Handler = (operands, evaluator, path) => {
  const [name] = operands;
  const branch = (index: 1 | 2): Value | undefined =>
    evaluator.evaluate(operands[index] as Value, childPath(childPath(path, "Fn::If"), index));
  const holds = typeof name === "string" ? evaluator.condition(name) : undefined;
  if (typeof holds === "boolean") return branch(holds ? 1 : 2);
  const branches = evaluator.tentatively(() => [branch(1) ?? NO_VALUE, branch(2) ?? NO_VALUE]);
  return evaluator.remain("Fn::If", Object.freeze([name as Value, ...branches]), path);
};

/** `Fn::And` or `Fn::Or`: one operand that is `decisive` settles it, however many others are unknown. */
function connective(name: string, decisive: boolean): Handler {
  return (operands, evaluator, path) => {
    if (operands.includes(decisive)) return decisive;
    const open = operands.filter((operand) => operand !== !decisive) as Value[];
    return open.length > 1 ? evaluator.remain(name, Object.freeze(open), path) : (open[0] ?? !decisive);
  };
}

export const and: Handler = connective("Fn::And", false);
export const or: Handler = connective("Fn::Or", true);
export const not: Handler = ([operand]) => (typeof operand === "boolean" ? !operand : UNKNOWN);

// What the service makes of `AWS::NoValue` here is not documented. Templates use it to mean the empty string.
export const equals: Handler = ([a = "", b = ""]) => {
  const [left, right] = [textOf(a), textOf(b)];
  return left === undefined || right === undefined ? UNKNOWN : left === right;
};

export const contains: Handler = ([list, value]) => {
  const text = textOf(value);
  return text === undefined ? UNKNOWN : (textsOf(list)?.includes(text) ?? UNKNOWN);
};

export const eachMemberEquals: Handler = ([list, value]) => {
  const text = textOf(value);
  return text === undefined ? UNKNOWN : (textsOf(list)?.every((member) => member === text) ?? UNKNOWN);
};

export const eachMemberIn: Handler = ([list, allowed]) => {
  const texts = textsOf(allowed);
  return texts === undefined ? UNKNOWN : (textsOf(list)?.every((member) => texts.includes(member)) ?? UNKNOWN);
};
