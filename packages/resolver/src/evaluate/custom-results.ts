import { isList, isMap, isScalar, MAX_DEPTH, type Value } from "@stackloom/core";

/** What a caller's handler returned. A promise or a class instance would otherwise pass for an empty map. */
export function requireJson(result: unknown, depth = 0): Value {
  if (result instanceof Promise) {
    result.catch(() => {});
    throw new Error("its handler cannot be async");
  }
  if (depth > MAX_DEPTH) throw new Error(`its handler returned a value that nests more than ${MAX_DEPTH} deep`);
  if (result === null || (isScalar(result) && (typeof result !== "number" || Number.isFinite(result)))) return result;
  const kind = Object.prototype.toString.call(result).slice(8, -1);
  if (!isList(result) && !(isMap(result) && kind === "Object"))
    throw new Error(
      `its handler returned ${typeof result === "number" ? result : kind.toLowerCase()}, which is not JSON`,
    );
  for (const member of Object.values(result)) requireJson(member, depth + 1);
  return result;
}
