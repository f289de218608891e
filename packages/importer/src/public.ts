// `stackloom/importer`: turns templates and registry schemas into TypeScript.
export { importSchema } from "./import-schema.ts";
export { type ImportedTemplate, importTemplate } from "./import-template.ts";
