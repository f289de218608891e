import {
  asList,
  asMap,
  isList,
  isMap,
  keysOf,
  MAX_DEPTH,
  own,
  put,
  type Shape,
  type Value,
  type ValueMap,
  valueAt,
} from "@stackloom/core";
import { anyOf, type FieldModels } from "./model.ts";

const COMBINATORS = ["allOf", "anyOf", "oneOf"] as const;
const SCALARS = ["string", "integer", "number", "boolean"] as const;

/** Throws for a fault in the schema. */
export type Refuse = (message: string) => never;

export function textOf(value: Value | undefined): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** Turns JSON Schema into shapes. Patterns, bounds and the choice between alternatives are not kept, so shapes accept more. */
export class SchemaReader {
  /** The structs met so far. */
  readonly types: Record<string, FieldModels> = {};
  readonly #root: ValueMap;
  readonly #refuse: Refuse;
  readonly #shapes = new Map<ValueMap, Shape>();
  #depth = 0;

  constructor(root: ValueMap, refuse: Refuse) {
    this.#root = root;
    this.#refuse = refuse;
  }

  /** The fields of an object, with those of its alternatives. Only what it requires itself is required. */
  fieldsOf(schema: ValueMap): FieldModels {
    const fields: FieldModels = {};
    for (const part of this.#partsOf(schema)) {
      for (const [name, given] of Object.entries(asMap(part.properties))) {
        const earlier = own(fields, name);
        // An alternative often names a property again just to constrain it.
        if (earlier && Object.hasOwn(asMap(schema.properties), name)) continue;
        const shape = this.#shapeOf(asMap(given), name);
        put<FieldModels[string]>(fields, name, {
          shape: earlier ? anyOf([earlier.shape, shape]) : shape,
          ...(asList(schema.required).includes(name) && { required: true }),
          doc: textOf(asMap(given).description ?? this.#target(asMap(given)).description),
        });
      }
    }
    return fields;
  }

  #shapeOf(given: ValueMap, name: string): Shape {
    const schema = this.#target(given);
    const known = this.#shapes.get(schema);
    if (known) return known;
    if (++this.#depth > MAX_DEPTH) this.#refuse(`The definitions nest more than ${MAX_DEPTH} deep`);
    // Only a struct has a name by which it can hold itself.
    this.#shapes.set(schema, "json");
    const shape = this.#convert(schema, typeof given.$ref === "string" ? (keysOf(given.$ref).at(-1) ?? name) : name);
    this.#shapes.set(schema, shape);
    this.#depth--;
    return shape;
  }

  #convert(schema: ValueMap, name: string): Shape {
    const values = schema.const === undefined ? schema.enum : [schema.const];
    if (
      isList(values) &&
      values.length > 0 &&
      values.every((value) => typeof value === "string" || typeof value === "number")
    )
      return { enum: values };

    const parts = this.#partsOf(schema);
    const kinds = new Set(parts.flatMap((part) => asList(part.type ?? impliedType(part))));
    kinds.delete("null");
    const alternatives = parts.slice(1).filter((part) => (part.type ?? impliedType(part) ?? part.enum) !== undefined);
    const isObject = kinds.size === 1 && kinds.has("object") && parts.some((part) => part.properties);
    if (!isObject && schema.type === undefined && alternatives.length > 0)
      return anyOf(alternatives.map((part) => this.#shapeOf(part, name)));

    return anyOf(
      [...kinds].map((kind) => {
        if (kind === "array") return { list: this.#shapeOf(asMap(schema.items), name) };
        if (kind === "object") return this.#objectOf(schema, parts, name);
        return SCALARS.find((scalar) => scalar === kind) ?? "json";
      }),
    );
  }

  #objectOf(schema: ValueMap, parts: readonly ValueMap[], preferred: string): Shape {
    const hasFields = parts.some((part) => Object.keys(asMap(part.properties)).length > 0);
    const entries = parts
      .flatMap((part) => [...Object.values(asMap(part.patternProperties)), part.additionalProperties])
      .filter(isMap);
    if (!hasFields)
      return entries.length > 0 ? { map: anyOf(entries.map((entry) => this.#shapeOf(entry, preferred))) } : "object";
    if (entries.length > 0 || schema.additionalProperties === true) return "object";

    let name = preferred;
    for (let count = 2; Object.hasOwn(this.types, name); count++) name = `${preferred}${count}`;
    // Claimed before the fields are converted, because a type may hold itself.
    put(this.types, name, {});
    if (asList(schema.type).length < 2) this.#shapes.set(schema, { struct: name });
    put(this.types, name, this.fieldsOf(schema));
    return { struct: name };
  }

  /** A schema, and then all that it combines. */
  #partsOf(schema: ValueMap): ValueMap[] {
    const parts = new Set([schema]);
    for (const part of parts) {
      for (const member of COMBINATORS.flatMap((key) => asList(part[key]))) parts.add(this.#target(asMap(member)));
    }
    return [...parts];
  }

  /** The schema that a `$ref` leads to. One in another file could be anything. */
  #target(given: ValueMap): ValueMap {
    const followed = new Set<string>();
    let schema = given;
    for (let ref = schema.$ref; typeof ref === "string"; ref = schema.$ref) {
      if (!ref.startsWith("#")) return {};
      if (followed.has(ref)) this.#refuse(`The $ref ${ref} leads back to itself`);
      followed.add(ref);
      const target = valueAt(this.#root, ref.slice(1));
      schema = isMap(target) ? target : this.#refuse(`The $ref ${ref} leads to no schema`);
    }
    return schema;
  }
}

function impliedType({ properties, patternProperties, items }: ValueMap): string | undefined {
  if (properties || patternProperties) return "object";
  return items ? "array" : undefined;
}
