import { type Document, ExactNumber, isList, isMap, type Value } from "@stackloom/core";

/**
 * A document from another copy of the library, as when a global stackloom runs a project that has its own. Such a
 * document is plain data, except that its exact numbers belong to the other copy's class and would pass for maps.
 */
export function adopted(document: Document): Document {
  return adopt(document) as Document;
}

function adopt(value: Value): Value {
  if (isList(value)) return value.map(adopt);
  if (!isMap(value)) return value;
  if (Object.getPrototypeOf(value) !== Object.prototype) return new ExactNumber(String(value.text));
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, adopt(member)]));
}
