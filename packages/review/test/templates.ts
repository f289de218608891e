// Small templates, and the answers of `diff` in a form that is short to write down.
import { diff } from "@stackloom/review";
import { showOutcome, showWhen } from "../src/report/wording.ts";

const declaring =
  (Type) =>
  (Properties = {}, attributes = {}) => ({ Type, ...attributes, Properties });

export const resource = (type, properties = {}, attributes = {}) => declaring(type)(properties, attributes);
export const bucket = declaring("AWS::S3::Bucket");
export const topic = declaring("AWS::SNS::Topic");
export const queue = declaring("AWS::SQS::Queue");
export const note = (Value, attributes = {}) => resource("AWS::SSM::Parameter", { Type: "String", Value }, attributes);

export const ref = (name) => ({ Ref: name });
export const sub = (text) => ({ "Fn::Sub": text });
export const getAtt = (...names) => ({ "Fn::GetAtt": names });
export const when = (...operands) => ({ "Fn::If": operands });
export const equals = (name, value) => ({ "Fn::Equals": [ref(name), value] });
export const not = (test) => ({ "Fn::Not": [test] });
export const NO_VALUE = ref("AWS::NoValue");

export const choice = (...AllowedValues) => ({ Type: "String", AllowedValues });
export const TEXT = { Type: "String" };

/** A template with the parameter Env, which has no default, and the condition IsProd. */
export const stack = (Resources, { Parameters = {}, Conditions = {}, ...rest } = {}) => ({
  Parameters: { Env: choice("dev", "test", "prod"), ...Parameters },
  Conditions: { IsProd: equals("Env", "prod"), ...Conditions },
  ...rest,
  Resources,
});

/** By logical id, the outcomes in words. */
export function outcomes(old, current, context = {}) {
  const words = (outcome) => `${showOutcome(outcome)} ${showWhen(outcome.when)}`.trim();
  return Object.fromEntries(
    diff(old, current, context).changes.map((change) => [
      change.logicalId,
      [change, ...(change.otherwise ?? [])].map(words).join("; "),
    ]),
  );
}

/** The change of a single resource, which is named It. */
export const changeOf = (old, current, sections = {}) =>
  diff(stack({ It: old }, sections), stack({ It: current }, sections)).changes[0];
