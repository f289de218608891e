import { asMap, type Document, isList, isMap, isPlainMap, own, type Value } from "@stackloom/core";

/** Folds the `Globals` of the Serverless transform into the resources that they reach, so that a change shows there. */
export function withGlobals(document: Document): Document {
  if (!isMap(document.Globals)) return document;
  const resources = Object.entries(asMap(document.Resources)).map(([logicalId, resource]) => {
    const { Type, Properties = {}, IgnoreGlobals = [] } = asMap(resource);
    const globals = own(asMap(document.Globals), /^AWS::Serverless::(\w+)$/.exec(String(Type))?.[1] ?? "");
    if (globals === undefined || !isList(IgnoreGlobals)) return [logicalId, resource];
    const applied = Object.entries(asMap(globals)).filter(([name]) => !IgnoreGlobals.includes(name));
    return [logicalId, { ...asMap(resource), Properties: merge(Object.fromEntries(applied), Properties ?? {}) }];
  });
  return { ...document, Resources: Object.fromEntries(resources) };
}

/** The transform merges maps, joins lists, and otherwise prefers the resource's own value. */
function merge(global: Value | undefined, local: Value): Value {
  if (isList(global) && isList(local)) return [...global, ...local];
  if (!isPlainMap(global) || !isPlainMap(local)) return local;
  const merged = Object.entries(local).map(([key, value]) => [key, merge(own(global, key), value)]);
  return { ...global, ...Object.fromEntries(merged) };
}
