import { takesScalar } from "@stackloom/aws";
import { describeValue, ExactNumber, listOf, type ScalarValue } from "@stackloom/core";
import { alternatives, type Wanted } from "./slot.ts";

/** One member of the `T` in an `Expr<T>`: free text, a free number, a list of scalars, or one known value. */
export type Member = "text" | "numeric" | "list" | { readonly literal: ScalarValue };

/** The type of an expression. With no members it is `Expr<never>`, which fits wherever a function may stand. */
export type Yield = readonly Member[] | "opaque" | "test" | "no value";

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?$/i;
const DYNAMIC = /\{\{resolve:.*\}\}/;
const BOOLEAN = /^([Tt]rue|[Ff]alse)$/;

/** True where the compiler takes a value for one of `allowed`. To it, `exactNumber` gives just any number. */
export function spellsOneOf(value: ScalarValue, allowed: readonly ScalarValue[]): boolean {
  return !(value instanceof ExactNumber) && allowed.some((other) => String(other) === String(value));
}

export function literalFits(value: ScalarValue, wanted: Wanted): boolean {
  return alternatives(wanted).some((shape) =>
    shape === "local-path" ? typeof value === "string" : memberFits({ literal: value }, shape),
  );
}

export function yieldFits(yields: Yield, wanted: Wanted): boolean {
  if (wanted === "anything") return true;
  if (yields === "test" || wanted === "test") return yields === wanted;
  if (typeof yields === "string") return true;
  const members = yields.length > 0 ? [yields] : [["text" as const], ["list" as const]];
  return alternatives(wanted).some((shape) => members.some((all) => all.every((member) => memberFits(member, shape))));
}

/** True where at least one of the values that an expression can yield fits. */
export function partlyFits(yields: Yield, wanted: Wanted): boolean {
  return typeof yields !== "string" && yields.some((member) => yieldFits([member], wanted));
}

function memberFits(member: Member, shape: Wanted): boolean {
  if (shape === "json" || shape === "anything") return true;
  if (member === "list") return typeof shape === "object" && "list" in shape && takesScalar(shape.list);
  if (shape === "string") return true;
  if (typeof member === "object" && DYNAMIC.test(String(member.literal))) return memberFits("text", shape);
  if (shape === "integer" || shape === "number") {
    return (
      typeof member === "string" ||
      typeof member.literal === "number" ||
      member.literal instanceof ExactNumber ||
      NUMBER.test(String(member.literal))
    );
  }
  if (shape === "boolean") return typeof member === "string" ? member === "text" : BOOLEAN.test(String(member.literal));
  if (typeof shape === "string" || !("enum" in shape)) return false;
  return typeof member === "string" || spellsOneOf(member.literal, shape.enum);
}

/** The values that an expression can yield, if the compiler knows them all. */
export function knownValues(yields: Yield): ScalarValue[] | undefined {
  if (typeof yields === "string" || yields.length === 0) return undefined;
  const values = yields.flatMap((member) => (typeof member === "string" ? [] : [member.literal]));
  return values.length === yields.length ? values : undefined;
}

export function describeYield(yields: Yield): string {
  if (typeof yields === "string") return yields === "test" ? "a condition" : "a value";
  const words = { text: "text", numeric: "a number", list: "a list" };
  const members = yields.map((member) => (typeof member === "string" ? words[member] : describeValue(member.literal)));
  return listOf([...new Set(members)], "or") || "a value";
}

const WANTED: Readonly<Record<Wanted & string, string>> = {
  string: "text",
  integer: "a number",
  number: "a number",
  boolean: "true or false",
  json: "a value",
  object: "a map",
  policy: "a policy document",
  "local-path": "a path",
  test: "a condition",
  anything: "a value",
};

export function describeWanted(wanted: Wanted): string {
  const choices = alternatives(wanted).flatMap((shape) => {
    if (typeof shape === "string") return [WANTED[shape]];
    if ("enum" in shape) return shape.enum.map(describeValue);
    return ["list" in shape ? "a list" : "a map"];
  });
  return listOf([...new Set(choices)], "or");
}
