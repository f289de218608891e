import { isMap, MAX_DEPTH, put, type Value, type ValueMap } from "../model/document.ts";
import { ExactNumber } from "../model/exact-number.ts";
import { pathOf } from "../model/path.ts";
import type { Annotation, Remark } from "../model/source.ts";
import { type Boundary, CallSite } from "./call-site.ts";
import { type Declared, NOTHING, type Origin, originOf, withOrigin } from "./origin.ts";

/**
 * Takes the arguments of one call by the user into a template: copies and freezes them, so that the user's own objects
 * stay theirs, refuses what JSON cannot hold, and gathers the origins of the nodes inside.
 */
export class Intake implements Origin {
  readonly site: CallSite;
  readonly uses: Declared[] = [];
  readonly annotations: Annotation[] = [];
  readonly #keys: (string | number)[] = [];

  constructor(boundary: Boundary) {
    this.site = new CallSite(boundary);
  }

  /** A frozen copy of `value`. `key` is where the copy will stand in what the call makes. */
  copy(value: unknown, key?: string | number): Value {
    if (typeof value === "string" || typeof value === "boolean" || value === null) return value;
    if (key === undefined) return this.#copy(value);
    this.#keys.push(key);
    const copied = this.#copy(value);
    this.#keys.pop();
    return copied;
  }

  /** A copy of a map or a list that remembers this call. */
  node(value: object): Value {
    if (originOf(value) === undefined) return withOrigin(this.#members(value), this);
    const known = this.copy(value);
    return isMap(known) ? withOrigin({ ...known }, this) : known;
  }

  /** Annotates what the call makes. */
  remark(remark: Remark): this {
    this.annotations.push({ ...remark, path: "" });
    return this;
  }

  #copy(value: unknown): Value {
    if (typeof value === "number" && Number.isFinite(value)) return value || 0;
    if (typeof value !== "object" || value === null) throw this.#refuse(value);
    const origin = originOf(value);
    if (origin === undefined) return value instanceof ExactNumber ? value : Object.freeze(this.#members(value));
    for (const declared of origin.uses) this.uses.push(declared);
    for (const annotation of origin.annotations) {
      this.annotations.push({ ...annotation, path: pathOf(this.#keys) + annotation.path });
    }
    return origin.standsFor === undefined ? (value as Value) : origin.standsFor;
  }

  #members(value: object): Value[] | Record<string, Value> {
    if (this.#keys.length >= MAX_DEPTH) {
      throw this.site.error(`This value contains itself, or nests more than ${MAX_DEPTH} deep.`);
    }
    if (Array.isArray(value)) {
      const items: Value[] = [];
      for (let index = 0; index < value.length; index++) items.push(this.copy(value[index], index));
      return items;
    }
    const prototype: object | null = Object.getPrototypeOf(value);
    if (prototype !== Object.prototype && prototype !== null && Object.getPrototypeOf(prototype) !== null) {
      throw this.#refuse(value);
    }
    const entries: Record<string, Value> = {};
    for (const key of Object.keys(value)) {
      const item = (value as Record<string, unknown>)[key];
      if (item !== undefined) put(entries, key, this.copy(item, key));
    }
    return entries;
  }

  #refuse(value: unknown): Error {
    const place = this.#keys.length > 0 ? this.#keys.join(".") : "This value";
    return this.site.error(`${place} is ${explain(value)}`);
  }
}

function explain(value: unknown): string {
  if (value === undefined) return "undefined. To leave an item out of a list, write AWS.NoValue.";
  if (typeof value === "bigint") return `a bigint. Write exactNumber("${value}").`;
  if (typeof value === "function") return "a function, which a template cannot hold. Did you mean to call it?";
  if (value instanceof Date) return "a Date, which a template cannot hold. Write it as text, with toISOString().";
  if (value instanceof Promise) return "a Promise. Await it before Template.build.";
  const kind = typeof value === "object" ? `an instance of ${value?.constructor?.name}` : String(value);
  return `${kind}, which a template cannot hold. Use strings, finite numbers, booleans, arrays and plain objects.`;
}

/** A call to an intrinsic function, made on the user's behalf by `boundary`. The caller states its type. */
export function call(boundary: Boundary, name: string, operand: unknown): never {
  const intake = new Intake(boundary);
  return withOrigin({ [name]: intake.copy(operand, name) }, intake) as never;
}

/** A call that has no site of its own, so that a fault is shown where it is used. */
export function reference(name: string, operand: Value, uses: readonly Declared[] = NOTHING): ValueMap {
  return withOrigin({ [name]: Object.freeze(operand) }, { uses, annotations: NOTHING });
}

/** A frozen copy of what the user passed to `boundary`, with each handle as the JSON that it stands for. */
export function toValue(boundary: Boundary, value: unknown): Value {
  return new Intake(boundary).copy(value);
}
