import { isPlain } from "../authoring/intake.ts";
import { type Declared, originOf } from "../authoring/origin.ts";
import { put } from "../model/document.ts";
import { EXPORTED, type Exported } from "./output.ts";

/**
 * What a template keeps of its recipe's result: a frozen copy of the arrays and plain objects, since extensions share
 * them. An output whose export was renamed gets the handle that knows the new name; the base keeps the old one.
 */
export function keptHandles(result: unknown, exports: ReadonlyMap<Declared, object>): unknown {
  const copies = new Map<object, object>();

  function keep(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    if (EXPORTED in value) return exports.get((value[EXPORTED] as Exported).output) ?? value;
    if (originOf(value) || !(Array.isArray(value) || isPlain(value))) return value;
    if (!copies.has(value)) copies.set(value, Array.isArray(value) ? [] : {});
    return copies.get(value);
  }

  const kept = keep(result);
  for (const [original, copy] of copies) {
    for (const [key, value] of Object.entries(original)) put(copy as Record<string, unknown>, key, keep(value));
    Object.freeze(copy);
  }
  return kept;
}
