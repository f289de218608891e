import { childPath, describeValue, didYouMean, isList, isScalar, memberType, PARAMETER_TYPES } from "@stackloom/core";
import type { DeclaredParameter } from "../parameters/declared-parameter.ts";
import { requireForm, requireText } from "./keys.ts";
import type { Declaration, Survey } from "./survey.ts";

const TEXTS = ["Default", "Description", "AllowedPattern", "ConstraintDescription", "NoEcho"];
const BOUNDS = ["MinLength", "MaxLength", "MinValue", "MaxValue"] as const;
const FORM = { required: ["Type"], optional: [...TEXTS, ...BOUNDS, "AllowedValues"] };

export function surveyParameter(survey: Survey, { logicalId, body, path }: Declaration): void {
  const subject = `The parameter ${logicalId}`;
  const definition = requireForm(survey, body, subject, path, FORM);
  const parameter = survey.names.parameters.get(logicalId) as DeclaredParameter | undefined;
  if (!definition || !parameter) return;
  const invalid = (key: string, message: string, hint?: string): void =>
    survey.report("invalid-parameter", childPath(path, key), message, hint);
  const { Type, AllowedValues, NoEcho, AllowedPattern } = definition;

  if (Type !== undefined && !PARAMETER_TYPES.includes(Type as string)) {
    const hint =
      didYouMean(parameter.type, PARAMETER_TYPES) ?? "Use String, Number, CommaDelimitedList or one of the AWS types.";
    // The service takes any name between the brackets, and checks values only for those that it documents.
    if (/^(List|AWS::SSM::Parameter::Value)<.+>$/.test(parameter.type))
      survey.warn("invalid-parameter", `${path}/Type`, `${subject} has the undocumented type ${Type}`, hint);
    else invalid("Type", `${subject} cannot have the type ${describeValue(Type)}`, hint);
  }
  for (const key of TEXTS) requireText(survey, definition[key], `The ${key} of ${logicalId}`, childPath(path, key));
  if (isScalar(NoEcho) && !/^(true|false)$/i.test(String(NoEcho)))
    invalid("NoEcho", `NoEcho of ${logicalId} must be true or false`);
  if (AllowedValues !== undefined && !(isList(AllowedValues) && AllowedValues.every(isScalar))) {
    invalid("AllowedValues", `AllowedValues of ${logicalId} must be a list of literal values`);
  }
  if (isScalar(AllowedPattern) && !parameter.pattern) {
    survey.warn(
      "invalid-parameter",
      `${path}/AllowedPattern`,
      `AllowedPattern of ${logicalId} is malformed, or too unusual to be checked offline`,
    );
  }

  for (const key of BOUNDS) {
    if (definition[key] === undefined) continue;
    if (parameter.bound(key) === undefined) invalid(key, `${key} of ${logicalId} must be a number`);
    else if (key.endsWith("Value") !== (memberType(parameter.type) === "Number")) {
      survey.warn(
        "invalid-parameter",
        childPath(path, key),
        `${key} does not apply to ${logicalId}, whose type is ${parameter.type}`,
      );
    }
  }
  for (const [least, most] of [
    ["MinLength", "MaxLength"],
    ["MinValue", "MaxValue"],
  ] as const) {
    if ((parameter.bound(least) ?? Number.NaN) > (parameter.bound(most) ?? Number.NaN))
      invalid(least, `${least} of ${logicalId} is greater than its ${most}`);
  }

  // The service fills in a dynamic reference before it applies the constraints.
  if (parameter.default === undefined || parameter.default.includes("{{resolve:")) return;
  const violation = parameter.violation(parameter.default);
  if (!violation) return;
  const message = `The default of ${logicalId} cannot be ${parameter.show(parameter.default)}: ${violation}`;
  // Such a number has to be passed, and the service is not known to refuse the template for that.
  const isBlank = parameter.default === "" && memberType(parameter.type) === "Number";
  survey[isBlank ? "warn" : "report"]("invalid-parameter-value", `${path}/Default`, message);
}
