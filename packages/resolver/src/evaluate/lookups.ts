import {
  asMap,
  childPath,
  didYouMean,
  isList,
  isMap,
  isScalar,
  lookUp,
  memberType,
  own,
  TRANSFORM,
  type Value,
  type ValueMap,
} from "@stackloom/core";
import { PSEUDO_VALUES } from "../parameters/pseudo-parameters.ts";
import type { Evaluator } from "./evaluator.ts";
import { Fault, UNKNOWN } from "./fault.ts";
import { type Handler, NO_VALUE, type Result, textOf, textsOf } from "./handler.ts";

/** What the context says. A list is copied, so that the result does not change when the caller's list does. */
function answer(value: Value | undefined): Result {
  return isList(value) ? Object.freeze([...value]) : (value ?? UNKNOWN);
}

export const ref: Handler = ([target], evaluator) => {
  const name = textOf(target);
  if (name === undefined) return UNKNOWN;
  if (name === "AWS::NoValue") return undefined;
  const { parameters, context } = evaluator.environment;
  if (parameters.has(name)) return evaluator.parameter(name) ?? UNKNOWN;
  const pseudo = own(PSEUDO_VALUES, name);
  return pseudo ? answer(pseudo(context)) : resourceValue(evaluator, "Ref", name, "Ref");
};

export const getAtt: Handler = ([target, attribute], evaluator) => {
  const name = textOf(target);
  return name === undefined ? UNKNOWN : resourceValue(evaluator, "Fn::GetAtt", name, textOf(attribute));
};

function resourceValue(evaluator: Evaluator, via: string, logicalId: string, attribute: string | undefined): Result {
  const { document, context } = evaluator.environment;
  const resources = asMap(document.Resources);
  const resource = own(resources, logicalId);
  // The survey finds names that are written out; one that is computed can only be checked here.
  if (resource === undefined && evaluator.environment.mayBeGenerated?.("Resources", logicalId) === false) {
    const shown = evaluator.handlesSecret ? evaluator.show(logicalId) : logicalId;
    throw new Fault(
      "undeclared-name",
      `${via} refers to ${shown}, which is not declared`,
      hint(evaluator, logicalId, resources),
    );
  }
  const absence = evaluator.absenceOf(via, logicalId);
  if (absence) throw absence;
  return attribute === undefined ? UNKNOWN : answer(lookUp(lookUp(context.resources, logicalId), attribute));
}

export const findInMap: Handler = ([mapName, topKey, secondKey, options], evaluator, path) => {
  const otherwise = (): Value | undefined =>
    evaluator.evaluate(asMap(options).DefaultValue ?? null, `${path}/Fn::FindInMap/3/DefaultValue`);
  const keys = [mapName, topKey, secondKey] as Value[];
  let found: Value = asMap(evaluator.environment.document.Mappings);

  for (const [level, key] of keys.entries()) {
    const text = textOf(key);
    if (text === undefined || !isMap(found)) break;
    const next: Value | undefined = own(found, text);
    if (next !== undefined) {
      found = next;
      if (level === 2 && (isScalar(found) || textsOf(found))) return found;
      continue;
    }
    const isGenerated = level === 0 ? evaluator.environment.mayBeGenerated?.("Mappings", text) : TRANSFORM in found;
    if (isGenerated) break;
    if (options !== undefined) return otherwise();
    const lacking = level === 0 ? "there is no mapping" : `${mapName} has no key`;
    const under = level === 2 ? ` under ${evaluator.show(textOf(topKey))}` : "";
    const message = `Fn::FindInMap fails: ${lacking} ${evaluator.show(text)}${under}`;
    throw new Fault(level === 0 ? "undeclared-name" : "missing-mapping-key", message, hint(evaluator, text, found));
  }
  if (options === undefined) return UNKNOWN;
  const DefaultValue = evaluator.tentatively(otherwise) ?? NO_VALUE;
  return evaluator.remain("Fn::FindInMap", Object.freeze([...keys, { DefaultValue }]), path);
};

function hint(evaluator: Evaluator, name: string, choices: ValueMap): string | undefined {
  return evaluator.handlesSecret ? undefined : didYouMean(name, Object.keys(choices));
}

export const getAZs: Handler = ([given], { environment: { context } }) => {
  const region = given === "" ? context.availabilityZones && context.region : textOf(given);
  return region === undefined ? UNKNOWN : answer(lookUp(context.availabilityZones, region));
};

export const importValue: Handler = ([given], { environment: { context } }) => {
  const name = textOf(given);
  return name === undefined ? UNKNOWN : answer(lookUp(context.exports, name));
};

export const getStackOutput: Handler = ([given], evaluator, path) => {
  const { context } = evaluator.environment;
  const fields = asMap(evaluator.evaluate(given as Value, childPath(path, "Fn::GetStackOutput")));
  const [stack, output, region] = [fields.StackName, fields.OutputName, fields.Region ?? ""].map(textOf);
  if (context.stackOutputs && stack !== undefined && output !== undefined && region !== undefined) {
    const isLocal = region === "" || region === context.region;
    const where = region || context.region;
    const outputs =
      (where === undefined ? undefined : lookUp(context.stackOutputs, `${where}/${stack}`)) ??
      (isLocal ? lookUp(context.stackOutputs, stack) : undefined);
    const value = lookUp(outputs, output);
    if (value !== undefined) return value;
  }
  return evaluator.remain("Fn::GetStackOutput", fields, path);
};

export const refAll: Handler = ([type], { environment: { context } }) => {
  const everything = lookUp(context.account, String(type));
  return everything ? Object.keys(everything) : UNKNOWN;
};

export const attributeOfAll: Handler = ([type, attribute], { environment: { context } }) => {
  const everything = lookUp(context.account, String(type));
  return allKnown(everything && Object.values(everything).map((attributes) => lookUp(attributes, String(attribute))));
};

export const attributeOfParameter: Handler = ([name, attribute], evaluator) => {
  const { parameters, context } = evaluator.environment;
  const everything = lookUp(context.account, memberType(parameters.get(String(name))?.type ?? ""));
  const value = everything && evaluator.parameter(String(name));
  const attributeOf = (id: Value): string | undefined => lookUp(own(everything, String(id)), String(attribute));
  if (value === undefined) return UNKNOWN;
  return isList(value) ? allKnown(value.map(attributeOf)) : (attributeOf(value) ?? UNKNOWN);
};

function allKnown(values: (string | undefined)[] | undefined): Result {
  return values?.every((value) => value !== undefined) ? values : UNKNOWN;
}
