import { ExactNumber } from "./exact-number.ts";

export type ScalarValue = string | number | boolean | ExactNumber;

/** Any part of a template, as CloudFormation's own JSON. */
export type Value = ScalarValue | null | readonly Value[] | ValueMap;

export interface ValueMap {
  readonly [key: string]: Value;
}

/** A whole template, as CloudFormation's own JSON. Nothing is promised of its shape until it has been validated. */
export type Document = ValueMap;

/** The top-level keys of a template, in the order in which they are written. */
export const SECTIONS = [
  "AWSTemplateFormatVersion",
  "Description",
  "Transform",
  "Metadata",
  "Parameters",
  "Rules",
  "Mappings",
  "Conditions",
  "Globals",
  "Hooks",
  "Resources",
  "Outputs",
] as const;

/** The sections whose entries have logical ids, each with the word for one entry. */
export const DECLARATION_KINDS = {
  Parameters: "parameter",
  Rules: "rule",
  Mappings: "mapping",
  Conditions: "condition",
  Resources: "resource",
  Outputs: "output",
} as const;

export type DeclarationSection = keyof typeof DECLARATION_KINDS;

/** How deeply values may nest. Every walk over a document recurses, and relies on this. */
export const MAX_DEPTH = 256;

/** How many values aliases, includes and `Fn::ForEach` may each add to a document. */
export const MAX_EXPANSION = 1_000_000;

export const NO_VALUES: ValueMap = Object.freeze({});

export function isList(value: unknown): value is readonly Value[] {
  return Array.isArray(value);
}

export function isMap(value: unknown): value is ValueMap {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber);
}

export function isScalar(value: unknown): value is ScalarValue {
  const type = typeof value;
  return type === "string" || type === "number" || type === "boolean" || value instanceof ExactNumber;
}

/** The entry of a map, never an inherited one: `constructor` is a legal logical id. */
export function own<T>(map: { readonly [key: string]: T } | undefined, key: string): T | undefined {
  return map !== undefined && Object.hasOwn(map, key) ? map[key] : undefined;
}

/** Sets an entry of a map under construction, where `__proto__` is a key like any other. */
export function put<T>(map: Record<string, T>, key: string, value: T): void {
  if (key !== "__proto__") map[key] = value;
  else Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
}

/** The value if it is a map, and an empty map otherwise. */
export function asMap(value: Value | undefined): ValueMap {
  return isMap(value) ? value : NO_VALUES;
}

/** The members of something that may be written as one value or as a list, such as `DependsOn`. */
export function asList(value: Value | undefined): readonly Value[] {
  if (value === undefined || value === null) return [];
  return isList(value) ? value : [value];
}

/** The entry of a map or the member of a list. */
export function memberOf(value: Value | undefined, key: string): Value | undefined {
  if (isList(value)) return /^\d+$/.test(key) ? value[Number(key)] : undefined;
  return isMap(value) ? own(value, key) : undefined;
}

/** A copy of `container` with the value at `keys` replaced, or removed if `value` is undefined. */
export function withValue(container: Value | undefined, keys: readonly string[], value: Value | undefined): Value {
  const [key, ...rest] = keys;
  if (key === undefined) return value ?? null;
  const inner = rest.length > 0 ? withValue(memberOf(container, key), rest, value) : value;
  if (isList(container)) return Object.freeze(container.toSpliced(Number(key), 1, inner ?? null));
  const copy: Record<string, Value> = { ...asMap(container) };
  if (inner === undefined) delete copy[key];
  else put(copy, key, inner);
  return Object.freeze(copy);
}

/** The names in the template's `Transform` section. */
export function transformNames(document: Document): string[] {
  return asList(document.Transform)
    .map((transform) => (isMap(transform) ? transform.Name : transform))
    .filter((name) => typeof name === "string");
}
