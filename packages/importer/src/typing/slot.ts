import type { ResourceSchema, Shape } from "@stackloom/core";

/** As in core's types: what a function needs from the place where it stands. */
export type Need = "conditions" | "resources" | "rules";

/** `key` is a mapping's key or a list's index: like a condition, it cannot use a resource, but it takes `Fn.If`. */
export type Place = "value" | "condition" | "key" | "rule" | "anywhere";

const PROVIDED: Readonly<Record<Place, readonly Need[]>> = {
  value: ["conditions", "resources"],
  condition: ["conditions"],
  key: ["conditions"],
  rule: ["rules"],
  anywhere: ["conditions", "resources", "rules"],
};

export function provides(place: Place, need: Need): boolean {
  return PROVIDED[place].includes(need);
}

/** `test` is a condition function, and `anything` is what `unchecked` takes. */
export type Wanted = Shape | "test" | "anything";

/** The type that the compiler will expect of a value. The importer cannot run the compiler, so it works this out. */
export interface Slot {
  readonly shape: Wanted;
  readonly place: Place;
  /** Whether `AWS.NoValue` may stand here, or only in a branch of `Fn.If` that does. */
  readonly optional?: boolean | "in a branch";
  /** Directly inside `Fn.If`, where a parameter need only fit for some of its values. */
  readonly isBranch?: boolean;
  /** What the names of structs in `shape` stand for. */
  readonly schema?: Pick<ResourceSchema, "types" | "openProperties">;
}

export const ANYTHING: Slot = { shape: "anything", place: "anywhere", optional: true };
export const JSON_VALUE: Slot = { shape: "json", place: "value", optional: true };
export const TEXT: Slot = { shape: "string", place: "value" };

/** The slot of an operand of a function that passes on what its operands need. */
export function operandSlot({ place }: Slot, shape: Wanted): Slot {
  return { shape, place: place === "key" ? "condition" : place };
}

/** The members of a union, or the one shape. */
export function alternatives(shape: Wanted): readonly Wanted[] {
  return typeof shape === "object" && "anyOf" in shape ? shape.anyOf : [shape];
}
