import { callName, INTRINSICS, isIntrinsic, isList, isMap, testName, type Value, type ValueMap } from "@stackloom/core";

/** Which short tags a place allows. `!Condition` belongs to the Conditions section: elsewhere that key is data. */
export type Tags = "functions" | "conditions" | "none";

export interface Tagged {
  readonly tag: string;
  readonly operand: Value;
}

/** The short form of a call, if it has one that is legal and reads back as the same value. */
export function shortForm(value: Value, tags: Tags): Tagged | undefined {
  if (tags === "none") return undefined;
  const nameOf = tags === "conditions" ? testName : callName;
  const name = nameOf(value);
  if (name === undefined || !isIntrinsic(name) || INTRINSICS[name].extension) return undefined;
  const tag = name.startsWith("Fn::") ? `!${name.slice(4)}` : `!${name}`;
  const operand = (value as ValueMap)[name] as Value;
  if (name === "Fn::GetAtt") return isList(operand) ? { tag, operand: dotted(operand) ?? operand } : undefined;
  if (typeof operand === "string") return { tag, operand };
  // A tagged scalar is always text, and a node takes only one tag.
  const isCollection = isList(operand) || (isMap(operand) && nameOf(operand) === undefined);
  return isCollection && name.startsWith("Fn::") ? { tag, operand } : undefined;
}

/** The tags allowed below a map's key. */
export function tagsBelow(key: string, tags: Tags): Tags {
  return key === "Fn::GetStackOutput" || key === "!GetStackOutput" ? "none" : tags;
}

function dotted([logicalId, attribute, ...rest]: readonly Value[]): string | undefined {
  if (typeof logicalId !== "string" || typeof attribute !== "string" || rest.length > 0) return undefined;
  return logicalId.includes(".") ? undefined : `${logicalId}.${attribute}`;
}
