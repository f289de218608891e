import type { Value } from "../model/document.ts";
import type { Path } from "../model/path.ts";
import type { Annotation } from "../model/source.ts";
import { CallSite } from "./call-site.ts";

/** The identity of a declaration. Templates that extend one another share it, and no others do. */
export interface Declared {
  readonly path: Path;
}

/** What travels with a value from where the user wrote it to the template that takes it in. */
export interface Origin {
  readonly site?: CallSite | undefined;
  /** The declarations whose handles went into the value. */
  readonly uses: Iterable<Declared>;
  /** With paths relative to the value. */
  readonly annotations: readonly Annotation[];
  /** The JSON that a handle or a wrapper stands for. A node stands for itself. */
  readonly standsFor?: Value;
  /** Why the object cannot enter a template, if it cannot. */
  readonly refusal?: string;
  /** How deeply the value nests, and how many maps and lists it has once the nodes that it shares are written out. */
  readonly depth?: number;
  readonly size?: number;
}

// Registered, so that a component that brings its own copy of the library still works.
export const ORIGIN: unique symbol = Symbol.for("stackloom.origin");

export const NOTHING: readonly never[] = Object.freeze([]);

export function originOf(value: unknown): Origin | undefined {
  return typeof value === "object" && value !== null ? (value as { [ORIGIN]?: Origin })[ORIGIN] : undefined;
}

export function refuseConversion(): never {
  throw new CallSite(refuseConversion).error(
    "This value is not known until the stack is deployed, so it cannot become a JavaScript string or number. " +
      "Put it in joinStr`...` or subStr`...`.",
  );
}

const NO_CONVERSION: PropertyDescriptor = { value: refuseConversion };

/** Freezes a new value, with its origin attached where neither JSON nor a deep comparison sees it. */
export function withOrigin<T extends object>(value: T, origin: Origin): T {
  Object.defineProperty(value, ORIGIN, { value: origin });
  Object.defineProperty(value, Symbol.toPrimitive, NO_CONVERSION);
  return Object.freeze(value);
}

/** An object that becomes `value` when it enters a template. It lets a scalar carry an origin. */
export function standIn(value: Value, origin: Partial<Origin>): object {
  const holder = Object.defineProperty({}, "toJSON", { value: () => value });
  return withOrigin(holder, { uses: NOTHING, annotations: NOTHING, ...origin, standsFor: value });
}
