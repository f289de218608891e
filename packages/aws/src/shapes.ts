import type { Shape } from "@stackloom/core";

/** True where a scalar is among the things that a shape takes. */
export function takesScalar(shape: Shape): boolean {
  if (typeof shape === "string") return shape !== "object" && shape !== "policy";
  return "enum" in shape || ("anyOf" in shape && shape.anyOf.some(takesScalar));
}
