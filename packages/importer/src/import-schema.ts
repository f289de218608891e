import { modelFromRegistry, printStandaloneModule, registrySchemaIn } from "@stackloom/aws/generator";
import { type Input, toSource } from "@stackloom/core";
import { formatModule } from "./syntax/format.ts";

/** True for a resource type's registry schema, alone or as `aws cloudformation describe-type` prints it. */
export function isRegistrySchema(input: Input): boolean {
  return registrySchemaIn(toSource(input).document) !== undefined;
}

/**
 * Writes a module with the typed factory of the resource type that a registry schema describes. `validate` checks the
 * resources that it makes against that schema.
 *
 * @throws TemplateError if the input is not a registry schema, or is a faulty one.
 * @example
 * const { text } = await importSchema(readFile("datadog-monitor.json"));
 */
export async function importSchema(input: Input): Promise<{ readonly text: string }> {
  return { text: await formatModule(printStandaloneModule(modelFromRegistry(toSource(input)))) };
}
