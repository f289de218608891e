// AWS::Include.
import { childPath, isMap, own, type Path, put, type Source, type Value, type ValueMap } from "@stackloom/core";
import { isUnknown } from "../evaluate/handler.ts";
import type { Expander } from "./expander.ts";
import { locateWritten, type Position } from "./position.ts";

/** The content of a local file, merged with the keys beside the include. Nothing is ever downloaded. */
export function include(
  expander: Expander,
  location: Value | undefined,
  siblings: ValueMap,
  at: Position,
): Value | undefined {
  if (typeof location !== "string") throw new Error("it needs Parameters.Location, as text");
  const read = expander.options.include;
  if (/^[a-z][a-z0-9]+:\/\//i.test(location) || !read) return undefined;
  const from = locateWritten(at.written)?.file ?? at.files.at(-1);
  const key = JSON.stringify([from, location]);
  const source: Source = expander.included.get(key) ?? read(location, from);
  expander.included.set(key, source);

  const file = source.locate("")?.file ?? location;
  const files = [...(at.files.length > 0 ? at.files : [expander.source.locate("")?.file]), file];
  if (files.indexOf(file) < files.length - 1)
    throw new Error(`the includes form a cycle: ${files.filter(Boolean).join(" -> ")}`);
  const written = { source, path: "" };
  const inside: Position = { ...at, written, files, depth: at.depth + 1, isGenerated: true, isMoved: true };
  const content = expander.visit(source.document, inside);
  if (Object.keys(siblings).length === 0) return content;
  if (!isMap(content) || isUnknown(content))
    throw new Error(`${location} must hold a map, to be merged with the keys beside the include`);

  // Which side wins a clash is not documented. At the top level, sections are combined.
  function merge(present: ValueMap, added: ValueMap, path: Path): ValueMap {
    const merged: Record<string, Value> = { ...present };
    for (const [key, value] of Object.entries(added)) {
      const other = own(present, key);
      const inner = childPath(path, key);
      if (path === "" && isMap(other) && isMap(value)) {
        for (const entry of Object.keys(value).map((name) => childPath(inner, name)))
          expander.origins.note(entry, expander.origins.of(entry));
        expander.origins.note(inner, { source: expander.source, path: inner });
        put(merged, key, merge(other, value, inner));
        continue;
      }
      put(merged, key, value);
      const clash = `${location} and the map that includes it both have ${key}; the included value is used`;
      if (other !== undefined) expander.fail(at, "duplicate-key", clash, "warning");
    }
    return Object.freeze(merged);
  }
  return merge(siblings, content, at.path);
}
