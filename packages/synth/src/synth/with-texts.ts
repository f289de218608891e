import { childPath, type Document, isList, isMap, type Path, type Value } from "@stackloom/core";

/** A copy of a document with the strings at some paths replaced. Only what holds one of them is copied, and once. */
export function withTexts(document: Document, texts: ReadonlyMap<Path, string>): Document {
  const holders = new Set<Path>();
  for (const path of texts.keys()) {
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) holders.add(path.slice(0, end));
  }

  function replaced(value: Value, path: Path): Value {
    if (typeof value === "string") return texts.get(path) ?? value;
    if (!holders.has(path)) return value;
    if (isList(value)) return value.map((item, index) => replaced(item, childPath(path, index)));
    if (!isMap(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, replaced(item, childPath(path, key))]));
  }

  return replaced(document, "") as Document;
}
