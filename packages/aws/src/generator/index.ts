export { modelFromRegistry, registrySchemaIn } from "./from-registry.ts";
export type { Described, ResourceModel } from "./model.ts";
export { anyOf, schemaOfModel } from "./model.ts";
export { printDeclarations, printFactories, printStandaloneModule } from "./print.ts";
