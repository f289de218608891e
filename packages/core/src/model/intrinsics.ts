import { isList, isMap, type Value, type ValueMap } from "./document.ts";

/** The kinds of place in a template, which differ in the functions that they allow. */
export type Place =
  /** Resource properties and metadata, and output values. */
  | "value"
  /** `DeletionPolicy` and `UpdateReplacePolicy`. */
  | "policy"
  /** The name of an export or an import, which must be known before any resource exists. */
  | "name"
  | "condition"
  | "rule";

/** What a function takes in one position. */
export type Operand =
  /** Text written out, never computed. */
  | "literal"
  | "scalar"
  /** A list of scalars. */
  | "scalars"
  /** A list of anything. */
  | "list"
  | "map"
  /** A condition function. */
  | "test"
  /** Whatever the call itself has to yield. */
  | "result"
  | "any";

export interface Intrinsic {
  /** How a call is written, for messages. */
  readonly usage: string;
  /** One operand that stands alone, or the members of the operand list. */
  readonly operands: Operand | readonly Operand[];
  /** How many operands are required, where that is not all of them. */
  readonly fewest?: number;
  /** What a call yields; `any` where that depends on the operands. */
  readonly yields: "scalar" | "list" | "test" | "any";
  readonly places: readonly Place[];
  /** Provided by the `AWS::LanguageExtensions` transform. These have no short YAML tag. */
  readonly extension?: true;
}

export type IntrinsicName =
  | "Ref"
  | "Condition"
  | `Fn::${"Base64" | "Cidr" | "FindInMap" | "GetAtt" | "GetAZs" | "GetStackOutput" | "If" | "ImportValue"}`
  | `Fn::${"Join" | "Length" | "Select" | "Split" | "Sub" | "ToJsonString" | "And" | "Equals" | "Not" | "Or"}`
  | `Fn::${"Contains" | "EachMemberEquals" | "EachMemberIn" | "RefAll" | "ValueOf" | "ValueOfAll"}`;

const DEPLOYED: readonly Place[] = ["value"];
const COMPUTED: readonly Place[] = ["value", "policy", "name", "condition"];
const LOGICAL: readonly Place[] = ["condition", "rule"];
const RULES: readonly Place[] = ["rule"];
const TEN_TESTS: readonly Operand[] = Array(10).fill("test");

/**
 * Every function that yields a value. `Fn::Transform` and `Fn::ForEach::*` are not among them: they rewrite the map
 * that holds them, before anything is evaluated.
 */
// biome-ignore format: a table, one function a row
export const INTRINSICS: Readonly<Record<IntrinsicName, Intrinsic>> = {
  Ref: { usage: "a name", operands: "scalar", yields: "any", places: [...COMPUTED, "rule"] },
  Condition: { usage: "the name of a condition", operands: "literal", yields: "test", places: ["condition"] },
  "Fn::Base64": { usage: "a string", operands: "scalar", yields: "scalar", places: COMPUTED },
  "Fn::Cidr": { usage: "[block, count, host bits]", operands: ["scalar", "scalar", "scalar"], fewest: 2, yields: "list", places: COMPUTED },
  "Fn::FindInMap": { usage: "[mapping, top key, second key] and optionally {DefaultValue: value}", operands: ["scalar", "scalar", "scalar", "map"], fewest: 3, yields: "any", places: COMPUTED },
  "Fn::GetAtt": { usage: "[resource, attribute] or Resource.Attribute", operands: ["scalar", "scalar"], yields: "any", places: DEPLOYED },
  "Fn::GetAZs": { usage: 'a region, or "" for that of the stack', operands: "scalar", yields: "list", places: DEPLOYED },
  "Fn::GetStackOutput": { usage: "{StackName, OutputName} and optionally Region and RoleArn", operands: "map", yields: "scalar", places: DEPLOYED },
  "Fn::If": { usage: "[condition name, value if true, value if false]", operands: ["literal", "result", "result"], yields: "any", places: COMPUTED },
  "Fn::ImportValue": { usage: "the name of an export", operands: "scalar", yields: "scalar", places: DEPLOYED },
  "Fn::Join": { usage: "[delimiter, list]", operands: ["literal", "scalars"], yields: "scalar", places: COMPUTED },
  "Fn::Length": { usage: "a list", operands: "list", yields: "scalar", places: COMPUTED, extension: true },
  "Fn::Select": { usage: "[index, list]", operands: ["scalar", "list"], yields: "any", places: COMPUTED },
  "Fn::Split": { usage: "[delimiter, string]", operands: ["literal", "scalar"], yields: "list", places: COMPUTED },
  "Fn::Sub": { usage: "text, or [text, variables]", operands: ["literal", "map"], yields: "scalar", places: COMPUTED },
  "Fn::ToJsonString": { usage: "a map or a list", operands: "any", yields: "scalar", places: COMPUTED, extension: true },
  "Fn::And": { usage: "a list of 2 to 10 conditions", operands: TEN_TESTS, fewest: 2, yields: "test", places: LOGICAL },
  "Fn::Equals": { usage: "a list of exactly two values", operands: ["scalar", "scalar"], yields: "test", places: LOGICAL },
  "Fn::Not": { usage: "a list of exactly one condition", operands: ["test"], yields: "test", places: LOGICAL },
  "Fn::Or": { usage: "a list of 2 to 10 conditions", operands: TEN_TESTS, fewest: 2, yields: "test", places: LOGICAL },
  "Fn::Contains": { usage: "[list, string]", operands: ["scalars", "scalar"], yields: "test", places: RULES },
  "Fn::EachMemberEquals": { usage: "[list, string]", operands: ["scalars", "scalar"], yields: "test", places: RULES },
  "Fn::EachMemberIn": { usage: "[list, allowed values]", operands: ["scalars", "scalars"], yields: "test", places: RULES },
  "Fn::RefAll": { usage: "an AWS parameter type", operands: "literal", yields: "list", places: RULES },
  "Fn::ValueOf": { usage: "[parameter name, attribute]", operands: ["literal", "literal"], yields: "any", places: RULES },
  "Fn::ValueOfAll": { usage: "[AWS parameter type, attribute]", operands: ["literal", "literal"], yields: "list", places: RULES },
};

