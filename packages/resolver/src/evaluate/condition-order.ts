import { dependencyGroups, isList, isMap, operandOf, own, testName, type Value, type ValueMap } from "@stackloom/core";

/** A condition and those that it reads, each after all that it reads. A chain of them then needs no deep recursion. */
export function inEvaluationOrder(name: string, definitions: ValueMap, isDone: (name: string) => boolean): string[] {
  const pendingReads = (reader: string): string[] =>
    conditionsIn(own(definitions, reader), []).filter((read) => !isDone(read));
  return dependencyGroups([name], pendingReads).flat();
}

function conditionsIn(value: Value | undefined, found: string[]): string[] {
  if (!isList(value) && !isMap(value)) return found;
  const branches = operandOf(value, "Fn::If");
  const name = testName(value) === "Condition" ? (value as ValueMap).Condition : isList(branches) && branches[0];
  if (typeof name === "string") found.push(name);
  for (const inner of Object.values(value)) conditionsIn(inner, found);
  return found;
}
