export { factoryName, serviceOf } from "./names.ts";
export { allResourceTypes, schemaOf } from "./schemas.ts";
export { takesScalar } from "./shapes.ts";