export const FOR_EACH = "Fn::ForEach::";
export const TRANSFORM = "Fn::Transform";
export const INCLUDE = "AWS::Include";
export const LANGUAGE_EXTENSIONS = "AWS::LanguageExtensions";
export const SERVERLESS = "AWS::Serverless-2016-10-31";

export function isIntrinsic(name: string): name is IntrinsicName {
  return Object.hasOwn(INTRINSICS, name);
}

/** True for the keys that stand for entries yet to be generated. They may have siblings. */
export function isGenerator(key: string): boolean {
  // Every key of every walk comes through here, and few get past the first letter.
  return key[0] === "F" && (key === TRANSFORM || key.startsWith(FOR_EACH));
}

/**
 * The function that a value calls, if it is a call: a map whose only key is `Ref` or `Fn::*`. `{Condition: name}` is a
 * call only where a condition is expected; see {@link testName}.
 */
export function callName(value: Value | undefined): string | undefined {
  // Not isMap, since every walk comes through here for every value. An exact number's key fails the test below.
  if (typeof value !== "object" || isList(value)) return undefined;
  let name: string | undefined;
  for (const key in value) {
    if (name !== undefined || !(key === "Ref" || key.startsWith("Fn::"))) return undefined;
    name = key;
  }
  return name;
}

/** True for a map that is not a call. */
export function isPlainMap(value: Value | undefined): value is ValueMap {
  return isMap(value) && callName(value) === undefined;
}

/** The function that a value calls where a condition is expected. */
export function testName(value: Value | undefined): string | undefined {
  const isReference = isMap(value) && Object.hasOwn(value, "Condition") && Object.keys(value).length === 1;
  return isReference ? "Condition" : callName(value);
}

/** The operand of a call to `name`, if the value is one. */
export function operandOf(value: Value | undefined, name: string): Value | undefined {
  if (typeof value !== "object" || value === null || !(name in value)) return undefined;
  return callName(value) === name ? (value as ValueMap)[name] : undefined;
}

export function isNoValue(value: Value | undefined): boolean {
  return operandOf(value, "Ref") === "AWS::NoValue";
}

/** `Db.Endpoint.Address` as the resource and its attribute: only the first dot separates. */
export function splitAttribute(text: string): [logicalId: string, attribute?: string] {
  const dot = text.indexOf(".");
  return dot < 0 ? [text] : [text.slice(0, dot), text.slice(dot + 1)];
}

/** What `${name}` means in `Fn::Sub`, where no variable has that name. */
export function referenceTo(name: string): Value {
  const [logicalId, attribute] = splitAttribute(name);
  return attribute === undefined ? { Ref: name } : { "Fn::GetAtt": [logicalId, attribute] };
}

/** The operands of a call as a list, whichever of its spellings was used. */
export function operandList(name: IntrinsicName, operand: Value): readonly Value[] | undefined {
  if (typeof INTRINSICS[name].operands === "string") return [operand];
  if (isList(operand)) return operand;
  if (typeof operand !== "string") return undefined;
  if (name === "Fn::Sub") return [operand, {}];
  return name === "Fn::GetAtt" ? (splitAttribute(operand) as string[]) : undefined;
}
