import {
  asList,
  asMap,
  type Document,
  diagnose,
  type Field,
  isMap,
  keysOf,
  own,
  type Path,
  put,
  type Source,
  TemplateError,
  type ValueMap,
} from "@stackloom/core";
import { type Refuse, SchemaReader, textOf } from "./json-schema.ts";
import type { Described, FieldModels, ResourceModel } from "./model.ts";

/** Where a document holds a registry schema: it is one, or it is the answer of `describe-type`, with one as JSON text. */
export function registrySchemaIn(document: Document): Path | undefined {
  if (document.Resources !== undefined) return undefined;
  if (typeof document.typeName === "string") return "";
  return typeof document.Schema === "string" ? "/Schema" : undefined;
}

/**
 * A resource type's registry schema, as a model.
 *
 * @throws TemplateError if the source is not a registry schema, or is a faulty one.
 * @see https://docs.aws.amazon.com/cloudformation-cli/latest/userguide/resource-type-schema.html
 */
export function modelFromRegistry(source: Source): ResourceModel {
  const place = registrySchemaIn(source.document);
  const refuse = (message: string, path: Path = ""): never => {
    throw new TemplateError([diagnose({ code: "invalid-structure", message, path: place || path }, source)]);
  };
  if (place === undefined) refuse("This is not a registry schema: it has neither a typeName nor a Schema");
  const schema = place ? parseSchema(String(source.document.Schema), refuse) : source.document;
  const { typeName: type, description, documentationUrl } = schema;
  if (typeof type !== "string" || !/^[A-Za-z\d]+(::[A-Za-z\d]+){2}$/.test(type)) {
    return refuse("The typeName of a resource type must have the form Organization::Service::Resource", "/typeName");
  }
  if (!isMap(schema.properties))
    refuse(`The schema of ${type} has no properties, so it is not that of a resource type`);

  const reader = new SchemaReader(schema, refuse);
  const properties = reader.fieldsOf(schema);
  const pointers = (list: string): string[][] =>
    asList(schema[list]).map((pointer) => keysOf(String(pointer)).slice(1));

  const attributes: FieldModels = {};
  for (const keys of pointers("readOnlyProperties").filter((found) => !found.includes("*"))) {
    const field = fieldAt(keys, properties, reader.types);
    if (field) put<Field & Described>(attributes, keys.join("."), { shape: field.shape, doc: field.doc });
  }
  const amend = (list: string, change: Partial<Field & Described>): void => {
    for (const [name = "", ...deeper] of pointers(list)) {
      const field = own(properties, name);
      if (field && deeper.length === 0) put(properties, name, { ...field, ...change });
    }
  };
  amend("conditionalCreateOnlyProperties", { replaces: "maybe" });
  amend("createOnlyProperties", { replaces: "yes" });
  amend("deprecatedProperties", { deprecated: true });
  for (const [name = "", ...deeper] of pointers("readOnlyProperties")) if (deeper.length === 0) delete properties[name];

  const replacedBy = pointers("createOnlyProperties").filter((keys) => keys.length > 1);
  return {
    type,
    doc: textOf(description),
    link: textOf(documentationUrl),
    properties,
    types: reader.types,
    attributes,
    ...(replacedBy.length > 0 && { replacedBy }),
  };
}

function parseSchema(text: string, refuse: Refuse): ValueMap {
  try {
    return asMap(JSON.parse(text));
  } catch (error) {
    return refuse(`Schema is not JSON: ${(error as Error).message}`);
  }
}

function fieldAt(
  keys: readonly string[],
  top: FieldModels,
  types: ResourceModel["types"],
): FieldModels[string] | undefined {
  let fields: FieldModels | undefined = top;
  let field: FieldModels[string] | undefined;
  for (const key of keys) {
    field = own(fields, key);
    fields = typeof field?.shape === "object" && "struct" in field.shape ? own(types, field.shape.struct) : undefined;
  }
  return field;
}
