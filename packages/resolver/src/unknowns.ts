// What `strict` and `placeholders` do with the values that a context leaves unknown.
import {
  asMap,
  callName,
  childPath,
  type Finding,
  INTRINSICS,
  isGenerator,
  isIntrinsic,
  isList,
  isMap,
  isNoValue,
  isScalar,
  operandList,
  own,
  type Path,
  parseSubText,
  printJson,
  type Value,
} from "@stackloom/core";
import { SSM_REFERENCE } from "./evaluate/dynamic-references.ts";
import type { Evaluator } from "./evaluate/evaluator.ts";
import { isKnown } from "./evaluate/handler.ts";
import { referenceTo } from "./evaluate/strings.ts";

/** The key of the context that would answer a function. */
const ANSWERED_BY: Readonly<Record<string, string>> = {
  "Fn::GetAtt": "resources",
  "Fn::GetAZs": "region and availabilityZones",
  "Fn::GetStackOutput": "stackOutputs",
  "Fn::ImportValue": "exports",
  "Fn::RefAll": "account",
  "Fn::ValueOf": "account",
  "Fn::ValueOfAll": "account",
};

/** One finding for each innermost call that remains in a resolved value. */
export function findUnknowns(value: Value, path: Path, evaluator: Evaluator, found: Finding[]): void {
  const report = (what: string, at: Path, key?: string): void => {
    found.push({
      code: "unresolved-value",
      path: at,
      message: `${what} is not known`,
      hint: key && `Supply it in the context's ${key}.`,
    });
  };
  if (typeof value === "string")
    for (const [reference] of value.matchAll(SSM_REFERENCE)) report(reference, path, "ssm");
  if (isScalar(value) || value === null || isNoValue(value)) return;
  const at = evaluator.remaining.get(value) ?? path;
  const name = callName(value);
  const before = found.length;
  for (const [key, item] of Object.entries(value)) {
    if (isGenerator(key)) report(`What ${key} generates`, childPath(at, key));
    else findUnknowns(item, childPath(at, key), evaluator, found);
  }
  if (name === undefined || isGenerator(name)) return;
  const operand = asMap(value)[name] as Value;
  if (name === "Fn::Sub") {
    for (const part of subParts(operand)) if (!evaluator.remaining.has(part)) findUnknowns(part, at, evaluator, found);
  } else if (name === "Fn::If") report(`The condition ${isList(operand) ? operand[0] : ""} of Fn::If`, at);
  else if (name === "Ref" && typeof operand === "string") {
    const key = evaluator.environment.parameters.has(operand)
      ? "parameters"
      : operand.startsWith("AWS::")
        ? undefined
        : "resources";
    report(`The value of Ref ${operand}`, at, key);
  } else if (found.length === before && isKnown(operand))
    report(`The value of ${name} ${words(operand)}`, at, own(ANSWERED_BY, name));
}

/** A resolved value with marked text, such as `<Jobs.Arn>`, for each call that remains. An undecided `Fn::If` stays. */
export function withPlaceholders(value: Value, evaluator: Evaluator): Value {
  const name = callName(value);
  if (isList(value)) return Object.freeze(value.map((item) => withPlaceholders(item, evaluator)));
  if (!isMap(value) || isNoValue(value)) return value;
  if (name === undefined || name === "Fn::If" || !isIntrinsic(name)) {
    return Object.freeze(
      Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, isGenerator(key) ? item : withPlaceholders(item, evaluator)]),
      ),
    );
  }
  const yieldsList =
    INTRINSICS[name].yields === "list" ||
    value.Ref === "AWS::NotificationARNs" ||
    (typeof value.Ref === "string" && evaluator.environment.parameters.get(value.Ref)?.isList);
  return yieldsList ? Object.freeze([words(value)]) : words(value);
}

/** A value as one line of text, with each call in angle brackets. */
function words(value: Value): string {
  if (isList(value)) return value.map(words).join(", ");
  if (!isMap(value)) return String(value);
  const name = callName(value);
  if (name === undefined) return printJson(value, "");
  const operand = value[name] as Value;
  const [first = null, second = null] = isList(operand) ? operand : [operand];
  if (name === "Ref") return `<${words(operand)}>`;
  if (name === "Fn::GetAtt") return `<${[operand].flat().map(words).join(".")}>`;
  if (name === "Fn::Sub") return subParts(operand).map(words).join("");
  if (name === "Fn::Join" && isList(second)) return second.map(words).join(String(first));
  return `<${`${name} ${words(operand)}`.trim()}>`;
}

/** The text of a call to `Fn::Sub`, as literal text and the values between it. */
export function subParts(operand: Value): Value[] {
  const [text, variables] = operandList("Fn::Sub", operand) ?? [];
  if (typeof text !== "string") return [];
  return parseSubText(text).map((piece) =>
    typeof piece === "string" ? piece : (own(asMap(variables), piece.name) ?? referenceTo(piece.name)),
  );
}
