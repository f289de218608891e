// What the service refuses in resources and outputs, and only their resolved values show.
import {
  asList,
  asMap,
  childPath,
  conversionHint,
  describeValue,
  type Finding,
  isList,
  isMap,
  isScalar,
  type Path,
  POLICY_VALUES,
  suggest,
  type Value,
  type ValueMap,
} from "@stackloom/core";
import type { Evaluator } from "./evaluate/evaluator.ts";
import { Fault } from "./evaluate/fault.ts";
import { isUnknown, textOf } from "./evaluate/handler.ts";

export type ResolvedCheck = (resolved: ValueMap, written: ValueMap, path: Path, evaluator: Evaluator) => void;

export const checkResource: ResolvedCheck = (resource, written, path, evaluator) => {
  for (const target of asList(resource.DependsOn)) {
    const absence = typeof target === "string" && evaluator.absenceOf("DependsOn", target);
    if (absence) evaluator.record(absence, `${path}/DependsOn`);
  }
  for (const [key, choices] of Object.entries(POLICY_VALUES)) {
    const policy = textOf(resource[key]);
    if (policy === undefined || choices.includes(policy)) continue;
    // A computed value may come from a NoEcho parameter.
    const shown = isScalar(written[key]) ? describeValue(policy) : "what this yields";
    const fault = new Fault("invalid-resource-attribute", `${key} cannot be ${shown}`, suggest(policy, choices));
    evaluator.record(fault, `${path}/${key}`);
  }
};

export const checkOutput: ResolvedCheck = ({ Value: value }, written, path, evaluator) => {
  if (!isUnknown(written.Value) || !(isList(value) || (isMap(value) && !isUnknown(value)))) return;
  const hint = conversionHint(isList(value) ? "list" : "map", "scalar");
  const message = `An output takes a string, not ${describeValue(value)}`;
  evaluator.record(new Fault("wrong-type", message, hint), `${path}/Value`);
};

/** The outputs that are sure to exist and that export a name which an earlier one exports. */
export function duplicateExports(outputs: Value): Finding[] {
  const exporters = new Map<string, string>();
  return Object.entries(asMap(outputs)).flatMap(([logicalId, output]): Finding[] => {
    const { Condition, Export } = asMap(output);
    const name = Condition === undefined ? textOf(asMap(Export).Name) : undefined;
    if (name === undefined) return [];
    const first = exporters.get(name) ?? logicalId;
    exporters.set(name, first);
    const path = `${childPath("/Outputs", logicalId)}/Export/Name`;
    const message = `The outputs ${first} and ${logicalId} export the same name`;
    return first === logicalId ? [] : [{ code: "duplicate-export", path, message }];
  });
}
