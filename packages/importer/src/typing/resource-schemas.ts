import { schemaOf } from "@stackloom/aws";
import type { ResourceSchema } from "@stackloom/core";

const OPEN: ResourceSchema = { properties: {}, types: {}, attributes: {}, openProperties: true, openAttributes: "" };

const CUSTOM: ResourceSchema = {
  ...OPEN,
  properties: { ServiceToken: { shape: "string", required: true }, ServiceTimeout: { shape: "number" } },
};

/** What the factory of a type takes and gives: a generated one, `customResource(type)` or `resourceType(type)`. */
export function factorySchema(type: string): ResourceSchema {
  return schemaOf(type) ?? (type.startsWith("Custom::") ? CUSTOM : OPEN);
}
